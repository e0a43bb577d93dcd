"""RandomTree: an unpruned tree that looks at only a few attributes, drawn at random, at each node."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from core.algorithms.classifiers.meta.weighted_sample import data_seeded
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.grower.choosing import GrowthSettings
from core.algorithms.classifiers.trees.grower.induction import Grown, grow
from core.algorithms.classifiers.trees.grown_tree import GrownTreeModel, TreeGrower, inherited, min_variance_prop
from core.compat.arithmetic import LN2, ratio, totals
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.options import if_changed, integer, real, switch
from core.scheme.shapes.branching import Fork, Level
from core.scheme.shapes.tree import DotGraph, Tree
from core.support.arrays import Floats, Ints, tally


def attribute_count(label: str) -> int:
    help = "How many attributes to draw at each node. 0 means log₂ of their number, plus 1."
    return integer("-K", 0, label=label, common=True, help=help)


def min_num() -> float:
    return real("-M", 1.0, help="A node needs twice this many rows to be split.")


def max_depth() -> int:
    return integer("-depth", 0, common=True, listed=if_changed, help="The most tests on a path. 0 sets no limit.")


def num_folds() -> int:
    help = "Hold back one of this many parts, and take the leaves' answers from it (backfitting). 0 holds none back."
    return integer("-N", 0, least=0, listed=if_changed, help=help)


def allow_unclassified_instances() -> bool:
    return switch("-U", help="Give no answer at a leaf that no training row reached, in place of its parent's.")


def break_ties_randomly() -> bool:
    return switch("-B", help="Of attributes with equal gain, take the first drawn and not the first in the file.")


class RandomTree(TreeGrower):
    """Grows a tree without pruning, choosing each test among a few attributes that are drawn at random.

    Of those drawn, it takes the one with the highest information gain; for a numeric class, the one that lowers the
    squared error most. If none of them gains anything, it draws more.

    One such tree fits its training data closely, and changes a lot with the seed. RandomForest averages many.

    A leaf such as "yes (4/1)" predicts yes. Four training rows reached it, and one of those is of another class. With
    a numeric class, the second figure is their mean squared error.
    """

    full_name = "weka.classifiers.trees.RandomTree"
    is_seeded_by_row_text = True

    k_value: int = attribute_count("KValue")
    min_num: float = min_num()
    min_variance_prop: float = min_variance_prop()
    seed: int = integer("-S", 1, common=True, help="Seeds the drawing of attributes.")
    max_depth: int = max_depth()
    num_folds: int = num_folds()
    allow_unclassified_instances: bool = allow_unclassified_instances()
    break_ties_randomly: bool = break_ties_randomly()

    def conflict(self) -> str | None:
        if self.num_folds == 1:
            return "numFolds (-N) cannot be 1, which would hold back every row. Use 0, or 2 or more."
        return None

    def _learn(self, data: Dataset) -> Model:
        if not data.predictors:
            return stand_in(self.short_name(), data)
        _, held, grown = self.grow(data)
        return self.model_of(self.as_grown(data.header(), grown), grown, held)[0]

    def settled(self, data: Dataset) -> Self:
        return replace(self, k_value=self.settings(data).draws) if data.predictors else self

    def settings(self, data: Dataset) -> GrowthSettings:
        count = len(data.predictors)
        draws = min(self.k_value if self.k_value > 0 else int(math.log(count) / LN2) + 1, count)
        depth = self.max_depth if self.max_depth > 0 else -1
        return GrowthSettings(draws, self.min_num, self.min_variance_prop, depth, self.break_ties_randomly)

    def grow(self, data: Dataset, keeps_trials: bool = False) -> tuple[Dataset, Dataset | None, Grown]:
        random = data_seeded(data := data.labelled(), self.seed)
        rows, held = self._hold_out(data, random, self.num_folds, 1) if self.num_folds else (data, None)
        return rows, held, grow(rows, self.settings(data), random.state, keeps_trials)

    def model_of(self, as_grown: Tree, grown: Grown, held: Dataset | None) -> tuple["RandomTreeModel", Ints]:
        """The model, and where each of its nodes was in the grown tree."""
        tree, origins = self._finished(as_grown, held)
        tests = grown.nodes["branches"].nonzero()[0]
        tested, gains = grown.nodes["attribute"][tests], grown.nodes["gain"][tests]
        figures = _leaf_figures(tree, as_grown, origins)
        return RandomTreeModel(tree.header, tree, figures, self.max_depth, tested, gains), origins

    def _finished(self, tree: Tree, held: Dataset | None) -> tuple[Tree, Ints]:
        tree, origins = (tree, np.arange(len(tree))) if held is None else _backfitted(tree, held)
        if self.allow_unclassified_instances:
            is_empty = tree.weights <= 0
            no_answer = np.nan if tree.is_regression else 0.0
            answers = np.where(is_empty[:, np.newaxis], no_answer, tree.probabilities)
            tree = replace(tree, labels=np.where(is_empty, -1, tree.labels), probabilities=answers)
        return tree, origins


def _leaf_figures(tree: Tree, grown: Tree, origins: Ints) -> Floats:
    if tree.variances is None or grown.variances is None:
        return np.column_stack([tree.weights, tree.weights - tree.class_weights.max(axis=1)])
    # As in Weka, a backfitted leaf goes on showing the rows that it was grown from. One that was a test shows the
    # weight of all the held-back rows, and its own squared error spread over that.
    figures = np.column_stack([grown.weights, grown.variances])[origins]
    cut = (grown.splits.branches[origins] > 0) & (tree.splits.branches == 0)
    figures[cut, 0], figures[cut, 1] = tree.weights[0], ratio(tree.variances * tree.weights, tree.weights[0], 0)[cut]
    return figures


def _backfitted(tree: Tree, held: Dataset) -> tuple[Tree, Ints]:
    """The same tests, with the answers and shares of the held-back rows. A test that none of them reaches is cut."""
    splits = replace(tree.splits, branches=tree.splits.branches.copy())
    level = Level.at_root(held.weights)
    weights = np.zeros(len(tree))
    sums = np.zeros_like(tree.class_weights)
    shares = np.ones(len(tree))
    squares = np.zeros(len(tree))
    while len(level):
        squares[level.nodes] = tally(level.slots, held.class_values[level.rows] ** 2 * level.weights, len(level))
        sums[level.nodes] = level.class_sums(held)
        weights[level.nodes] = level.totals() if tree.is_regression else totals(sums[level.nodes])
        fork = Fork(splits, held, level := level.inner(splits))
        known = tally(fork.targets, level.weights * ~fork.is_unknown, len(fork.children))
        whole = tally(fork.parents, known, len(level))
        shares[fork.children] = ratio(known, whole[fork.parents], 0)
        splits.branches[level.nodes[whole <= 0]] = 0
        level = fork.follow(shares[fork.children])[0].only(whole[fork.parents] > 0)
    answers = ratio(sums, weights[:, np.newaxis], 0)
    if tree.is_regression:
        tree = replace(tree, variances=np.maximum(0, ratio(squares, weights, 0) - answers[:, 0] ** 2))
    counts = weights[:, np.newaxis] if tree.is_regression else sums
    tree = replace(tree, class_weights=counts, weights=weights, probabilities=answers, shares=shares)
    tree, kept = tree.cut_back(splits.branches == 0)
    answers = inherited(tree.splits, tree.probabilities, tree.weights <= 0)
    return replace(tree, labels=answers.argmax(axis=1), probabilities=answers), kept


@dataclass(frozen=True, eq=False, repr=False)
class RandomTreeModel(GrownTreeModel):
    figures: Floats
    """For each node, the weight and the error that the text gives."""
    max_depth: int
    tested: Ints
    """The attribute of each test that was grown."""
    gains: Floats

    def __str__(self) -> str:
        limit = f"\nMax depth of tree: {self.max_depth}" if self.max_depth > 0 else ""
        return f"\nRandomTree\n==========\n{self._outline()}{limit}"

    def _shapes(self) -> Iterable[object]:
        return [self.tree, DotGraph(partial(self._graph, "RandomTree", " shape=box"))]

    def _leaf_text(self, leaf: int) -> str:
        if self.tree.weights[leaf] <= 0:  # whatever it predicts
            return f"{0 if self.tree.is_regression else self.header.class_attribute.labels[0]} (0/0)"
        return f"{self._answer(leaf)} ({self._pair(self.figures[leaf])})"
