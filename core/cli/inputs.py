"""Opening the data that a command names."""

import sys
from dataclasses import replace
from pathlib import Path

from core.dataset.headers import matching_note, misfit
from core.dataset.table import Dataset
from core.evaluation.supplied import as_it_is_warning
from core.formats.files import read_stream
from core.formats.opening import read_content, read_file
from core.formats.reading import ImportSettings
from core.scheme.import_flags import ImportFlags
from core.scheme.options import text
from core.support import progress
from core.support.errors import DataError, OptionError, counted

_WHICH_FLAGS = "Here the import settings are flags, such as --separator, --header-row and --decimal-mark: see -h."


def note(*notes: str) -> None:
    """On standard error, so that the report stays Weka's. Empty notes are passed over."""
    sys.stderr.writelines(f"Note: {each}\n" for each in notes if each)


def class_option(default: str) -> str:
    return text("-c", default, label="class", help="The class attribute: its number from 1, its name, first or last.")


class DataFlags(ImportFlags):
    """The base of a command that opens data."""

    def _training_data(self, name: str, class_attribute: str, example: str, share: float = 0.1) -> Dataset:
        """The data of -t, which must be given. `example` is a command that gives it; `share` is of the progress bar."""
        if not name:
            raise OptionError(f"Name the data with -t, as in: pukeko {example}")
        with progress.stage(0, share):
            return self._open(name, class_attribute)

    def _companion(self, name: str, first: Dataset) -> Dataset:
        """A test set or a second batch. Anything that has to be matched by name is noted on standard error."""
        is_arff = ".arff" in Path(name).name.lower()
        settings = ImportSettings() if is_arff else replace(self.import_settings, types=())  # it takes the first's
        data = _read(name, settings, first).with_class(None)
        if not misfit(first, data):
            note(matching_note(first, data), as_it_is_warning(first, data))
        return data

    def _open(self, name: str, class_attribute: str) -> Dataset:
        """The named file, or standard input if there is no name."""
        data = _read(name, self.import_settings)
        if not class_attribute.isdecimal():
            ends: dict[str, int | None] = {"": None, "first": 0, "last": -1}
            return data.with_class(ends.get(class_attribute, class_attribute))
        if not 1 <= int(class_attribute) <= len(data.attributes):
            have = counted(len(data.attributes), "attribute")
            raise OptionError(f"-c {class_attribute} names no attribute: the data has {have}, numbered from 1.")
        return data.with_class(int(class_attribute) - 1)


def _read(name: str, settings: ImportSettings, like: Dataset | None = None) -> Dataset:
    """What the reader assumed goes to standard error."""
    piped = "standard input"
    try:
        if name:
            reading = read_file(name, settings, like)
        else:
            reading = read_content(read_stream(sys.stdin.buffer, piped), piped, settings)
    except DataError as error:
        raise DataError(f"{error} {_WHICH_FLAGS}" if "the import settings" in str(error) else str(error)) from None
    note(*(f"{Path(name).name or piped}: {each}" if reading.settings else each for each in reading.notes))
    if any("the import settings" in each for each in reading.notes):
        note(_WHICH_FLAGS)
    return reading.data
