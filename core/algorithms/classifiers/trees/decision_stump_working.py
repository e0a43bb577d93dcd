"""How DecisionStump chose its test."""

import numpy as np

from core.algorithms.classifiers.trees.decision_stump import DecisionStump, best_tests, stump
from core.algorithms.classifiers.trees.grower import scoring
from core.dataset.table import Dataset
from core.explain.hooks import tree_growth
from core.explain.tree.growth import Growth, LoggedGrowth


@tree_growth.register
def _growth(scheme: DecisionStump, data: Dataset) -> Growth | None:
    if not data.predictors:
        return None
    tree = stump(data.header(), tests := best_tests(rows := data.labelled()))
    before = scoring.disorder(tests[0].table.sum(axis=0, keepdims=True), data.class_attribute.is_nominal)
    trials = np.array([(0, test.attribute, max(0.0, before - test.disorder), test.cut) for test in tests])
    return LoggedGrowth(rows, tree, tree, np.arange(len(tree)), 0, trials, depth_limit=1)
