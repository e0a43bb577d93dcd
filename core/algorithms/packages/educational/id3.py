"""Id3: the plain decision tree learner."""

import math

import numpy as np

from core.extend import (
    Capabilities,
    Classifier,
    DataError,
    Dataset,
    Floats,
    Kind,
    Model,
    Tree,
    TreeModel,
    TreeNode,
    log,
    totals,
)

_LEAST_GAIN = 1e-6  # bits; anything less is a rounding error


class Id3(Classifier):
    """Grows a decision tree by testing, at each node, the attribute with the highest information gain.

    It stops where no attribute gains anything, and does not prune. A branch that no training row takes is shown as
    "null", and a test row that takes it stays unclassified.

    After J. R. Quinlan (1986), "Induction of decision trees".
    """

    full_name = "weka.classifiers.trees.Id3"
    capabilities = Capabilities(
        attributes=frozenset({Kind.NOMINAL}), classes=frozenset({Kind.NOMINAL}), missing_values=False, row_weights=False
    )

    def tree(self, data: Dataset) -> Tree:
        return Tree.of(data.header(), id3(data.labelled()))

    def _learn(self, data: Dataset) -> Model:
        return Id3Model(data.header(), self.tree(data))


def id3(examples: Dataset) -> TreeNode:
    """The tree for these examples."""
    counts = np.bincount(examples.classes, minlength=examples.class_count).astype(np.float64)
    if np.count_nonzero(counts) <= 1:  # they are all of one class, or there are none
        return TreeNode(counts)
    gains = information_gains(examples)
    best = int(gains.argmax())
    if gains[best] < _LEAST_GAIN:
        return TreeNode(counts)
    values = range(len(examples.attributes[best].labels))
    subtrees = (id3(examples.take(examples.column(best) == value)) for value in values)
    return TreeNode(counts, best, subtrees)


def information_gains(examples: Dataset) -> Floats:
    """For each attribute: Gain(S, A) = Entropy(S) − Σ |Sv| / |S| × Entropy(Sv), where Sv has the value v for A."""
    counts = _counts(examples)
    shares = counts.sum(axis=2) / len(examples)
    gains = np.zeros(len(examples.attributes))
    gains[examples.predictors] = totals(np.column_stack([entropy(counts.sum(axis=1)), -shares * entropy(counts)]))
    return gains


def entropy(counts: Floats) -> Floats:
    """−Σ p log₂ p, for class counts along the last axis.

    It is arranged as log₂ n − (Σ c log₂ c) / n, since that rounding settles ties between attributes as in Weka.
    """
    n = np.maximum(counts.sum(axis=-1), 1)
    return np.asarray(-totals(counts * _log2(np.maximum(counts, 1))) / n + _log2(n))


def _log2(values: Floats) -> Floats:
    return log(values) / math.log(2)


def _counts(examples: Dataset) -> Floats:
    """The number of examples by attribute, value and class."""
    values = examples.block(examples.predictors).astype(np.intp)
    counts = np.zeros((len(values), values.max(initial=0) + 1, examples.class_count))
    np.add.at(counts, (np.arange(len(values))[:, np.newaxis], values, examples.classes), 1)
    return counts


class Id3Model(TreeModel):
    def _distributions(self, data: Dataset) -> Floats:
        if problems := Id3.capabilities.missing_value_problems("Id3", data):
            raise DataError(problems[0].message)
        return super()._distributions(data)

    def __str__(self) -> str:
        return "Id3\n\n" + self.tree.outline("|  ")
