"""Rows of text cells, as a CSV file and a sheet both give them, before anything is known about their meaning."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from core.support.errors import DataError, shortened

MOST_COLUMNS = 100_000
BATCH_CELLS = 20_000  # few enough to stay in the processor's cache
_HEAD_ROWS = 100
_FEWEST_HEAD_ROWS = 12
_HEAD_CELLS = 50_000


class Row(NamedTuple):
    number: int
    """The line of the file on which it starts, or its row in the sheet."""
    cells: list[str]

    def trimmed(self) -> "Row":
        """Without spaces around its cells, but for those that an apostrophe marks as text."""
        return Row(self.number, [cell if cell.startswith("'") else cell.strip() for cell in self.cells])


class Batch(NamedTuple):
    numbers: Sequence[int]
    rows: list[list[str]]

    def each(self) -> Iterator[Row]:
        return map(Row, self.numbers, self.rows)


class Grid(ABC):
    row_word: str
    """What a row is called in messages."""
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_plain_table = False
    """Whether the first row is known to name the columns, and all the others to be data."""

    def __init__(self, source: str) -> None:
        self.source = source

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """The rows that are not blank, from the top. Each call starts again."""

    @abstractmethod
    def row_text(self, number: int) -> str: ...

    def are_stored_numbers(self, cells: list[str]) -> bool:
        """Whether the file holds these as numbers and not as text, so that a point can only mark decimals."""
        return False

    def rows(self) -> Iterator[Row]:
        return chain.from_iterable(batch.each() for batch in self.batches())

    @cached_property
    def head(self) -> list[Row]:
        """The first rows, trimmed: enough to see the layout in."""
        rows: list[Row] = []
        cell_count = 0
        for number, cells in islice(self.rows(), _HEAD_ROWS):
            if len(cells) > MOST_COLUMNS:
                raise self.error(number, f"This row has {len(cells):,} cells. Pukeko reads up to {MOST_COLUMNS:,}.")
            rows.append(Row(number, cells).trimmed())
            cell_count += len(cells)
            if cell_count > _HEAD_CELLS and len(rows) >= _FEWEST_HEAD_ROWS:
                break
        return rows

    def error(self, number: int, cause: str) -> DataError:
        text = shortened(self.row_text(number).strip(), 120)
        shown = f"\n    {text}" if text.replace("\t", "").isprintable() else ""
        return DataError(f"{self.source}, {self.row_word} {number}: {cause}{shown}")


def without_blank_rows(numbers: Sequence[int], rows: list[list[str]]) -> Batch:
    if all(rows) and all(map(str.strip, next(zip(*rows, strict=False), ()))):  # usually the first cells settle it
        return Batch(numbers, rows)
    kept = [index for index, cells in enumerate(rows) if "".join(cells).strip()]
    return Batch([numbers[index] for index in kept], [rows[index] for index in kept])


class BasketsError(DataError):
    """Baskets were about to be read as a table."""
