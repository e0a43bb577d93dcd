"""Saving and opening the setup of an experiment. Its data files are found again on another machine."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.experiments.design import Setup
from core.experiments.weka_setup import read_weka_setup
from core.formats.files import locate, read_bytes
from core.formats.samples import is_sample
from core.results.source import Source
from core.scheme.registry import Registry
from core.storage.files import Notes, read_value, without_file_names, write_value
from core.support.errors import DataError, listed

_KIND = "setup"


def write_setup(setup: Setup, path: Path, relative: bool = True) -> None:
    """A sample goes by its name. With `relative`, other files go by their place from the setup's own folder."""

    def stored(file: Path) -> Path:
        with suppress(ValueError):  # on Windows, it may be on another drive
            return Path(os.path.relpath(file, path.parent)) if relative else file.absolute()
        return file.absolute()

    data = (
        replace(each, steps=(), data=replace(each.data, history=()))
        if isinstance(each, Source)
        else Path(each.name)
        if is_sample(each)
        else stored(each)
        for each in setup.data
    )
    write_value(
        replace(setup, data=tuple(data), results_file=setup.results_file and stored(setup.results_file)), path, _KIND
    )


def read_setup(path: Path, is_own: bool = False) -> tuple[Setup, Notes]:
    """One of Pukeko's, or one that Weka saved as XML. Unless it `is_own`, it cannot make Start write elsewhere."""
    content = read_bytes(path)
    if content.startswith(b"\xac\xed"):
        raise DataError(f"{path.name} holds Java objects, which only Weka can read. Open it there, and save it as XML.")
    if content.startswith(b"PK"):
        setup, notes = read_value(path, _KIND, Setup, keep_file_names=is_own)
    else:
        setup, left_out = read_weka_setup(content, path.name, Registry())
        setup, notes = without_file_names(setup, path.name)
        notes = (*left_out, *notes)
    data = tuple(each if isinstance(each, Source) else _found(each, path.parent) for each in setup.data)
    if lost := [each.name for each in data if isinstance(each, Path) and not os.path.isfile(each)]:  # noqa: PTH113
        notes += (f"{listed(lost)} cannot be found. Put the data beside {path.name}, or add it again.",)
    results = setup.results_file and path.parent / (setup.results_file if is_own else setup.results_file.name)
    return replace(setup, data=data, results_file=results), notes


def _found(file: Path, folder: Path) -> Path:
    """Where it was, or beside the setup, or among the samples. A path to another computer is not followed."""
    places = [folder / file.name] if str(file).startswith(("//", "\\\\")) else [folder / file, folder / file.name]
    for place in places:
        if os.path.isfile(place):  # noqa: PTH113 - unlike Path.is_file, it never raises
            return Path(os.path.normpath(place))
    with suppress(DataError):
        return locate(file.name)
    return places[0]
