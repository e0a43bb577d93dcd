"""The links that are means of distances.

The sum for a merged cluster is the sum of those of its two parts. Weka adds up the members afresh, which rounds
differently, so the quick sum serves as a bound and the slow one settles the nearest pair.
"""

from functools import cached_property

import numpy as np

from core.algorithms.clusterers.hierarchical.linkage import Linkage
from core.compat.arithmetic import totals
from core.support.arrays import Floats, Ints, Mask, tally
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_PAIR = 2e-8  # with NumPy
_BELOW_ROUNDING = 1 - 1e-7  # of a sum of up to 100 million distances, in any order


class AverageLinkage(Linkage):
    """The mean over the pairs with a row in each cluster."""

    def links(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(self._sums_between(cluster, others) / (self._sizes[cluster] * self._sizes[others]))

    def merge_roughly(self, lower: int, higher: int) -> tuple[Ints, Floats, Mask | bool]:
        others = self._unite(lower, higher)
        sums = self._sums
        sums[lower, lower] += sums[higher, higher] + sums[lower, higher]
        sums[lower, others] = sums[others, lower] = sums[lower, others] + sums[higher, others]
        return others, self._estimates(lower, others) * _BELOW_ROUNDING, True

    @cached_property
    def _sums(self) -> Floats:
        """Of the distances between two clusters, and on the diagonal of those inside one."""
        sums = self.distances.copy()
        np.fill_diagonal(sums, 0)
        return sums

    def _estimates(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(self._sums[cluster, others] / (self._sizes[cluster] * self._sizes[others]))

    def _sums_between(self, cluster: int, others: Ints) -> Floats:
        """The lower cluster's members change slowest."""
        members, owners = self._members[cluster], others.repeat(self._sizes[others])
        rows = np.concatenate([self._members[each] for each in others.tolist()])
        split = owners.searchsorted(cluster)
        below, above = self.distances[np.ix_(rows[:split], members)], self.distances[np.ix_(members, rows[split:])]
        sums = tally(owners[:split].repeat(len(members)), below.ravel(), len(self._sizes))
        sums += tally(np.tile(owners[split:], len(members)), above.ravel(), len(self._sizes))
        return sums[others]


class MeanLinkage(AverageLinkage):
    """The mean over all pairs in the union."""

    def links(self, cluster: int, others: Ints) -> Floats:
        return self._by_union(cluster, others, self._sums_inside) / self._pair_counts(cluster, others)

    def _estimates(self, cluster: int, others: Ints) -> Floats:
        sums = self._sums[cluster, cluster] + self._sums[cluster, others] + self._sums[others, others]
        return np.asarray(sums / self._pair_counts(cluster, others))

    def _pair_counts(self, cluster: int, others: Ints) -> Floats:
        sizes = self._sizes[cluster] + self._sizes[others]
        return np.asarray(sizes * (sizes - 1) / 2)

    def _sums_inside(self, unions: Ints, _split: Ints) -> Floats:
        if is_worth_compiling(_sums_of_pairs, unions.size * unions.shape[1] / 2 * _SECONDS_PER_PAIR):
            return _sums_of_pairs(self.distances, unions)
        first, second = np.triu_indices(unions.shape[1], 1)
        return totals(self.distances[unions[:, first], unions[:, second]])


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
