"""The cells of a decision table: one for each combination of labels that occurs, with what its rows' classes add to."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints

_MOST_KEYS = 2**40  # so that one more attribute cannot overflow them


class Cells(NamedTuple):
    of_rows: Ints
    """The cell of each row."""
    first_rows: Ints
    """The row that opens each cell."""


def label_places(data: Dataset, index: int) -> Ints:
    """The position of each row's label. A missing value is a label of its own, after the last."""
    return np.fmin(data.column(index), len(data.attributes[index].labels)).astype(np.intp)


def cells_of(columns: Iterable[Ints], row_count: int) -> Cells:
    """Rows share a cell if they agree in all these columns."""
    keys = np.zeros(row_count, dtype=np.int64)
    for column in columns:
        if keys.max(initial=0) > _MOST_KEYS:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * (column.max(initial=0) + 1) + column
    _, first_rows, of_rows = np.unique(keys, return_index=True, return_inverse=True)
    return Cells(of_rows, first_rows)


def contributions(data: Dataset) -> Floats:
    """What each row adds to its cell: its weight under its class; or with a numeric class y, y·w and w."""
    if data.class_attribute.is_nominal:
        return np.asarray((data.classes[:, np.newaxis] == np.arange(data.class_count)) * data.weights[:, np.newaxis])
    return np.column_stack([data.class_values * data.weights, data.weights])


def filled(cells: Cells, parts: Floats, classes: Ints | None) -> Floats:
    """A line for each cell, given the rows' contributions, and their classes if those are nominal.

    As in Weka, each class starts at 1, except for that of the row which opens the cell.
    """
    table = np.zeros((len(cells.first_rows), parts.shape[1]))
    if classes is not None:
        table += 1
        table[np.arange(len(table)), classes[cells.first_rows]] = 0
    for column, values in zip(table.T, parts.T, strict=True):
        np.add.at(column, cells.of_rows, values)
    return table


def answers(table: Floats, is_nominal: bool) -> Floats:
    """What each line predicts: the shares of the classes, or the mean."""
    if is_nominal:
        return ratio(table, totals(table)[:, np.newaxis], otherwise=0)
    return ratio(table[:, :1], table[:, 1:])


def listing_order(data: Dataset, cells: Cells) -> Ints:
    """The order in which Weka prints the cells, which is that of its hash table. The class is the last column."""
    hashes = np.full(len(cells.first_rows), 13 * len(data.predictors))
    for index in data.predictors:
        values = data.column(index)[cells.first_rows]
        hashes += index * np.where(np.isnan(values), 13, 5 * (values + 1)).astype(np.intp)
    return np.lexsort([cells.first_rows, hashes % int(1.5 * len(data))])[::-1]
