"""The two ways to score the cuts at a node of an M5 tree.

`orders` has the node's rows, sorted by each column. A result has a line for each column, with a gain for each cut
that leaves at least `least` rows on both sides. Only those that are `allowed` need be right.
"""

import numpy as np

from core.algorithms.classifiers.trees.m5p.growing import Table
from core.compat.arithmetic import ratio, totals
from core.support import progress
from core.support.arrays import Floats, Ints, Mask

_POWER = 1 / 5
_RIDGE = 0.01
_LEAST_RIDGE = 1e-13  # for each row, in standard units; less would be lost in rounding
_CELLS_AT_ONCE = 500_000


def variance_gains(table: Table, orders: Ints, least: int, allowed: Mask) -> Floats:
    """The fall in the fifth root of the variance. The textbook has the square root, the standard deviation."""
    targets = table.targets[orders]
    count = targets.shape[1]
    powers = np.array([targets, targets * targets])
    moving = slice(least - 1, count - least)
    running = powers.cumsum(axis=2)
    # As in Weka, the right side's sums are made once, and then lose a row at a time.
    at_first = totals(powers[:, :, moving.start :])[:, :, np.newaxis]
    right = np.concatenate([at_first, -powers[:, :, moving]], axis=2).cumsum(axis=2)[:, :, 1:]
    sums, squares = running[:, :, -1:]
    before = np.abs((squares - sums * sums / count) / count) ** _POWER
    sizes = np.arange(least, count - least + 1.0)
    left_part = sizes / count * _variances(running[:, :, moving], sizes) ** _POWER
    right_part = sizes[::-1] / count * _variances(right, sizes[::-1]) ** _POWER
    return np.asarray(before - left_part - right_part)


def _variances(power_sums: Floats, sizes: Floats) -> Floats:
    sums, squares = power_sums
    return np.asarray(np.abs((sizes * squares - sums * sums) / (sizes * sizes)))


def line_gains(table: Table, orders: Ints, least: int, allowed: Mask) -> Floats:
    """The squared error that is explained when each side gets a ridge regression on all the columns.

    After S. R. Künzel, T. F. Saarinen, E. W. Liu and J. S. Sekhon (2022), "Linear aggregation in tree-based
    estimators".
    """
    values = table.values[:, orders[0]]
    means = values.mean(axis=1, keepdims=True)
    scales = ratio(1.0, values.std(axis=1, keepdims=True), otherwise=0)
    mean_target = table.targets[orders[0]].mean()
    ridges = np.append(np.maximum(_RIDGE * scales**2, _LEAST_RIDGE * orders.shape[1]), 0)  # none for the constant
    gains = np.zeros(allowed.shape)
    for column in np.flatnonzero(allowed.any(axis=1)):
        rows = orders[column]
        standard = (table.values[:, rows] - means) * scales
        cells = np.vstack([standard, np.ones(len(rows)), table.targets[rows] - mean_target]).T
        sizes = least + np.flatnonzero(allowed[column])
        right = _explained(cells[::-1], len(rows) - sizes[::-1], ridges)[::-1]
        gains[column, allowed[column]] = _explained(cells, sizes, ridges) + right
        progress.report(0)
    return gains


def _explained(cells: Floats, sizes: Ints, ridges: Floats) -> Floats:
    """For the first so many rows: how much of the last column's squares a linear model of the others explains."""
    width = cells.shape[1]
    step = max(1, _CELLS_AT_ONCE // width**2)
    explained = []
    for start in range(sizes[0] - 1, sizes[-1], step):
        block = cells[start : min(start + step, sizes[-1])]
        running = cells[:start].T @ cells[:start] + (block[:, :, np.newaxis] * block[:, np.newaxis]).cumsum(axis=0)
        products = running[sizes[(sizes > start) & (sizes <= start + step)] - 1 - start]
        with_targets = products[:, :-1, -1:]
        coefficients = np.linalg.solve(products[:, :-1, :-1] + np.diag(ridges), with_targets)
        explained.append((coefficients * (with_targets + ridges[:, np.newaxis] * coefficients)).sum(axis=(1, 2)))
    return np.concatenate(explained)
