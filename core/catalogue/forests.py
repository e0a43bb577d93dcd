"""Stumps, randomised trees, and the ensembles that are made by bagging."""

from core.scheme.packages import Entry

_TREES = "core.classifiers.trees"

ENTRIES = (Entry("weka.classifiers.trees.DecisionStump", f"{_TREES}.decision_stump:DecisionStump", ("stump",)),)
