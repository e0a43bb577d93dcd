"""Single linkage in linear memory: its merges are the edges of a minimum spanning tree, from the shortest up.

After J. Gower and G. Ross (1969), "Minimum spanning trees and single linkage cluster analysis".
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from core.algorithms.clusterers.hierarchical.linkage import Merge, finite
from core.scheme.space import Space
from core.support import progress
from core.support.arrays import Floats, Ints


def merges_by_spanning_tree(space: Space, points: Floats, by_heap: Iterator[Merge] | None) -> list[Merge]:
    """Equal links merge in the order of `by_heap`, if that is given."""
    with progress.stage(0, 0.7):
        edges, lengths = _spanning_tree(space, points)
    order = lengths.argsort(kind="stable")
    merges = list(_merges_along(edges[order], lengths[order]))
    ties = np.flatnonzero(np.diff(lengths[order]) == 0)
    if by_heap and len(ties):
        # In whatever order equal links merge, they leave the same clusters, so the merges after the last tie stand.
        count = int(ties[-1]) + 2
        with progress.stage(0.7, 1):
            merges[:count] = islice(by_heap, count)
    return merges


def _spanning_tree(space: Space, points: Floats) -> tuple[Ints, Floats]:
    """Prim's algorithm. The rows that are not yet in the tree are kept at the front of each array."""
    count = points.shape[1]
    points = points.copy()
    edges = np.column_stack([np.arange(count), np.zeros(count, dtype=np.intp)])  # a row, and its nearest in the tree
    lengths = np.full(count, np.inf)
    for newest in range(count - 1, 0, -1):
        distances = finite(space.distances(points[:, newest : newest + 1], points[:, :newest]))
        nearer = np.flatnonzero(distances < lengths[:newest])
        lengths[nearer] = distances[nearer]
        edges[nearer, 1] = edges[newest, 0]
        swapped = np.array([lengths[:newest].argmin(), newest - 1])
        for each in (points.T, edges, lengths):
            each[swapped] = each[swapped[::-1]]
        progress.report(1 - (newest / count) ** 2)
    return edges[:-1], lengths[:-1]


def _merges_along(edges: Ints, lengths: Floats) -> Iterator[Merge]:
    parents = list(range(len(edges) + 1))

    def cluster_of(row: int) -> int:
        while parents[row] != row:
            parents[row] = parents[parents[row]]
            row = parents[row]
        return row

    for edge, length in zip(edges.tolist(), lengths.tolist(), strict=True):
        lower, higher = sorted(map(cluster_of, edge))
        parents[higher] = lower
        yield Merge(lower, higher, length)
