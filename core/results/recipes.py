"""The Python script, or the command lines, that reproduce a result or some filtered data."""

from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

import numpy as np

from core.dataset.preparation import raw_header
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL
from core.formats.opening import plain_name, read_file
from core.formats.reading import Origin
from core.formats.samples import SAMPLE_FOLDER
from core.formats.saving import save_data
from core.results.base import Request, class_flags
from core.results.cluster import ClusterModelRequest
from core.results.source import Source
from core.scheme.base import Scheme, path_of
from core.scheme.command_text import split_arguments
from core.scheme.import_flags import import_arguments
from core.scheme.shell_text import shell_line
from core.support.errors import DataError, PukekoError

OPENING = ("import pukeko", "")


class Language(Enum):
    PYTHON = "Python"
    COMMAND = "command"


@dataclass(frozen=True, eq=False)
class Recipe:
    """Without a request or an ending, it ends by saving the filtered data."""

    language: Language
    source: Source
    request: Request | None = None
    ending: tuple[str, ...] = ()
    """Lines of Python that use `data`, in place of a request."""

    def text(self) -> str | None:
        """None if no file holds the data that it would start from. See `text_after_saving`."""
        source = self.source
        if self.request and self.request.model_file:
            return self._written(self.request.data)
        start = source.steps[0].before if source.steps else source.data
        if self._edits:
            return None
        if source.generator and self.language is Language.PYTHON:
            return self._written(start)
        if self.language is Language.COMMAND and self._gives(Origin(source.path), start):  # which needs no flags
            return replace(self, source=replace(source, settings=None))._written(start)
        return self._written(start) if self._gives(Origin(source.path, source.settings), start) else None

    def text_after_saving(self, path: Path) -> str:
        """Save the data as it was after the last edit by hand, or else as it was opened, and start from that."""
        steps = self.source.steps[self._edits :]
        start = steps[0].before if steps else self.source.data
        save_data(start, path)
        return replace(self, source=Source(path, self.source.data, steps))._written(start)

    @property
    def _edits(self) -> int:
        """How many steps there are up to the last edit by hand."""
        return max((number for number, step in enumerate(self.source.steps, 1) if step.filter is None), default=0)

    def _gives(self, file: Origin, data: Dataset, like: Dataset | None = None) -> bool:
        """A file may have changed since it was opened."""
        try:
            read = read_file(file.path, file.settings, like).data
        except PukekoError:
            return False
        if like is None and read.class_index != len(read.attributes) - 1:  # a recipe takes the last as the class
            return False
        return (read.attributes, len(read)) == (data.attributes, len(data)) and all(
            np.array_equal(read.column(index), data.column(index), equal_nan=True)
            for index in range(len(data.attributes))
        )

    def _as_read(self, test: Origin) -> Origin:
        """A command's import settings are for both its files. After a filter, the first is ARFF and takes none."""
        if self.language is Language.PYTHON:
            return test
        settings = None if self.source.steps or not test.settings else self.source.settings
        return Origin(test.path, settings and replace(settings, types=()))

    def _written(self, start: Dataset) -> str:
        test = self.request.test_set if self.request else None
        if test and not (test.file and self._gives(self._as_read(test.file), test.data, raw_header(start))):
            raise DataError(
                "The test file has changed since this run, or needs import settings that cannot be given here. "
                "Save it as ARFF, supply that as the test set, and run again."
            )
        if test and test.is_raw and self.language is Language.COMMAND:
            raise DataError(
                "pukeko run uses a test set as it is. Copy this result as Python, or save its model and use "
                "pukeko predict, which puts a file through the steps."
            )
        if test and test.is_raw and start.history and not (self.request and self.request.model_file):
            raise DataError(
                "A script would start after the edit by hand, and could not put the test set through the steps before "
                "that. Save this result's model, and use pukeko.predict or pukeko predict."
            )
        write = self._python if self.language is Language.PYTHON else self._commands
        return "\n".join(write(test.file if test else None)) + "\n"

    @property
    def _filtered_name(self) -> str:
        return f"{plain_name(self.source.path.name)}-filtered.arff"

    def _python(self, test: Origin | None) -> list[str]:
        source = self.source
        if self.request and (file := self.request.model_file):
            testing = [f"test = {_loading(test, 'like=model.header')}"] if test else []
            loader = "load_clusters" if isinstance(self.request, ClusterModelRequest) else "load_model"
            loading = f"model = pukeko.{loader}({file_name(file)!r})"
            return [*OPENING, loading, *testing, *self.request.python()]
        generating = source.generator and f"pukeko.generate({source.generator.line!r})"
        lines = [*OPENING, f"data = {generating or _loading(Origin(source.path, source.settings))}"]
        if test:
            lines.append(f"test = {_loading(test, 'like=data')}")
        class_name: str | bool | None = (source.steps[0].before if source.steps else source.data).attributes[-1].name
        for step in source.steps:
            assert step.filter is not None
            lines += _choosing_class(step.before, class_name)
            lines.append(f"data = pukeko.data_filter({step.filter.line!r}).apply(data)")
            class_name = _class_name(step.before) if _class_name(step.before) == _class_name(step.after) else False
        if self.request is None and not self.ending:
            return [*lines, f"pukeko.save(data, {self._filtered_name!r})"]
        return [
            *lines,
            *_choosing_class(source.data, class_name),
            *(self.request.python() if self.request else self.ending),
        ]

    def _commands(self, test: Origin | None) -> list[str]:
        lines = []
        name = file_name(self.source.path)
        importing = import_arguments(self.source.settings) if self.source.settings else []
        for number, step in enumerate(self.source.steps, 1):
            assert step.filter is not None
            is_last = number == len(self.source.steps)
            flags = ["-i", name, *importing, *class_flags(step.before), "-decimal", str(EVERY_DECIMAL)]
            name = self._filtered_name.replace(".arff", ".arff" if is_last else f"-{number}.arff")
            lines.append(_command(step.filter, [*flags, "-o", name]))
            importing = []
        if self.request:
            flags = self.request.flags(name, file_name(test.path) if test else "") + importing
            lines.append(_command(self.request.scheme, flags, with_options=not self.request.model_file))
        return lines


def _command(scheme: Scheme, flags: list[str], with_options: bool = True) -> str:
    options = split_arguments(scheme.command)[1:] if with_options else []
    words = ["pukeko", "run", path_of(scheme.full_name), *flags, *options]
    return shell_line(words)


def file_name(path: Path) -> str:
    """A sample goes by its name, so that the recipe works on any computer."""
    return path.stem if path.parent == SAMPLE_FOLDER else str(path.absolute())


def _loading(file: Origin, *more: str) -> str:
    settings = [f"pukeko.{file.settings!r}"] if file.settings else []
    return f"pukeko.load({', '.join([repr(file_name(file.path)), *settings, *more])})"


def _class_name(data: Dataset) -> str | None:
    return None if data.class_index is None else data.class_attribute.name


def _choosing_class(data: Dataset, current: str | bool | None) -> list[str]:
    """`current` is False if it is not known."""
    return [f"data = data.with_class({_class_name(data)!r})"] if _class_name(data) != current else []
