"""Ridge least squares, for any subset of the columns.

Rounding decides how dependent columns share a coefficient, and so which is dropped. All sums are in Weka's order.
"""

from inspect import unwrap
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import total, totals
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled, is_worth_compiling
from core.support.errors import DataError

_BLOCK = 64
_SECONDS_PER_ROW = 4e-6  # of a loop in Python
_SECONDS_PER_PRODUCT = 4e-9  # with NumPy


class Line(NamedTuple):
    columns: Ints
    coefficients: Floats
    intercept: float

    def at(self, values: Floats) -> Floats:
        """`values` has a line for every column, whether it is in use or not."""
        sums = np.zeros(values.shape[1])
        for column, coefficient in zip(self.columns.tolist(), self.coefficients.tolist(), strict=True):
            sums += coefficient * values[column]
        return sums + self.intercept


def _mean_and_deviation(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each line's mean and sample standard deviation, which is exactly 0 for a line that does not vary."""
    weight = total(weights)
    counted = values[:, weights > 0]
    weights = weights[weights > 0]
    varies = counted.min(axis=1, initial=np.inf) < counted.max(axis=1, initial=-np.inf)
    with np.errstate(all="ignore"):
        means = totals(counted * weights) / weight
        running = (
            _running_spreads
            if is_worth_compiling(_running_spreads, len(weights) * _SECONDS_PER_ROW)
            else unwrap(_running_spreads)
        )
        spreads = running(np.ascontiguousarray(counted.T), weights)
        return np.where(weight > 0, means, 0), np.where(varies & (weight > 1), np.sqrt(spreads / (weight - 1)), 0)


@compiled
def _running_spreads(rows: Floats, weights: Floats) -> Floats:
    """Welford's sum of squares, in which each step needs the one before."""
    means, spreads = rows[:1].sum(axis=0), np.zeros(rows.shape[1])
    weights_so_far = weights.cumsum()
    for row in range(1, len(rows)):
        step = weights[row] * (rows[row] - means)
        means += step / weights_so_far[row]
        spreads += step * (rows[row] - means)
    return spreads


def _sums_of_products(lines: Floats) -> Floats:
    """The upper triangle of `lines @ lines.T`."""
    products = np.zeros((len(lines), len(lines)))
    is_large = is_worth_compiling(_add_products, lines.size * len(lines) / 2 * _SECONDS_PER_PRODUCT)
    rows = np.ascontiguousarray(lines.T)
    for first, line in enumerate(lines):
        if is_large:
            _add_products(rows, first, products[first])
        else:
            products[first, first:] = totals(line * lines[first:])
        progress.report(0)
    return products


@compiled
def _add_products(rows: Floats, first: int, sums: Floats) -> None:
    wanted = sums[first:]
    for row in range(len(rows)):
        values = rows[row, first:]
        for place in range(len(values)):
            wanted[place] += values[0] * values[place]


class LeastSquares:
    """The sums of products are taken once, so that trying another choice of columns does not read the rows again."""

    def __init__(self, values: Floats, targets: Floats, weights: Floats, ridge: float) -> None:
        self.values = values
        self.targets = targets
        self._ridge = ridge
        means, deviations = _mean_and_deviation(np.vstack([values, targets]), weights)
        self.means, self._target_mean = means[:-1], means[-1]
        self.deviations, self.target_deviation = deviations[:-1], deviations[-1]
        scales = np.where(self.deviations > 0, self.deviations, np.inf)[:, np.newaxis]
        standard = (values - self.means[:, np.newaxis]) / scales * np.sqrt(weights)
        self._with_targets = totals(standard * (targets * np.sqrt(weights)))
        upper = _sums_of_products(standard)
        self._products = upper + np.triu(upper, 1).T
        if not (np.isfinite(self._products).all() and np.isfinite(self._with_targets).all()):
            raise DataError("A line cannot be fitted to infinite values, or to numbers whose squares are too large.")

    def fit(self, columns: Ints) -> Line:
        products = self._products[columns[:, np.newaxis], columns] + self._ridge * np.eye(len(columns))
        if (solution := _solved(products, self._with_targets[columns])) is None:
            solution = np.asarray(np.linalg.lstsq(products, self._with_targets[columns])[0], dtype=np.float64)
        coefficients = solution / self.deviations[columns]
        intercept = float(total(np.append(self._target_mean, -coefficients * self.means[columns])))
        return Line(columns, coefficients, intercept)

    def squared_error(self, line: Line) -> float:
        """As in Weka, every row counts once here, whatever its weight."""
        return float(total((line.at(self.values) - self.targets) ** 2))

    def standardized(self, line: Line) -> Floats:
        """The absolute standardized coefficients."""
        with np.errstate(all="ignore"):
            return np.asarray(np.abs(line.coefficients * self.deviations[line.columns] / self.target_deviation))


def _solved(products: Floats, with_targets: Floats) -> Floats | None:
    """By Cholesky's method. None if the columns are collinear."""
    if (upper := _cholesky(products)) is None:
        return None
    solution = with_targets.copy()
    for row in range(len(products)):
        solution[row] /= upper[row, row]
        solution[row + 1 :] -= solution[row] * upper[row, row + 1 :]
    for row in reversed(range(len(products))):
        solution[row] /= upper[row, row]
        solution[:row] -= solution[row] * upper[:row, row]
    return solution


def _cholesky(products: Floats) -> Floats | None:
    """The upper triangle U for which UᵀU is `products`, a block of rows at a time."""
    upper = np.zeros_like(products)

    def inner_products(first: int, last: int, row: int, columns: slice) -> Floats:
        return totals((upper[first:last, columns] * upper[first:last, row, np.newaxis]).T)

    for start in range(0, len(products), _BLOCK):
        stop = min(start + _BLOCK, len(products))
        rest = products[start:stop].copy()
        if start:
            rest -= [inner_products(0, start, row, slice(None)) for row in range(start, stop)]
        for line, row in enumerate(range(start, stop)):
            inside = rest[line, row:stop] - inner_products(start, row, row, slice(row, stop))
            if not inside[0] > 0:
                return None
            root = np.sqrt(inside[0])
            upper[row, row] = root
            upper[row, row + 1 : stop] = inside[1:] * (1 / root)
            if stop < len(products):
                upper[row, stop:] = rest[line, stop:] / root
                rest[line + 1 :, stop:] -= np.outer(upper[row, row + 1 : stop], upper[row, stop:])
    return upper
