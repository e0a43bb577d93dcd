"""Canopy's pass through the rows. Between two prunings each canopy takes all its rows at once, with the same result."""

from typing import NamedTuple, Self

import numpy as np

from core.compat.arithmetic import totals
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.kinds.distance import number_differences
from core.support import progress
from core.support.arrays import Floats, Ints


class Candidate(NamedTuple):
    founder: int
    parts: list[Ints]
    """Its rows, stretch by stretch."""

    @property
    def density(self) -> int:
        return sum(map(len, self.parts))


class CanopyPass:
    def __init__(self, data: Dataset, t2: float, most: int, row_by_row: bool) -> None:
        """Row by row, numbers are scaled by the ranges of the rows so far."""
        self._values = values = values_of(data)
        self._is_nominal = np.array([[attribute.is_nominal] for attribute in data.attributes])
        self._t2 = t2
        self._most = most
        self._ends = [
            end.accumulate(values, axis=1)
            if row_by_row
            else np.broadcast_to(end.reduce(values, axis=1, keepdims=True), values.shape)
            for end in (np.fmin, np.fmax)
        ]
        self._has_pruned = True
        self.kept: list[Candidate] = []
        self.dropped: list[Candidate] = []

    def run(self, pruning_rate: int, least_density: float) -> Self:
        count = self._values.shape[1]
        for start in range(0, count, pruning_rate):
            self._deal(np.arange(start, min(start + pruning_rate, count)))
            self._prune(least_density)
            progress.report(start / count)
        return self

    def members(self) -> list[Ints]:
        return [np.concatenate(canopy.parts) for canopy in self.kept]

    def _deal(self, rows: Ints) -> None:
        for canopy in self.kept:
            rows = self._take(canopy, rows)
        while len(rows) and len(self.kept) < self._most:
            self.kept.append(Candidate(int(rows[0]), [rows[:1].copy()]))
            rows = self._take(self.kept[-1], rows[1:])

    def _take(self, canopy: Candidate, rows: Ints) -> Ints:
        """Give the canopy the rows that are near its founder. The others are returned."""
        if not len(rows):
            return rows
        is_near = self.distances(rows, canopy.founder) < self._t2
        if is_near.any():
            canopy.parts.append(rows[is_near])
        return rows[~is_near]

    def distances(self, rows: Ints, founder: int) -> Floats:
        ours = self._values[:, rows]
        theirs = self._values[:, [founder]].repeat(len(rows), axis=1)
        low, high = (end[:, rows].ravel() for end in self._ends)
        numbers = number_differences(ours.ravel(), theirs.ravel(), low, high, high - low, normalize=True)
        differences = np.where(self._is_nominal, ours != theirs, numbers.reshape(ours.shape))
        return np.sqrt(totals((differences * differences).T))

    def _prune(self, least_density: float) -> None:
        kept = self.kept
        if len(kept) == self._most and not self._has_pruned:  # as in Weka: it is taken to be in vain
            return
        thin = [place for place, canopy in enumerate(kept) if canopy.density < least_density]
        self._has_pruned = bool(thin)
        for place in reversed(thin):
            self.dropped.append(kept[place])
            kept[place] = kept[-1]
            kept.pop()
