"""How far apart two clusters are. Sums run over the members in Weka's order, since the last bit settles ties."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import totals
from core.scheme.space import Space, batches, each_to_each
from core.support import progress
from core.support.arrays import Floats, Ints, Mask

_FARTHEST = np.finfo(np.float64).max


class Link(Enum):
    SINGLE = "SINGLE"
    COMPLETE = "COMPLETE"
    AVERAGE = "AVERAGE"
    MEAN = "MEAN"
    CENTROID = "CENTROID"
    WARD = "WARD"
    ADJCOMPLETE = "ADJCOMPLETE"
    NEIGHBOR_JOINING = "NEIGHBOR_JOINING"


class Merge(NamedTuple):
    lower: int
    higher: int
    link: float


def finite(links: Floats) -> Floats:
    """Huge values can overflow, and infinity stands for no link at all."""
    return np.fmin(links, _FARTHEST)


class Groups:
    """Centroids and scatters of many equally large groups of rows at once."""

    def __init__(self, space: Space, values: Floats) -> None:
        self.space = space
        self.values = values
        self.points = space.points(values)

    def centroids(self, groups: Ints) -> Floats:
        """As points, for each line of rows. As in Weka, a label is the mean of the labels' positions, rounded down."""
        points = self.space.points(totals(self.values[:, groups]) / groups.shape[1])
        return np.where(self.space.is_nominal[:, np.newaxis], np.trunc(points), points)

    def scatters(self, groups: Ints) -> Floats:
        """For each line of rows, the sum of their distances to their centroid."""
        distances = self.space.distances(self.centroids(groups)[:, :, np.newaxis], self.points[:, groups])
        return np.asarray(totals(distances) / groups.shape[1] * groups.shape[1])


class Linkage(ABC):
    """The clusters so far. Each is known by its lowest row."""

    def __init__(self, groups: Groups, given: Floats | None = None) -> None:
        """Any `given` distances between the rows stand in for those of the space."""
        count = groups.values.shape[1]
        self._groups = groups
        self._members = {row: np.array([row]) for row in range(count)}
        self._sizes = np.ones(count, dtype=np.intp)
        self.distances = np.empty((count, count)) if given is None else given.copy()
        """The links between single rows."""
        for batch in batches(count if given is None else 0, count):
            self.distances[batch, batch.start :] = self._first_links(batch)
            self.distances[batch.stop :, batch] = self.distances[batch, batch.stop :].T
            progress.report(1 - (1 - batch.start / count) ** 2)

    @abstractmethod
    def links(self, cluster: int, others: Ints) -> Floats:
        """The others are in rising order, and there is at least one."""

    def merge(self, lower: int, higher: int) -> tuple[Ints, Floats]:
        """Gives the other clusters, rising, and the link of the merged one to each."""
        others = self._unite(lower, higher)
        return others, self.links(lower, others) if len(others) else np.empty(0)

    def merge_roughly(self, lower: int, higher: int) -> tuple[Ints, Floats, Mask | bool]:
        """To be used throughout in place of `merge`. It also tells which of its links are only lower bounds."""
        return *self.merge(lower, higher), False

    def _first_links(self, rows: slice) -> Floats:
        """From each of the rows to all from the first of them on."""
        points = self._groups.points
        return each_to_each(self._groups.space.distances, points[:, rows], points[:, rows.start :])

    def _unite(self, lower: int, higher: int) -> Ints:
        self._members[lower] = np.concatenate([self._members[lower], self._members.pop(higher)])
        self._sizes[lower] += self._sizes[higher]
        self._sizes[higher] = 0
        others = self._sizes.nonzero()[0]
        return np.asarray(others[others != lower])

    def _by_union(self, cluster: int, others: Ints, measure: Callable[[Ints, Ints], Floats]) -> Floats:
        """`measure` gets a line of rows for each union of one size, and where the higher cluster's begin in it."""
        members = self._members[cluster]
        sizes = self._sizes[others]
        found = np.empty(len(others))
        for size in np.unique(sizes).tolist():
            alike = np.flatnonzero(sizes == size)
            for batch in batches(len(alike), size + len(members)):
                chosen = others[alike[batch]]
                theirs = np.array([self._members[each] for each in chosen.tolist()])
                ours = np.tile(members, (len(chosen), 1))
                is_lower = chosen < cluster
                unions = np.where(is_lower[:, np.newaxis], np.hstack([theirs, ours]), np.hstack([ours, theirs]))
                found[alike[batch]] = measure(unions, np.where(is_lower, size, len(members)))
        return found


class SingleLinkage(Linkage):
    """It keeps the distances between clusters in place of those between their lowest rows."""

    _pick: np.ufunc = np.minimum

    def links(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(self.distances[cluster, others])

    def _unite(self, lower: int, higher: int) -> Ints:
        self.distances[lower] = self.distances[:, lower] = self._pick(self.distances[lower], self.distances[higher])
        return super()._unite(lower, higher)


class CompleteLinkage(SingleLinkage):
    _pick = np.maximum


class AdjustedCompleteLinkage(CompleteLinkage):
    def links(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(super().links(cluster, others) - np.maximum(self._widths[cluster], self._widths[others]))

    def _unite(self, lower: int, higher: int) -> Ints:
        self._widths[lower] = max(*self._widths[[lower, higher]], self.distances[lower, higher])
        return super()._unite(lower, higher)

    @cached_property
    def _widths(self) -> Floats:
        return np.zeros(len(self._sizes))


class CentroidLinkage(Linkage):
    def links(self, cluster: int, others: Ints) -> Floats:
        return self._groups.space.distances(self._centroids[:, [cluster]], self._centroids.take(others, axis=1))

    def _unite(self, lower: int, higher: int) -> Ints:
        others = super()._unite(lower, higher)
        self._centroids[:, [lower]] = self._groups.centroids(self._members[lower][np.newaxis])
        return others

    @cached_property
    def _centroids(self) -> Floats:
        return self._groups.points.copy()
