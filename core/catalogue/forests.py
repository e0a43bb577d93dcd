"""Stumps, randomised trees, and the ensembles that are made by bagging."""

from core.scheme.packages import Entry

_TREES = "core.classifiers.trees"

ENTRIES = (
    Entry("weka.classifiers.meta.Bagging", "core.bagging.bagging:Bagging", ("bootstrap aggregating",)),
    Entry("weka.classifiers.trees.DecisionStump", f"{_TREES}.decision_stump:DecisionStump", ("stump",)),
    Entry("weka.classifiers.trees.RandomForest", "core.bagging.random_forest:RandomForest", ("RF",)),
    Entry("weka.classifiers.trees.RandomTree", f"{_TREES}.random_tree:RandomTree"),
    Entry("weka.classifiers.trees.REPTree", f"{_TREES}.rep_tree:REPTree", ("regression tree",)),
)
