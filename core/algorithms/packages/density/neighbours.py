"""Finding the rows that lie within epsilon of others, without measuring every pair.

The rows are partitioned into small boxes. A box that is epsilon or more away holds no neighbour, so it is skipped.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from core.extend import Floats, Ints, Mask, Space, report_progress

COUNTING_SHARE = 0.6  # of the progress bar
_BOX_ROWS = 200
_BATCH_PAIRS = 100_000  # few enough to stay in the processor's cache
_KEPT_VALUES = 20_000_000  # of the points around the boxes last visited


class Neighbourhoods:
    def __init__(self, space: Space, points: Floats, epsilon: float) -> None:
        self._space = space
        self._points = points
        self._epsilon = epsilon
        self._boxes = list(self._boxed(np.arange(points.shape[1])))
        self._lows = np.column_stack([points[:, box].min(axis=1) for box in self._boxes])
        self._highs = np.column_stack([points[:, box].max(axis=1) for box in self._boxes])
        self._box_of = np.empty(points.shape[1], dtype=np.intp)
        for number, box in enumerate(self._boxes):
            self._box_of[box] = number
        self._surroundings = lru_cache(1 + _KEPT_VALUES // (1 + points.size))(self._gathered)

    def counts(self, enough: int) -> Ints:
        """How many neighbours each row has, itself included. Counting stops at `enough`."""
        counts = np.zeros(len(self._box_of), dtype=np.intp)
        for done, rows in enumerate(self._boxes):
            others = self._candidates(rows)
            while len(rows) and len(others):
                batch, others = np.split(others, [_batch_size(rows)])
                counts[rows] += self._are_near(rows, batch).sum(axis=1)
                rows = rows[counts[rows] < enough]
            report_progress(COUNTING_SHARE * done / len(self._boxes))
        return np.minimum(counts, enough)

    def of(self, rows: Ints, among: Mask | None = None) -> Ints:
        """The neighbours of any of these rows."""
        found = []
        boxes = self._box_of[rows]
        is_open = among.copy() if among is not None else np.ones(len(self._box_of), dtype=bool)
        for box in np.unique(boxes).tolist():
            ours = rows[boxes == box]
            others = self._candidates(ours)
            others = others[is_open[others]]
            for batch in np.array_split(others, 1 + len(others) // _batch_size(ours)):
                found.append(batch[self._are_near(ours, batch).any(axis=0)])
                is_open[found[-1]] = False
        return np.concatenate(found) if found else rows[:0]

    def around(self, row: int) -> tuple[Ints, Floats]:
        """One row's neighbours in rising order, and their distances from it."""
        others, points = self._surroundings(int(self._box_of[row]))
        distances = self._space.distances(self._points[:, row : row + 1], points)
        is_near = distances < self._epsilon
        return others[is_near], distances[is_near]

    def _gathered(self, box: int) -> tuple[Ints, Floats]:
        others = np.sort(self._candidates(self._boxes[box]))
        return others, self._points if len(others) == len(self._box_of) else self._points.take(others, axis=1)

    def _are_near(self, rows: Ints, others: Ints) -> Mask:
        first, second = self._points.take(rows, axis=1), self._points.take(others, axis=1)
        return self._space.distances(first[:, :, np.newaxis], second[:, np.newaxis, :]) < self._epsilon

    def _candidates(self, rows: Ints) -> Ints:
        """The rows of the boxes that may hold their neighbours, the nearest box first.

        The gap to a box is added up just as a distance is, so rounding never makes it the greater of the two.
        """
        points = self._points[:, rows]
        space = self._space
        low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
        gaps = np.fmax(np.maximum(self._lows - high, low - self._highs), 0)
        gaps[space.is_nominal] = gaps[space.is_nominal] > 0
        sums = np.zeros(len(self._boxes))
        for line in gaps[gaps.any(axis=1)]:
            sums = space.distance.add(sums, line)
        near = np.flatnonzero(space.distance.from_sums(sums) < self._epsilon)
        return np.concatenate([self._boxes[box] for box in near[sums[near].argsort()].tolist()])

    def _boxed(self, rows: Ints) -> Iterator[Ints]:
        """Halve the rows along the attribute that varies most, and each half likewise."""
        if len(rows) <= _BOX_ROWS or not len(self._points):
            yield rows
            return
        points = self._points[:, rows]
        middle = len(rows) // 2
        line = points[points.var(axis=1).argmax()]
        order = line.argsort()
        # Boxes lie further apart if equal values stay together, which is worth somewhat unequal halves.
        steps = 1 + np.flatnonzero(np.diff(line[order]))
        cut = int(steps[np.abs(steps - middle).argmin()]) if len(steps) else middle
        for half in np.split(rows[order], [cut if abs(cut - middle) < 0.4 * len(rows) else middle]):
            yield from self._boxed(half)


def _batch_size(rows: Ints) -> int:
    return max(1, _BATCH_PAIRS // len(rows))
