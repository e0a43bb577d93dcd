"""How RandomTree chose its nodes."""

from core.algorithms.classifiers.trees.random_tree import RandomTree
from core.dataset.table import Dataset
from core.explain.hooks import tree_growth
from core.explain.tree.growth import Growth, LoggedGrowth


@tree_growth.register
def _growth(scheme: RandomTree, data: Dataset) -> Growth | None:
    if not data.predictors:
        return None
    rows, held, grown = scheme.grow(data, keeps_trials=True)
    tree, origins = scheme.finished(as_grown := scheme.as_grown(data.header(), grown), held)
    rules = scheme.rules(data)
    return LoggedGrowth(rows, tree, as_grown, origins, 2 * scheme.min_num, grown.trials, rules.draws, rules.depth_limit)
