"""A tree whose nodes are clusters, each described by the values of its rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints, starts_of

NORMAL_CONSTANT = 1 / (2 * math.sqrt(math.pi))
"""K. The integral of a squared normal density is K/σ, which stands for Σ P(label)² where an attribute is numeric."""


class Concepts(NamedTuple):
    """Each array has a column for each cluster."""

    header: Dataset
    weights: Floats
    probabilities: dict[int, Floats]
    """For each nominal attribute, a line for each label."""
    normals: dict[int, tuple[Floats, Floats]]
    """For each other attribute, the means, and the deviations once they are raised to the acuity."""
    acuity: float
    cutoff: float


@dataclass(frozen=True, eq=False, kw_only=True)
class ConceptTree(Tree):
    """It is drawn as a decision tree is, but tests nothing. Its class only colours the nodes."""

    clusters: Ints
    """The number of each node's cluster."""
    concepts: Concepts
    row_leaves: Ints
    """For each training row, the cluster of the leaf that holds it."""

    @staticmethod
    def of_children(children: list[list[int]], concepts: Concepts, row_leaves: Ints) -> "ConceptTree":
        """`children` is by cluster, and cluster 0 is the root."""
        clusters = [0]
        for cluster in clusters:  # grows as it is read
            clusters += children[cluster]
        branches = np.array([len(children[cluster]) for cluster in clusters])
        zeros = np.zeros_like(branches)
        ones = np.ones((len(clusters), 1))
        splits = Splits(branches, 1 + starts_of(branches), zeros, np.full(len(zeros), np.nan), zeros > 0)
        plain = concepts.header, splits, ones, ones[:, 0], zeros, ones, ones[:, 0]
        tree = ConceptTree(*plain, clusters=np.array(clusters), concepts=concepts, row_leaves=row_leaves)
        return tree._counted(Attribute("rows", Kind.NOMINAL, ("rows",)), np.zeros_like(row_leaves))

    def coloured_by(self, data: Dataset) -> Self:
        """With the classes of the training rows in its nodes, if the data has a nominal class."""
        if data.class_index is None or not data.class_attribute.is_nominal or len(data) != len(self.row_leaves):
            return self
        return self._counted(data.class_attribute, data.classes)

    def _counted(self, attribute: Attribute, classes: Ints) -> Self:
        counts = np.zeros((len(self), len(attribute.labels) + 1))  # the last column takes a missing class
        np.add.at(counts, (self.clusters.argsort()[self.row_leaves], classes), 1)
        for node in range(len(self) - 1, 0, -1):
            counts[self.parents[node]] += counts[node]
        header = Dataset.from_columns("", [attribute], np.empty((1, 0))).with_class(0)
        sizes = counts.sum(axis=1)
        shares = counts[:, :-1] / np.maximum(sizes, 1)[:, np.newaxis]
        return replace(self, header=header, class_weights=counts[:, :-1], weights=sizes, probabilities=shares)

    @cached_property
    def sizes(self) -> list[int]:
        """The number of rows in each cluster."""
        return [int(size) for size in self.weights[self.clusters.argsort()]]

    def name(self, node: int) -> str:
        return f"{'node' if self.children(node) else 'leaf'} {self.clusters[node]}"

    def caption(self, node: int) -> str:
        return f"{self.name(node)} ({self.weights[node]:.0f})"

    def condition(self, parent: int, child: int) -> str:
        return ""
