"""How REPTree chose and pruned its nodes."""

from core.algorithms.classifiers.trees.rep_tree import REPTree
from core.dataset.table import Dataset
from core.explain.hooks import tree_growth
from core.explain.tree.growth import Growth


@tree_growth.register
def _growth(scheme: REPTree, data: Dataset) -> Growth | None:
    return scheme.grow_and_prune(data, keeps_trials=True)[1] if data.predictors else None
