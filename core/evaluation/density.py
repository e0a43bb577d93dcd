"""Estimating the density of a number from weighted values, and reading medians and likely ranges off it."""

import math
from abc import ABC, abstractmethod
from statistics import NormalDist

import numpy as np

from core.compat.arithmetic import EPSILON, total
from core.compat.elementary import exp, log
from core.compat.sorting import weka_order
from core.scheme.space import batches
from core.support.arrays import Floats, tally

_SLICES = 1000
_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


class Estimator(ABC):
    """The values are all known, and their weights add up to more than 0."""

    def __init__(self, values: Floats, weights: Floats) -> None:
        self.lowest = float(values.min())
        self.highest = float(values.max())
        self.weight = float(total(weights))
        self.mean = float(total(values * weights)) / self.weight
        variance = float(total((values - self.mean) ** 2 * weights)) / self.weight
        self.deviation = max(math.sqrt(variance), EPSILON)
        self.bandwidth = max(math.sqrt(variance) * self.weight**-0.25, EPSILON)

    @abstractmethod
    def log_densities(self, points: Floats) -> Floats:
        """Natural logarithms."""

    def median(self) -> float:
        edges, areas = self._slices(0.95)
        return float(edges[min(int(areas.cumsum().searchsorted(0.5)) + 1, _SLICES)])

    def region(self, probability: float) -> tuple[Floats, Floats]:
        """The lower and the upper ends of the intervals that are densest, and together hold so much probability."""
        edges, areas = self._slices(probability)
        order = weka_order(areas)[::-1]
        is_taken = np.zeros(_SLICES, dtype=bool)
        is_taken[order[: areas[order].cumsum().searchsorted(probability) + 1]] = True
        ends = edges[np.diff(is_taken, prepend=False, append=False)]
        return ends[::2], ends[1::2]

    def _slices(self, probability: float) -> tuple[Floats, Floats]:
        """The edges and areas of equal slices, which reach a little beyond the values."""
        margin = _half_width(probability) * self.bandwidth
        start = self.lowest - margin
        width = (self.highest + margin - start) / _SLICES
        edges = start + np.arange(_SLICES + 1) * width
        heights = exp(self.log_densities(edges))
        return edges, 0.5 * (heights[:-1] + heights[1:]) * width


class KernelEstimator(Estimator):
    """The weighted mean of a normal density around each value."""

    def __init__(self, values: Floats, weights: Floats) -> None:
        super().__init__(values, weights)
        self._centres, masses = _merged(values, weights)
        self._log_shares = log(masses) - math.log(self.weight)

    def log_densities(self, points: Floats) -> Floats:
        result = np.empty(len(points))
        for batch in batches(len(points), len(self._centres)):
            terms = _log_normal(points[batch, np.newaxis] - self._centres, self.bandwidth) + self._log_shares
            peaks = terms.max(axis=1)  # taken out first, so that a far point does not round to a density of 0
            result[batch] = peaks + log(exp(terms - peaks[:, np.newaxis]).sum(axis=1))
        return result


class HistogramEstimator(Estimator):
    """Flat between cuts. One more unit of weight is spread over all the cells, and another over two normal tails."""

    def __init__(self, values: Floats, weights: Floats, cuts: Floats) -> None:
        super().__init__(values, weights)
        self._cuts = cuts
        widths = np.diff([self.lowest, *cuts, self.highest])
        distinct, masses = _merged(values, weights)
        cell_weights = tally(cuts.searchsorted(distinct, side="right"), masses, len(widths))
        whole = self.weight + 2
        self._heights = 1 / (whole * (self.highest - self.lowest)) + cell_weights / (whole * widths)

    def log_densities(self, points: Floats) -> Floats:
        beyond = np.maximum(self.lowest - points, points - self.highest)
        inside = log(self._heights)[self._cuts.searchsorted(points, side="right")]
        return np.where(beyond <= 0, inside, _log_normal(beyond, self.bandwidth) - math.log(self.weight + 2))


class NormalEstimator(Estimator):
    """One normal density, with the mean and the deviation of the values."""

    def log_densities(self, points: Floats) -> Floats:
        return _log_normal(points - self.mean, self.deviation)

    def median(self) -> float:
        return self.mean

    def region(self, probability: float) -> tuple[Floats, Floats]:
        margin = _half_width(probability) * self.deviation
        return np.array([self.mean - margin]), np.array([self.mean + margin])


def _merged(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The distinct values that have any weight, and the weight of each."""
    counts = weights > 0
    distinct, which = np.unique(values[counts], return_inverse=True)
    return distinct, tally(which, weights[counts], len(distinct))


def _log_normal(distances: Floats, deviation: float) -> Floats:
    return -0.5 * (distances / deviation) ** 2 - (_LOG_ROOT_TWO_PI + math.log(deviation))


def _half_width(probability: float) -> float:
    """In deviations, of the central part of a normal density that holds so much."""
    return NormalDist().inv_cdf((1 + probability) / 2)
