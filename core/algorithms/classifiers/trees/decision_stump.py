"""DecisionStump: a tree with a single test."""

import numpy as np

from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.grower.scoring import SQUARES, SUM, WEIGHT
from core.algorithms.classifiers.trees.stump_tests import StumpTest, best_tests
from core.compat.arithmetic import ratio, totals
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.tree import MISSING_BRANCH, Tree, condition_text
from core.support.arrays import Floats


class DecisionStump(Classifier):
    """A tree with just one test: the one that leaves the least entropy, or for a numeric class the least squared error.

    The test sets one label against the others, or cuts a number in two. Rows that lack the value get a third branch.

    On its own it is a weak classifier. It is meant for boosting, where AdaBoostM1 combines many stumps.
    """

    full_name = "weka.classifiers.trees.DecisionStump"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS)

    def _learn(self, data: Dataset) -> Model:
        if not data.predictors:
            return stand_in(self.short_name(), data)
        return StumpModel(data.header(), stump(data.header(), best_tests(data.labelled())))


def stump(header: Dataset, tests: list[StumpTest]) -> Tree:
    test = min(tests, key=lambda each: each.impurity)
    splits = Splits(
        branches=np.array([3, 0, 0, 0]),
        first_child=np.array([1, 0, 0, 0]),
        attribute=np.array([test.attribute, 0, 0, 0]),
        cut=np.array([test.cut, 0.0, 0.0, 0.0]),
        is_threshold=np.array([header.attributes[test.attribute].is_numeric, False, False, False]),
    )
    lines = np.vstack([test.table.sum(axis=0), test.table])
    shares = np.array([1.0, 0, 0, 1])
    if not header.class_attribute.is_nominal:
        weights = lines[:, WEIGHT]
        means = np.where(weights > 0, ratio(lines[:, SUM], weights), ratio(test.overall[SUM], test.overall[WEIGHT], 0))
        variances = np.maximum(0, ratio(lines[:, SQUARES], weights, 0) - means**2)
        by_node = weights[:, np.newaxis], weights, np.zeros(4, dtype=np.intp), means[:, np.newaxis]
        return Tree(header, splits, *by_node, shares, variances=variances)
    counts = lines.copy()
    missing = 1 + MISSING_BRANCH
    if not counts[missing].any():
        counts[missing] = test.overall
    counts[totals(counts) == 0] = counts[missing]
    probabilities = ratio(counts, totals(counts)[:, np.newaxis], 0)
    return Tree(header, splits, lines, totals(lines), probabilities.argmax(axis=1), probabilities, shares)


class StumpModel(TreeModel):
    def _distributions(self, data: Dataset) -> Floats:
        """Boosting asks very often, and one test needs no walk through the tree."""
        splits = self.tree.splits
        values = data.column(int(splits.attribute[0]))
        sides = values > splits.cut[0] if splits.is_threshold[0] else values != splits.cut[0]
        return self.tree.probabilities.take(1 + np.where(np.isnan(values), MISSING_BRANCH, sides), axis=0)

    def __str__(self) -> str:
        tree = self.tree
        attribute = self.header.class_attribute
        tested, cut = self.header.attributes[tree.splits.attribute[0]], tree.splits.cut[0]
        conditions = {
            leaf: f"{tested.name} {condition_text(tested, cut, leaf - 1, in_full=True)}" for leaf in tree.children(0)
        }
        text = "Decision Stump\n\nClassifications\n\n"
        for leaf, condition in conditions.items():
            answer = tree.class_name(leaf) if attribute.is_nominal else java_double(tree.probabilities[leaf, 0])
            text += f"{condition} : {answer}\n"
        if attribute.is_nominal:
            text += "\nClass distributions\n\n"
            for leaf, condition in conditions.items():
                lines = attribute.labels, map(java_double, tree.probabilities[leaf])
                text += f"{condition}\n" + "".join("".join(f"{cell}\t" for cell in line) + "\n" for line in lines)
        return text
