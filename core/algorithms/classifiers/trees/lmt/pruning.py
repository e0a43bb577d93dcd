"""Cost-complexity pruning.

A node's α is the training error that its subtree saves, for each leaf that it adds. Cutting the node with the least
α, again and again, gives a series of ever smaller trees. Cross-validation says at which α to stop.

After L. Breiman, J. H. Friedman, R. A. Olshen and C. J. Stone (1984), "Classification and Regression Trees".
"""

import numpy as np

from core.algorithms.classifiers.trees.lmt.growing import Forest
from core.support.arrays import Floats, Ints


class Pruner:
    """One tree of the forest. Its nodes are listed as they are printed, so that each subtree is a slice."""

    def __init__(self, forest: Forest, root: int) -> None:
        self._nodes, self._parents, self._ends = _in_printed_order(forest, root)
        self._errors = forest.errors[self._nodes]
        self._has_rounds = forest.rounds[self._nodes] > 0
        self._rows = forest.weights[root]
        self._is_useful = forest.branches[self._nodes] > 0
        self._start_again()

    def series(self, errors: Floats) -> tuple[Floats, Floats]:
        """The α of each step, from 0 to a closing 1; and for each step, the sum of `errors` at the leaves."""
        errors = errors[self._nodes]
        alphas = [0.0]
        sums = [errors[self._is_leaf].sum()]
        while self._is_inner.any():
            alphas.append(self._cut_weakest())
            sums.append(errors[self._is_leaf].sum())
            self._weigh()
        return np.array([*alphas, 1.0]), np.array(sums)

    def leaves_at(self, alpha: float) -> Ints:
        """The forest's numbers of the leaves, once every node of this α or less is cut."""
        self._start_again()
        while self._alphas.min() <= alpha:
            self._cut_weakest()
            self._weigh()
        return self._nodes[self._is_leaf]

    def _start_again(self) -> None:
        self._is_inner = self._is_useful.copy()
        self._find_leaves()
        self._weigh()

    def _cut_weakest(self) -> float:
        weakest = self._alphas.argmin()
        self._is_inner[weakest : self._ends[weakest]] = False
        self._find_leaves()
        return float(self._alphas[weakest])

    def _find_leaves(self) -> None:
        self._is_leaf = ~self._is_inner & self._is_inner[self._parents]
        self._is_leaf[0] = not self._is_inner[0]

    def _weigh(self) -> None:
        """Work out each α. Then cut for good the subtrees that save nothing, which Weka too does only afterwards."""
        saved = self._errors - self._in_subtrees(self._errors * self._is_leaf)
        models = (self._is_leaf & self._has_rounds).astype(np.float64)
        models[self._parents[self._is_leaf & ~self._has_rounds]] = 1  # such siblings share their parent's model
        with np.errstate(divide="ignore", invalid="ignore"):
            alphas = saved / self._rows / (self._in_subtrees(models) - 1)
        for node in np.flatnonzero(self._is_inner & (saved <= 0)):
            self._is_useful[node : self._ends[node]] = self._is_inner[node : self._ends[node]] = False
        self._find_leaves()
        self._alphas = np.where(self._is_inner, alphas, np.inf)

    def _in_subtrees(self, figures: Floats) -> Floats:
        running = np.append(0, figures.cumsum())
        return np.asarray(running[self._ends] - running[:-1])


def _in_printed_order(forest: Forest, root: int) -> tuple[Ints, Ints, Ints]:
    """The nodes; and for each, as places in that list, its parent and the end of its subtree."""
    nodes: list[int] = []
    parents = []
    pending = [(root, 0)]
    while pending:
        node, parent = pending.pop()
        first = forest.first_child[node]
        pending += [(child, len(nodes)) for child in reversed(range(first, first + forest.branches[node]))]
        nodes.append(node)
        parents.append(parent)
    ends = list(range(1, len(nodes) + 1))
    for place, parent in reversed(list(enumerate(parents))):
        ends[parent] = max(ends[parent], ends[place])
    return np.array(nodes), np.array(parents), np.array(ends)


def prune(forest: Forest, test_errors: Floats, test_sizes: list[int]) -> None:
    """Prune the first tree. The others are those of the folds, and `test_errors` has each node's mistakes there."""
    pruner = Pruner(forest, 0)
    alphas, _ = pruner.series(test_errors)
    middles = np.sqrt(alphas[:-1] * alphas[1:])
    totals = np.zeros(len(middles))
    for root, size in enumerate(test_sizes, 1):
        fold_alphas, errors = Pruner(forest, root).series(test_errors)
        steps = np.maximum.accumulate(fold_alphas[:-1]).searchsorted(middles, side="right") - 1
        totals += errors[steps] / size
    smallest_of_best = len(totals) - 1 - totals[::-1].argmin()
    forest.branches[pruner.leaves_at(middles[smallest_of_best])] = 0
