"""A C4.5 tree that is grown only until it has a subtree that pruning keeps, and the rule that is read off it."""

import math
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.rule_list import Condition, Relation, Rule
from core.algorithms.classifiers.trees.j48.induction import Splitter
from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree, majority
from core.algorithms.classifiers.trees.j48.pruning import PRUNING_SLACK, estimated_errors
from core.compat.arithmetic import EPSILON, ratio
from core.compat.information import entropy
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Fork, Level
from core.support.arrays import Floats, Ints


class Pruning(NamedTuple):
    is_wanted: bool
    confidence: float
    least_weight: int


class Holdout(NamedTuple):
    """The rows that reduced-error pruning judges by."""

    data: Dataset
    level: Level


KnownLeaves = dict[bytes, tuple[Floats, float]]
"""The sets of rows that have ended up as one leaf, with its class weights and its weight.

A rule takes rows from just one path, so the next tree has many of the same subtrees. Those need not be grown again.
"""


def _fingerprint(level: Level, held: Holdout | None) -> bytes:
    digest = blake2b(str(len(level.rows)).encode(), digest_size=16)
    for each in (level, held.level) if held else (level,):
        digest.update(each.rows.tobytes() + each.weights.tobytes())
    return digest.digest()


@dataclass
class _ExpandedNode:
    """A node that has a test, and whose branches are being explored."""

    node: int
    fingerprint: bytes
    below: Level
    held: Holdout | None
    held_below: Holdout | None
    waiting: dict[int, float]
    """The entropy of each branch that is heavy enough to explore, and is not yet explored."""

    def next_branch(self) -> int:
        """The branch of lowest entropy, which is the likeliest to end in a large leaf."""
        best, lowest = -1, math.inf
        for branch, bits in self.waiting.items():
            if bits < lowest - EPSILON or bits < EPSILON <= lowest:
                best, lowest = branch, bits
        del self.waiting[best]
        return best


class PartialTree:
    def __init__(
        self,
        data: Dataset,
        splitter: Splitter,
        pruning: Pruning,
        known: KnownLeaves,
        root: Level,
        holdout: Holdout | None,
    ) -> None:
        self._data = data
        self._splitter = splitter
        self._pruning = pruning
        self._known = known
        self._tree = MutableTree.single_leaf(data, root)
        self.root = root
        """The same rows, in the order that the search leaves them in."""
        self._path = self._explore(holdout)

    def _explore(self, holdout: Holdout | None) -> list[_ExpandedNode]:
        """Go down the purest branches and prune on the way back, until a subtree stays. Returns the nodes above it."""
        path = self._expanded(self.root, holdout)
        while path:
            last = path[-1]
            if last.waiting:
                chosen = np.arange(len(last.below)) == last.next_branch()
                held = last.held_below and Holdout(last.held_below.data, last.held_below.level.only(chosen))
                path += self._expanded(last.below.only(chosen), held)
            elif self._pruning.is_wanted and self._is_better_as_leaf(last):
                self._make_leaf(last.node, path.pop().fingerprint)
            else:
                break
        return path

    def _expanded(self, level: Level, held: Holdout | None) -> list[_ExpandedNode]:
        """The level's one node with its best test; nothing if it stays a leaf."""
        tree = self._tree
        node = int(level.nodes[0])
        if (fingerprint := _fingerprint(level, held)) in self._known:
            tree.class_weights[node], tree.weights[node] = self._known[fingerprint]
            return []
        if not (split := self._splitter.split(tree, level)):
            self._make_leaf(node, fingerprint)
            return []
        level, below = split
        if node == 0:
            self.root = level
        bits = entropy(tree.branch_class_weights[below.nodes].T).tolist()
        if not (waiting := {branch: bits[branch] for branch in self._heavy_branches(below.nodes)}):
            self._make_leaf(node, fingerprint)
            return []
        held_below = held and Holdout(held.data, Fork(tree, *held).follow(tree.shares[below.nodes])[0])
        return [_ExpandedNode(node, fingerprint, below, held, held_below, waiting)]

    def _make_leaf(self, node: int, fingerprint: bytes) -> None:
        self._tree.branches[node] = 0
        self._known[fingerprint] = self._tree.class_weights[node].copy(), float(self._tree.weights[node])

    def _heavy_branches(self, children: Ints) -> list[int]:
        least = max(self._pruning.least_weight - EPSILON, EPSILON)
        return list(np.flatnonzero(self._tree.branch_weights[children] > least).tolist())

    def _is_better_as_leaf(self, expanded: _ExpandedNode) -> bool:
        """Whether to prune a node whose branches all end in leaves."""
        nodes = np.append(expanded.node, expanded.below.nodes)
        class_weights = self._tree.class_weights[nodes]
        if not (expanded.held and expanded.held_below):
            estimates = estimated_errors(class_weights, self._pruning.confidence)
            return bool(estimates[0] < estimates[1:].sum() + PRUNING_SLACK)
        labels = majority(class_weights)
        labels[self._tree.weights[nodes] < EPSILON] = labels[0]
        return _mistakes(expanded.held, labels[:1]) < _mistakes(expanded.held_below, labels[1:]) + EPSILON

    def best_rule(self, threshold_source: Dataset | None) -> Rule:
        """The path to the heaviest leaf that was explored. Thresholds are lowered to values of the table, if given."""
        tree = self._tree
        leaf = 0
        steps = list[tuple[int, int]]()
        if threshold_source is not None:
            tree.lower_thresholds(threshold_source)
        # Going up, each node weighs the best leaf found so far against its own explored branches, which are leaves.
        for expanded in reversed(self._path):
            children = expanded.below.nodes
            best = (leaf, steps)
            heaviest = -math.inf
            for branch in self._heavy_branches(children):
                end, rest = (leaf, steps) if tree.branches[children[branch]] else (int(children[branch]), [])
                if branch not in expanded.waiting and tree.weights[end] > heaviest + EPSILON:
                    best, heaviest = (end, [(expanded.node, branch), *rest]), tree.weights[end]
            leaf, steps = best
        return read_rule(tree, steps, leaf, majority(tree.branch_class_weights[leaf : leaf + 1])[0])


def read_rule(tree: MutableTree, steps: list[tuple[int, int]], leaf: int, label: int) -> Rule:
    """Each step is a node and the branch that is taken there."""
    weight = float(tree.branch_weights[leaf])
    conditions = tuple(_condition(tree, node, branch) for node, branch in steps)
    wrong = weight - float(tree.branch_class_weights[leaf, label])
    return Rule(conditions, int(label), weight, wrong, ratio(tree.class_weights[leaf], tree.weights[leaf], 0))


def _condition(tree: MutableTree, node: int, branch: int) -> Condition:
    attribute, cut = int(tree.attribute[node]), float(tree.cut[node])
    share = float(tree.shares[tree.first_child[node] + branch])
    if math.isnan(cut):
        return Condition(attribute, Relation.IS, float(branch), share)
    relations = (Relation.AT_MOST, Relation.ABOVE) if tree.is_threshold[node] else (Relation.IS, Relation.IS_NOT)
    return Condition(attribute, relations[branch], cut, share)


def _mistakes(held: Holdout, labels: Ints) -> float:
    """The held-back weight that is wrong if each node of the level predicts its label."""
    data, level = held
    return float(level.weights[data.classes[level.rows] != labels[level.slots]].sum())
