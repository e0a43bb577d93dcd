"""The matrix of links between clusters, as it shrinks with each merge."""

from typing import NamedTuple

import numpy as np

from core.algorithms.clusterers.hierarchical import HierarchicalModel
from core.algorithms.clusterers.hierarchical.joining import join_neighbours
from core.algorithms.clusterers.hierarchical.linkage import Link
from core.dataset.table import Dataset
from core.documents.blocks import Mark, Table
from core.documents.maths import amount, figure
from core.explain.cluster_parts import row_list
from core.support.arrays import Floats

_MOST_IN_FULL = 8  # clusters: a wider matrix has room for two decimals only


class Matrix(NamedTuple):
    clusters: list[list[int]]
    """The rows of each, the lowest first."""
    links: Floats

    def table(self, data: Dataset, merging: list[int], new: int | None = None) -> Table:
        """The lower triangle. The pair that merges next, and the new cluster, go by their lowest rows."""
        names = [row_list(rows, data) for rows in self.clusters]
        lowest = [rows[0] for rows in self.clusters]
        count = len(names)
        pairs = [(line, column) for line in range(count) for column in range(line)]
        is_exact = all(self.links[pair] == round(self.links[pair], 3) for pair in pairs)
        rows = [[name, *[""] * (count - 1)] for name in names[1:]]
        marks = {}
        for line, column in pairs:
            link = self.links[line, column]
            rows[line - 1][column + 1] = amount(link) if is_exact else figure(link, 4 if count <= _MOST_IN_FULL else 2)
            if [lowest[column], lowest[line]] == merging:
                marks[line - 1, column + 1] = Mark.CHOSEN
            elif new in (lowest[column], lowest[line]):
                marks[line - 1, column + 1] = Mark.OTHER
        return Table(["Row" if new is None else "Cluster", *names[:-1]], rows, marks)


def matrices(model: HierarchicalModel) -> list[Matrix]:
    """The one before each merge."""
    linkage = model.scheme.linkage(model.stored, model.space)
    links = linkage.distances.copy()
    joined: list[Floats] = []
    if model.scheme.link_type is Link.NEIGHBOR_JOINING:
        join_neighbours(links, joined)
    clusters = {row: [row] for row in range(len(links))}
    found = []
    for step, (lower, higher) in enumerate(model.merges.pairs.tolist()):
        left = list(clusters)
        found.append(Matrix(list(clusters.values()), joined[step] if joined else links[np.ix_(left, left)]))
        clusters[lower] = clusters[lower] + clusters.pop(higher)
        if not joined:
            others, new = linkage.merge(lower, higher)
            links[lower, others] = links[others, lower] = new
    return found
