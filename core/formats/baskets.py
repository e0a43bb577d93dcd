"""Reading baskets: each line lists the items of one sale, perhaps after the sale's ID."""

import re
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.grid import MOST_COLUMNS, Grid, Row
from core.formats.reading import ImportSettings, Reading
from core.formats.separators import masked_lines, sample_of
from core.support.errors import DataError, counted, listed, shortened

MOST_CELLS = 50_000_000
"""Sales times different items."""

_BOUGHT = "t"  # as in Weka's own baskets, where what was not bought is missing
_NUMBERED = re.compile(r"(([^\W\d]*+[ #-]?)\d++)(?:\s*+[:,;|]\s*+|[.)]?(?:\s++|$))(.*)", re.DOTALL)
_HEADING = re.compile(r"t?id|(?:trans(?:action)?|sale|basket|order|item|product)s?[ _-]?(?:id|no\.?|bought)?", re.I)
_FIRST_PLACE = re.compile(r"(?:item|product)[ _-]?0?[01]", re.IGNORECASE)
_WRAPPING = " \t{}[]'\""


def basket_separator(text: str) -> str:
    """The sign that is in the most lines. Spaces part items only if there is none, since "ice cream" is one item."""
    lines = masked_lines(sample_of(text))
    counts = {sign: sum(sign in line.strip() for line in lines) for sign in "\t;|,"}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else " "


def read_baskets(grid: Grid, relation: str, settings: ImportSettings) -> Reading:
    """Each item becomes an attribute, in order of name. The IDs become the rows' names."""
    if settings.types:
        raise DataError("The items of baskets are always nominal, so they take no types.")
    rows = [Row(number, cells) for number, typed in grid.rows() if (cells := _filled(typed))]
    header_row = _header_row(rows) if settings.header_row is None else settings.header_row
    sales = [cells for number, cells in rows if number > header_row]
    ids: list[str] = []
    if settings.basket_ids or (settings.basket_ids is None and _have_ids(sales, bool(header_row))):
        parted = [_without_id(cells) for cells in sales]
        ids = [name for name, _ in parted]
        sales = [items for _, items in parted]
    data = _table(relation, _listed_items(sales), grid.source)
    names = [attribute.name for attribute in data.attributes]
    notes = [
        f"Read as {counted(len(data), 'basket')} of {counted(len(names), 'item')}: {listed(names, 6)}. "
        f"An item is {_BOUGHT} where it was bought, and missing where not."
    ]
    if header_row:
        notes.append(f"The baskets start below {grid.row_word} {header_row}, which is taken as a heading.")
    if ids:
        places = {name: place for place, name in enumerate(dict.fromkeys(ids))}
        codes = np.array([places[name] for name in ids], dtype=np.float64)
        data = replace(data, row_names=(Attribute("ID", Kind.STRING, tuple(places)), codes))
        notes.append(f"Each {grid.row_word} starts with an ID, such as {shortened(ids[0])}, which names the row.")
    if alike := _differing_in_case(names):
        notes.append(f"{listed(alike)} differ only in their capitals, and are different items.")
    used = replace(settings, sheet=grid.sheet, separator=grid.separator, header_row=header_row)
    return Reading(data, (*grid.notes, *notes), used)


def _filled(cells: list[str]) -> list[str]:
    """Without padding, or the braces that a book puts round a set."""
    return [item for cell in cells if (item := cell.strip(_WRAPPING)) not in ("", "?")]


def _header_row(rows: list[Row]) -> int:
    """The first, if it is like "TID, Items" or "item1, item2" and is not a sale of such items."""
    if len(rows) < 2:
        return 0
    number, cells = rows[0]
    is_heading = _HEADING.fullmatch(re.split("[ :]", cells[0])[0]) and not _NUMBERED.fullmatch(cells[0])
    if not (is_heading or _FIRST_PLACE.fullmatch(cells[0])):
        return 0
    return number if set(cells).isdisjoint(chain.from_iterable(row.cells for row in rows[1:])) else 0


def _have_ids(sales: list[list[str]], has_heading: bool) -> bool:
    """Whether the lines start in one pattern, as T1 and T2 or "Ann:" and "Bo:" do, with words that never recur."""
    if len(sales) < 2:
        return False
    if all(":" in cells[0] for cells in sales):
        return len({cells[0].partition(":")[0] for cells in sales}) == len(sales)
    stems = {found[2] if (found := _NUMBERED.fullmatch(cells[0])) else None for cells in sales}
    if len(stems) > 1 or (None in stems and not has_heading):
        return False
    ids, items = zip(*map(_without_id, sales), strict=True)
    return len(set(ids)) == len(ids) and any(items) and set(ids).isdisjoint(chain.from_iterable(items))


def _without_id(cells: list[str]) -> tuple[str, list[str]]:
    """The ID may share a cell with the first item, as in "T1: bread"."""
    if found := _NUMBERED.fullmatch(cells[0]):
        return found[1], [*_filled([found[3]]), *cells[1:]]
    name, _, first = cells[0].partition(":")
    return name.strip(), [*_filled([first]), *cells[1:]]


def _listed_items(sales: list[list[str]]) -> list[list[str]]:
    """A sale's items may all be in one cell, with a separator of their own."""
    if any(len(cells) > 1 for cells in sales):
        return sales
    texts = ["".join(cells) for cells in sales]
    sign = basket_separator("\n".join(texts))
    return [_filled(text.split(sign)) for text in texts]


def _table(relation: str, sales: list[list[str]], source: str) -> Dataset:
    bought = list(chain.from_iterable(sales))
    names = sorted(set(bought), key=_natural_order)
    if not names:
        raise DataError(f"{source} has no baskets. Put the items of each sale on a line, such as: bread, milk")
    if len(names) > MOST_COLUMNS or len(names) * len(sales) > MOST_CELLS:
        raise DataError(
            f"{source} has {len(sales):,} baskets of {len(names):,} different items. Pukeko reads up to "
            f"{MOST_COLUMNS:,} items, and {MOST_CELLS:,} baskets times items. If each sale starts with an ID, say so "
            "in the import settings."
        )
    places = {name: place for place, name in enumerate(names)}
    values = np.full((len(names), len(sales)), np.nan)
    values[list(map(places.__getitem__, bought)), np.arange(len(sales)).repeat(list(map(len, sales)))] = 0
    attributes = [Attribute(name, Kind.NOMINAL, (_BOUGHT,)) for name in names]
    return Dataset.from_columns(relation, attributes, values).with_class(-1)


def _natural_order(name: str) -> tuple[str, str]:
    """I2 comes before I10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def _differing_in_case(names: list[str]) -> list[str]:
    """The first such pair, among names that are in order."""
    return next(([a, b] for a, b in pairwise(names) if a.casefold() == b.casefold()), [])
