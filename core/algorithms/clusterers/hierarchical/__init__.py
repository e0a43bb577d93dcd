"""HierarchicalClusterer: start with a cluster for each row, and keep merging the nearest two."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from core.algorithms.clusterers.hierarchical import averages, linkage, ward
from core.algorithms.clusterers.hierarchical.given_matrix import given_matrix
from core.algorithms.clusterers.hierarchical.heap import merges_by_heap
from core.algorithms.clusterers.hierarchical.joining import join_neighbours
from core.algorithms.clusterers.hierarchical.linkage import Groups, Link, Linkage, Merge
from core.algorithms.clusterers.hierarchical.nearest_pair import merges_by_table
from core.algorithms.clusterers.hierarchical.spanning_tree import merges_by_spanning_tree
from core.algorithms.distances.metrics import EuclideanDistance
from core.compat.numbers import java_double
from core.dataset.attribute import Kind
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.clusterer import NEGLIGIBLE_BYTES, NOISE, Clusterer, Clustering
from core.scheme.kinds.distance import Distance
from core.scheme.options import integer, nested, switch, word_choice
from core.scheme.shapes.merges import Hierarchy, Merges
from core.scheme.space import Space
from core.support import memory, progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError

MOST_FOR_ALL_PAIRS = 10_000
"""The most rows for which a link is kept for every pair."""

_BYTES_PER_PAIR = 100  # with ties: up to four square tables, and two entries in the heap
_BYTES_PER_SINGLE_PAIR = 50  # one table, and the heap
_LINKAGES: dict[Link, Callable[[Groups, Floats | None], Linkage]] = {
    Link.SINGLE: linkage.SingleLinkage,
    Link.COMPLETE: linkage.CompleteLinkage,
    Link.AVERAGE: averages.AverageLinkage,
    Link.MEAN: averages.MeanLinkage,
    Link.CENTROID: linkage.CentroidLinkage,
    Link.WARD: ward.ward_linkage,
    Link.ADJCOMPLETE: linkage.AdjustedCompleteLinkage,
    Link.NEIGHBOR_JOINING: linkage.SingleLinkage,  # only for the distances between rows
}


class HierarchicalClusterer(Clusterer):
    """Starts with each row as a cluster, and keeps merging the two nearest. Visualize tree draws the merges.

    The link type says how near two clusters are: by their nearest rows (SINGLE), their farthest (COMPLETE), the mean
    of all pairs between them (AVERAGE), and so on. All but SINGLE keep a link for every pair of rows, and take up to
    10,000 rows.
    """

    full_name = "weka.clusterers.HierarchicalClusterer"
    capabilities = Capabilities()

    num_clusters: int = integer("-N", 2, least=1, common=True, help="The number of clusters at which to stop.")
    link_type: Link = word_choice(
        "-L", {each.value: each for each in Link}, Link.SINGLE, common=True, help="How near two clusters are."
    )
    print_newick: bool = switch("-P", help="Print each cluster's tree, in the brackets of the Newick format.")
    distance_is_branch_length: bool = switch("-B", help="In that text, take a link as a branch's length, not a height.")
    distance_function: Distance = nested(
        "-A", EuclideanDistance(), base=Distance, common=True, help="How far apart two rows are."
    )
    distance_matrix: bool = switch(
        "-matrix",
        common=True,
        help="Pukeko's own: the table holds the distances themselves, as a square or a triangle, with a row and a "
        "column for each item. A first column may hold their names. distanceFunction is then not used.",
    )

    def conflict(self) -> str | None:
        if self.distance_matrix and self.link_type in (Link.CENTROID, Link.WARD):
            return (
                f"{self.link_type.value} needs the rows' own values to find centroids, and a distance matrix has none. "
                "Choose another linkType (-L), or turn off distanceMatrix (-matrix)."
            )
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if self._keeps_all_pairs and len(data) > MOST_FOR_ALL_PAIRS:
            message = (
                f"{self.link_type.value} keeps a link for every pair of rows, so it takes up to {MOST_FOR_ALL_PAIRS:,} "
                f"rows, and there are {len(data):,}. In Preprocess, keep fewer with Resample. {self._memory_advice()}"
            )
            return [Problem(message)]
        if (found := super().problems(data)) or not self.distance_matrix:
            return found
        try:
            given_matrix(data)
        except DataError as error:
            return [Problem(str(error))]
        return []

    @property
    def _keeps_all_pairs(self) -> bool:
        return self.link_type is not Link.SINGLE or self.distance_matrix

    def _reads_row_names(self) -> bool:
        return self.distance_matrix

    def linkage(self, data: Dataset, space: Space) -> Linkage:
        given = given_matrix(data).distances if self.distance_matrix else None
        return _LINKAGES[self.link_type](Groups(space, values_of(data)), given)

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(print_newick=True)

    def memory_needed(self, rows: int, attributes: int) -> float:
        pairs = rows * (rows - 1) / 2 if self._keeps_all_pairs else 0
        return super().memory_needed(rows, attributes) + _BYTES_PER_PAIR * pairs

    def _memory_advice(self) -> str:
        if not self._keeps_all_pairs:
            return super()._memory_advice()
        return "Or use the link SINGLE or SimpleKMeans, which do not keep a distance for every pair of rows."

    def _learn(self, data: Dataset) -> Clustering:
        if self.distance_matrix:
            data = given_matrix(data).data
        space = Space.of(data, self.distance_function)
        return HierarchicalModel(data.header(), self, data, space, self._merges(data, space))

    def _merges(self, data: Dataset, space: Space) -> Merges:
        """They go on to a single cluster, so that the tree can be drawn whole and cut anywhere."""
        if self.link_type is Link.NEIGHBOR_JOINING:
            with progress.stage(0, 0.2):
                distances = self.linkage(data, space).distances
            with progress.stage(0.2, 1):
                return join_neighbours(distances)
        if self._keeps_all_pairs:
            return _recorded(merges_by_table(partial(self.linkage, data, space)))
        by_heap = merges_by_heap(partial(self._linkage_for_ties, data, space))
        follows_ties = len(data) <= MOST_FOR_ALL_PAIRS
        return _recorded(merges_by_spanning_tree(space, space.points_of(data), by_heap if follows_ties else None))

    def _linkage_for_ties(self, data: Dataset, space: Space) -> Linkage:
        """Whether SINGLE meets a tie, and so needs this memory, cannot be known before it starts."""
        needed = _BYTES_PER_SINGLE_PAIR * len(data) ** 2 / 2
        if needed > NEGLIGIBLE_BYTES and needed > (available := memory.available_memory()):
            raise DataError(
                f"Some of the links between these {len(data):,} rows are equal. To merge those in Weka's order takes "
                f"about {memory.size_text(needed)} of memory, and {memory.size_text(available)} is free. In "
                "Preprocess, keep fewer rows with Resample."
            )
        return self.linkage(data, space)


def _recorded(merges: Iterable[Merge]) -> Merges:
    table = np.array(list(merges)).reshape(-1, 3)
    return Merges(table[:, :2].astype(np.intp), table[:, 2].copy(), table[:, [2, 2]].copy())


@dataclass(frozen=True, eq=False, repr=False)
class HierarchicalModel(Clustering):
    scheme: HierarchicalClusterer
    stored: Dataset
    space: Space
    merges: Merges

    @property
    def count(self) -> int:
        return min(self.scheme.num_clusters, len(self.stored))

    @property
    def tree_count(self) -> int:
        """How many clusters have rows. As in Weka, neighbour joining does not stop early."""
        return 1 if self.scheme.link_type is Link.NEIGHBOR_JOINING else self.count

    @property
    def groups(self) -> Groups:
        return Groups(self.space, values_of(self.stored))

    def _shapes(self) -> Iterable[object]:
        return [Hierarchy(self.merges, self.tree_count, self.scheme.link_type.value, self.stored)]

    def _clusters(self, values: Floats) -> Ints:
        """A row gets the cluster of its nearest training row."""
        if self.scheme.distance_matrix:
            return np.append(self.merges.cut(self.tree_count), NOISE)[given_matrix(self.stored).nearest(values)]
        nearest = self.space.nearest(self.space.points(values), self.space.points_of(self.stored))
        return self.merges.cut(self.tree_count)[nearest]

    def __str__(self) -> str:
        if not self.scheme.print_newick:
            return ""
        trees = self.merges.newick(self._leaves(), self.tree_count, self.scheme.distance_is_branch_length)
        return "".join(f"Cluster {number}\n{tree}\n\n" for number, tree in trees.items())

    def _leaves(self) -> list[str]:
        if self.scheme.distance_matrix:
            return list(map(self.stored.row_name, range(len(self.stored))))
        for index, attribute in enumerate(self.stored.attributes):
            if attribute.kind is Kind.STRING:
                return list(map(attribute.text, self.stored.column(index)))
        return list(map(java_double, self.stored.column(-1)))
