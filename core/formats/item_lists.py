"""Recognising baskets: a file in which each line lists the items of one sale, and a column means nothing."""

from collections import defaultdict
from itertools import pairwise

from core.formats.cell_numbers import is_missing_mark
from core.formats.cell_text import is_word
from core.formats.grid import Row

_FEWEST_ROWS = 4


def are_item_lists(rows: list[Row]) -> bool:
    """The lines differ in length and have no gaps or repeats, and the same item turns up in different columns."""
    lists = [_items(row) for row in rows]
    if len(lists) < _FEWEST_ROWS or len(set(map(len, lists))) < 2:
        return False
    if all(len(later) == len(earlier) + 1 for earlier, later in pairwise(lists[1:])):  # a triangle of distances
        return False
    if sum(len(set(items)) == len(items) and "" not in items for items in lists) < 0.9 * len(lists):
        return False
    longest = max(map(len, lists))
    if sum(len(items) == longest for items in lists) > 0.7 * len(lists):  # a table with a few short rows
        return False
    columns: defaultdict[str, list[int]] = defaultdict(list)
    for items in lists:
        for index, item in enumerate(items):
            columns[item].append(index)
    repeated = {item: places for item, places in columns.items() if len(places) > 1}
    moving = [item for item, places in repeated.items() if len(set(places)) > 1]
    return len(moving) > max(1, len(repeated) / 2) and all(is_word(item) or item.isdecimal() for item in moving)


def _items(row: Row) -> list[str]:
    """Without the padding at its end."""
    items = ["" if is_missing_mark(cell) else cell for cell in row.cells]
    while items and not items[-1]:
        items.pop()
    return items
