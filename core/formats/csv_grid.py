"""Cutting CSV text into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice

from core.formats.csv_mending import mended
from core.formats.grid import BATCH_CELLS, Batch, Grid, without_blank_rows
from core.support import progress

_PIECE_CHARACTERS = 200_000
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"\'])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
_UNCLOSED = 'A double quote opens a cell but is not closed at its end. Inside a quoted cell, write a quote twice: "".'


class CsvGrid(Grid):
    row_word = "line"
    separator: str

    def __init__(self, text: str, source: str, separator: str | None) -> None:
        super().__init__(source)
        text = text.replace("\0", "")  # padding that fixed-width exports leave
        if not text.endswith("\n"):
            text += "\n"
        if hint := _EXCEL_HINT.match(text):
            text = text[hint.end() :]
            separator = separator or hint[1]
        self._typed = text
        self._text, self.separator, notes = mended(text, separator)
        self.notes = tuple(notes)

    def batches(self) -> Iterator[Batch]:
        csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document
        lines = chain.from_iterable(_pieces(self._text))
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        size = 1
        while True:
            first = reader.line_num + 1
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, size))
            except csv.Error:
                *numbers, faulty = _first_lines(rows, first)
                yield without_blank_rows(numbers, rows)  # an earlier line may be at fault too
                raise self.error(faulty, _UNCLOSED) from None
            if not rows:
                return
            is_line_each = reader.line_num + 1 - first == len(rows)
            starts = range(first, first + len(rows)) if is_line_each else _first_lines(rows, first)[:-1]
            yield without_blank_rows(starts, rows)
            size = min(4 * size, BATCH_CELLS // (len(rows[-1]) + 1) + 20)

    def row_text(self, number: int) -> str:
        return next(islice(_LINE.finditer(self._typed), number - 1, None))[0]


def _pieces(text: str) -> Iterator[list[str]]:
    """The lines with their ends, some thousands at a time."""
    start = 0
    while start < len(text):
        last = re.compile(r"\r\n?|\n").search(text, start + _PIECE_CHARACTERS)
        end = last.end() if last else len(text)
        piece = text[start:end]
        lines = piece.splitlines(keepends=True)
        # splitlines is quick, but also cuts at form feeds and the like.
        yield lines if len(lines) == _line_ends(piece) else _LINE.findall(piece)
        progress.report((start := end) / len(text))


def _line_ends(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def _first_lines(rows: list[list[str]], first: int) -> list[int]:
    """The line on which each row starts, and then the line after them."""
    return list(accumulate((1 + _line_ends(",".join(cells)) for cells in rows), initial=first))
