"""Reading a table as the distances between its rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.compat.numbers import rounded
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import DataError, counted, shortened


class GivenMatrix(NamedTuple):
    data: Dataset
    """The table, with names for its rows."""
    columns: list[int]
    """The attribute that holds the distances to each row."""
    distances: Floats
    """Square and complete."""

    def nearest(self, values: Floats) -> Ints:
        """For rows of distances to the table's rows, the nearest of those; or -1 if no distance is known."""
        given = np.nan_to_num(values[self.columns], nan=np.inf, posinf=np.inf)
        nearest = np.where(np.isfinite(given).any(axis=0), given.argmin(axis=0), -1)
        # A row of a triangle need not show that it is nearest to itself.
        own = np.nan_to_num(self.data.block(self.columns), nan=np.inf)
        known = {line.tobytes(): row for row, line in enumerate(own.T)}
        return np.array([known.get(line.tobytes(), row) for line, row in zip(given.T, nearest, strict=True)], np.intp)


def given_matrix(data: Dataset) -> GivenMatrix:
    """The table is square, or either triangle, perhaps after a column of names. Raises DataError if it is not."""
    columns = list(range(len(data.attributes)))
    first = data.attributes[0]
    if len(columns) == len(data) + 1 or (first.labels and not np.isnan(data.column(0)).all()):
        data = replace(data, row_names=(first, data.column(columns.pop(0))))
    if len(columns) != len(data):
        size = f"{counted(len(data), 'row')} and {counted(len(columns), 'column')}"
        raise _refusal(f"it has {size}{' besides the names' if data.row_names else ''}", "Give each item one of each.")
    for index in columns:
        if data.attributes[index].kind is not Kind.NUMERIC and not np.isnan(data.column(index)).all():
            fault = f"'{shortened(data.attributes[index].name)}' is not numeric"
            raise _refusal(fault, "Only the first column may hold names. Leave an unused cell empty.")
    headings = tuple(data.attributes[index].name for index in columns)
    if data.row_names is None:
        data = replace(data, row_names=(Attribute("Row", Kind.NOMINAL, headings), np.arange(float(len(data)))))
    names = [data.row_name(row) for row in range(len(data))]
    for place, (name, heading) in enumerate(zip(names, headings, strict=True), 1):
        if name != heading and (name in headings or heading in names):
            fault = f"row {place} is '{shortened(name)}', but column {place} of the distances is '{shortened(heading)}'"
            raise _refusal(fault, "List every item both down and across, in the same order.")
    return GivenMatrix(data, columns, _completed(data.block(columns).T, names))


def _completed(cells: Floats, names: list[str]) -> Floats:
    def check(is_wrong: Mask, fault: str, advice: str) -> None:
        if is_wrong.any():
            row, column = divmod(int(is_wrong.argmax()), len(cells))
            pair = f"from {shortened(names[row])} to {shortened(names[column])}"
            there, back = (rounded(cells[cell], 10) for cell in ((row, column), (column, row)))
            raise _refusal(f"the distance {pair} {fault.format(there=there, back=back)}", advice)

    is_diagonal = np.eye(len(cells), dtype=bool)
    check(cells < 0, "is {there}", "No distance is below 0.")
    check(is_diagonal & (cells > 0), "is {there}, not 0", "If these are similarities, turn them into distances first.")
    below = np.tri(len(cells), k=-1, dtype=bool)
    for half, other in ((below, below.T), (below.T, below)):
        if not (cells[half] > 0).any() and (cells[other] > 0).any() and not np.isnan(cells[other]).any():
            cells = np.where(half, np.nan, cells)  # the unused triangle may be filled with zeros
    check(np.abs(cells - cells.T) > 1e-9 * cells, "is {there}, but the way back is {back}", "Make the two agree.")
    distances = np.where(is_diagonal, 0, np.fmax(cells, cells.T))
    check(np.isnan(distances), "is missing", "Give it on either side of the diagonal.")
    return distances


def _refusal(fault: str, advice: str) -> DataError:
    return DataError(f"distanceMatrix (-matrix) is on, but this table is not a distance matrix: {fault}. {advice}")
