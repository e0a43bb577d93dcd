"""What opening a file takes, and what it gives."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.support.errors import OptionError

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""Where two fit equally well the earlier wins, since commas and spaces also turn up inside cells."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ImportSettings:
    """How to read a CSV file, a workbook or a database. Whatever is left as None is worked out from the file."""

    sheet: str | None = None
    """A workbook's sheet, or a database's table."""
    separator: str | None = None
    header_row: int | None = None
    """The line of the file, or the row of the sheet, that names the columns: from 1, or 0 if none does."""
    decimal_mark: str | None = None
    day_first: bool | None = None
    """Whether 01/02/2024 is the first of February."""
    keep_all_rows: bool = False
    """Whether rows below the header that look like units, totals or footnotes are data too."""
    types: Mapping[str, str] | Iterable[tuple[str, str]] = ()
    """For some columns, by name: "numeric", "nominal", "string" or "date". Kept as sorted pairs."""
    query: str | None = None
    """A SELECT statement, whose result is read in place of a database's table."""
    baskets: bool = False
    """Whether each line lists the items of one sale."""
    basket_ids: bool | None = None
    """Whether each of those lines starts with the sale's ID."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "types", tuple(sorted(dict(self.types).items())))
        if self.separator is not None and (len(self.separator) != 1 or self.separator in "\"'\r\n\0"):
            raise OptionError(f"The separator must be one character, and not a quote, but it is {self.separator!r}.")
        if self.header_row is not None and (not isinstance(self.header_row, int) or self.header_row < 0):
            raise OptionError(f"The header row is a number from 1, or 0 for none, but it is {self.header_row!r}.")
        if self.decimal_mark not in (None, ".", ","):
            raise OptionError(f"The decimal mark is '.' or ',', but it is {self.decimal_mark!r}.")
        if self.basket_ids is not None and not self.baskets:
            raise OptionError("Only baskets have IDs of sales. Set baskets (--baskets) too.")
        for name, kind in dict(self.types).items():
            if kind not in [each.value for each in Kind]:
                raise OptionError(f"The type of '{name}' is numeric, nominal, string or date, but it is {kind!r}.")

    def __repr__(self) -> str:
        """The Python that makes this value."""
        given = {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}
        if self.types:
            given["types"] = dict(self.types)
        return f"ImportSettings({', '.join(f'{name}={value!r}' for name, value in given.items())})"


class Origin(NamedTuple):
    """Where a table came from."""

    path: Path
    settings: ImportSettings | None = None


@dataclass(frozen=True)
class Reading:
    """A table, and whatever the reader had to assume to get it."""

    data: Dataset
    notes: tuple[str, ...] = ()
    settings: ImportSettings | None = None
    """Reading the file with these gives the same table. ARFF takes none."""
    is_ambiguous: bool = False
    """Some column can be read in two ways, and is kept as labels until the settings say which. A note names it."""
    has_own_class: bool = False
    """The file says which attribute is the class."""
