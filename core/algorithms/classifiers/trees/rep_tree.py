"""REPTree: a decision or regression tree, pruned by its errors on rows that were held back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.zero_r import StandInModel
from core.algorithms.classifiers.trees.grower.choosing import GrowthSettings
from core.algorithms.classifiers.trees.grower.induction import grow
from core.algorithms.classifiers.trees.grown_tree import GrownTreeModel, TreeGrower, inherited, min_variance_prop
from core.compat.arithmetic import ratio, totals
from core.compat.random import JavaRandom
from core.dataset.folds import stratified
from core.dataset.table import Dataset
from core.explain.tree.growth import Growth, HeldBack, LoggedGrowth
from core.scheme.kinds.classifier import Model, prior
from core.scheme.options import integer, real, switch
from core.scheme.shapes.branching import Fork, Level
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.tree import DotGraph, Tree
from core.support.arrays import Floats, Ints, Mask, tally


class _HoldoutResult(NamedTuple):
    """The weights and errors of the held-back rows at each node of the grown tree."""

    weights: Floats
    sums: Floats
    """See `Level.class_sums`."""
    errors: HeldBack
    is_cut: Mask


class REPTree(TreeGrower):
    """Grows a tree from two thirds of the rows, and prunes it by the errors on the other third.

    Each test is the one with the highest information gain; for a numeric class, the one that lowers the squared error
    most. Reduced-error pruning then makes a leaf of any node whose subtree does no better on the held-back rows. In
    the end, the leaves take their answers from all the rows.

    A leaf such as "yes (8/1) [4/2]" predicts yes. Eight growing rows reached it, one of them of another class, and so
    did four held-back rows, two of another class. With a numeric class, the second figures are mean squared errors.
    """

    full_name = "weka.classifiers.trees.REPTree"

    min_num: int = integer("-M", 2, common=True, help="A test must send at least this many rows down two branches.")
    min_variance_prop: float = min_variance_prop()
    num_folds: int = integer("-N", 3, common=True, help="One of this many parts is held back for pruning.")
    seed: int = integer("-S", 1, help="Seeds the shuffle that decides which rows are held back.")
    max_depth: int = integer("-L", -1, common=True, help="The most tests on a path. -1 sets no limit.")
    no_pruning: bool = switch("-P", common=True, help="Grow from all the rows, and keep the tree as grown.")
    initial_count: float = real("-I", 0.0, least=0, help="Added to each class count at a leaf, for its probabilities.")
    spread_initial_count: bool = switch("-R", help="Share initialCount among the classes.")

    def conflict(self) -> str | None:
        if self.num_folds < 2:
            return "numFolds (-N) must be 2 or more: one part prunes, and the others grow the tree."
        return None

    def _learn(self, data: Dataset) -> Model:
        if not data.predictors:
            return StandInModel(data.header(), prior(data), "No attributes other than class. Using ZeroR.\n\n")
        return self.grow_and_prune(data)[0]

    def grow_and_prune(self, data: Dataset, keeps_trials: bool = False) -> tuple["REPTreeModel", Growth]:
        rows, held = self._divided(data.labelled())
        grown = grow(
            rows, GrowthSettings(0, float(self.min_num), self.min_variance_prop, self.max_depth), 0, keeps_trials
        )
        as_grown = self.as_grown(data.header(), grown)
        holdout = _holdout_result(as_grown, held)
        tree, kept = self._backfitted(as_grown, holdout).cut_back(holdout.is_cut & (not self.no_pruning))
        answers = inherited(tree.splits, tree.probabilities, tree.weights <= 0)
        tree = replace(tree, labels=answers.argmax(axis=1), probabilities=answers)
        model = REPTreeModel(tree.header, tree, *_leaf_figures(as_grown, holdout, kept, tree.labels))
        errors = None if self.no_pruning else holdout.errors
        growth = LoggedGrowth(rows, tree, as_grown, kept, 2 * self.min_num, grown.trials, 0, self.max_depth, errors)
        return model, growth

    def _divided(self, data: Dataset) -> tuple[Dataset, Dataset]:
        random = JavaRandom(self.seed)
        if self.no_pruning:
            return data.take(stratified(data, random.shuffled(np.arange(len(data))), self.num_folds)), data.header()
        return self._hold_out(data, random, self.num_folds, 0)

    def _backfitted(self, tree: Tree, holdout: _HoldoutResult) -> Tree:
        """With the counts and answers of the growing and the held-back rows together."""
        weights = tree.weights + holdout.weights
        if tree.variances is None:
            counts = tree.class_weights + holdout.sums
            start = self.initial_count / (tree.header.class_count if self.spread_initial_count else 1)
            smoothed = (tree.class_weights + start) + holdout.sums
            answers = ratio(smoothed, totals(smoothed)[:, np.newaxis], 0)
            return replace(tree, class_weights=counts, weights=weights, probabilities=answers)
        old = tree.probabilities[:, 0]
        means = np.where(holdout.weights > 0, ratio(old * tree.weights + holdout.sums[:, 0], weights, 0), old)
        about_old = tree.variances * tree.weights + holdout.errors.as_leaf
        variances = np.maximum(0, ratio(about_old, weights, 0) - (means - old) ** 2)
        counts = weights[:, np.newaxis]
        answers = means[:, np.newaxis]
        return replace(tree, class_weights=counts, weights=weights, probabilities=answers, variances=variances)


def _holdout_result(tree: Tree, held: Dataset) -> _HoldoutResult:
    """Send the held-back rows down. Then, from the bottom up, cut each subtree that does no better than a leaf."""
    weights = np.zeros(len(tree))
    errors = np.zeros(len(tree))
    sums = np.zeros_like(tree.class_weights)
    level = Level.at_root(held.weights)
    forks = []
    while len(level):
        nodes = level.nodes[level.slots]
        actual = held.class_values[level.rows]
        misses = (tree.probabilities[nodes, 0] - actual) ** 2 if tree.is_regression else tree.labels[nodes] != actual
        weights[level.nodes], sums[level.nodes] = level.totals(), level.class_sums(held)
        errors[level.nodes] = tally(level.slots, misses * level.weights, len(level))
        fork = Fork(tree.splits, held, level.inner(tree.splits))
        forks.append((fork.level.nodes, fork.parents, fork.children))
        level, _ = fork.follow(tree.shares[fork.children])
    least = errors.copy()
    is_cut = np.zeros(len(tree), dtype=bool)
    for nodes, parents, children in reversed(forks):
        below = tally(parents, least[children], len(nodes))
        is_cut[nodes], least[nodes] = below >= errors[nodes], np.minimum(below, errors[nodes])
    return _HoldoutResult(weights, sums, HeldBack(weights, errors, least), is_cut)


def _leaf_figures(grown: Tree, holdout: _HoldoutResult, kept: Ints, labels: Ints) -> tuple[Floats, Floats]:
    weights, held = grown.weights[kept], holdout.weights[kept]
    if grown.variances is not None:
        errors, held_errors = grown.variances[kept], ratio(holdout.errors.as_leaf[kept], held, 0)
    else:
        held = totals(holdout.sums[kept])
        errors, held_errors = weights - grown.class_weights[kept, labels], held - holdout.sums[kept, labels]
    return np.column_stack([weights, errors]), np.column_stack([held, held_errors])


@dataclass(frozen=True, eq=False, repr=False)
class REPTreeModel(GrownTreeModel):
    growing: Floats
    """For each node, the weight of the growing rows and their error."""
    pruning: Floats

    def __str__(self) -> str:
        return f"\nREPTree\n============\n{self._outline()}"

    def _shapes(self) -> Iterable[object]:
        return [self.tree, DotGraph(partial(self._graph, "Tree", "shape=box")), Measures({"TreeSize": len(self.tree)})]

    def _leaf_text(self, leaf: int) -> str:
        return f"{self._answer(leaf)} ({self._pair(self.growing[leaf])}) [{self._pair(self.pruning[leaf])}]"
