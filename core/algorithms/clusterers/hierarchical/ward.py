"""The link WARD: how much a merge adds to the scatter, the sum of the distances from rows to their centroid.

Weka does not square those distances, so no formula gives a union's scatter from those of its parts.
"""

from functools import cached_property

import numpy as np

from core.algorithms.clusterers.hierarchical import ward_loops
from core.algorithms.clusterers.hierarchical.linkage import Groups, Linkage
from core.support.arrays import Floats, Ints, Mask
from core.support.compiled import is_worth_compiling

_SECONDS_PER_ROW = 5e-4  # with NumPy
_SECONDS_PER_DIFFERENCE = 1e-7


def ward_linkage(groups: Groups, _given: Floats | None = None) -> Linkage:
    attributes, rows = groups.points.shape
    seconds = rows * (_SECONDS_PER_ROW + rows * attributes * _SECONDS_PER_DIFFERENCE)
    if groups.space.distance.is_euclidean and is_worth_compiling(ward_loops.links, seconds):
        return _CompiledWardLinkage(groups)
    return _WardLinkage(groups)


class _WardLinkage(Linkage):
    """For any distance function."""

    def links(self, cluster: int, others: Ints) -> Floats:
        return self._by_union(cluster, others, self._rises)

    def _first_links(self, rows: slice) -> Floats:
        every = np.arange(len(self._sizes))
        pairs = np.stack(np.meshgrid(every[rows], every[rows.start :], indexing="ij"), axis=-1)
        return self._rises(np.sort(pairs.reshape(-1, 2)), 1).reshape(len(pairs), -1)

    def _unite(self, lower: int, higher: int) -> Ints:
        others = super()._unite(lower, higher)
        self._scatters[lower] = self._groups.scatters(self._members[lower][np.newaxis])[0]
        return others

    def _rises(self, unions: Ints, split: Ints | int) -> Floats:
        lower = unions[:, 0]
        higher = unions[np.arange(len(unions)), split]
        return np.asarray(self._groups.scatters(unions) - self._scatters[lower] - self._scatters[higher])

    @cached_property
    def _scatters(self) -> Floats:
        """A single row has one too, if it has a missing value."""
        return self._groups.scatters(np.arange(len(self._sizes))[:, np.newaxis])


class _CompiledWardLinkage(_WardLinkage):
    """The same digits for Euclidean distance, and bounds that spare a large cluster most of its sums."""

    def links(self, cluster: int, others: Ints) -> Floats:
        return self._links(cluster, others, may_bound=False)[0]

    def merge_roughly(self, lower: int, higher: int) -> tuple[Ints, Floats, Mask | bool]:
        others = self._unite(lower, higher)
        return others, *self._links(lower, others, may_bound=True)

    def _links(self, cluster: int, others: Ints, may_bound: bool) -> tuple[Floats, Mask]:
        links = np.empty(len(others))
        is_bound = np.zeros(len(others), dtype=bool)
        ward_loops.links(*self._arrays, cluster, others, may_bound, links, is_bound)
        return links, is_bound

    def _first_links(self, rows: slice) -> Floats:
        every = np.arange(len(self._sizes))
        return np.array([self.links(row, every[rows.start :]) for row in every[rows].tolist()])

    def _unite(self, lower: int, higher: int) -> Ints:
        ward_loops.unite(*self._arrays, lower, higher)
        return Linkage._unite(self, lower, higher)

    @cached_property
    def _arrays(self) -> tuple[ward_loops.Rows, ward_loops.Clusters]:
        space = self._groups.space
        values = self._groups.values[space.attributes].T.copy()
        origins, units = space.scales
        lows, highs, _ = np.array(space.ends).reshape(-1, 3).T.copy()
        # Large values in a narrow range lose most to rounding.
        magnitude = float((np.fmax(np.abs(space.low), np.abs(space.high)) / units).sum())
        rows = ward_loops.Rows(
            values, self._groups.points.T.copy(), space.is_nominal.copy(), origins, units, lows, highs, magnitude
        )
        return rows, ward_loops.Clusters(np.full(len(values), -1), self._sizes, values.copy(), self._scatters)
