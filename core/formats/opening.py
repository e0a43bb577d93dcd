"""Opening a data file of any kind. Its content, not its name, says which kind that is."""

import gzip
import io
import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core import formats
from core.dataset.table import Dataset
from core.formats.arff_reader import read_arff
from core.formats.decoding import decoded_with_notes
from core.formats.files import SQLITE_START, is_database, locate, read_bytes
from core.formats.grid import BasketsError, Grid, Row
from core.formats.reading import ImportSettings, Reading
from core.formats.recognising import Declared, as_c45, as_libsvm, as_markup
from core.support import progress
from core.support.errors import DataError
from core.support.writing import FilePath

LARGEST_UNPACKED = 2**28
PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 200

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text, not plain text",
    b"\xac\xed\x00\x05": "a model or data in Java's own format",
    SQLITE_START: "a database, which can only be read as a file of its own",
}
_MARKUP = re.compile(r'\s*+(?:<(?:!doctype|html|\?xml)|\[\s*+\{|\{\s*+"[^"\n]*+"\s*+:)', re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_ARFF_START = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_LINE = re.compile(r"(?<![^\r\n])[ \t]*+@(?:relation|attribute|data)(?!\S)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"(\s*+)```\w*+(?=[\r\n])")
_EXTENSIONS = re.compile(
    r"(?<=.)(\.(arff|csv|tsv|tab|txt|data?|xls[xm]?|xrff|json|names|libsvm|db|sqlite3?|gz))+$", re.IGNORECASE
)


class Attempt(NamedTuple):
    """A reading or the reason why there is none, with what the import dialog shows in either case."""

    reading: Reading | None
    fault: str = ""
    settings: ImportSettings | None = None
    """None unless the file is a table, which other settings might read differently."""
    sheets: tuple[str, ...] = ()
    first_rows: tuple[Row, ...] = ()
    looks_like_baskets: bool = False
    """Whether that is the fault."""


def read_file(name: FilePath, settings: ImportSettings | None = None, like: Dataset | None = None) -> Reading:
    """`like` is the training data, if this is to be its test set."""
    path = locate(name)
    with progress.stage(0, 1, f"Reading {path.name}"):
        settings = settings or ImportSettings()
        return _read(_opened_file(path, settings, like), path.name, settings, like)


def read_content(
    content: bytes, source: str, settings: ImportSettings | None = None, like: Dataset | None = None
) -> Reading:
    """`source` names the file in messages, and gives a table its relation's name."""
    settings = settings or ImportSettings()
    opened = _opened(content, source, settings, like)
    del content  # which may be large
    return _read(opened, source, settings, like)


def attempt(path: Path, settings: ImportSettings | None = None, like: Dataset | None = None) -> Attempt:
    settings = settings or ImportSettings()
    found = Attempt(None)
    try:
        with progress.stage(0, 1, f"Reading {path.name}"):
            opened = _opened_file(path, settings, like)
            if isinstance(opened, Grid):
                found = _preview(opened, settings)
            reading = _read(opened, path.name, settings, like)
        return found._replace(reading=reading, settings=reading.settings)
    except DataError as error:
        return found._replace(fault=str(error), looks_like_baskets=isinstance(error, BasketsError))


def plain_name(file_name: str) -> str:
    """`iris` for iris.csv, iris.arff.gz and iris.arff.txt."""
    return _EXTENSIONS.sub("", file_name)


def _read(opened: Declared | Grid, source: str, settings: ImportSettings, like: Dataset | None) -> Reading:
    if isinstance(opened, Declared):
        if settings != ImportSettings():
            kind = f"{opened.format_name}, which declares its own attributes"
            raise DataError(f"{source} is {kind}, so it takes no import settings.")
        reading = opened.read()
        return replace(reading, notes=(*(f"{source}: {note}" for note in opened.notes), *reading.notes))
    if opened.is_plain_table and settings.baskets:
        raise DataError(f"{source} is a database. Baskets are read from text or from a workbook.")
    if opened.is_plain_table:
        exact = replace(settings, header_row=1, keep_all_rows=True)
        reading = formats.read_table(opened, opened.sheet or "QueryResult", exact, like)
        return replace(reading, settings=replace(settings, sheet=opened.sheet))
    if settings.query is not None:
        raise DataError(f"{source} is not a SQLite database, so it takes no query.")
    if settings.baskets:
        return formats.read_baskets(opened, plain_name(source), settings)
    return formats.read_table(opened, plain_name(source), settings, like)


def _opened_file(path: Path, settings: ImportSettings, like: Dataset | None) -> Declared | Grid:
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        return Declared("a folder of texts", partial(formats.read_text_folder, path))
    if is_database(path):
        return formats.DatabaseGrid(path, settings.sheet, settings.query)
    return _opened(read_bytes(path), path.name, settings, like, path)


def _opened(
    content: bytes, source: str, settings: ImportSettings, like: Dataset | None, path: Path | None = None
) -> Declared | Grid:
    """Text that declares its attributes, or the cells of a table."""
    if content.startswith(_GZIP):
        content = _unpacked(content, source)
    if content.startswith(_ZIP):
        return formats.SheetGrid(content, source, settings.sheet)
    for start, kind in _OTHER_KINDS.items():
        if content.startswith(start):
            raise _not_data(source, kind)
    text, notes = decoded_with_notes(content)
    text = _without_code_fence(text)
    is_named_arff = ".arff" in source.lower()
    arff = Declared("ARFF", partial(read_arff, text, source), notes)
    if markup := as_markup(text, source):
        return markup._replace(notes=notes)
    if _ARFF_START.match(text) or (".csv" not in source.lower() and _ARFF_LINE.search(text, 0, 2**16)):
        return arff
    if len(_CONTROL.findall(text, 0, 2000)) > 3 + min(len(text), 2000) // 20:
        raise _not_data(source, "not text that Pukeko can read")
    if _MARKUP.match(text):
        raise _not_data(source, "a web page, or XML or JSON in a layout other than Weka's")
    if settings == ImportSettings():  # with any settings, it is meant as a table
        found = (path and as_c45(text, path)) or as_libsvm(text, source, str(path or source), like)
        if found:
            return found._replace(notes=notes)
    separator = settings.separator or (formats.basket_separator(text) if settings.baskets else None)
    grid = formats.CsvGrid(text, source, separator)
    if is_named_arff and separator is None:
        if grid.separator not in text or text.lstrip().startswith(("%", "@")):
            return arff  # not a table either, so the ARFF reader's complaint is the useful one
        grid.notes += ("The file has no @relation line, and is read as CSV.",)
    grid.notes += notes
    return grid


def _not_data(source: str, kind: str) -> DataError:
    return DataError(f"{source} is {kind}. Save the data as ARFF, CSV, TSV or xlsx.")


def _unpacked(content: bytes, source: str) -> bytes:
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            while piece := stream.read(2**22):
                if unpacked.tell() + len(piece) > LARGEST_UNPACKED:
                    limit = f"a gzip file may unpack to {LARGEST_UNPACKED >> 20} MB"
                    raise DataError(f"{source} is too large: {limit}. Unpack it first.")
                unpacked.write(piece)
    except (OSError, EOFError, zlib.error):
        raise DataError(f"{source} is a gzip file that is damaged or cut short. Copy or download it again.") from None
    return unpacked.getvalue()


def _without_code_fence(text: str) -> str:
    """Text copied from a web page may come between lines of ```. They are blanked, so that lines keep their numbers."""
    opening = _CODE_FENCE.match(text)
    return opening[1] + text[opening.end() :].rstrip().removesuffix("```") if opening else text


def _preview(grid: Grid, settings: ImportSettings) -> Attempt:
    rows: list[Row] = []
    with suppress(DataError), progress.stage(0, 0):  # whatever lies above a fault is still worth seeing
        rows.extend(Row(number, cells[:PREVIEW_COLUMNS]) for number, cells in islice(grid.rows(), PREVIEW_ROWS))
        if not settings.baskets:
            settings = replace(settings, header_row=formats.find_layout(grid, settings.header_row).header_row)
    return Attempt(None, "", replace(settings, sheet=grid.sheet, separator=grid.separator), grid.sheets, tuple(rows))
