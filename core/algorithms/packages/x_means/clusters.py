"""Rows around centres: moving the centres as k-means does, and scoring the result."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.extend import Floats, Ints, Space, log, ratio, totals


class Score(NamedTuple):
    """What the Bayesian information criterion is made of."""

    sizes: Ints
    distortions: Floats
    """For each cluster, the sum of its rows' distances to its centre."""
    attributes: int

    @property
    def fits(self) -> Floats:
        """Each cluster's part of the log likelihood."""
        rows = np.maximum(self.sizes, 2)
        with np.errstate(divide="ignore"):  # equal rows fit infinitely well
            log_variances = log(self.distortions / (rows - 1))
        fits = -rows / 2 * math.log(2 * math.pi) - rows * self.attributes // 2 * log_variances
        return np.where(self.sizes > 1, fits - (rows - 1) / 2 + rows * log(rows), 0)

    @property
    def parameters(self) -> int:
        """A centre, a variance and a share for each cluster. The last share follows from the others."""
        return len(self.sizes) * (self.attributes + 2) - 1

    @property
    def bic(self) -> float:
        rows = int(self.sizes.sum())
        return float(totals(self.fits)) - rows * math.log(rows) - self.parameters / 2 * math.log(rows)


@dataclass(frozen=True, eq=False)
class Rows:
    """Values and centres have a line for each attribute."""

    space: Space
    values: Floats
    weights: Floats

    @cached_property
    def _points(self) -> Floats:
        return self.space.points(self.values)

    @cached_property
    def _weighted(self) -> Floats:
        return self.values * self.weights

    def part(self, rows: Ints) -> "Rows":
        return Rows(self.space, self.values[:, rows], self.weights[rows])

    def nearest(self, centres: Floats) -> Ints:
        return self.space.nearest(self._points, self.space.points(centres))

    def means(self, clusters: Ints, count: int) -> Floats:
        """An empty cluster's is all zeros."""
        sums = np.array([np.bincount(clusters, line, count) for line in self._weighted], dtype=np.float64)
        return ratio(sums, np.bincount(clusters, self.weights, count).astype(np.float64), otherwise=0)

    def score(self, centres: Floats, clusters: Ints) -> Score:
        count = centres.shape[1]
        distances = self.space.distances(self._points, self.space.points(centres)[:, clusters])
        distortions = np.bincount(clusters, distances, count).astype(np.float64)
        return Score(np.bincount(clusters, minlength=count), distortions, len(self.values))


class Settled(NamedTuple):
    centres: Floats
    clusters: Ints
    was_stopped: bool
    """Whether it ran out of passes before it was done."""


def k_means(rows: Rows, centres: Floats, most_passes: int) -> Settled:
    """Go on until no centre moves."""
    count = centres.shape[1]
    for _ in range(most_passes):
        clusters = rows.nearest(centres)
        means = rows.means(clusters, count)
        is_empty = np.bincount(clusters, minlength=count) == 0
        has_moved = (means != centres).any(axis=0) & ~is_empty
        # As in Weka, an empty cluster stays where it is unless an earlier one has moved.
        centres = np.where(is_empty & (has_moved.cumsum() == 0), centres, means)
        if not has_moved.any():
            return Settled(centres, clusters, was_stopped=False)
    return Settled(centres, clusters, was_stopped=True)


def two_means(rows: Rows, centres: Floats, most_passes: int) -> Settled:
    """Go on until no row changes sides."""
    sides = np.full(len(rows.weights), -1)
    for _ in range(most_passes):
        before = sides
        sides = rows.nearest(centres)
        if np.array_equal(sides, before):
            return Settled(centres, sides, was_stopped=False)
        centres = rows.means(sides, 2)
    return Settled(centres, sides, was_stopped=True)
