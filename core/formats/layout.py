"""Where the table lies in a grid: its header, and the titles, units and totals around it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.formats.cell_numbers import is_missing_mark
from core.formats.cell_text import TOTALS, is_value, is_word
from core.formats.grid import Grid, Row
from core.formats.item_lists import are_item_lists
from core.formats.orange import declaring_rows
from core.support.errors import DataError

_MOST_JUDGED = 200  # columns: the rest of a wide table would say the same
_FEWEST_TO_TELL = 4  # cells, from which to judge a column
_MEANS = re.compile(r"(average|mean|min|max)\s*:?", re.IGNORECASE)  # these are also everyday labels


@dataclass(frozen=True)
class Layout:
    header: Row | None
    first: int
    """The number of the header's row or, if there is none, of the first row of data."""
    width: int
    titles: list[Row]
    units: Row | None
    declaring: list[Row]
    """The types and roles of a file from Orange."""

    @property
    def header_row(self) -> int:
        return self.header.number if self.header else 0


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    head = grid.head
    if not head:
        raise DataError(f"{grid.source} is empty.")
    value_columns = _value_columns(head)
    if header_row is None and declaring_rows(head[0], head[1:]):
        header_row = head[0].number
    if header_row:
        rows = head if header_row <= head[-1].number else grid.rows()
        header = next((row.trimmed() for row in rows if row.number == header_row), None)
        if header is None:
            raise DataError(f"{grid.source} has nothing on {grid.row_word} {header_row} to name the columns with.")
        top = header
    else:
        top = head[0] if are_item_lists(head) else _top_row(head, value_columns)  # a short list is no title
        header = top if header_row is None and _is_header(top, head, value_columns) else None
    below = [row for row in head if row.number > top.number]
    # A column without a name counts only if it holds something: many files end every line with a separator.
    width = max(min(_extent(row), len(top.cells)) for row in [top, *below])
    declaring = declaring_rows(header, below) if header else []
    units = (
        below[0]
        if header and not declaring and len(below) > 1 and _is_units(below[0], below[1:], value_columns)
        else None
    )
    return Layout(header, top.number, width, [row for row in head if row.number < top.number], units, declaring)


def footer_length(last_rows: list[Row], head: list[Row], width: int) -> int:
    """How many rows at the end hold totals, or footnotes below a gap."""
    for start in range(1, len(last_rows)):
        footer, above = last_rows[start:], last_rows[start - 1]
        is_apart = footer[0].number > above.number + 1 + "".join(above.cells).count("\n")
        if (is_apart or _is_summary(footer[0], TOTALS)) and all(
            _is_summary(row, TOTALS) or _is_summary(row, _MEANS) or _is_footnote(row, width) for row in footer
        ):
            labels = {_first_filled(row) for row in [*head[1:], *last_rows] if row.number < footer[0].number}
            return 0 if _first_filled(footer[0]) in labels else len(footer)
    return 0


def _first_filled(row: Row) -> str:
    return next(filter(None, map(str.strip, row.cells)))


def _is_summary(row: Row, caption: re.Pattern[str]) -> bool:
    first, *rest = filter(None, map(str.strip, row.cells))
    return bool(caption.fullmatch(first) and rest) and not any(map(is_word, rest[:_MOST_JUDGED]))


def _is_footnote(row: Row, width: int) -> bool:
    return width > 1 and _filled(row) == 1 and " " in row.cells[0].strip() and is_word(row.cells[0].strip())


def _filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row.cells)))


def _extent(row: Row) -> int:
    return max((index + 1 for index, cell in enumerate(row.cells) if cell), default=0)


def _cells(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[index] if index < len(row.cells) else "" for index in columns]


def _value_columns(head: list[Row]) -> list[int]:
    """The columns that hold mostly numbers or dates, going by the later rows."""
    body = head[max(len(head) // 2, len(head) - 12) :]
    found = []
    for index in range(min(max(len(row.cells) for row in body), _MOST_JUDGED)):
        known = [cell for row in body for cell in _cells(row, [index]) if not is_missing_mark(cell)]
        if known and 2 * sum(map(is_value, known)) >= len(known):
            found.append(index)
    return found


def _top_row(head: list[Row], value_columns: list[int]) -> Row:
    """The table's own first row, below any titles."""
    usual_length = Counter(len(row.cells) for row in reversed(head)).most_common(1)[0][0]
    full = max(_filled(row) for row in head if len(row.cells) == usual_length)
    headings: list[Row] = []
    for row in head:
        cells = _cells(row, value_columns)
        words, values = sum(map(is_word, cells)), sum(map(is_value, cells))
        if values > words and (_filled(row) > 2 or _filled(row) == full):
            break
        if words and (_filled(row) > 1 or full == 1 or not row.cells[0]):
            headings.append(row)
        elif 2 * _filled(row) > full and _filled(row) > 2 and not headings:
            break
    if headings:  # the fullest; of equals the first, unless a gap sets that one apart as a title
        numbers = {row.number for row in head}
        top = max(headings, key=lambda row: (min(_filled(row), full), len(row.cells) == usual_length))
        later = [row for row in headings if row.number > top.number and _filled(row) >= full]
        return later[0] if later and top.number + 1 not in numbers and len(top.cells) != usual_length else top
    for row in head:
        is_title = _filled(row) == 1 or (2 * _filled(row) <= full and not any(map(is_value, row.cells[:1])))
        if not is_title or full == 1 or (full == 2 and not row.cells[0]) or all(map(is_value, filter(None, row.cells))):
            return row
    return head[0]


def _is_header(top: Row, head: list[Row], value_columns: list[int]) -> bool:
    below = [row for row in head if row.number > top.number and row.cells != top.cells]
    if any(map(is_word, _cells(top, value_columns))):
        return True
    judged = top.cells[:_MOST_JUDGED]
    words = [index for index, cell in enumerate(judged) if is_word(cell)]
    recurring = [index for index in words if _recurs(top, index, below)]
    values = [cell for cell in judged if is_value(cell)]
    if not values:
        columns = {index: [cell for row in below for cell in _cells(row, [index])] for index in words}
        return _are_names([top.cells[index] for index in words], list(columns.values()))
    if recurring or len(values) < 2 or not all(cell.isdecimal() for cell in values):
        return bool(words) and not recurring and not any(map(is_value, _cells(top, value_columns)))
    # Numbers can be names too: years above amounts, or 1, 2, 3 beside a word.
    steps = {int(after) - int(before) for before, after in pairwise(values)}
    is_years = all(map(_is_year, values)) and not any(_is_year(cell) for row in below[:1] for cell in row.cells[1:])
    return (is_years and min(steps) > 0) or (steps == {1} and len(values) > 2 and bool(words))


def _are_names(words: list[str], columns: list[list[str]]) -> bool:
    """Whether these words, above these cells, name their columns. A label would turn up again below."""
    pairs = [(word, [cell for cell in column if cell]) for word, column in zip(words, columns, strict=True)]
    recurring = [(word, cells) for word, cells in pairs if word in cells]
    if not recurring:
        return True
    if len(set(words)) == len(words):
        is_ticked_by_name = all(set(cells) == {word} for word, cells in recurring) and any("" in c for c in columns)
        if is_ticked_by_name or any(_stands_apart(word, cells) for word, cells in pairs if word not in cells):
            return True
    # A column with few repeats, such as one of names, says nothing either way.
    telling = [word in cells for word, cells in pairs if word in cells or 2 * len(set(cells)) <= len(cells)]
    return 4 * sum(telling) < 3 * len(telling) or (len(words) < 3 and len(columns[0]) < _FEWEST_TO_TELL)


def _stands_apart(word: str, cells: list[str]) -> bool:
    """Whether a word could hardly be one more of these cells."""
    if len(cells) < _FEWEST_TO_TELL:
        return False
    has_few_labels = min(Counter(cells).values()) > 1
    are_codes = all(re.search(r"\d", cell) for cell in cells) and not re.search(r"\d", word)
    are_phrases = sum(" " in cell for cell in cells) >= 0.9 * len(cells) and " " not in word
    return has_few_labels or are_codes or are_phrases


def _recurs(row: Row, index: int, below: list[Row]) -> bool:
    return any(_cells(other, [index]) == [row.cells[index]] for other in below)


def _is_year(cell: str) -> bool:
    return re.fullmatch(r"(19|20)\d\d", cell) is not None


def _is_units(row: Row, below: list[Row], value_columns: list[int]) -> bool:
    """Dashes, or short words above the numbers, and nothing that a row of data would have."""
    if len(row.cells) > 1 and not "".join(row.cells).strip("-–"):
        return True
    if any(cell.strip("-–") and _recurs(row, index, below) for index, cell in enumerate(row.cells[:_MOST_JUDGED])):
        return False
    units = [cell for cell in _cells(row, value_columns) if not is_missing_mark(cell)]
    others = [cell for index, cell in enumerate(row.cells[:_MOST_JUDGED]) if index not in value_columns]
    if not units or not all(is_word(cell) and cell[0] not in "'0123456789" and len(cell) < 20 for cell in units):
        return False
    return len(units) > 1 or (bool(others) and not "".join(others).strip("-–")) or units[0][0] in "(["
