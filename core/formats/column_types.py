"""Deciding what each column of text holds, and turning it into stored values."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column
from core.formats.cell_dates import date_readings, from_day_numbers, is_date, is_time_of_day, months_of, plain_pattern
from core.formats.cell_numbers import CELL_END, Numbers, is_missing_mark, is_number, number_readings
from core.formats.cell_text import MISSING, cell_label, is_value, is_word
from core.formats.grid import Grid
from core.formats.reading import ImportSettings
from core.support.arrays import Floats, Ints
from core.support.errors import listed, shortened

_LEADING_ZERO = re.compile(rf"{CELL_END}0\d")
_SAMPLE_CHARACTERS = 20_000
_MOST_JUDGED = 200
_MARK_NAMES = {".": "a decimal point", ",": "a decimal comma"}


@dataclass(eq=False)
class TextColumn:
    """A column's cells, and the ways in which they can be read."""

    name: str
    text: str
    length: int
    notation: str = ""
    """That of the same column in the training data, and then the one that it was read with."""

    def cells(self) -> list[str]:
        return self.text.split(CELL_END) if self.length else []

    @cached_property
    def first_known(self) -> str | None:
        """The first cell that is not missing. For most nominal columns, it alone rules out numbers and dates."""
        cells = (match[0].strip() for match in re.finditer(f"[^{CELL_END}]+", self.text))
        return next((cell for cell in cells if not is_missing_mark(cell)), None)

    @cached_property
    def numbers(self) -> dict[str, Numbers]:
        if self.first_known is None:
            return {"": Numbers(np.full(self.length, np.nan))}
        return number_readings(self.text) if is_number(self.first_known) else {}

    @cached_property
    def dates(self) -> dict[bool | None, Floats]:
        return date_readings(self.cells()) if self.first_known is None or is_date(self.first_known) else {}

    @cached_property
    def labelled(self) -> tuple[tuple[str, ...], Floats]:
        """The labels in order of first appearance, as in Weka, and each row's code."""
        cells = self.cells()
        labels: dict[str, int] = {}
        codes: dict[str, float] = dict.fromkeys(cells, np.nan)
        for cell in codes:
            if (label := cell_label(cell)) is not None:
                codes[cell] = labels.setdefault(label, len(labels))
        return tuple(labels), np.fromiter(map(codes.__getitem__, cells), np.float64, len(cells))


class TypeInference:
    """Infers the types of one file's columns. One column may settle the decimal mark or date order of another."""

    def __init__(self, columns: list[TextColumn], grid: Grid, row_numbers: Ints, settings: ImportSettings) -> None:
        self._grid = grid
        self._row_numbers = row_numbers
        self._settings = settings
        self._remarks: defaultdict[str, list[str]] = defaultdict(list)
        self._ambiguities: list[str] = []
        self._mismatches: list[str] = []
        marks = {next(iter(each.numbers)) for each in columns if len(each.numbers) == 1} - {""}
        orders = {next(iter(each.dates)) for each in columns if not each.numbers and len(each.dates) == 1} - {None}
        self._file_mark = marks.pop() if len(marks) == 1 else None
        self._file_order = orders.pop() if len(orders) == 1 else None

    @property
    def is_ambiguous(self) -> bool:
        return bool(self._ambiguities)

    def notes(self) -> Iterator[str]:
        for found in (self._ambiguities, self._mismatches):
            yield from found[:3]
            if len(found) > 3:
                yield f"The like goes for {len(found) - 3} more of the columns."
        for remark, names in self._remarks.items():
            yield f"{remark} in {listed([f'{name!r}' for name in names])}."

    def typed(self, column: TextColumn, kind: Kind | None) -> Column:
        """`kind` is what the student asked for, if anything."""
        name = column.name
        is_guessed = kind is None
        if kind in (None, Kind.NUMERIC) and (numbers := self._numbers(column, is_guessed)):
            self._remark_on_numbers(column, numbers, is_guessed)
            return Attribute(name, is_guessed=is_guessed, notation=column.notation), numbers.values
        may_be_date = kind is Kind.DATE or (is_guessed and not column.numbers)
        if may_be_date and (dates := self._dates(column, is_guessed)) is not None:
            pattern = plain_pattern(dates)
            return Attribute(
                name, Kind.DATE, date_format=pattern, is_guessed=is_guessed, notation=column.notation
            ), dates
        labels, codes = column.labelled
        if is_guessed and not (column.numbers or column.dates):
            self._remark_on_labels(column)
        return Attribute(name, kind or Kind.NOMINAL, labels, is_guessed=is_guessed), codes

    def stray_word(self, column: TextColumn) -> str:
        """The first cell that is no number or date, and its place. Nothing if the column has only such cells."""
        labels = column.labelled[0]
        if not (any(map(is_word, labels)) and any(map(is_value, labels))):
            return ""
        number, cell = self._first(column, is_word)
        return f"{cell!r} on {self._grid.row_word} {number} of {self._grid.source}"

    def _numbers(self, column: TextColumn, is_guessed: bool) -> Numbers | None:
        readings = column.numbers
        chosen = self._settings.decimal_mark
        if "" in readings:
            column.notation = chosen or self._file_mark or ""
            return readings[""]
        mark = chosen or self._likely_mark(column)
        if mark == "," and "," not in column.text and self._grid.are_stored_numbers(column.cells()):
            mark = "."
        if mark in readings:
            column.notation = mark
            if not chosen and (mark == "," or "," in column.text):
                thousands = mark == "." or ("," not in column.text and "." in column.text)
                signs = "Commas" if "," in column.text or not thousands else "Points"
                self._remark(f"{signs} are read as {'marking thousands' if thousands else 'decimal marks'}", column)
            return readings[mark]
        if readings and not chosen:
            doubt = "has a comma that may mark decimals or thousands"
            self._ambiguous(column, lambda cell: "," in cell, doubt, "the decimal mark", is_guessed)
        elif not is_guessed or readings:
            mark = chosen or self._file_mark or "."
            wanted = f"a number with {_MARK_NAMES[mark]}" if chosen else "a number"
            self._mismatch(column, lambda cell: not is_number(cell, mark), wanted, is_guessed)
        return None

    def _likely_mark(self, column: TextColumn) -> str | None:
        if len(column.numbers) < 2:
            return next(iter(column.numbers), None)
        if column.notation in column.numbers:
            return column.notation
        if "," not in column.text:
            return self._file_mark if self._file_mark and self._grid.separator != "," else "."
        return self._file_mark or {",": ".", ";": ","}.get(self._grid.separator or "")

    def _dates(self, column: TextColumn, is_guessed: bool) -> Floats | None:
        numbers = None if is_guessed else column.numbers.get("")
        if numbers and (days := from_day_numbers(numbers.values)) is not None:
            return days
        readings = column.dates
        if not readings and not is_guessed and (months := months_of(column.cells())) is not None:
            return months
        chosen = self._settings.day_first
        if None in readings:
            return readings[None]
        order = chosen
        if chosen is None and readings:
            usual = {"day": True, "month": False}.get(column.notation, self._file_order)
            is_dotted = re.match(r"\d+\.", column.first_known or "")  # no country writes month.day.year
            order = next(iter(readings)) if len(readings) == 1 else True if is_dotted else usual
        if order in readings:
            column.notation = "day" if order else "month"
            if chosen is None:
                self._remark(f"Dates are read with the {column.notation} first", column)
            return readings[order]
        if readings and chosen is None:
            self._ambiguous(column, bool, "may have the day or the month first", "the order of dates", is_guessed)
        elif not is_guessed or readings:
            day_first = is_date(column.first_known or "", (True,)) if chosen is None else chosen
            with_order = f"a date with the {'day' if day_first else 'month'} first"
            wanted = with_order if is_date(column.first_known or "") else "a date"
            self._mismatch(column, lambda cell: not is_date(cell, (day_first,)), wanted, is_guessed)
        return None

    def _remark(self, remark: str, column: TextColumn) -> None:
        self._remarks[remark].append(column.name)

    def _remark_on_numbers(self, column: TextColumn, numbers: Numbers, is_guessed: bool) -> None:
        missing = np.flatnonzero(np.isnan(numbers.values))
        if numbers.remark:
            self._remark(numbers.remark, column)
        if len(missing) == len(numbers.values) > 0:
            self._remark("Every value is missing", column)
        elif len(missing):
            cells = column.cells()
            if marks := sorted({cells[row].strip() for row in missing.tolist()}.difference(MISSING)):
                self._remark(f"{listed(marks)} {'is' if len(marks) == 1 else 'are'} read as missing", column)
        is_named_date = is_guessed and re.search(r"(?<![a-z])(dat(e|um)|day)(?![a-z])", column.name, re.IGNORECASE)
        if is_named_date and len(missing) < len(numbers.values) and from_day_numbers(numbers.values) is not None:
            self._remark("What may be a spreadsheet's dates are read as numbers, unless given the type Date,", column)
        if is_guessed and _LEADING_ZERO.search(CELL_END + column.text[:_SAMPLE_CHARACTERS]):
            self._remark("Numbers lose their leading zeros", column)
        if is_guessed and (np.abs(numbers.values) > 2**53).any() and re.search(r"(?<![^\0])\d{16}", column.text):
            self._remark("Numbers keep only about 15 digits", column)

    def _remark_on_labels(self, column: TextColumn) -> None:
        labels, codes = column.labelled
        sample = Counter(map(str.strip, column.text[:_SAMPLE_CHARACTERS].split(CELL_END)[:_MOST_JUDGED]))
        values = sum(count for cell, count in sample.items() if is_value(cell))
        known = [cell for cell in sample if not is_missing_mark(cell)]
        if known and all(map(is_time_of_day, known)):
            self._remark("Times with no date are kept as labels", column)
        elif known and not any(map(is_value, known)) and months_of(known) is not None:
            self._remark("Months are kept as labels, unless given the type Date,", column)
        elif values > sum(count for cell, count in sample.items() if is_word(cell)):
            number, cell = self._first(column, is_word)
            cause = f"{cell!r} on {self._grid.row_word} {number} is not a number or a date"
            cause = cause if is_word(cell) else "its values are not all written in one way"
            self._mismatches.append(f"'{column.name}' is read as labels, because {cause}.")
        elif len(set(map(_folded, labels))) < len(labels) < len(codes):
            self._remark("Labels that differ only in capitals, width or a full stop are kept apart", column)

    def _first(self, column: TextColumn, is_wanted: Callable[[str], bool]) -> tuple[int, str]:
        """The row and text of the first such cell or, failing that, of the first that is not missing."""
        cells = column.cells()
        known = (cell for cell in dict.fromkeys(cells) if not is_missing_mark(cell.strip()))
        first = next(known)
        cell = first if is_wanted(first.strip()) else next((each for each in known if is_wanted(each.strip())), first)
        return int(self._row_numbers[cells.index(cell)]), shortened(cell_label(cell) or "")

    def _ambiguous(
        self, column: TextColumn, is_wanted: Callable[[str], bool], doubt: str, setting: str, is_guessed: bool
    ) -> None:
        number, cell = self._first(column, is_wanted)
        if not is_guessed:
            raise self._grid.error(number, f"{cell!r} in '{column.name}' {doubt}. Choose {setting}.")
        self._ambiguities.append(
            f"{cell!r} on {self._grid.row_word} {number} {doubt}, so '{column.name}' is kept as labels "
            f"until you choose {setting} in the import settings."
        )

    def _mismatch(self, column: TextColumn, is_faulty: Callable[[str], bool], wanted: str, is_guessed: bool) -> None:
        number, cell = self._first(column, is_faulty)
        if not is_guessed:
            cause = f"{cell!r} is not {wanted}" if is_faulty(cell) else "The values are not all written in one way"
            advice = "Write ? if it is missing."
            raise self._grid.error(number, f"{cause}, so '{column.name}' cannot have that type. {advice}")
        place = f"{self._grid.row_word} {number}"
        self._mismatches.append(f"'{column.name}' is read as labels, because {cell!r} on {place} is not {wanted}.")


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")
