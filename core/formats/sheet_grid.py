"""The cells of one sheet of an Excel workbook. Formulas give the values that Excel saved, and nothing is run."""

import io
import re
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property, reduce
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.formats.grid import BATCH_CELLS, Batch, Grid, without_blank_rows
from core.support import progress
from core.support.errors import DataError, did_you_mean, listed

LARGEST_UNPACKED = 2**29
MOST_CELLS = 20_000_000
"""From A1 to the last row and column in use, since the library sets aside room for all of them."""

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*+(?<!/)>""")
_NO_VALUE = (b' t="e"', b"</f></c>", b"</f><v/>", b"</f><v />", b"</f><v></v>")
_PIECE = 2**22
_READ_ERRORS = CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError


class SheetGrid(Grid):
    row_word = "row"

    def __init__(self, content: bytes, source: str, sheet: str | None) -> None:
        super().__init__(source)
        try:
            has_failed_formula = _inspect(ZipFile(io.BytesIO(content)), source)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            self.sheets = tuple(each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
            if sheet is not None and sheet not in self.sheets:
                choices = f"It has {listed(self.sheets, 8)}.{did_you_mean(sheet, self.sheets)}"
                raise DataError(f"{source} has no sheet '{sheet}'. {choices}")
            if not self.sheets:
                raise DataError(f"{source} has no sheet with cells.")
            chosen = book.get_sheet_by_name(sheet or _main_sheet(book, self.sheets), load_merged_cells=True)
            self._rows: list[list[Any]] = chosen.to_python(skip_empty_area=False)
        except _READ_ERRORS:
            advice = "Save it again from Excel."
            raise DataError(f"{source} is damaged, and cannot be read as a workbook. {advice}") from None
        self.sheet = chosen.name
        if len(self.sheets) > 1:
            self.source = f"{source}, sheet '{self.sheet}'"
            others = listed([f"'{name}'" for name in self.sheets if name != self.sheet])
            if sheet is None:
                self.notes += (f"The sheet '{self.sheet}' is read, and not {others}.",)
        if has_failed_formula:
            self.notes += ("Errors such as #DIV/0!, and formulas that were never calculated, are read as missing.",)
        if self._fill_merged(chosen):
            self.notes += ("A cell that is merged over several rows gives its value to each.",)

    def batches(self) -> Iterator[Batch]:
        step = BATCH_CELLS // len(self._rows[0]) + 1 if self._rows and self._rows[0] else 1
        for start in range(0, len(self._rows), step):
            rows = [list(map(_text, row)) for row in self._rows[start : start + step]]
            yield without_blank_rows(range(start + 1, start + 1 + len(rows)), rows)
            progress.report(start / len(self._rows))

    def row_text(self, number: int) -> str:
        return ", ".join(map(_text, self._rows[number - 1])).strip(", ")

    def are_stored_numbers(self, cells: list[str]) -> bool:
        return not any("." in cell for cell in self._texts.intersection(cells))

    @cached_property
    def _texts(self) -> set[str]:
        return {value for row in self._rows for value in row if isinstance(value, str)}

    def _fill_merged(self, sheet: CalamineSheet) -> bool:
        filled = 0
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            if left == right and top < len(self._rows) and left < len(self._rows[top]) and filled < MOST_CELLS:
                for row in self._rows[top + 1 : bottom + 1]:
                    row[left] = self._rows[top][left]
                    filled += 1
        return filled > 0


def _main_sheet(book: CalamineWorkbook, names: tuple[str, ...]) -> str:
    """The first that is not hidden, and not dwarfed by another as a cover or a page of notes is."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    candidates = [name for name in names if name in shown] or list(names)
    if len(candidates) == 1:
        return candidates[0]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
    sizes = {sheet.name: sheet.height * sheet.width for sheet in sheets}
    largest = max(sizes.values())
    return next(name for name, size in sizes.items() if 2 * size >= largest)


def _inspect(archive: ZipFile, source: str) -> bool:
    """Refuse a workbook that is past the limits. Says whether some formula in it has no value."""
    if "xl/workbook.xml" not in archive.namelist():
        raise DataError(
            f"{source} is a zip archive or a document, but not an xlsx workbook. "
            "Unpack it, or save the table as xlsx or CSV."
        )
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise DataError(f"{source} is too large: a workbook may unpack to {LARGEST_UNPACKED >> 20} MB. Save it as CSV.")
    has_failed_formula = False
    for part in archive.infolist():
        letters = {b"A"}
        last_row = 0
        tail = b""
        with archive.open(part) as stream:  # which also fails if a part is larger than it says
            while piece := stream.read(_PIECE):
                if cells := _FILLED_CELL.findall(tail + piece):
                    columns, rows = zip(*cells, strict=True)
                    letters.update(columns)
                    last_row = max(last_row, *map(int, set(rows)))
                has_failed_formula |= any(mark in tail + piece for mark in _NO_VALUE)
                tail = piece[-200:]
        width = max(reduce(lambda number, letter: 26 * number + letter - 64, each.upper(), 0) for each in letters)
        if width * last_row > MOST_CELLS:
            raise DataError(
                f"{source} has a sheet that spans {last_row:,} rows and {width:,} columns, and Pukeko reads up to "
                f"{MOST_CELLS:,} cells. Delete any stray cell far from the table, or save the sheet as CSV."
            )
    return has_failed_formula


def _text(value: object) -> str:
    """As the cell would stand in a CSV file, with every digit."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value.isoformat() if isinstance(value, datetime) else str(value)
