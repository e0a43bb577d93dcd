"""Telling which format a text is in, if it is one that declares its own attributes."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core import formats
from core.dataset.table import Dataset
from core.formats.files import read_text
from core.formats.reading import Reading
from core.support.errors import DataError

LONGEST_MARKUP = 2**28
"""In characters, for XRFF and JSON. Reading makes an object of every value."""

_HEAD = 2**16
_XRFF = re.compile(r"\s*+(?=<).*?<dataset[\s>]", re.DOTALL)
_JSON = re.compile(r'(?:\s++|//[^\n]*+)*+\{\s*+(?:"|//)')  # JSON has no comments, and its reader will say where
_LIBSVM_PAIR = re.compile(r"\s\d++:")
_C45_ROWS = (".data", ".test")


class Declared(NamedTuple):
    format_name: str
    read: Callable[[], Reading]
    notes: tuple[str, ...] = ()


def as_markup(text: str, source: str) -> Declared | None:
    if _XRFF.match(text, 0, _HEAD):
        found = Declared("XRFF", partial(formats.read_xrff, text, source))
    elif _JSON.match(text) and '"header"' in text:
        found = Declared("Weka's JSON", partial(formats.read_json, text, source))
    else:
        return None
    if len(text) > LONGEST_MARKUP:
        raise DataError(f"{source} is too large: {found.format_name} may have up to {LONGEST_MARKUP >> 20} MB.")
    return found


def as_libsvm(text: str, source: str, relation: str, like: Dataset | None) -> Declared | None:
    """Such files often have no extension."""
    suffixes = Path(source.lower()).suffixes
    may_be = ".csv" not in suffixes and ".tsv" not in suffixes and _LIBSVM_PAIR.search(text, 0, _HEAD)
    if ".libsvm" in suffixes[-2:] or (may_be and formats.looks_like_libsvm(text)):
        return Declared("LibSVM", partial(formats.read_libsvm, text, source, relation, like))
    return None


def as_c45(text: str, path: Path) -> Declared | None:
    """Either file opens both. Most .data files are plain tables, with only prose in the .names file beside them."""
    if path.suffix.lower() == ".names":
        return Declared("C4.5", partial(_from_names, text, path))
    if path.suffix.lower() in _C45_ROWS and (beside := _beside(path, ".names")).is_file():
        with suppress(DataError):
            names = formats.read_names(read_text(beside), beside.name)
            if len(names.attributes[names.class_index].labels) != 1:  # a lone class is rather the title of some prose
                return Declared("C4.5", partial(formats.read_c45, names, text, path.name, path.stem))
    return None


def _from_names(text: str, path: Path) -> Reading:
    rows = _beside(path, ".data")
    try:
        names = formats.read_names(text, path.name)
    except DataError as error:
        raise DataError(f"{error} If this file only describes the data, open {rows.name} instead.") from None
    if not rows.is_file():
        raise DataError(f"{path.name} only declares the attributes. The rows belong in {rows.name}, beside it.")
    return formats.read_c45(names, read_text(rows), rows.name, path.stem)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_suffix(suffix.upper() if path.suffix.isupper() else suffix)
