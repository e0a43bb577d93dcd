"""SimpleCart: a two-way tree by the Gini index, with cost-complexity pruning."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.algorithms.packages.cart.conditions import CartTest
from core.algorithms.packages.cart.growing import Grower
from core.algorithms.packages.cart.pruning import CartPruning, WeakestLinks, pruned
from core.extend import (
    Capabilities,
    Classifier,
    Dataset,
    JavaRandom,
    Kind,
    Measures,
    Problem,
    Seeded,
    TreeModel,
    TwoWayTree,
    counted,
    held_out,
    integer,
    java_double,
    real,
    report_progress,
    stratified,
    switch,
)

_MOST_LABELS_IN_FULL = 16


class SimpleCart(Classifier, Seeded):
    """Grows a tree of two-way tests by the Gini index, and prunes it as far as cross-validation advises.

    A number is tested against a threshold, and a label against a set of labels. Pruning takes out the tests that save
    the fewest errors for the leaves that they add, one after another, and keeps the size that does best on unseen rows.

    In the text, a leaf's two figures are the rows that it gets right and those that it gets wrong. J48's first figure
    is all the rows.

    After L. Breiman, J. Friedman, R. Olshen and C. Stone (1984), "Classification and regression trees".
    """

    full_name = "weka.classifiers.trees.SimpleCart"
    capabilities = Capabilities(
        attributes=frozenset({Kind.NOMINAL, Kind.NUMERIC}),
        classes=frozenset({Kind.NOMINAL}),
        row_weights=False,
        needs_rows=True,
    )

    min_num_obj: float = real(
        "-M", 2.0, least=0, common=True, help="A node stays a leaf if its best test sends fewer rows down a branch."
    )
    num_folds_pruning: int = integer("-N", 5, least=2, help="The folds of the cross-validation that guides pruning.")
    use_prune: bool = switch("-U", True, common=True, help="Prune the tree. Without that, it fits the noise too.")
    heuristic: bool = switch(
        "-H", True, help="With three classes or more, try only some of the ways to divide over four labels."
    )
    use_one_se: bool = switch(
        "-A", label="useOneSE", common=True, help="Take the smallest tree within one standard error of the best."
    )
    size_per: float = real("-C", 1.0, above=0, most=1, help="The share of the rows that the pruning folds are made of.")
    seed: int = integer("-S", 1, help="Seeds the shuffle for the pruning folds.")

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        rows = self._fold_rows(int((data.classes >= 0).sum()))
        if self.use_prune and rows < self.num_folds_pruning:
            fault = f"SimpleCart's {self.num_folds_pruning} pruning folds would have only {counted(rows, 'row')} in all"
            found.append(Problem(f"{fault}. Lower numFoldsPruning (-N), raise sizePer (-C), or turn usePrune off."))
        for attribute in (data.attributes[index] for index in data.predictors):
            if not self.heuristic and data.class_count > 2 and len(attribute.labels) > _MOST_LABELS_IN_FULL:
                fault = f"There are too many ways to divide the {len(attribute.labels):,} labels of '{attribute.name}'"
                found.append(Problem(f"{fault}. Past {_MOST_LABELS_IN_FULL} labels, heuristic must be on."))
        return found

    def _fold_rows(self, row_count: int) -> int:
        return max(0, int(row_count * self.size_per) - 1)  # as in Weka, one is always left out

    def grower(self, data: Dataset) -> Grower:
        return Grower(data, self.min_num_obj, self.heuristic)

    def _learn(self, data: Dataset) -> "SimpleCartModel":
        data = data.labelled()
        grown = self.grower(data).tree()
        if not self.use_prune:
            return SimpleCartModel(data.header(), grown, None)
        count = self.num_folds_pruning
        shuffled = JavaRandom(self.seed).shuffled(np.arange(len(data)))
        rows = stratified(data, shuffled[: self._fold_rows(len(data))], count)
        folds = []
        for fold in range(count):
            report_progress((fold + 1) / (count + 1))
            training, test = map(data.take, held_out(rows, count, fold))
            folds.append((WeakestLinks(self.grower(training).tree(), len(training)), test))
        return SimpleCartModel(
            data.header(), *pruned(WeakestLinks(grown, len(data)), folds, len(data), self.use_one_se)
        )


@dataclass(frozen=True, eq=False, repr=False)
class SimpleCartModel(TreeModel):
    tree: TwoWayTree
    pruning: CartPruning | None

    def _shapes(self) -> Iterable[object]:
        return [self.tree, Measures({"TreeSize": len(self.tree)})]

    def __str__(self) -> str:
        tree = self.tree
        lines = [] if len(tree) > 1 else [self._leaf_text(0)]
        for parent, node, depth in tree.walk():
            test = tree.tests[parent]
            assert isinstance(test, CartTest)
            condition = test.printed(self.header)[tree.children(parent).index(node)]
            ending = "" if tree.children(node) else self._leaf_text(node)
            lines.append(f"\n{'|  ' * depth}{tree.tested_name(parent)}{condition}{ending}")
        sizes = f"Number of Leaf Nodes: {tree.leaf_count}\n\nSize of the Tree: {len(tree)}"
        return f"CART Decision Tree\n{''.join(lines)}\n\n{sizes}"

    def _leaf_text(self, leaf: int) -> str:
        weights = self.tree.class_weights[leaf].tolist()
        right = weights.pop(self.tree.labels[leaf])
        figures = (java_double(math.floor(100 * each) / 100) for each in (right, sum(weights)))
        return f": {self.tree.class_name(leaf)}({'/'.join(figures)})"
