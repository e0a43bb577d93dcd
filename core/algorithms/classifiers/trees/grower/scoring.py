"""Scoring a test by the fall in entropy or squared error, as RandomTree and REPTree do.

These are compiled loops. Ties are settled by the last bit, so each sum is made in Weka's order.

A *table* has a line for each branch. With a nominal class, its columns are the weights of the classes. With a numeric
class y they are Σw, Σy·w and Σy²·w.
"""

from typing import NamedTuple

import numpy as np

from core.compat.information import conditional_entropy
from core.compat.sorting import quicksort
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

WEIGHT, SUM, SQUARES = range(3)
"""The columns of a table for a numeric class."""

_LARGEST = float(np.finfo(np.float64).max)


class Target(NamedTuple):
    """The class and the weight of some rows."""

    values: Floats
    weights: Floats
    is_nominal: bool


def target_of(data: Dataset) -> Target:
    return Target(data.class_values.copy(), data.weights.copy(), data.class_attribute.is_nominal)


def table_width(data: Dataset) -> int:
    return data.class_count if data.class_attribute.is_nominal else 3


@compiled
def sort_rows(values: Floats, order: Ints) -> None:
    """Arrange the rows in `order` by their values. Those that lack one go last."""
    quicksort(values, order, np.array([0, len(order)]))


@compiled
def copy_lines(source: Floats, destination: Floats) -> None:
    for line in range(len(source)):
        for column in range(source.shape[1]):
            destination[line, column] = source[line, column]


@compiled
def add_row(table: Floats, branch: int, is_nominal: bool, y: float, weight: float, share: float) -> None:
    if is_nominal:
        table[branch, int(y)] += share * weight
    else:
        table[branch, WEIGHT] += share * weight
        table[branch, SUM] += share * y * weight
        table[branch, SQUARES] += share * y * y * weight


@compiled
def branch_weight(table: Floats, branch: int, is_nominal: bool) -> float:
    weight = 0.0
    for column in range(table.shape[1] if is_nominal else 1):
        weight += table[branch, column]
    return weight


@compiled
def squared_error(weight: float, total: float, squares: float) -> float:
    return squares - total * total / weight if weight > 0 else 0.0


@compiled
def _total_squared_error(table: Floats) -> float:
    result = 0.0
    for branch in range(len(table)):
        result += squared_error(table[branch, WEIGHT], table[branch, SUM], table[branch, SQUARES])
    return result


@compiled
def impurity(table: Floats, is_nominal: bool) -> float:
    """The impurity after a split: the mean entropy of the branches, or the sum of their squared errors."""
    return conditional_entropy(table) if is_nominal else _total_squared_error(table)


@compiled
def _move_left(table: Floats, is_nominal: bool, y: float, weight: float) -> None:
    if is_nominal:
        table[0, int(y)] += weight
        table[1, int(y)] -= weight
    else:
        for column, term in enumerate((weight, y * weight, y * (y * weight))):
            table[0, column] += term
            table[1, column] -= term


@compiled
def best_cut(
    values: Floats, known: Ints, target: Target, table: Floats, trial: Floats, before: float
) -> tuple[int, float]:
    """Try a cut between every two different values of the sorted rows `known`, all of which start in branch 1.

    Gives how many rows are left of the best cut, or 0 if there is none, and its gain. The table is left at that cut.
    `trial` is room for another such table.
    """
    copy_lines(table, trial)
    best = 0
    best_gain = -_LARGEST
    for count in range(1, len(known)):
        row = known[count - 1]
        _move_left(trial, target.is_nominal, target.values[row], target.weights[row])
        if values[row] < values[known[count]]:
            # This is `impurity`, written out because one more call makes the whole tree a tenth slower.
            gain = before - (conditional_entropy(trial) if target.is_nominal else _total_squared_error(trial))
            if gain > best_gain:
                best, best_gain = count, gain
    for row in known[:best]:
        _move_left(table, target.is_nominal, target.values[row], target.weights[row])
    return best, best_gain


@compiled
def add_rows(table: Floats, branches: Ints, rows: Ints, target: Target) -> None:
    """Count each of the rows, in turn, in its branch."""
    for row in rows:
        add_row(table, branches[row], target.is_nominal, target.values[row], target.weights[row], 1.0)
