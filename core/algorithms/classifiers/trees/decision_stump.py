"""DecisionStump: a tree with a single test."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.grower import scoring
from core.algorithms.classifiers.trees.grower.scoring import SQUARES, SUM, WEIGHT, Target
from core.compat.arithmetic import ratio, totals
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.tree import MISSING_BRANCH, Tree, condition_text
from core.support import progress
from core.support.arrays import Floats, Ints


class _Test(NamedTuple):
    attribute: int
    cut: float
    impurity: float
    table: Floats
    """See `scoring`."""
    overall: Floats
    """The table's line for all the rows."""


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


def best_tests(data: Dataset) -> list[_Test]:
    """The best test on each attribute."""
    target = scoring.target_of(data)
    order = np.arange(len(data))
    tests = []
    for index in data.predictors:  # each sort starts from the order that the last one left
        progress.report(index / len(data.attributes))
        tests.append((_best_label if data.attributes[index].is_nominal else _best_cut)(data, index, target, order))
    return tests


def _best_label(data: Dataset, index: int, target: Target, order: Ints) -> _Test:
    count = max(1, len(data.attributes[index].labels))
    by_label = np.zeros((count + 1, scoring.table_width(data)))
    scoring.add_rows(by_label, np.fmin(data.column(index), count).astype(np.intp), order, target)
    known, missing = totals(by_label[:count].T), by_label[count]
    tables = [np.array([line, known - line, missing]) for line in by_label[:count]]
    impurities = [scoring.impurity(table, target.is_nominal) for table in tables]
    best = int(np.argmin(impurities))
    overall = known if target.is_nominal else _overall(data, target, order)
    return _Test(index, best, impurities[best], tables[best], overall)


def _best_cut(data: Dataset, index: int, target: Target, order: Ints) -> _Test:
    values = data.column(index).copy()
    table = np.zeros((3, scoring.table_width(data)))
    is_missing = np.isnan(values)
    scoring.add_rows(table, 1 + is_missing.astype(np.intp), order, target)
    overall = table[1].copy() if target.is_nominal else _overall(data, target, order)
    scoring.sort_rows(values, order, np.empty(len(data)))
    known = order[: len(data) - is_missing.sum()]
    left, gain = scoring.best_cut(values, known, target, table, np.empty_like(table), 0.0)
    cut = (values[order[left - 1]] + values[order[left]]) / 2 if left else 0.0
    return _Test(index, 0.0 if math.isnan(cut) else cut, -gain, table, overall)


def _overall(data: Dataset, target: Target, order: Ints) -> Floats:
    table = np.zeros((1, scoring.table_width(data)))
    scoring.add_rows(table, np.zeros_like(order), order, target)
    return np.asarray(table[0])


def stump(header: Dataset, tests: list[_Test]) -> Tree:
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
