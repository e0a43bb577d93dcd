"""Id3: the plain decision tree learner."""

import numpy as np

from core.arrays import Floats, cross_tally
from core.classifiers.base import Classifier, Model, predicted_values
from core.classifiers.trees.branching import Fork, Level, Splits
from core.classifiers.trees.growth import Candidate, Contest, ContestGrowth, Growth, Standing
from core.classifiers.trees.tree import Tree, TreeModel
from core.compat.arithmetic import EPSILON, LN2, ratio, totals
from core.dataset.table import Dataset
from core.scheme.base import refuse
from core.scheme.capabilities import NOMINAL, Capabilities


class Id3(Classifier):
    """Grows a decision tree by testing, at each node, the attribute with the highest information gain.

    It stops where no attribute gains anything, and does not prune. A branch that no training row takes is shown as
    "null", and a test row that takes it stays unclassified.

    After J. R. Quinlan (1986), "Induction of decision trees".
    """

    full_name = "weka.classifiers.trees.Id3"
    capabilities = Capabilities(attributes=NOMINAL, classes=NOMINAL, missing_values=False, row_weights=False)

    def _learn(self, data: Dataset) -> Model:
        return Id3Model(data.header(), self._grow(data.labelled()))

    def growth(self, data: Dataset) -> Growth:
        tree = self._grow(data.labelled())
        return _Id3Growth(data.labelled(), tree, tree, np.arange(len(tree)), least_rows=0)

    def _grow(self, data: Dataset) -> Tree:
        splits, level, counts = Splits(), Level.at_root(data.weights), []
        while len(level):
            counts.append(level.class_weights(data))
            level = level.only(np.count_nonzero(counts[-1], axis=1) > 1)  # a pure node is a leaf
            gains = all_gains(data, level)
            worthwhile = gains.max(axis=1) >= EPSILON
            level = level.only(worthwhile)
            splits.split(data, level.nodes, gains.argmax(axis=1)[worthwhile], np.full(len(level), np.nan))
            level, _ = Fork(splits, data, level).follow(shares=np.empty(0))
        class_weights = np.vstack(counts)
        weights = class_weights.sum(axis=1)
        probabilities = ratio(class_weights, weights[:, np.newaxis], otherwise=0)
        labels = np.nan_to_num(predicted_values(probabilities, nominal=True), nan=-1).astype(np.intp)
        return Tree(data.header(), splits, class_weights, weights, labels, probabilities, np.zeros(len(weights)))


def entropy(counts: Floats) -> Floats:
    """In bits, for class counts along the last axis."""
    rows = np.maximum(counts.sum(axis=-1), 1)
    return np.asarray(-totals(counts * (np.log(np.maximum(counts, 1)) / LN2)) / rows + np.log(rows) / LN2)


def information_gain(data: Dataset, level: Level, index: int) -> Floats:
    """For each node: its entropy, less that of each branch in proportion to the branch's rows."""
    branches = len(data.attributes[index].labels)
    cells = level.slots * branches + data.column(index)[level.rows].astype(np.intp)
    counts = cross_tally(cells, data.classes[level.rows], level.weights, (len(level) * branches, data.class_count))
    counts = counts.reshape(len(level), branches, data.class_count)
    proportions = counts.sum(axis=2) / counts.sum(axis=(1, 2))[:, np.newaxis]
    return totals(np.column_stack([entropy(counts.sum(axis=1)), -proportions * entropy(counts)]))


def all_gains(data: Dataset, level: Level) -> Floats:
    """A line for each node and a column for each attribute."""
    gains = np.zeros((len(level), len(data.attributes)))
    for index in data.predictors:
        gains[:, index] = information_gain(data, level, index)
    return gains


class _Id3Growth(ContestGrowth):
    def contest(self, rows: Dataset) -> Contest:
        return _Contest(rows)


class _Contest(Contest):
    def __init__(self, rows: Dataset) -> None:
        self._rows, self.gains = rows, all_gains(rows, Level.at_root(rows.weights))[0]

    def candidate(self, attribute: int) -> Candidate:
        if np.ptp(self._rows.column(attribute)) == 0:
            return Candidate(attribute, Standing.ONE_VALUE)
        gain = self.gains[attribute]
        return Candidate(attribute, Standing.ELIGIBLE if gain >= EPSILON else Standing.NO_GAIN, gain)


class Id3Model(TreeModel):
    def _distributions(self, data: Dataset) -> Floats:
        refuse(Id3.capabilities.missing_value_problems("Id3", data))
        return super()._distributions(data)

    def __str__(self) -> str:
        return "Id3\n\n" + self.tree.outline("|  ", self.tree.class_name)
