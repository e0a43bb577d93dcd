"""How DecisionStump, RandomTree and REPTree chose their tests."""

import numpy as np

from core.algorithms.classifiers.trees.decision_stump import DecisionStump, stump
from core.algorithms.classifiers.trees.random_tree import RandomTree
from core.algorithms.classifiers.trees.rep_tree import REPTree
from core.algorithms.classifiers.trees.stump_tests import best_tests, impurities
from core.dataset.table import Dataset
from core.explain.hooks import model_and_growth, tree_growth
from core.explain.tree.growth import Growth, LoggedGrowth
from core.scheme.kinds.classifier import Model


@tree_growth.register
def _stump(scheme: DecisionStump, data: Dataset) -> Growth | None:
    if not data.predictors:
        return None
    tree = stump(data.header(), tests := best_tests(rows := data.labelled()))
    before = impurities(tests[0].table.sum(axis=0).reshape(1, 1, -1), data.class_attribute.is_nominal)[0]
    trials = np.array([(0, test.attribute, max(0.0, before - test.impurity), test.cut) for test in tests])
    return LoggedGrowth(rows, tree, tree, np.arange(len(tree)), 0, trials, depth_limit=1)


@model_and_growth.register
def _random_tree(scheme: RandomTree, data: Dataset) -> tuple[Model, Growth] | None:
    if not data.predictors:
        return None
    rows, held, grown = scheme.grow(data, keeps_trials=True)
    model, origins = scheme.model_of(as_grown := scheme.as_grown(data.header(), grown), grown, held)
    settings = scheme.settings(data)
    return model, LoggedGrowth(
        rows, model.tree, as_grown, origins, 2 * scheme.min_num, grown.trials, settings.draws, settings.depth_limit
    )


@model_and_growth.register
def _rep_tree(scheme: REPTree, data: Dataset) -> tuple[Model, Growth] | None:
    return scheme.grow_and_prune(data, keeps_trials=True) if data.predictors else None
