"""The best straight line through one column, for many sets of weighted rows at once.

Columns often tie, as do those of the only two labels at a node. The last bit decides, so sums are in Weka's order.
"""

from typing import NamedTuple

import numpy as np

from core.support.arrays import Floats, Ints, Mask, tally
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_VALUE = 1e-8  # with NumPy


class Points(NamedTuple):
    """An element for each visit of a row to a set."""

    sets: Ints
    rows: Ints
    weights: Floats
    targets: Floats


class Lines(NamedTuple):
    """An element for each set."""

    columns: Ints
    intercepts: Floats
    slopes: Floats
    is_found: Mask
    """False if no column varies."""


def best_lines(cells: Floats, points: Points, count: int) -> Lines:
    """`cells` has a line for each row of the table, and `count` is the number of sets."""
    sets, rows, weights, targets = points
    whole = tally(sets, weights, count)
    with np.errstate(divide="ignore", invalid="ignore"):
        target_means = tally(sets, targets * weights, count) / whole
        offsets = targets - target_means.take(sets)
        weighted_offsets = weights * offsets
        means, spreads, products = sums = np.zeros((3, count, cells.shape[1]))
        is_long = is_worth_compiling(_add_up_by_row, len(rows) * cells.shape[1] * _SECONDS_PER_VALUE)
        (_add_up_by_row if is_long else _add_up_by_column)(cells, sets, rows, weights, weighted_offsets, whole, sums)
        slopes = products / spreads
        errors = tally(sets, weighted_offsets * offsets, count)[:, np.newaxis] - slopes * products
        errors[(spreads == 0) | np.isnan(errors)] = np.inf
        best = np.arange(count), errors.argmin(axis=1)
        return Lines(best[1], target_means - slopes[best] * means[best], slopes[best], errors[best] < np.inf)


def _add_up_by_column(
    cells: Floats, sets: Ints, rows: Ints, weights: Floats, weighted_offsets: Floats, whole: Floats, sums: Floats
) -> None:
    """Fill `sums`, by set and column: the mean of x, Σ w(x − mean)², and Σ w(z − mean)(x − mean) for the target z."""
    means, spreads, products = sums
    for column in range(cells.shape[1]):
        offsets = cells[:, column].take(rows)
        means[:, column] = mean = tally(sets, offsets * weights, len(whole)) / whole
        offsets -= mean.take(sets)
        spreads[:, column] = tally(sets, weights * offsets * offsets, len(whole))
        products[:, column] = tally(sets, weighted_offsets * offsets, len(whole))


@compiled
def _add_up_by_row(
    cells: Floats, sets: Ints, rows: Ints, weights: Floats, weighted_offsets: Floats, whole: Floats, sums: Floats
) -> None:
    """The same, to the last bit."""
    width = cells.shape[1]
    for visit in range(len(rows)):
        values, means, weight = cells[rows[visit]], sums[0, sets[visit]], weights[visit]
        for column in range(width):
            means[column] += values[column] * weight
    for each in range(len(whole)):
        for column in range(width):
            sums[0, each, column] /= whole[each]
    for visit in range(len(rows)):
        values, weight, weighted_offset = cells[rows[visit]], weights[visit], weighted_offsets[visit]
        means, spreads, products = sums[0, sets[visit]], sums[1, sets[visit]], sums[2, sets[visit]]
        for column in range(width):
            offset = values[column] - means[column]
            spreads[column] += weight * offset * offset
            products[column] += weighted_offset * offset
