"""Opening the data that a command names, and saving what it makes."""

import sys
from dataclasses import replace
from pathlib import Path

from core.dataset.headers import matching_note, misfit
from core.dataset.table import Dataset
from core.formats.arff_writer import header_text, row_texts
from core.formats.files import read_stream
from core.formats.opening import read_content, read_file
from core.formats.reading import ImportSettings, Reading
from core.formats.saving import is_table_name, other_format, save_data
from core.scheme.import_flags import ImportFlags
from core.scheme.kinds.supplied import as_it_is_warning
from core.scheme.options import text
from core.support import progress
from core.support.errors import DataError, OptionError, counted
from core.support.writing import write_text

_PIPED = "standard input"
_WHICH_FLAGS = "Here the import settings are flags, such as --separator, --header-row and --decimal-mark: see -h."


def note(*notes: str) -> None:
    """On standard error, so that the report stays Weka's. Empty notes are passed over."""
    sys.stderr.writelines(f"Note: {each}\n" for each in notes if each)


class _Untyped(str):
    """The default of -c. Unlike the same word when it is typed, it gives way to a class that the file marks."""

    __slots__ = ()


def class_option(default: str) -> str:
    about = "The class attribute: its number from 1, its name, first or last."
    return text("-c", _Untyped(default), label="class", help=about)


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
        is_declared = ".arff" in Path(name).name.lower() or other_format(name)
        settings = ImportSettings() if is_declared else replace(self.import_settings, types=())  # it takes the first's
        data = _read(name, settings, first).data.with_class(None)
        if not misfit(first, data):
            note(matching_note(first, data), as_it_is_warning(first, data))
        return data

    def _open(self, name: str, class_attribute: str) -> Dataset:
        """The named file, or standard input if there is no name."""
        reading = _read(name, self.import_settings)
        data = reading.data
        if reading.has_own_class and isinstance(class_attribute, _Untyped):
            return data
        if not class_attribute.isdecimal():
            ends: dict[str, int | None] = {"": None, "first": 0, "last": -1}
            return data.with_class(ends.get(class_attribute, class_attribute))
        if not 1 <= int(class_attribute) <= len(data.attributes):
            have = counted(len(data.attributes), "attribute")
            raise OptionError(f"-c {class_attribute} names no attribute: the data has {have}, numbered from 1.")
        return data.with_class(int(class_attribute) - 1)


def _read(name: str, settings: ImportSettings, like: Dataset | None = None) -> Reading:
    """What the reader assumed goes to standard error."""
    try:
        if name:
            reading = read_file(name, settings, like)
        else:
            reading = read_content(read_stream(sys.stdin.buffer, _PIPED), _PIPED, settings)
    except DataError as error:
        raise DataError(f"{error} {_WHICH_FLAGS}" if "the import settings" in str(error) else str(error)) from None
    note_reading(reading, name)
    return reading


def note_reading(reading: Reading, name: str) -> None:
    note(*(f"{Path(name).name or _PIPED}: {each}" if reading.settings else each for each in reading.notes))
    if any("the import settings" in each for each in reading.notes):
        note(_WHICH_FLAGS)


def save_or_text(data: Dataset, path: str, decimals: int) -> str:
    """Save the data if there is a path; if not, give the text to print."""
    if is_table_name(path) or path.lower().endswith(".gz"):
        note(save_data(data, path, decimals))
        return ""
    pieces = [header_text(data), "\n", *row_texts(data, decimals)]
    if not path:
        return "".join(pieces)
    write_text(path, pieces)
    return ""
