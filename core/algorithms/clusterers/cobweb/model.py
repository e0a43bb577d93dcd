"""Cobweb's finished tree, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.algorithms.clusterers.cobweb.growth import Descent, Node
from core.algorithms.clusterers.cobweb.statistics import MEAN, NUMERIC, PEAK, Arithmetic, layout_of
from core.compat.arithmetic import ratio
from core.dataset.attribute import Attribute, Kind
from core.dataset.headers import matched
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.formats.arff_writer import header_text, row_lines
from core.scheme.kinds.clusterer import Clustering
from core.scheme.shapes.concept_tree import NORMAL_CONSTANT, Concepts, ConceptTree
from core.scheme.shapes.tree import DotGraph
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError


@dataclass(frozen=True, eq=False, repr=False)
class CobwebModel(Clustering):
    """Every node is a cluster. They are numbered as they are printed: a node, and then each child's subtree."""

    acuity: float
    cutoff: float
    seed: int
    merges: int
    splits: int
    parents: Ints
    """The root's is -1."""
    statistics: Floats
    """A line for each node."""
    leaves: Ints
    """For each training row, the leaf that holds it."""
    members: tuple[Dataset, ...]
    """Each node's rows, if they were to be saved."""

    def __post_init__(self) -> None:
        # Machine code reads the statistics, and it does not check its indexes.
        has_shape = self.statistics.shape == (self.count, layout_of(self.header)[1])
        is_tree = ((self.parents[1:] >= 0) & (self.parents[1:] < np.arange(1, self.count))).all()
        if not (has_shape and is_tree and self.acuity > 0 and len(self.members) in (0, self.count)):
            raise DataError("the parts of Cobweb's tree do not fit together")

    @staticmethod
    def of(
        data: Dataset, root: Node, acuity: float, cutoff: float, seed: int, merges: int, splits: int, keep_rows: bool
    ) -> "CobwebModel":
        nodes: list[Node] = []
        parents = []
        leaves = np.zeros(len(data), dtype=np.intp)
        pending = [(root, -1)]
        while pending:
            node, parent = pending.pop()
            pending += [(child, len(nodes)) for child in reversed(node.children)]
            if not node.children:
                leaves[node.rows] = len(nodes)
            nodes.append(node)
            parents.append(parent)
        statistics = np.array([node.statistics for node in nodes], dtype=np.float64)
        members = tuple(data.take(np.array(node.rows)) for node in nodes if keep_rows)
        tree = np.array(parents), statistics, leaves, members
        return CobwebModel(data.header(), acuity, cutoff, seed, merges, splits, *tree)

    @property
    def count(self) -> int:
        return len(self.parents)

    @cached_property
    def _children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents.tolist()[1:], 1):
            children[parent].append(node)
        return children

    def clusters(self, data: Dataset) -> Ints:
        """Here a row's weight counts: a heavy one is likelier to be a cluster of its own."""
        return self._descend(values_of(matched(self.header, data)), data.weights)

    def _clusters(self, values: Floats) -> Ints:
        return self._descend(values, np.ones(values.shape[1]))

    def _descend(self, values: Floats, weights: Floats) -> Ints:
        arithmetic = Arithmetic(self.header, self.acuity, len(weights) // 3)  # a third of the work of learning
        nodes = [Node(statistics) for statistics in arithmetic.numbers(self.statistics)]
        for node, children in zip(nodes, self._children, strict=True):
            node.children = [nodes[child] for child in children]
        numbers = {node: number for number, node in enumerate(nodes)}
        descent = Descent(arithmetic, values, weights)
        found = np.zeros(len(weights), dtype=np.intp)
        for row in range(len(found)):
            found[row] = numbers[descent.resting_place(nodes[0], row)]
            progress.report(row / len(found))
        return found

    def _shapes(self) -> Iterator[object]:
        yield self.tree
        yield DotGraph(self._graph)

    @cached_property
    def tree(self) -> ConceptTree:
        figures = self.statistics.T
        probabilities = {}
        normals = {}
        for index, (at, labels) in enumerate(layout_of(self.header)[0].tolist()):
            if labels == NUMERIC:
                means = np.where(figures[at] > 0, figures[at + MEAN], np.nan)
                normals[index] = means, NORMAL_CONSTANT / figures[at + PEAK]
            else:
                probabilities[index] = ratio(figures[at + 1 : at + 1 + labels], np.maximum(figures[at], 0), 0)
        concepts = Concepts(self.header, figures[0], probabilities, normals, self.acuity, self.cutoff)
        return ConceptTree.of_children(self._children, concepts, self.leaves)

    def _name(self, node: int) -> str:
        return f"{'node' if self._children[node] else 'leaf'} {node}"

    def __str__(self) -> str:
        sizes = self.tree.sizes
        depths = [0] * self.count
        lines = []
        for node, parent in enumerate(self.parents.tolist()):
            depths[node] = depths[parent] + 1 if node else 0
            # A node is named again before each of its children.
            shown = ([parent] if node else []) + ([] if self._children[node] else [node])
            lines += [f"\n{'|   ' * depths[each]}{self._name(each)} [{sizes[each]}]" for each in shown]
        counts = f"Number of merges: {self.merges}\nNumber of splits: {self.splits}\nNumber of clusters: {self.count}\n"
        return f"{counts}{''.join(lines)}\n\n"

    def _graph(self) -> str:
        lines = ["digraph CobwebTree {"]
        for node, children in enumerate(self._children):
            style = "" if children else "shape=box style=filled "
            rows = f"data =\n{self._arff(node)}\n,\n" if self.members else ""
            lines.append(f'N{node} [label="{self._name(node)}  ({self.tree.sizes[node]})" {style}{rows}]')
            lines += [f"N{node}->N{child}" for child in children]
        return "\n".join(lines) + "\n}\n"

    def _arff(self, node: int) -> str:
        """A leaf's rows; or those of a node's children, with the child in a last attribute."""
        parts = [self.members[node]]
        if children := self._children[node]:
            which = Attribute("Cluster", Kind.NOMINAL, tuple(f"C{child}" for child in children))
            parts = [_marked(self.members[child], which, code, node) for code, child in enumerate(children)]
        return header_text(parts[0]) + "\n".join(line for part in parts for line in row_lines(part))


def _marked(data: Dataset, which: Attribute, code: int, node: int) -> Dataset:
    columns = np.vstack([values_of(data), np.full(len(data), code)])
    return replace(data, relation=f"Cluster {node}", attributes=(*data.attributes, which), columns=columns)
