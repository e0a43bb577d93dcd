"""A Hoeffding tree that has been grown: its predictions and its text."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayesModel
from core.compat.numbers import fixed
from core.compat.quoting import escaped
from core.dataset.table import Dataset
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.shapes.branching import Fork, Level
from core.scheme.shapes.tree import Branch, DotGraph
from core.support.arrays import Floats, Ints


class BayesLeaf(NamedTuple):
    model: NaiveBayesModel
    is_ready: bool
    """Whether it has had the rows that naiveBayesPredictionThreshold asks for."""
    records: tuple[float, float] | None
    """If it is adaptive, the weight of the rows that the majority class got right, and that naive Bayes did."""

    @property
    def is_used(self) -> bool:
        return self.is_ready and not (self.records and self.records[0] > self.records[1])


@dataclass(frozen=True, eq=False, repr=False)
class HoeffdingModel(TreeModel):
    births: Ints
    """Each node's place among its siblings, oldest first; -1 for the leaf of a label that never came."""
    bayes_leaves: dict[int, BayesLeaf]
    print_leaf_models: bool

    def ends(self, data: Dataset) -> Ints:
        """The node that answers for each row: its leaf, or the first whose tested value it lacks."""
        splits = self.tree.splits
        ends = np.zeros(len(data), dtype=np.intp)
        level = Level.at_root(data.weights).inner(splits)
        while len(level.rows):
            fork = Fork(splits, data, level)
            level, _ = fork.follow(np.zeros(len(fork.children)))
            ends[level.rows] = level.nodes[level.slots]
            level = level.inner(splits)
        return ends

    def _distributions(self, data: Dataset) -> Floats:
        ends = self.ends(data)
        distributions = self.tree.probabilities[ends]
        for node, leaf in self.bayes_leaves.items():
            if leaf.is_used and len(rows := np.flatnonzero(ends == node)):
                distributions[rows] = leaf.model.distributions(data.take(rows))
        return distributions

    def _shapes(self) -> Iterable[object]:
        return [self.tree, DotGraph(self._graph)]

    def _children(self, node: int) -> list[int]:
        """Those that the text lists, in its order."""
        return sorted((each for each in self.tree.children(node) if self.births[each] >= 0), key=self.births.item)

    def _walk(self) -> Iterator[Branch]:
        """Every node in the order of the text. The root has depth -1."""
        pending = [Branch(0, 0, -1)]
        while pending:
            yield (branch := pending.pop())
            pending += [Branch(branch.node, child, branch.depth + 1) for child in reversed(self._children(branch.node))]

    def _condition(self, parent: int, child: int) -> str:
        if math.isnan(cut := self.tree.splits.cut[parent]):
            return self.tree.condition(parent, child)
        return f"{('<=', '>')[child - self.tree.children(parent).start]} {fixed(cut, 3)}"

    def _leaf_text(self, node: int) -> str:
        return f"{self.tree.class_name(node)} ({fixed(self.tree.class_weights[node, self.tree.labels[node]], 3)})"

    def __str__(self) -> str:
        if self.tree.labels[0] < 0:
            return "No model built yet!"
        parts = []
        models = []
        number = 0
        for parent, node, depth in self._walk():
            if node:
                parts.append(f"\n{'|   ' * depth}{self.tree.tested_name(parent)} {self._condition(parent, node)}: ")
            if self.tree.children(node):
                continue
            number += 1
            parts.append(self._leaf_text(node))
            if leaf := self.bayes_leaves.get(node):
                name = f"NB adaptive{number}" if leaf.records else f"NB{number}"
                parts.append(f" NB{number} {name}" if leaf.records else f" {name}")
                models.append((name, leaf.model))
        if self.print_leaf_models:
            parts += ["\n\n", *(f"{name}\n{model}" for name, model in models)]
        return "".join(parts)

    def _graph(self) -> str:
        numbers = {branch.node: number for number, branch in enumerate(self._walk(), 1)}
        lines = ["digraph HoeffdingTree {"]
        for node, number in numbers.items():
            if not self.tree.children(node):
                lines.append(f'N{number} [label="{escaped(self._leaf_text(node))}" shape=box style=filled]')
                continue
            lines.append(f'N{number} [label="{escaped(self.tree.tested_name(node))}"]')
            for child in self._children(node):
                lines.append(f'N{number}->N{numbers[child]}[label="{escaped(self._condition(node, child))}"]\n')
        return "\n".join([*lines, "}", ""])
