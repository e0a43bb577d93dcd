"""A C4.5 tree while it is grown and pruned: its tests, and the weights counted at each node.

Weka keeps separate running sums for cells, branches, classes and the whole, and adds the rows with a missing value
last. Doing the same here is what makes the predicted probabilities agree to the last bit.
"""

from dataclasses import dataclass

import numpy as np

from core.compat.arithmetic import EPSILON, clear_winner_columns, ratio
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Fork, Level, Splits
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints, cross_tally, tally


def majority(class_weights: Floats) -> Ints:
    return np.maximum(clear_winner_columns(class_weights), 0)


def errors(class_weights: Floats) -> Floats:
    """The weight that is not of the majority class."""
    return np.asarray(class_weights.sum(axis=1) - class_weights.max(axis=1))


@dataclass(eq=False, kw_only=True)
class MutableTree(Splits):
    class_weights: Floats
    """Counted at the node itself. These give its probabilities."""
    weights: Floats
    branch_class_weights: Floats
    """The same, but counted at its parent, so that the last bit may differ. These are printed."""
    branch_weights: Floats
    shares: Floats

    @staticmethod
    def single_leaf(data: Dataset, root: Level) -> "MutableTree":
        return MutableTree(
            class_weights=root.class_weights(data),
            weights=root.totals(),
            branch_class_weights=root.class_weights(data),
            branch_weights=root.totals(),
            shares=np.ones(1),
        )

    def pass_down(self, data: Dataset, level: Level, as_examined: Level | None = None) -> Level:
        """Count the rows of some inner nodes by branch and class, and hand them on to the children.

        For a test that has just been chosen, `as_examined` has the same rows in the order in which it was scored.
        """
        fork = Fork(self, data, level)
        reordered = as_examined is not None and as_examined is not level
        self._count_known(data, Fork(self, data, as_examined) if as_examined and reordered else fork)
        if as_examined is not None:
            self._round_as_when_examined(fork)
        self._count_unknown(data, fork)
        children = fork.children
        self.shares[children] = ratio(self.branch_weights[children], self.weights[level.nodes][fork.parents], 0)
        below, _ = fork.follow(self.shares[children])
        self.class_weights[children], self.weights[children] = below.class_weights(data), below.totals()
        return below

    def _count_known(self, data: Dataset, fork: Fork) -> None:
        level = fork.level
        children = fork.children
        classes, weights = data.classes.take(level.rows), level.weights * ~fork.is_unknown
        shape = len(children), data.class_count
        self.branch_class_weights[children] = cross_tally(fork.targets, classes, weights, shape)
        self.branch_weights[children] = tally(fork.targets, weights, len(children))
        self.class_weights[level.nodes] = cross_tally(level.slots, classes, weights, (len(level), data.class_count))
        self.weights[level.nodes] = tally(level.slots, weights, len(level))

    def _round_as_when_examined(self, fork: Fork) -> None:
        """A threshold's total is its two sides added; the other labels' side is the total less the chosen label's."""
        nodes = fork.level.nodes
        at_threshold = nodes[self.is_threshold[nodes]]
        first = self.first_child[at_threshold]
        self.weights[at_threshold] = self.branch_weights[first] + self.branch_weights[first + 1]
        at_label = nodes[~self.is_threshold[nodes] & ~np.isnan(self.cut[nodes])]
        first = self.first_child[at_label]
        self.branch_class_weights[first + 1] = self.class_weights[at_label] - self.branch_class_weights[first]
        self.branch_weights[first + 1] = self.weights[at_label] - self.branch_weights[first]

    def _count_unknown(self, data: Dataset, fork: Fork) -> None:
        level = fork.level
        unknown = fork.is_unknown.nonzero()[0]
        if not len(unknown):
            return
        proportions = known_proportions(fork, self.branch_weights[fork.children], self.weights[level.nodes])
        nodes, weights = level.nodes[level.slots[unknown]], level.weights[unknown]
        np.add.at(self.class_weights, (nodes, data.classes[level.rows[unknown]]), weights)
        np.add.at(self.weights, nodes, weights)
        owners, targets = fork.spread(unknown)
        parts = proportions[targets] * level.weights[owners]
        np.add.at(self.branch_class_weights, (fork.children[targets], data.classes[level.rows[owners]]), parts)
        np.add.at(self.branch_weights, fork.children[targets], parts)

    def lower_thresholds(self, data: Dataset) -> None:
        """Move each threshold down to the nearest value in the whole training set, so that it is one that occurs."""
        for index in set(self.attribute[self.is_threshold].tolist()):
            nodes = self.is_threshold & (self.attribute == index)
            values = np.sort(data.column(index))
            self.cut[nodes] = values[values.searchsorted(self.cut[nodes], side="right") - 1]

    def finished(self, header: Dataset, laplace: bool, full_thresholds: bool) -> Tree:
        splits, kept = self.compacted()
        parents = np.concatenate([[0], kept.repeat(splits.branches)])
        sources = np.where(self.weights[kept] < EPSILON, parents, kept)  # an empty leaf takes its parent's counts
        counts, weights = self.class_weights[sources], self.weights[sources, np.newaxis]
        probabilities = (counts + 1) / (weights + header.class_count) if laplace else ratio(counts, weights, 0)
        shown, shown_weights = self.branch_class_weights[kept], self.branch_weights[kept]
        labels = majority(np.where(shown_weights[:, np.newaxis] > EPSILON, shown, counts))
        return Tree(header, splits, shown, shown_weights, labels, probabilities, self.shares[kept], full_thresholds)


def known_proportions(fork: Fork, branch_weights: Floats, node_weights: Floats) -> Floats:
    """Each branch's part of the weight whose value is known; equal parts where there is none."""
    known = node_weights[fork.parents]
    return np.where(known < EPSILON, 1 / fork.branches[fork.parents], branch_weights / np.maximum(known, EPSILON))
