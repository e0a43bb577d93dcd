"""Cost-complexity pruning: cut the weakest link again and again, and let cross-validation say when to stop."""

import heapq
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from core.extend import Dataset, Floats, Ints, TwoWayTree, totals

_DECIMALS = 1e10  # α is rounded to ten
_NEVER = np.iinfo(np.intp).max


class WeakestLinks:
    """The ever smaller trees that lie within a grown one.

    A test's α is the error rate that it saves, for each leaf that it adds. The test with the least goes first.
    """

    def __init__(self, tree: TwoWayTree, row_count: int) -> None:
        self.tree = tree
        self.alphas = [0.0]
        """Of each cut. Cut 0 takes out the tests that save nothing."""
        self._row_count = row_count
        self._cut_at = np.where(tree.splits.branches == 0, 0, _NEVER)
        self._children = {node: children for node in range(len(tree)) if (children := tree.children(node))}
        self._as_leaf = (totals(tree.class_weights) - tree.class_weights.max(axis=1)).tolist()
        self._errors = self._as_leaf.copy()
        self._leaves = [1] * len(tree)
        self._printed_order = {0: 0} | {node: place for place, (_, node, _) in enumerate(tree.walk(), 1)}
        self._keys: dict[int, tuple[float, int, int, int]] = {}
        self._queue: list[tuple[float, int, int, int]] = []
        self._survey(reversed(list(self._children)))
        while 0 in self._children:
            key = heapq.heappop(self._queue)
            node = key[-1]
            if node in self._children and self._keys[node] == key:
                self.alphas.append(key[0])
                self._cut(node)
                self._survey(reversed(list(self._children) if len(self.alphas) == 2 else tree.path(node)[:-1]))

    def _survey(self, nodes: Iterable[int]) -> None:
        """Work out α for these nodes, the lower ones first. As in Weka, the useless tests go only afterwards."""
        inner = list(nodes)
        alphas = {}
        useless = []
        for node in inner:
            self._add_up(node)
            saved = self._as_leaf[node] - self._errors[node]
            alphas[node] = math.floor(saved / self._row_count / (self._leaves[node] - 1) * _DECIMALS + 0.5) / _DECIMALS
            if saved <= 0:
                useless.append(node)
        for node in useless:
            self._cut(node)
        for node in filter(self._children.__contains__, inner):
            self._add_up(node)
            self._keys[node] = alphas[node], -self._leaves[node], self._printed_order[node], node
            heapq.heappush(self._queue, self._keys[node])

    def _add_up(self, node: int) -> None:
        left, right = self._children[node]
        self._errors[node] = self._errors[left] + self._errors[right]
        self._leaves[node] = self._leaves[left] + self._leaves[right]

    def _cut(self, node: int) -> None:
        self._errors[node] = self._as_leaf[node]
        self._leaves[node] = 1
        gone = [node]
        for each in gone:  # which grows by the children of each
            if each in self._children:
                self._cut_at[each] = len(self.alphas) - 1
                gone += self._children.pop(each)

    @property
    def steps(self) -> Ints:
        """The cuts that have another α than the one before."""
        return np.flatnonzero(np.diff(self.alphas, prepend=-1))

    def last_cut(self, alpha: float) -> int:
        """Cutting goes on until a test is worth more than this."""
        return int(np.append(np.array(self.alphas) > alpha, True).argmax()) - 1

    def after(self, cut: int) -> TwoWayTree:
        return self.tree.cut_back(self._cut_at <= cut)[0]

    def leaf_count(self, cut: int) -> int:
        return 1 + int((self._cut_at > cut).sum())

    def error_rates(self, data: Dataset, alphas: Floats) -> Floats:
        """On these rows, for each α. As in Weka, of several cuts with the same α only the first is then made."""
        steps = self.steps
        cuts = steps[steps.searchsorted([self.last_cut(alpha) for alpha in alphas], side="right") - 1].tolist()
        arrivals = self.tree.arrivals(data)
        nodes = np.arange(len(arrivals)).repeat([len(rows) for rows, _ in arrivals])
        rows, parts = (np.concatenate(each) for each in zip(*arrivals, strict=True))
        leaf_from = self._cut_at[nodes]
        leaf_until = np.where(nodes == 0, _NEVER, self._cut_at[self.tree.parents[nodes]])
        rates = {}
        for cut in set(cuts):
            ends = np.flatnonzero((leaf_from <= cut) & (cut < leaf_until))
            answers = parts[ends] * self.tree.probabilities[nodes[ends]].T
            votes = np.array([np.bincount(rows[ends], line, len(data)) for line in answers])
            rates[cut] = np.count_nonzero(votes.argmax(axis=0) != data.classes) / len(data)
        return np.array([rates[cut] for cut in cuts])


class CartPruning(NamedTuple):
    """The trees that pruning chose among, from the largest to the single leaf."""

    alphas: Floats
    leaf_counts: Ints
    error_rates: Floats
    """The mean over the folds."""
    allowance: float
    """How far above the lowest error rate the chosen tree's may be."""
    chosen: int


def pruned(
    whole: WeakestLinks, folds: Sequence[tuple[WeakestLinks, Dataset]], row_count: int, use_one_se: bool
) -> tuple[TwoWayTree, CartPruning]:
    """Each fold has the trees within one grown without some rows, and those rows."""
    alphas = np.array(whole.alphas)[whole.steps]
    typical = np.sqrt(alphas * np.append(alphas[1:], 1))  # a tree is the best from its own α up to the next
    rates = totals(np.column_stack([links.error_rates(test, typical) for links, test in folds])) / len(folds)
    lowest = rates.min()
    allowance = math.sqrt(lowest * (1 - lowest) / row_count) if use_one_se else 0.0
    chosen = int(np.flatnonzero(rates <= lowest + allowance)[-1])
    cuts = [whole.last_cut(alpha) for alpha in typical]
    leaf_counts = np.array([whole.leaf_count(cut) for cut in cuts])
    return whole.after(cuts[chosen]), CartPruning(alphas, leaf_counts, rates, allowance, chosen)
