"""Distances between rows, by the ranges of the training data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.kinds.distance import SINGLE_ROUNDING, Distance, number_differences
from core.support.arrays import Floats, Ints, Mask, distinct

Measure = Callable[[Floats, Floats], Floats]

_BATCH_PAIRS = 100_000  # few enough to stay in the processor's cache
_MOST_LABELS = 300


@dataclass(frozen=True, eq=False)
class Space:
    """*Points* are rows made ready to compare: they have a line for each attribute that counts, scaled."""

    distance: Distance
    attributes: Ints
    is_nominal: Mask
    low: Floats
    high: Floats

    @staticmethod
    def of(data: Dataset, distance: Distance, least_range: float = 0) -> "Space":
        """A range below `least_range` counts as none."""
        chosen = [index for index in distance.compared(data) if data.attributes[index].kind is not Kind.STRING]
        values = values_of(data)
        low, high = (np.nan_to_num(end.reduce(values, axis=1)[chosen]) for end in (np.fmin, np.fmax))
        is_nominal = np.array([data.attributes[index].is_nominal for index in chosen], dtype=bool)
        high = np.where(high - low < least_range, low, high)
        return Space(distance, np.array(chosen, dtype=np.intp), is_nominal, low, high)

    def points(self, values: Floats) -> Floats:
        points = values[self.attributes]
        if not self.distance.dont_normalize:
            origins, units = self.scales
            points -= origins[:, np.newaxis]
            points /= units[:, np.newaxis]
        return points

    def points_of(self, data: Dataset) -> Floats:
        return self.points(values_of(data))

    def differences(self, first: Floats, second: Floats) -> Iterator[Floats]:
        """Attribute by attribute. Past their first axis, the two arrays of points are broadcast together."""
        for ours, theirs, is_nominal, ends in zip(first, second, self.is_nominal.tolist(), self.ends, strict=True):
            if is_nominal:
                yield np.asarray(ours != theirs, dtype=np.float64)
            else:
                yield number_differences(ours, theirs, *ends, normalize=False)

    def sums(self, first: Floats, second: Floats) -> Floats:
        """The distances before any root is taken."""
        sums = np.zeros(np.broadcast_shapes(first.shape[1:], second.shape[1:]))
        for differences in self.differences(first, second):
            sums = self.distance.add(sums, differences)
        return sums

    def distances(self, first: Floats, second: Floats) -> Floats:
        return self.distance.from_sums(self.sums(first, second))

    def nearest(self, points: Floats, centres: Floats) -> Ints:
        """For each point, the position of the nearest centre, the first of equals."""
        has_gaps = np.isnan(centres).any(axis=0)
        if has_gaps.all() or not has_gaps.any():
            return self._nearest_of_alike(points, centres)
        # One centre with a missing value would deny the finder's short cut to all the others.
        kinds = np.flatnonzero(has_gaps), np.flatnonzero(~has_gaps)
        first, second = np.sort([kind[self._nearest_of_alike(points, centres[:, kind])] for kind in kinds], axis=0)
        is_nearer = self.distances(points, centres[:, second]) < self.distances(points, centres[:, first])
        return np.asarray(np.where(is_nearer, second, first))

    def _nearest_of_alike(self, points: Floats, centres: Floats) -> Ints:
        has_gaps = np.isnan(points).any(axis=0)
        if not has_gaps.any():
            return NearestCentreFinder(self, points).nearest(centres, self.distances)
        nearest = np.empty(points.shape[1], dtype=np.intp)
        for kind in (has_gaps, ~has_gaps):
            nearest[kind] = NearestCentreFinder(self, points.compress(kind, axis=1)).nearest(centres, self.distances)
        return nearest

    @cached_property
    def scales(self) -> tuple[Floats, Floats]:
        """What `points` takes from each line of values, and what it then divides by."""
        is_scaled = ~self.is_nominal & (not self.distance.dont_normalize)
        widths = np.where(self.high > self.low, self.high - self.low, np.inf)  # a constant attribute scales to 0
        return np.where(is_scaled, self.low, 0), np.where(is_scaled, widths, 1)

    @cached_property
    def ends(self) -> list[tuple[Floats, Floats, Floats]]:
        """The least, the greatest and the range of each line of the training points."""
        if self.distance.dont_normalize:
            return list(zip(self.low, self.high, self.high - self.low, strict=True))
        return [(np.array(0.0), np.array(1.0), np.array(1.0))] * len(self.low)


def batches(count: int, others: int) -> Iterator[slice]:
    """Parts of `count` points, each small enough to set against all the others at once."""
    step = max(1, _BATCH_PAIRS // max(1, others))
    return (slice(start, start + step) for start in range(0, count, step))


def each_to_each(measure: Measure, first: Floats, second: Floats) -> Floats:
    """A line for each of the first points, and a column for each of the second."""
    return measure(first[:, :, np.newaxis], second[:, np.newaxis, :])


class NearestCentreFinder:
    """Finds the nearest centre for each of some points, the first of equals.

    A squared Euclidean distance is |x|² − 2 x·c + |c|², so one matrix product in single precision ranks all centres.
    Only where its rounding could change the winner are the distances measured exactly.
    """

    def __init__(self, space: Space, points: Floats) -> None:
        self._space = space
        self._points = points
        self._labels = {int(line): distinct(points[line]) for line in np.flatnonzero(space.is_nominal)}
        self._has_short_cut = (
            space.distance.is_euclidean
            and points.size > 0
            and sum(map(len, self._labels.values())) <= _MOST_LABELS + 2 * len(self._labels)
            and not np.isnan(points).any()
        )
        if self._has_short_cut:
            self._origin = points.mean(axis=1)
            self._figures, self._lengths = self._expanded(points)

    def nearest(self, centres: Floats, measure: Measure) -> Ints:
        """`measure` must rise with the space's distance. It settles which points tie."""
        count = self._points.shape[1]
        nearest = np.zeros(count, dtype=np.intp)
        is_sure = np.zeros(count, dtype=bool)
        if self._has_short_cut and not np.isnan(centres).any():
            self._rank(centres, nearest, is_sure)
        doubtful = np.flatnonzero(~is_sure)
        for batch in batches(len(doubtful), centres.shape[1]):
            rows = doubtful[batch]
            nearest[rows] = each_to_each(measure, centres, self._points[:, rows]).argmin(axis=0)
        return nearest

    def _rank(self, centres: Floats, nearest: Ints, is_sure: Mask) -> None:
        figures, lengths = self._expanded(centres)
        factors = -figures.T
        factors[:, : len(centres) - len(self._labels)] *= 2
        numbering = np.array([np.ones(len(lengths)), np.arange(len(lengths))], dtype=np.float32)
        rounding = 2 * (len(figures) + 4) * SINGLE_ROUNDING
        for batch in batches(len(nearest), len(lengths)):
            scores = factors @ self._figures[:, batch]
            scores += (lengths**2)[:, np.newaxis]
            margins = rounding * ((self._lengths[batch] + lengths.max()) ** 2 + len(self._labels) + 1e-20)
            contenders, winners = numbering @ (scores <= scores.min(axis=0) + margins).astype(np.float32)
            nearest[batch] = winners
            is_sure[batch] = (contenders == 1) & np.isfinite(margins)

    def _expanded(self, points: Floats) -> tuple[np.ndarray, np.ndarray]:
        """The numbers about their mean, then a line of 0 and 1 for each label; and the length of the numbers."""
        numeric = np.flatnonzero(~self._space.is_nominal)
        figures = np.empty((len(numeric) + sum(map(len, self._labels.values())), points.shape[1]), dtype=np.float32)
        numbers = figures[: len(numeric)]
        for line, out in zip(numeric.tolist(), numbers, strict=True):  # a line at a time needs no copy of the table
            np.subtract(points[line], self._origin[line], out=out)
        start = len(numeric)
        for line, labels in self._labels.items():
            figures[start : start + len(labels)] = points[line] == labels[:, np.newaxis]
            start += len(labels)
        return figures, np.sqrt(np.einsum("ij,ij->j", numbers, numbers))
