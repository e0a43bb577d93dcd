"""Opening the data that a command names."""

import sys
from pathlib import Path

from core.dataset.headers import matching_note, misfit
from core.dataset.table import Dataset
from core.evaluation.supplied import as_it_is_warning
from core.formats.files import read_stream
from core.formats.opening import read_content, read_file
from core.scheme.options import text
from core.support import progress
from core.support.errors import OptionError, counted


def note(*notes: str) -> None:
    """On standard error, so that the report stays Weka's. Empty notes are passed over."""
    sys.stderr.writelines(f"Note: {each}\n" for each in notes if each)


def class_option(default: str) -> str:
    return text("-c", default, label="class", help="The class attribute: its number from 1, its name, first or last.")


def open_training_data(name: str, class_attribute: str, example: str, share: float = 0.1) -> Dataset:
    """The data of -t, which must be given. `example` is a command that gives it; `share` is of the progress bar."""
    if not name:
        raise OptionError(f"Name the data with -t, as in: pukeko {example}")
    with progress.stage(0, share):
        return open_data(name, class_attribute)


def open_companion(name: str, first: Dataset) -> Dataset:
    """A test set or a second batch. Anything that has to be matched by name is noted on standard error."""
    data = open_data(name, "", first)
    if not misfit(first, data):
        note(matching_note(first, data), as_it_is_warning(first, data))
    return data


def open_data(name: str, class_attribute: str, like: Dataset | None = None) -> Dataset:
    """The named file, or standard input if there is no name. What the reader assumed goes to standard error."""
    piped = "standard input"
    reading = read_file(name, like=like) if name else read_content(read_stream(sys.stdin.buffer, piped), piped)
    note(*(f"{Path(name).name or piped}: {each}" if reading.settings else each for each in reading.notes))
    if reading.is_ambiguous:
        note("To choose, open the file in the Explorer and save it as ARFF.")
    data = reading.data
    if not class_attribute.isdecimal():
        ends: dict[str, int | None] = {"": None, "first": 0, "last": -1}
        return data.with_class(ends.get(class_attribute, class_attribute))
    if not 1 <= int(class_attribute) <= len(data.attributes):
        have = counted(len(data.attributes), "attribute")
        raise OptionError(f"-c {class_attribute} names no attribute: the data has {have}, numbered from 1.")
    return data.with_class(int(class_attribute) - 1)
