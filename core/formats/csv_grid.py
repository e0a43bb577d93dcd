"""Cutting CSV text into cells: finding the separator, and respecting quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, islice

from core.formats.arff_tokens import unquoted
from core.formats.cell_text import HIDDEN_BREAKS, guarded, in_quotes, is_value
from core.formats.grid import BATCH_CELLS, Batch, Grid, without_blank_rows
from core.formats.reading import SEPARATORS
from core.support import progress

_SAMPLE_CHARACTERS = 2_000_000
_SAMPLE_LINES = 100
_PIECE_CHARACTERS = 200_000
_EXCEL_HINT = re.compile(r'"?sep=([^\n"\'])"?[,;\t]*(?=\n)', re.IGNORECASE)
_DOUBLE_QUOTED = r'"(?:[^"]++|"")*+"'
_WEKA_QUOTED = r"'(?:[^'\\\n]++|\\[^\n])*+'"
_ANY_QUOTED = re.compile(rf"(?<![^\n\t;|, ])(?:{_DOUBLE_QUOTED}|{_WEKA_QUOTED})(?![^\n\t;|, ])")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
_DECIMAL_COMMA = re.compile(r"-?\d+(,\d+)?")
_UNCLOSED = 'A double quote opens a cell but is not closed at its end. Inside a quoted cell, write a quote twice: "".'


class CsvGrid(Grid):
    row_word = "line"
    separator: str

    def __init__(self, text: str, source: str, separator: str | None) -> None:
        super().__init__(source)
        text = text.replace("\0", "")  # padding that fixed-width exports leave
        if not text.endswith("\n"):
            text += "\n"
        sample = re.sub(r"\r\n?", "\n", text[:_SAMPLE_CHARACTERS])
        if hint := _EXCEL_HINT.match(sample):
            text = text[hint.end() :]
            separator = separator or hint[1]
        self.separator = separator or _likely_separator(sample)
        self._typed = text
        self._text = _with_standard_quotes(text, self.separator)
        if separator is None and self.separator != "," and self.separator in sample:
            self.notes = (f"Cells are separated by {SEPARATORS[self.separator]}.",)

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


def _likely_separator(sample: str) -> str:
    """The one that cuts the most lines into the same number of cells."""
    lines = list(islice(filter(str.strip, _ANY_QUOTED.sub("x", sample).split("\n")), _SAMPLE_LINES))
    if lines and not re.search(r"[,;\t|]", lines[0]) and all(map(_DECIMAL_COMMA.fullmatch, lines[1:])):
        return ";" if "," in "".join(lines) else ","  # a single column, perhaps with decimal commas
    agreeing = {}
    for separator in list(SEPARATORS)[:-1]:
        counts = Counter(line.count(separator) for line in lines)
        without = counts.pop(0, 0)
        if counts and (len(lines) >= 2 * without or separator in lines[0] or _ends_evenly(lines, separator)):
            agreeing[separator] = max(counts.values())
    if agreeing:
        return max(agreeing, key=agreeing.__getitem__)
    words = [line.split() for line in lines]
    last = words[-1][:99] if words else []
    if len(set(map(len, words))) == 1 and len(last) > 1 and 2 * sum(map(is_value, last)) > len(last):
        return " "
    return next((each for each in ",;\t|" if not any(each in line for line in lines)), ",")  # a single column


def _ends_evenly(lines: list[str], separator: str) -> bool:
    """Whether a short table lies below a long preamble."""
    return len(lines) > 3 and {line.count(separator) for line in lines[-3:]} == {lines[-1].count(separator) or -1}


def _with_standard_quotes(text: str, separator: str) -> str:
    """Mend the quoting that the csv module does not take. Every row stays on its line."""
    edge = re.escape(separator) + r"\r\n"
    start, end = f"(?<![^{edge}])", f"(?![^{edge}])"
    if '"' not in text and "'" not in text:
        return text
    if re.fullmatch(rf"""(?:[^"']++|{start}{_DOUBLE_QUOTED}{end}|(?<=[^ {edge}])["'])*+""", text):
        return text
    spaces = "" if separator == " " else " *+"
    quoted_cell = re.compile(
        rf"""{start}{spaces}(?:({_DOUBLE_QUOTED})|({_WEKA_QUOTED})|("[^"{edge}]*+"[^{edge}]++)){spaces}{end}"""
    )

    @lru_cache(maxsize=1000)
    def standard(as_excel: str | None, as_weka: str | None, starting_with_a_quotation: str) -> str:
        if as_weka:
            # A line break that Weka wrote as \n must not count as a line, so it waits as a stand-in.
            return in_quotes(guarded(unquoted(as_weka)).replace("\0", "").translate(HIDDEN_BREAKS))
        return as_excel or in_quotes(starting_with_a_quotation)

    return quoted_cell.sub(lambda match: standard(*match.groups()), text)
