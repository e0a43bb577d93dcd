"""M5P: a tree with a linear model at each leaf.

This file has the tree's text and its predictions. `learner` has the options and the outline, which M5Rules shares.
`growing` makes the tree from the scores of `cuts`, and `node_models` fits, prunes and smooths it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding
from core.algorithms.classifiers.trees.m5p.growing import Node, Table
from core.algorithms.classifiers.trees.m5p.learner import M5
from core.algorithms.classifiers.trees.m5p.node_models import predictions, smoothed_model
from core.compat.quoting import escaped
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.options import switch
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import DotGraph
from core.support.arrays import Floats, starts_of


class M5P(M5):
    """A model tree: it cuts the rows into groups, and predicts a number by a linear formula for each group.

    The tree is grown to make the class vary as little as possible in each branch. Every node then gets a linear
    regression, and a subtree is pruned where its node's own formula is expected to do as well. Last, each leaf's
    formula is blended with those above it, so that predictions do not jump at a threshold.

    A leaf such as "LM1 (165/12.9%)" uses the formula LM1. It has 165 training rows, and before blending its error on
    them was 12.9% of the standard deviation of the class.

    After J. R. Quinlan (1992), "Learning with continuous classes", and Y. Wang and I. H. Witten (1997), "Induction of
    model trees for predicting continuous classes".
    """

    full_name = "weka.classifiers.trees.M5P"

    save_instances: bool = switch("-L", inert=True, help="Every node keeps its count and its mean in any case.")

    def _learn(self, data: Dataset) -> Model:
        coding, table = self.prepared(data)
        root = self.tree(Table.of(table), np.arange(len(table)))
        own_models = np.array([node.model for node in root.subtree()])
        return M5PModel(data.header(), self._finished(root, table, coding), coding, own_models, self)

    def _finished(self, root: Node, table: Dataset, coding: Coding) -> ModelTree:
        nodes = root.subtree()
        numbers = {node: number for number, node in enumerate(nodes)}
        branches = np.array([len(node.children) for node in nodes])
        tested = np.array([table.predictors[node.column] if node.children else 0 for node in nodes])
        thresholds = np.array([node.threshold for node in nodes])
        sizes = np.array([float(len(node.rows)) for node in nodes])
        models = np.array([node.model if self.use_unsmoothed else smoothed_model(node) for node in nodes])
        leaves = enumerate(root.leaves(), 1)
        return ModelTree(
            table.header(),
            Splits(branches, 1 + starts_of(branches), tested, thresholds, branches > 0),
            class_weights=sizes[:, np.newaxis],
            weights=sizes,
            labels=np.zeros(len(nodes), dtype=np.intp),
            probabilities=np.array([[table.class_values[node.rows].mean()] for node in nodes]),
            shares=np.append(1, sizes[1:] / sizes.repeat(branches)),
            variances=np.array([node.deviation**2 for node in nodes]),
            captions={numbers[leaf]: f"LM{place} ({self.leaf_figures(leaf, root)})" for place, leaf in leaves},
            columns=coding.names,
            coefficients=models[:, np.newaxis, :-1],
            constants=models[:, -1:],
            decimals=self.figure_decimals,
        )


@dataclass(frozen=True, eq=False, repr=False)
class M5PModel(TreeModel):
    tree: ModelTree
    """Its tests are on the coded columns."""
    coding: Coding
    own_models: Floats
    """For each node, its coefficients and its constant before smoothing."""
    scheme: M5P

    def _distributions(self, data: Dataset) -> Floats:
        tree = self.tree
        table = self.coding.apply(data)
        values = table.block(table.predictors)
        return predictions(tree.coefficients[:, 0], tree.constants[:, 0], tree.leaves_of(table), values)[:, np.newaxis]

    def _shapes(self) -> Iterable[object]:
        return [self.tree, DotGraph(self._graph), Measures({"NumRules": self.tree.leaf_count})]

    def __str__(self) -> str:
        tree = self.tree
        scheme = self.scheme
        text = f"{scheme.description} tree:\n" + ("" if scheme.use_unsmoothed else "(using smoothed linear models)\n")
        text += "\n" if len(tree) > 1 else f"{tree.leaf_text(0)}\n"
        for parent, node, depth in tree.walk():
            ending = "" if tree.children(node) else tree.leaf_text(node)
            text += f"{'|   ' * depth}{self._branch_text(parent, node)} : {ending}\n"
        for number, leaf in enumerate(tree.leaves(), 1):
            text += f"\nLM num: {number}{scheme.formula_text(tree.formulas(leaf)[0])}\n"
        return f"{text}\nNumber of Rules : {tree.leaf_count}"

    def _branch_text(self, parent: int, node: int) -> str:
        name = self.tree.tested_name(parent)
        is_above = node > self.tree.children(parent).start
        return self.scheme.condition_text(name, self.tree.splits.cut[parent], is_above, above="> ")

    def _graph(self) -> str:
        tree = self.tree

        def node_line(number: int, node: int) -> str:
            if tree.children(node):
                return f'N{number} [label="{escaped(tree.tested_name(node))}"]'
            return f'N{number} [label="{tree.leaf_text(node).replace("LM", "LM ")}" shape=box style=filled ]'

        lines = tree.graph_lines(node_line).replace('[label="<= ', '[label="<=').replace('[label="> ', '[label=">')
        return f"digraph M5Tree {{\n{lines}}}\n"
