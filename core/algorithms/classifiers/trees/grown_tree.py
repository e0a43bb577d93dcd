"""What RandomTree and REPTree share: from the grower's nodes to a `Tree`, its predictions and its text."""

from abc import ABC, abstractmethod

import numpy as np

from core.algorithms.classifiers.trees.grower import predicting
from core.algorithms.classifiers.trees.grower.induction import Grown
from core.algorithms.classifiers.trees.grower.scoring import SUM, WEIGHT
from core.compat.arithmetic import ratio, totals
from core.compat.numbers import rounded
from core.compat.quoting import escaped
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.options import if_changed, integer, real
from core.scheme.seeds import Seeded
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import DataError, counted


def min_variance_prop() -> float:
    return real("-V", 0.001, help="For a numeric class: do not split a node with less than this share of the variance.")


class TreeGrower(Classifier, Seeded, ABC):
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True)

    num_decimal_places: int = integer(
        "-num-decimal-places", 2, least=0, most=100, listed=if_changed, help="The decimals in the model's text."
    )

    def _hold_out(self, data: Dataset, random: JavaRandom, folds: int, fold: int) -> tuple[Dataset, Dataset]:
        """The rows to grow from, and those of one fold."""
        if len(data) < folds:
            rows = counted(len(data), "row")
            raise DataError(f"{self.short_name()} cannot hold back one of {folds} parts (numFolds) of {rows}.")
        growing, held = held_out(stratified(data, random.shuffled(np.arange(len(data))), folds), folds, fold)
        return data.take(random.shuffled(growing)), data.take(held)

    def as_grown(self, header: Dataset, grown: Grown) -> Tree:
        nodes, lines = grown.nodes, grown.lines
        is_inner = nodes["branches"] > 0
        cuts = np.nextafter(nodes["threshold"], -np.inf)
        tests = nodes["attribute"] * is_inner, cuts, is_inner & ~np.isnan(cuts)
        splits = Splits(nodes["branches"].copy(), nodes["first_child"].copy(), *tests)
        if header.class_attribute.is_nominal:
            counts = lines
            sums = lines
            variances = None
        else:
            counts, sums = lines[:, [WEIGHT]], lines[:, [SUM]]
            variances = ratio(nodes["squared_error"], counts[:, 0], 0)
        weights = totals(counts)
        answers = inherited(splits, ratio(sums, weights[:, np.newaxis], 0), (nodes["rows"] == 0) | (weights <= 0))
        by_node = counts, weights, answers.argmax(axis=1), answers, nodes["share"].copy()
        return Tree(header, splits, *by_node, variances=variances, strict_decimals=self.num_decimal_places)


def inherited(splits: Splits, answers: Floats, is_empty: Mask) -> Floats:
    """The answers, with each empty leaf given its parent's. The nodes must be in level order."""
    parents = np.arange(len(answers)).repeat(splits.branches)
    empty: Ints = is_empty[1:].nonzero()[0]
    answers[empty + 1] = answers[parents[empty]]
    return answers


class GrownTreeModel(TreeModel, ABC):
    def _distributions(self, data: Dataset) -> Floats:
        return predicting.distributions(self.tree, data)

    def _number(self, value: float) -> str:
        return rounded(value, self.tree.strict_decimals or 0)

    def _pair(self, figures: Floats) -> str:
        return "/".join(map(self._number, figures))

    def _answer(self, leaf: int) -> str:
        return self._number(self.tree.probabilities[leaf, 0]) if self.tree.is_regression else self.tree.class_name(leaf)

    @abstractmethod
    def _leaf_text(self, leaf: int) -> str: ...

    def _outline(self) -> str:
        return f"{self.tree.outline('|   ', self._leaf_text, ' : ')}\n\nSize of the tree : {len(self.tree)}"

    def _graph(self, title: str, leaf_shape: str) -> str:
        """Weka names the nodes by where they lie in its memory, so only the names differ here."""

        def node_line(number: int, node: int) -> str:
            if self.tree.children(node):
                return f'N{number} [label="{number + 1}: {escaped(self.tree.tested_name(node))}"]'
            return f'N{number} [label="{number + 1} : {escaped(self._leaf_text(node))}"{leaf_shape}]'

        return f"digraph {title} {{\nedge [style=bold]\n{self.tree.graph_lines(node_line, gap=' ')}\n}}\n"
