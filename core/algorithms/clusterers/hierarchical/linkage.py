"""How far apart two clusters are. Sums run over the members in Weka's order, since the last bit settles ties."""

from collections.abc import Callable
from enum import Enum

import numpy as np

from core.compat.arithmetic import totals
from core.scheme.space import Space, batches, each_to_each
from core.support import progress
from core.support.arrays import Floats, Ints, tally
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_PAIR = 2e-8  # with NumPy


class Link(Enum):
    SINGLE = "SINGLE"
    COMPLETE = "COMPLETE"
    AVERAGE = "AVERAGE"
    MEAN = "MEAN"
    CENTROID = "CENTROID"
    WARD = "WARD"
    ADJCOMPLETE = "ADJCOMPLETE"
    NEIGHBOR_JOINING = "NEIGHBOR_JOINING"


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


class Linkage:
    """The clusters so far. Each is known by its lowest row."""

    def __init__(self, link: Link, space: Space, values: Floats, given: Floats | None = None) -> None:
        """Any `given` distances between the rows stand in for those of the space."""
        self._link = link
        self._groups = Groups(space, values)
        points = self._groups.points
        count = values.shape[1]
        self._members = {row: np.array([row]) for row in range(count)}
        self._sizes = np.ones(count, dtype=np.intp)
        self._centroids = points.copy()
        self._inside = np.zeros(count)
        """What the link type needs to know of a cluster by itself: its width or its scatter."""
        self.distances = np.empty((count, count))
        """Between rows. The links that take a least or a greatest distance keep here that between clusters."""
        if link is Link.WARD:
            self._inside = self._groups.scatters(np.arange(count)[:, np.newaxis])
        for batch in batches(count, count):
            if link is Link.WARD:
                pairs = np.stack(np.meshgrid(np.arange(count)[batch], np.arange(count), indexing="ij"), axis=-1)
                self.distances[batch] = self._ward(np.sort(pairs.reshape(-1, 2)), 1).reshape(-1, count)
            elif given is not None:
                self.distances[batch] = given[batch]
            else:
                self.distances[batch] = each_to_each(space.distances, points[:, batch], points)
            progress.report(batch.start / count)

    def merge(self, lower: int, higher: int) -> tuple[Ints, Floats]:
        """Gives the other clusters, rising, and the link of the merged one to each."""
        members = self._members[lower] = np.concatenate([self._members[lower], self._members.pop(higher)])
        self._sizes[[lower, higher]] = len(members), 0
        others = np.flatnonzero(self._sizes)
        others = others[others != lower]
        if not len(others):
            return others, np.empty(0)
        match self._link:
            case Link.SINGLE:
                links = self._extremes(np.minimum, lower, higher)[others]
            case Link.COMPLETE:
                links = self._extremes(np.maximum, lower, higher)[others]
            case Link.ADJCOMPLETE:
                self._inside[lower] = max(*self._inside[[lower, higher]], self.distances[lower, higher])
                widest = np.maximum(self._inside[lower], self._inside[others])
                links = self._extremes(np.maximum, lower, higher)[others] - widest
            case Link.AVERAGE:
                links = self._sums_between(lower, others) / (len(members) * self._sizes[others])
            case Link.MEAN:
                sizes = len(members) + self._sizes[others]
                links = self._by_union(lower, others, self._sums_inside) / (sizes * (sizes - 1) / 2)
            case Link.CENTROID:
                self._centroids[:, [lower]] = self._groups.centroids(members[np.newaxis])
                links = self._groups.space.distances(self._centroids[:, [lower]], self._centroids[:, others])
            case _:
                self._inside[lower] = self._groups.scatters(members[np.newaxis])[0]
                links = self._by_union(lower, others, self._ward)
        return others, links

    def _ward(self, unions: Ints, split: Ints | int) -> Floats:
        first, second = unions[:, 0], unions[np.arange(len(unions)), split]
        return np.asarray(self._groups.scatters(unions) - self._inside[first] - self._inside[second])

    def _extremes(self, pick: np.ufunc, lower: int, higher: int) -> Floats:
        extremes: Floats = pick(self.distances[lower], self.distances[higher])
        self.distances[lower] = self.distances[:, lower] = extremes
        return extremes

    def _sums_between(self, cluster: int, others: Ints) -> Floats:
        """The lower cluster's members change slowest."""
        members, owners = self._members[cluster], others.repeat(self._sizes[others])
        rows = np.concatenate([self._members[each] for each in others.tolist()])
        split = owners.searchsorted(cluster)
        below, above = self.distances[np.ix_(rows[:split], members)], self.distances[np.ix_(members, rows[split:])]
        sums = tally(owners[:split].repeat(len(members)), below.ravel(), len(self._sizes))
        sums += tally(np.tile(owners[split:], len(members)), above.ravel(), len(self._sizes))
        return sums[others]

    def _sums_inside(self, unions: Ints, _split: Ints) -> Floats:
        if is_worth_compiling(_sums_of_pairs, unions.size * unions.shape[1] / 2 * _SECONDS_PER_PAIR):
            return _sums_of_pairs(self.distances, unions)
        first, second = np.triu_indices(unions.shape[1], 1)
        return totals(self.distances[unions[:, first], unions[:, second]])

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


@compiled
def _sums_of_pairs(distances: Floats, unions: Ints) -> Floats:
    sums = np.zeros(len(unions))
    for first in range(unions.shape[1]):
        for line in range(len(unions)):
            so_far = sums[line]
            for second in unions[line, first + 1 :]:
                so_far += distances[unions[line, first], second]
            sums[line] = so_far
    return sums
