"""What each kind of mistake costs, and the ways in which that is written down."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.compat.numbers import aligned, java_double, parse_number
from core.dataset.attribute import Attribute
from core.formats.files import read_text
from core.support.arrays import Floats
from core.support.errors import DataError, counted, shortened
from core.support.writing import FilePath, write_text


@dataclass(frozen=True)
class CostMatrix:
    cells: tuple[tuple[float, ...], ...]
    """A row for each actual class and a column for each predicted one, in the order of the labels."""

    @staticmethod
    def of(rows: Iterable[Iterable[float | str]]) -> "CostMatrix":
        cells = tuple(tuple(map(_cost, row)) for row in rows)
        if not cells:
            raise DataError("A cost matrix needs a row for each class, but this one is empty.")
        for number, row in enumerate(cells, 1):
            if len(row) != len(cells):
                size = f"{counted(len(cells), 'row')}, so each needs {counted(len(cells), 'cost')}"
                raise DataError(f"The cost matrix has {size}. Row {number} has {len(row)}.")
        return CostMatrix(cells)

    @staticmethod
    def plain(size: int) -> "CostMatrix":
        """Every mistake costs 1."""
        return CostMatrix.of(1 - np.eye(size))

    @staticmethod
    def parse(text: str) -> "CostMatrix":
        """From `[0 5; 1 0]`."""
        return CostMatrix.of(row.split() for row in text.strip().strip("[]").split(";") if row.strip())

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        return f"[{'; '.join(' '.join(map(java_double, row)) for row in self.cells)}]"

    @property
    def array(self) -> Floats:
        return np.array(self.cells)

    def misfit(self, class_attribute: Attribute) -> str:
        """Why it cannot be used with this class, if it cannot."""
        name, labels = class_attribute.name, class_attribute.labels
        if not class_attribute.is_nominal:
            return f"A cost matrix needs a nominal class, but '{name}' is {class_attribute.kind.value}."
        size = f"The cost matrix is {len(self)} by {len(self)}, but '{name}' has {counted(len(labels), 'label')}."
        return size if len(labels) != len(self) else ""

    def report_text(self) -> str:
        cells = self.array
        fractional = bool((np.abs(cells - np.rint(cells)) >= 0.01).any())
        largest = np.where(cells < 0, -11 * cells, cells).max()  # which leaves room for a sign
        width = int(math.log(largest) / math.log(10) + (4 if fractional else 1)) if largest else 0
        return "".join("".join(f" {aligned(cell, width, 2 * fractional)}" for cell in row) + "\n" for row in self.cells)

    def save(self, path: FilePath) -> None:
        rows = "".join("".join(f"{java_double(cell)}\t" for cell in row) + "\n" for row in self.cells)
        write_text(path, [f"% Rows\tColumns\n{len(self)}\t{len(self)}\n% Matrix elements\n", rows])


def read_costs(path: FilePath) -> CostMatrix:
    """A line with the numbers of rows and of columns, then the rows. `%` starts a comment."""
    text = read_text(Path(path).expanduser())
    lines = [words for line in text.splitlines() if (words := line.partition("%")[0].split())]
    try:
        return _sized(lines)
    except DataError as error:
        raise DataError(f"Cannot read the costs in {Path(path).name}. {error}") from None


def named_costs(name: str) -> CostMatrix | None:
    """Those in a file, or written out as `[0 5; 1 0]`. None for no name."""
    return (CostMatrix.parse(name) if name.startswith("[") else read_costs(name)) if name else None


def _sized(lines: Sequence[list[str]]) -> CostMatrix:
    if not lines or lines[0] != [str(len(lines) - 1)] * 2:
        found = "there is none"
        if lines:
            found = f"it is '{shortened(' '.join(lines[0]))}' and {counted(len(lines) - 1, 'row')} follow"
        raise DataError(f"The first line must give the numbers of rows and columns, as in '2 2', but {found}.")
    return CostMatrix.of(lines[1:])


def _cost(cell: float | str) -> float:
    try:
        cost = parse_number(cell) if isinstance(cell, str) else float(cell)
    except ValueError:
        cost = math.nan
    if not math.isfinite(cost):
        raise DataError(f"A cost must be a number such as 5 or 0.25, and '{shortened(str(cell))}' is not.")
    return cost
