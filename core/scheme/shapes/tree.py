"""The finished decision tree that every tree learner gives: flat, so that no depth can break recursion or pickling."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import EPSILON, ratio, round_half_up
from core.compat.numbers import java_double, rounded
from core.compat.quoting import escaped
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Fork, Level, Splits
from core.support.arrays import Floats, Ints, Mask, starts_of, tally

MISSING_BRANCH = 2
"""A two-way test may have a third branch, which gets the whole of a row that lacks the value."""


class TreeNode(NamedTuple):
    """A tree as the textbook's recursion gives it, for `Tree.of`. A leaf has only its class weights."""

    class_weights: Floats
    attribute: int = 0
    children: Iterable["TreeNode"] = ()
    """One for each label; or, with a threshold, for the values up to it and for those above."""
    threshold: float = math.nan


class DotGraph(NamedTuple):
    """The shape of a model that Weka's -g prints, in the language of Graphviz."""

    write: Callable[[], str]


class Branch(NamedTuple):
    parent: int
    node: int
    depth: int
    """0 for the branches of the root."""


def condition_text(attribute: Attribute, cut: float, branch: int, in_full: bool = False) -> str:
    """What leads down one branch of a test: `= sunny`, `<= 75`. For `cut`, see `Splits.cut`."""
    if branch == MISSING_BRANCH and not math.isnan(cut):
        return "is missing"
    if attribute.is_numeric:
        return f"{('<=', '>')[branch]} {java_double(cut) if in_full else rounded(cut, 6)}"
    if math.isnan(cut):
        return f"= {attribute.labels[branch]}"
    return f"{('=', '!=')[branch]} {attribute.labels[int(cut)]}"


def counts_text(weight: float, errors: float) -> str:
    figures = [weight, errors] if errors > EPSILON else [weight]
    return f"({'/'.join(java_double(round_half_up(100 * each) / 100) for each in figures)})"


def short_number(value: float) -> str:
    """Two decimals, or as many as it takes to show three digits."""
    return rounded(value, max(2, 2 - math.floor(math.log10(abs(value)))) if 1e-9 < abs(value) < 1 else 2)


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays with an element for each node. Node 0 is the root.

    A numeric class counts as a single label, and the one probability of a node is the number that it predicts.
    """

    header: Dataset
    splits: Splits
    class_weights: Floats
    """The training weight of each class that reached the node."""
    weights: Floats
    labels: Ints
    """The class that a leaf names, or -1 if it names none."""
    probabilities: Floats
    """What a leaf predicts."""
    shares: Floats
    """The part of a row that comes to this node when the value that its parent tests is missing."""
    full_thresholds: bool = False
    """Whether thresholds are printed in full, not to six decimals."""
    variances: Floats | None = None
    """With a numeric class, the mean squared error of the training rows at the node."""
    strict_decimals: int | None = None
    """If set, tests read `< t` and `>= t` with so many decimals, and a cut is the last number below its t."""

    @staticmethod
    def of(header: Dataset, root: TreeNode) -> "Tree":
        """For a nominal class. A leaf with no weight gives no answer."""
        nodes = [root]
        branches = []
        for node in nodes:  # which grows by each node's children, so that no depth can overflow the stack
            nodes += (children := list(node.children))
            branches.append(len(children))
        counts = np.array(branches)
        cuts = np.array([node.threshold for node in nodes])
        tested = np.array([node.attribute for node in nodes])
        splits = Splits(counts, 1 + starts_of(counts), tested, cuts, ~np.isnan(cuts))
        class_weights = np.array([node.class_weights for node in nodes], dtype=np.float64)
        weights = class_weights.sum(axis=1)
        labels = np.where(weights > 0, class_weights.argmax(axis=1), -1)
        probabilities = ratio(class_weights, weights[:, np.newaxis], otherwise=0)
        shares = np.append(1, ratio(weights[1:], weights.repeat(counts), otherwise=0))
        return Tree(header, splits, class_weights, weights, labels, probabilities, shares)

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def is_regression(self) -> bool:
        return not self.header.class_attribute.is_nominal

    @property
    def leaf_count(self) -> int:
        return int((self.splits.branches == 0).sum())

    def children(self, node: int) -> range:
        first = int(self.splits.first_child[node])
        return range(first, first + int(self.splits.branches[node]))

    def walk(self, top: int = 0) -> Iterator[Branch]:
        """Every branch below a node, in the order of the printed tree."""
        pending = [Branch(top, child, 0) for child in reversed(self.children(top))]
        while pending:
            yield (branch := pending.pop())
            pending += [Branch(branch.node, child, branch.depth + 1) for child in reversed(self.children(branch.node))]

    def leaves(self) -> list[int]:
        """In the order of the printed tree."""
        return [branch.node for branch in self.walk() if not self.children(branch.node)] or [0]

    def tested_name(self, node: int) -> str:
        return self.header.attributes[int(self.splits.attribute[node])].name

    def condition(self, parent: int, child: int) -> str:
        attribute = self.header.attributes[self.splits.attribute[parent]]
        branch = child - self.children(parent).start
        if self.strict_decimals is not None and attribute.is_numeric:
            threshold = math.nextafter(self.splits.cut[parent], math.inf) + 0.0
            return f"{('<', '>=')[branch]} {rounded(threshold, self.strict_decimals)}"
        return condition_text(attribute, self.splits.cut[parent], branch, self.full_thresholds)

    @cached_property
    def parents(self) -> Ints:
        """The root's is -1."""
        nodes = np.arange(len(self))
        parents = np.full(len(self), -1)
        parents[self.splits.children(nodes)] = nodes.repeat(self.splits.branches)
        return parents

    def path(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.parents[nodes[-1]]))
        return nodes[::-1]

    def conditions(self, node: int) -> list[str]:
        """What leads from the root to a node: `outlook = sunny`, `humidity <= 75`."""
        return [f"{self.tested_name(each)} {self.condition(each, below)}" for each, below in pairwise(self.path(node))]

    def cut_back(self, to_leaves: Mask) -> tuple["Tree", Ints]:
        """The tree with these nodes made leaves, and the number that each of its nodes had here."""
        splits, kept = replace(self.splits, branches=self.splits.branches * ~to_leaves).compacted()
        by_node = self.class_weights[kept], self.weights[kept], self.labels[kept], self.probabilities[kept]
        variances = None if self.variances is None else self.variances[kept]
        printing = self.full_thresholds, variances, self.strict_decimals
        return Tree(self.header, splits, *by_node, self.shares[kept], *printing), kept

    def visits(self, node: int, data: Dataset) -> Level:
        """The rows that reach a node, with the part of their weight that gets there."""
        level = Level.at_root(data.weights)
        for step in self.path(node)[1:]:
            fork = Fork(self.splits, data, level)
            level = fork.follow(self.shares[fork.children])[0].only(fork.children == step)
        return level

    def rows_at(self, node: int, data: Dataset) -> Dataset:
        level = self.visits(node, data)
        return replace(data.take(level.rows), weights=level.weights)

    def leaves_reached(self, case: Dataset) -> tuple[Ints, Floats]:
        """For a table of one row: its leaves, and the part of it that gets to each."""
        level = Level.at_root(np.ones(1))
        leaves = []
        parts = []
        while len(level.rows):
            ends = self.splits.branches[level.nodes[level.slots]] == 0
            leaves.append(level.nodes[level.slots[ends]])
            parts.append(level.weights[ends])
            fork = Fork(self.splits, case, level.inner(self.splits))
            level, _ = fork.follow(self.shares[fork.children])
        return np.concatenate(leaves), np.concatenate(parts)

    def mistakes(self, node: int) -> float:
        """The training weight at a leaf that is not of its class."""
        return float(self.weights[node] - self.class_weights[node, self.labels[node]])

    def variance(self, node: int) -> float:
        return math.nan if self.variances is None else float(self.variances[node])

    @cached_property
    def answer_range(self) -> tuple[float, float]:
        """The least and the greatest number that a node of a regression tree predicts."""
        answers = self.probabilities[np.isfinite(self.probabilities)]
        return (float(answers.min()), float(answers.max())) if len(answers) else (0.0, 0.0)

    def class_name(self, node: int) -> str:
        """What the node predicts: a label, or a number."""
        if self.is_regression and self.labels[node] >= 0:
            return short_number(self.probabilities[node, 0])
        return self.header.class_attribute.labels[self.labels[node]] if self.labels[node] >= 0 else "null"

    def leaf_text(self, node: int) -> str:
        """The class, the weight that reached the leaf, and any of it that is of another class: `bad (15.27/2.27)`."""
        return f"{self.class_name(node)} {counts_text(self.weights[node], self.mistakes(node))}"

    def caption(self, node: int) -> str:
        """What a drawing writes in the node."""
        return self.tested_name(node) if self.children(node) else self.leaf_text(node)

    def outline(self, indent: str, leaf_text: Callable[[int], str] | None = None, colon: str = ": ") -> str:
        """The tree as indented lines, each after a line break. By default a leaf gives just its class."""
        leaf_text = leaf_text or self.class_name
        if len(self) == 1:
            return f"{colon}{leaf_text(0)}"
        return "".join(f"\n{line}" for line in self.lines(indent, leaf_text, colon=colon))

    def lines(self, indent: str, leaf_text: Callable[[int], str], top: int = 0, colon: str = ": ") -> Iterator[str]:
        for parent, node, depth in self.walk(top):
            ending = "" if self.children(node) else f"{colon}{leaf_text(node)}"
            yield f"{indent * depth}{self.tested_name(parent)} {self.condition(parent, node)}{ending}"

    def graph_lines(self, node_line: Callable[[int, int], str], gap: str = "") -> str:
        """The nodes and edges for Graphviz. `node_line` gets a node's place in the printed tree, and the node."""
        numbers = {0: 0}
        lines = [node_line(0, 0)]
        for number, (parent, node, _) in enumerate(self.walk(), 1):
            numbers[node] = number
            lines.append(f'N{numbers[parent]}->N{number} [label="{gap}{escaped(self.condition(parent, node))}"]')
            lines.append(node_line(number, node))
        return "".join(f"{line}\n" for line in lines)

    def distributions(self, data: Dataset) -> Floats:
        """Send the rows down to the leaves, and add up on the way back what the parts of each row found there."""
        level = Level.at_root(np.ones(len(data)))
        descent = []
        while len(level.rows):
            is_inner = self.splits.branches[level.nodes] > 0
            fork = Fork(self.splits, data, level.only(is_inner))
            below, sources = fork.follow(self.shares[fork.children])
            goes_on = is_inner.take(level.slots)
            ends = (~goes_on).nonzero()[0]
            found = self.probabilities[level.nodes[level.slots[ends]]] * level.weights[ends, np.newaxis]
            descent.append((len(level.rows), ends, found, goes_on.nonzero()[0].take(sources).astype(np.int32)))
            level = below
        result = np.empty((data.class_count, 0))
        for visits, ends, found, came_from in reversed(descent):
            result = np.array([tally(came_from.astype(np.intp), line, visits) for line in result])
            result[:, ends] = found.T
        return result.T
