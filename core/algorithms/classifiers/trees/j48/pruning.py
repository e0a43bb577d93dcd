"""Cutting a C4.5 tree back, from the deepest level up."""

from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree, errors, known_proportions, majority
from core.algorithms.classifiers.trees.j48.pruning_log import PruningLog
from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.explain.tree.verdict import Method
from core.scheme.shapes.branching import Fork, Level
from core.support import progress
from core.support.arrays import Floats, Ints, starts_of, tally

COLLAPSE_SLACK = 0.001
PRUNING_SLACK = 0.1 + EPSILON  # estimated errors


class Confidence(NamedTuple):
    level: float
    z: float
    """The standard normal value that is exceeded with that chance."""

    @staticmethod
    def of(factor: float) -> "Confidence":
        single = np.float32(factor)  # Weka holds it in single precision
        return Confidence(float(single), NormalDist().inv_cdf(min(max(float(1 - single), 1e-15), 1 - 1e-15)))


def collapse(tree: MutableTree, levels: list[Level], log: PruningLog | None) -> None:
    """Make a leaf of each node whose subtree makes no fewer training errors than the node alone would."""
    as_leaf = errors(tree.class_weights)
    as_grown = as_leaf.copy()
    for level in reversed(levels):
        as_grown[level.nodes] = _sum_over_children(tree, level.nodes, as_grown)
    no_better = as_grown >= as_leaf - COLLAPSE_SLACK
    if log:
        inner = np.flatnonzero(tree.branches)
        log.record(Method.COLLAPSE, tree, inner, as_leaf[inner], as_grown, no_better[inner])
    tree.branches[no_better] = 0


def prune_by_holdout(tree: MutableTree, holdout: Dataset, log: PruningLog | None) -> None:
    """Reduced-error pruning: make a leaf of each node whose subtree does no better on rows that it has not seen."""
    labels = majority(tree.class_weights)
    mistakes = np.zeros(len(tree.weights))
    level = Level.at_root(holdout.weights)
    inner_nodes = []
    while len(level):
        wrong = holdout.classes[level.rows] != labels[level.nodes][level.slots]
        mistakes[level.nodes] = tally(level.slots, level.weights * wrong, len(level))
        fork = Fork(tree, holdout, level.inner(tree))
        inner_nodes.append(fork.level.nodes)
        empty = tree.weights[fork.children] < EPSILON
        labels[fork.children[empty]] = labels[fork.level.nodes[fork.parents[empty]]]
        level, _ = fork.follow(tree.shares[fork.children])
    for nodes in reversed(inner_nodes):
        as_subtree = _sum_over_children(tree, nodes, mistakes)
        no_better = mistakes[nodes] < as_subtree + EPSILON
        if log:
            log.record(Method.HOLDOUT, tree, nodes, mistakes[nodes], mistakes, no_better)
        tree.branches[nodes[no_better]] = 0
        mistakes[nodes[~no_better]] = as_subtree[~no_better]


def prune_by_estimate(
    tree: MutableTree, data: Dataset, levels: list[Level], confidence: float, raising: bool, log: PruningLog | None
) -> None:
    """C4.5's own pruning, which judges a leaf by a pessimistic estimate of its errors on new data."""
    pruner = _Pruner(tree, data, confidence, raising, log, estimated_errors(tree.class_weights, confidence))
    # Raising a subtree puts its levels back on the stack, to be pruned again before anything above them.
    pending = list(levels)
    fewest_left = len(levels)
    while pending:
        pending += pruner.prune(pending.pop().inner(tree))
        fewest_left = min(fewest_left, len(pending))
        progress.report((1 - fewest_left / len(levels)) ** 3)  # the top levels have most of the rows


def estimated_errors(class_weights: Floats, confidence: float) -> Floats:
    """For each leaf, its weight times the upper confidence limit of its error rate."""
    wrong = errors(class_weights)
    if confidence > 0.5:
        return wrong
    weight = np.maximum(class_weights.sum(axis=1), EPSILON)
    level, z = Confidence.of(confidence)

    # The normal approximation, which needs at least one error...
    observed = np.maximum(wrong, 1)
    rate = np.minimum((observed + 0.5) / weight, 1)
    margin = z * np.sqrt((rate - rate * rate + z * z / (4 * weight)) / weight)
    limit = (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight)
    extra = np.where(rate >= 1, np.maximum(weight - observed, 0), weight * limit - observed)
    # ...so below that, a line is drawn to the exact limit for no error.
    without_error = weight * (1 - np.float_power(level, 1 / weight))
    extra = np.where(wrong < 1, without_error + wrong * (extra - without_error), extra)
    return np.where(weight > EPSILON, wrong + extra, 0)


class _Pruner(NamedTuple):
    tree: MutableTree
    data: Dataset
    confidence: float
    raising: bool
    log: PruningLog | None
    estimates: Floats
    """For each node that has been dealt with, the estimated errors of all the leaves below it."""

    def prune(self, level: Level) -> list[Level]:
        """Keep each node, make it a leaf, or replace it by its largest branch. Returns levels to prune again."""
        tree = self.tree
        nodes = level.nodes
        if not len(level):
            return []
        as_leaf = estimated_errors(tree.class_weights[nodes], self.confidence)
        as_subtree = _sum_over_children(tree, nodes, self.estimates)
        largest = self._largest_children(nodes)
        as_largest = np.full(len(nodes), np.inf)
        if self.raising:
            is_inner = tree.branches[largest] > 0  # raising a leaf is the same as becoming one
            as_largest[is_inner] = self._errors_below(replace(level, nodes=largest).only(is_inner))

        to_leaf = as_leaf < np.minimum(as_subtree, as_largest) + PRUNING_SLACK
        to_raise = ~to_leaf & (as_largest < as_subtree + PRUNING_SLACK)
        if self.log:
            raising = as_largest, np.where(to_raise, largest, -1)
            self.log.record(Method.ESTIMATE, tree, nodes, as_leaf, self.estimates, to_leaf, raising)
        self.estimates[nodes] = np.where(to_leaf, as_leaf, as_subtree)
        tree.branches[nodes[to_leaf]] = 0
        tree.adopt(nodes[to_raise], largest[to_raise])
        return self._recount(level.only(to_raise)) if to_raise.any() else []

    def _largest_children(self, nodes: Ints) -> Ints:
        """The child with the most weight; the last of equals."""
        children = self.tree.children(nodes)
        branches = self.tree.branches[nodes]
        weights = self.tree.branch_weights[children]
        starts = starts_of(branches)
        is_largest = weights > np.maximum.reduceat(weights, starts).repeat(branches) - EPSILON
        return np.maximum.reduceat(children * is_largest, starts)

    def _errors_below(self, level: Level) -> Floats:
        """The estimated errors of each node's subtree if it had these rows, without changing the tree."""
        count = len(level)
        owners = np.arange(len(level))
        leaf_owners, leaf_weights = [], []
        while len(level):
            fork = Fork(self.tree, self.data, level)
            known = tally(fork.targets, level.weights * ~fork.is_unknown, len(fork.children))
            below, _ = fork.follow(known_proportions(fork, known, tally(fork.parents, known, len(level))))
            owners = owners[fork.parents]
            is_inner = self.tree.branches[fork.children] > 0
            leaf_owners.append(owners[~is_inner])
            leaf_weights.append(below.class_weights(self.data)[~is_inner])
            level, owners = below.only(is_inner), owners[is_inner]
        if not count:
            return np.empty(0)
        return tally(np.concatenate(leaf_owners), estimated_errors(np.vstack(leaf_weights), self.confidence), count)

    def _recount(self, level: Level) -> list[Level]:
        levels = []
        while len(level):
            levels.append(level)
            below = self.tree.pass_down(self.data, level)
            self.estimates[below.nodes] = estimated_errors(self.tree.class_weights[below.nodes], self.confidence)
            level = below.inner(self.tree)
        return levels


def _sum_over_children(tree: MutableTree, nodes: Ints, figures: Floats) -> Floats:
    return np.add.reduceat(figures[tree.children(nodes)], starts_of(tree.branches[nodes]))
