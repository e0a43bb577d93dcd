"""Ridge least squares, for any subset of the columns."""

from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import total, totals
from core.support.arrays import Floats, Ints
from core.support.errors import DataError

_BLOCK = 64
_MOST_REPLAYED_COLUMNS = 150
_MOST_REPLAYED_ROWS = 5000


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


def _mean_and_deviation(values: Floats, weights: Floats, in_order: bool) -> tuple[Floats, Floats]:
    """Each line's mean and sample standard deviation, which is exactly 0 for a line that does not vary."""
    weight = total(weights)
    counted = values[:, weights > 0]
    weights = weights[weights > 0]
    varies = counted.min(axis=1, initial=np.inf) < counted.max(axis=1, initial=-np.inf)
    with np.errstate(all="ignore"):
        means = totals(counted * weights) / weight
        spreads = _running_spreads(counted, weights) if in_order else (counted - means[:, np.newaxis]) ** 2 @ weights
        return np.where(weight > 0, means, 0), np.where(varies & (weight > 1), np.sqrt(spreads / (weight - 1)), 0)


def _running_spreads(values: Floats, weights: Floats) -> Floats:
    """Welford's sum of squares. Each step needs the one before, so this is for small tables only."""
    means, spreads = values[:, :1].sum(axis=1), np.zeros(len(values))
    for row, weight, weight_so_far in zip(values.T[1:], weights[1:], weights.cumsum()[1:], strict=True):
        step = weight * (row - means)
        means += step / weight_so_far
        spreads += step * (row - means)
    return spreads


class LeastSquares:
    """The sums of products are taken once, so that trying another choice of columns does not read the rows again."""

    def __init__(self, values: Floats, targets: Floats, weights: Floats, ridge: float) -> None:
        self.values = values
        self.targets = targets
        self._ridge = ridge
        # Rounding decides how two equal columns share a coefficient, so small problems are added up in Weka's order.
        self._is_small = len(values) < _MOST_REPLAYED_COLUMNS and len(targets) <= _MOST_REPLAYED_ROWS
        means, deviations = _mean_and_deviation(np.vstack([values, targets]), weights, self._is_small)
        self.means, self._target_mean = means[:-1], means[-1]
        self.deviations, self.target_deviation = deviations[:-1], deviations[-1]
        scales = np.where(self.deviations > 0, self.deviations, np.inf)[:, np.newaxis]
        standard = (values - self.means[:, np.newaxis]) / scales * np.sqrt(weights)
        self._with_targets = totals(standard * (targets * np.sqrt(weights)))
        if self._is_small:
            self._products = np.array([totals(line * standard) for line in standard]).reshape(len(values), len(values))
        else:
            self._products = standard @ standard.T
        if not (np.isfinite(self._products).all() and np.isfinite(self._with_targets).all()):
            raise DataError("A line cannot be fitted to infinite values, or to numbers whose squares are too large.")

    def fit(self, columns: Ints) -> Line:
        products = self._products[np.ix_(columns, columns)] + self._ridge * np.eye(len(columns))
        solve = _solved_in_order if self._is_small else _solved
        if (solution := solve(products, self._with_targets[columns])) is None:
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
    try:
        return np.asarray(np.linalg.solve(products, with_targets), dtype=np.float64)
    except np.linalg.LinAlgError:
        return None


def _solved_in_order(products: Floats, with_targets: Floats) -> Floats | None:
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
        rest = products[start:stop] - [inner_products(0, start, row, slice(None)) for row in range(start, stop)]
        for line, row in enumerate(range(start, stop)):
            inside = rest[line, row:stop] - inner_products(start, row, row, slice(row, stop))
            if not inside[0] > 0:
                return None
            root = np.sqrt(inside[0])
            upper[row, row:] = np.concatenate([[root], inside[1:] * (1 / root), rest[line, stop:] / root])
            rest[line + 1 :, stop:] -= np.outer(upper[row, row + 1 : stop], upper[row, stop:])
    return upper
