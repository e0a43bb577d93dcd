"""J48: the C4.5 decision tree learner.

This file has the options and the outline. `candidates` scores the possible tests, `induction` applies the best to a
`mutable_tree`, and `pruning` cuts that back. `pruning_log` records the decisions for `working`.
Long work goes to the same steps in `compiled`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.grower import predicting
from core.algorithms.classifiers.trees.j48 import shared_options as shared
from core.algorithms.classifiers.trees.j48.candidates import SplitSettings
from core.algorithms.classifiers.trees.j48.compiled import arrays, whole_tree
from core.algorithms.classifiers.trees.j48.induction import grow
from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree
from core.algorithms.classifiers.trees.j48.pruning import Confidence, collapse, prune_by_estimate, prune_by_holdout
from core.algorithms.classifiers.trees.j48.pruning_log import PruningLog
from core.compat.quoting import escaped
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.options import integer, switch
from core.scheme.shapes.branching import Level
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.tree import DotGraph, Tree
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError

_GROWING_SHARE = 0.75  # of the time taken


class _Grown(NamedTuple):
    tree: MutableTree
    levels: list[Level]
    rows: Dataset
    holdout: Dataset | None
    settings: SplitSettings


class J48(Classifier):
    """Grows a decision tree by the C4.5 algorithm, and prunes it.

    At each node it tests the attribute with the highest gain ratio, among those whose information gain is at least
    average. A numeric attribute is cut in two where its gain is highest. A row that lacks the tested value is shared
    among the branches, which is why leaves can show fractional counts.

    A leaf such as "yes (4.0/1.0)" predicts yes. Four training rows reached it, and one of those is of another class.

    After J. R. Quinlan (1993), "C4.5: Programs for Machine Learning".
    """

    full_name = "weka.classifiers.trees.J48"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL)

    save_instance_data: bool = switch("-L", inert=True, help="Every node keeps its class counts in any case.")
    collapse_tree: bool = switch("-O", True, help="Drop any subtree that does not lower the training errors.")
    unpruned: bool = switch("-U", common=True, help="Keep the tree as grown. It will fit the training data closely.")
    subtree_raising: bool = switch("-S", True, common=True, help="Let pruning replace a node by its largest branch.")
    reduced_error_pruning: bool = shared.reduced_error()
    binary_splits: bool = switch("-B", common=True, help="Test one label against the rest, not each on its own branch.")
    use_laplace: bool = switch("-A", help="Add 1 to each class count at a leaf, so that no probability is 0.")
    use_mdl_correction: bool = shared.mdl_correction()
    do_not_make_split_point_actual_value: bool = shared.midway_threshold()
    num_folds: int = shared.holdout_parts()
    seed: int = shared.holdout_seed()
    confidence_factor: float = shared.confidence(
        "Smaller values prune harder. Above 0.5, training errors are taken at face value."
    )
    min_num_obj: int = integer(
        "-M", 2, least=0, common=True, help="A test must send at least this many rows down two of its branches."
    )

    def conflict(self) -> str | None:
        if self.unpruned and self.reduced_error_pruning:
            return "A tree cannot be unpruned (-U) and use reducedErrorPruning (-R). Turn one of them off."
        if self.unpruned and not self.subtree_raising:
            return "subtreeRaising (-S) is a step of pruning, so it cannot be turned off for an unpruned tree (-U)."
        if self.confidence_factor != J48.confidence_factor and not shared.estimates_errors(self):
            return (
                "confidenceFactor (-C) is not used by an unpruned tree (-U) or by reducedErrorPruning (-R). "
                f"Set it back to {J48.confidence_factor}."
            )
        if (self.num_folds, self.seed) != (J48.num_folds, J48.seed) and not self.reduced_error_pruning:
            return "numFolds (-N) and seed (-Q) are only used by reducedErrorPruning (-R). Turn it on, or reset them."
        return None

    def _learn(self, data: Dataset) -> Model:
        rows = data.labelled()
        if not self.reduced_error_pruning and arrays.suits(whole_tree.grow_and_prune, rows):
            pruning = self.collapse_tree, not self.unpruned, self.subtree_raising, Confidence.of(self.confidence_factor)
            table = arrays.Table.of(rows, self._settings(data))
            tree, _ = arrays.grown(whole_tree.grow_and_prune, rows, table, *pruning)
            if not self.do_not_make_split_point_actual_value:
                tree.lower_thresholds(data)
        else:
            self.prune(grown := self.grow(data))
            tree = grown.tree
        return J48Model(data.header(), self.finished(tree, data), self.unpruned)

    def _settings(self, data: Dataset) -> SplitSettings:
        return SplitSettings(self.min_num_obj, self.binary_splits, self.use_mdl_correction, len(data))

    def grow(self, data: Dataset) -> _Grown:
        rows, holdout = self._hold_out(data.labelled()) if self.reduced_error_pruning else (data.labelled(), None)
        settings = self._settings(data)
        with progress.stage(0, _GROWING_SHARE):
            tree, levels = grow(rows, settings)
        if not self.do_not_make_split_point_actual_value:
            tree.lower_thresholds(data)
        return _Grown(tree, levels, rows, holdout, settings)

    def prune(self, grown: _Grown, log: PruningLog | None = None) -> None:
        tree, levels, rows, holdout, _ = grown
        if holdout is not None:
            prune_by_holdout(tree, holdout, log)
        elif self.collapse_tree:
            collapse(tree, levels, log)
        if shared.estimates_errors(self):
            with progress.stage(_GROWING_SHARE, 1):
                prune_by_estimate(tree, rows, levels, self.confidence_factor, self.subtree_raising, log)

    def finished(self, tree: MutableTree, data: Dataset) -> Tree:
        return tree.finished(data.header(), self.use_laplace, full_thresholds=self.binary_splits)

    def _hold_out(self, data: Dataset) -> tuple[Dataset, Dataset]:
        if len(data) < self.num_folds:
            raise DataError(f"J48 cannot hold back one of {self.num_folds} parts (numFolds) of {len(data)} rows.")
        rows = stratified(data, np.arange(len(data)), self.num_folds)
        growing, pruning = held_out(rows, self.num_folds, self.num_folds - 1)
        return data.take(JavaRandom(self.seed).shuffled(growing)), data.take(pruning)


@dataclass(frozen=True, eq=False, repr=False)
class J48Model(TreeModel):
    unpruned: bool

    def _distributions(self, data: Dataset) -> Floats:
        if predicting.suits(self.tree, data):
            return predicting.distributions(self.tree, data)
        return self.tree.distributions(data)

    def __str__(self) -> str:
        return (
            f"J48 {'unpruned' if self.unpruned else 'pruned'} tree\n------------------\n"
            f"{self.tree.outline('|   ', self.tree.leaf_text)}\n\n"
            f"Number of Leaves  : \t{self.tree.leaf_count}\n\nSize of the tree : \t{len(self.tree)}\n"
        )

    def _shapes(self) -> Iterable[object]:
        size, leaves = len(self.tree), self.tree.leaf_count
        summary = f"Number of leaves: {leaves}\nSize of the tree: {size}\n"
        measures = Measures({"TreeSize": size, "NumLeaves": leaves, "NumRules": leaves}, summary)
        return [self.tree, DotGraph(self._graph), measures]

    def _graph(self) -> str:

        def node_line(number: int, node: int) -> str:
            shape = "" if self.tree.children(node) else "shape=box style=filled "
            return f'N{number} [label="{escaped(self.tree.caption(node))}" {shape}]'

        return f"digraph J48Tree {{\n{self.tree.graph_lines(node_line)}}}\n"
