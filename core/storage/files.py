"""Saving and opening models and workspaces. Whatever goes wrong is a DataError that names the file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

from core.results.base import Request, Result
from core.results.cluster import SavedClustering
from core.results.loaded import ModelRequest
from core.results.run import Run, RunState
from core.results.saved import SavedModel, SavedWorkspace
from core.results.source import Source
from core.storage.archive import read_archive, write_archive
from core.storage.faults import Damaged, OverLimit, StorageFault, Unknown
from core.storage.histories import with_histories
from core.storage.packing import Packed, pack
from core.storage.unpacking import Unpacker
from core.support import progress
from core.support.errors import DataError, PukekoError, listed, shortened
from core.support.writing import FilePath

_Content = TypeVar("_Content")
Notes = tuple[str, ...]


def write_model(saved: SavedModel | SavedClustering, path: FilePath) -> None:
    write_value(saved, path, "model")


def write_value(value: object, path: FilePath, kind: str) -> None:
    with _saving(path):
        write_archive(Path(path), kind, _verified(value, type(value)), compress=True)


def read_model(path: FilePath) -> tuple[SavedModel, Notes]:
    """A classifier's."""
    saved, notes = _read_any_model(path)
    if isinstance(saved, SavedClustering):
        advice = "Load it in the Cluster tab, or in a script with load_clusters."
        raise DataError(f"{Path(path).name} holds clusters, not a classifier's model. {advice}")
    return saved, notes


def read_clustering(path: FilePath) -> tuple[SavedClustering, Notes]:
    saved, notes = _read_any_model(path)
    if not isinstance(saved, SavedClustering):
        raise DataError(f"{Path(path).name} holds a classifier's model, not clusters. Load it in the Classify tab.")
    return saved, notes


def _read_any_model(path: FilePath) -> tuple[SavedModel | SavedClustering, Notes]:
    either: Any = SavedModel | SavedClustering
    return read_value(path, "model", either, keep_file_names=False)


def read_model_as_run(path: Path) -> tuple[Run, Notes]:
    """As an entry for a result list."""
    saved, notes = _read_any_model(path)
    request: Request
    if isinstance(saved, SavedClustering):
        request = saved.request(path)
    else:
        request = ModelRequest(saved.scheme, saved.model.header, saved.model, path)
    return Run(Source(path, request.data), request, request.run(), RunState.DONE), notes


def write_workspace(saved: SavedWorkspace, path: FilePath, compress: bool = True) -> Notes:
    """One model that cannot be stored, perhaps from someone's package, does not cost the rest."""
    with _saving(path):
        try:
            packed = _verified(saved, SavedWorkspace)
            unfit = []
        except (Damaged, OverLimit):
            unfit = [run for run in saved.runs if not _is_storable(run)]
            runs = tuple(_text_only(run) if run in unfit else run for run in saved.runs)
            tabs = {family: settings for family, settings in saved.tabs.items() if _is_storable(settings)}
            packed = _verified(replace(saved, runs=runs, tabs=tabs), SavedWorkspace)
        write_archive(Path(path), "workspace", packed, compress)
    return tuple(f"Only the text of {run.title} is saved, since its model cannot be stored." for run in unfit)


def read_workspace(path: FilePath, keep_file_names: bool = False) -> tuple[SavedWorkspace, Notes]:
    """`keep_file_names` is for a file that is known to be the user's own."""
    saved, notes = read_value(path, "workspace", SavedWorkspace, keep_file_names)
    with _reading(Path(path).name):
        return with_histories(saved), notes


def reloaded(value: _Content, declared: Any) -> _Content:
    """The value as it would come back from a file, in a field of the declared type. Raises StorageFault."""
    return cast(_Content, _round_trip(value, declared)[1])


def _verified(value: object, declared: type) -> Packed:
    """The packed value, once it has been read back: a file that cannot be opened should fail when it is saved."""
    return _round_trip(value, declared)[0]


def _round_trip(value: object, declared: Any) -> tuple[Packed, Any]:
    try:
        packed = pack(value)
        records = json.loads(f"[{','.join(packed.records)}]")
        return packed, Unpacker(records, packed.arrays, keep_file_names=True).unpack(declared)
    except Unknown as fault:
        raise Damaged(f"{fault} is not of the type that its field declares, or is not marked @storable") from None
    except RecursionError:
        raise OverLimit("its parts are nested too deeply") from None
    except (StorageFault, MemoryError):
        raise
    except Exception as error:  # a package's classes may fail in any way
        raise Damaged(f"{type(error).__name__}: {error}") from error


def _is_storable(value: object) -> bool:
    try:
        _verified(value, type(value))
    except (Damaged, OverLimit):
        return False
    return True


def _text_only(run: Run) -> Run:
    """The text has the whole configuration, even if that is nested too deeply to be kept as one."""
    request = run.request
    if not _is_storable(request):
        request = replace(request, scheme=type(request.scheme)())
    return replace(run, request=request, result=run.result and Result(request, run.result.text, run.result.headline))


@contextmanager
def _saving(path: FilePath) -> Iterator[None]:
    try:
        with progress.stage(0, 1, f"Saving {Path(path).name}"):
            yield
    except OverLimit as fault:
        raise DataError(f"Cannot save {path}, which would be past Pukeko's limits: {fault}.") from None
    except StorageFault as fault:
        raise DataError(f"Cannot save {path}, since a part of it cannot be stored: {fault}.") from None


def read_value(name: FilePath, kind: str, declared: type[_Content], keep_file_names: bool) -> tuple[_Content, Notes]:
    path = Path(name).expanduser()
    try:
        file = path.open("rb")
    except OSError as error:
        raise DataError(f"Cannot open {path}: {error.strerror}.") from None
    with file, progress.stage(0, 1, f"Reading {path.name}"):
        with _reading(path.name, passing=DataError):
            unpacker = Unpacker(*read_archive(file, path.name, kind), keep_file_names)
        with _reading(path.name):
            content: _Content = unpacker.unpack(declared)
    return content, _dropped_notes(unpacker, path.name)


def without_file_names(value: _Content, source: str) -> tuple[_Content, Notes]:
    """For schemes that came from someone's file in another format."""
    with _reading(source):
        packed = pack(value)
        unpacker = Unpacker(json.loads(f"[{','.join(packed.records)}]"), packed.arrays, keep_file_names=False)
        return unpacker.unpack(type(value)), _dropped_notes(unpacker, source)


def _dropped_notes(unpacker: Unpacker, source: str) -> Notes:
    if not (dropped := list(dict.fromkeys(unpacker.dropped_file_names))):
        return ()
    note = f"{source} has options that name other files: {listed(dropped)}. They are left blank, so that it"
    return (f"{note} cannot read or overwrite your files. Fill them in if you run those schemes again.",)


@contextmanager
def _reading(name: str, passing: type[Exception] = MemoryError) -> Iterator[None]:
    try:
        yield
    except (passing, MemoryError):
        raise
    except OverLimit as fault:
        raise DataError(f"{name} is past Pukeko's limits: {fault}.") from None
    except Unknown as fault:
        raise DataError(
            f"{name} uses {fault}, which this Pukeko does not know. "
            "It was saved by a newer Pukeko, or needs a package that is not here."
        ) from None
    except Exception as error:  # zip, JSON, NumPy and the constructors each have their own ways to refuse nonsense
        reason = f": {shortened(str(error), 200).rstrip('.')}" if isinstance(error, Damaged | PukekoError) else ""
        raise DataError(f"{name} is damaged{reason}. If it was copied or downloaded, get it again.") from error
