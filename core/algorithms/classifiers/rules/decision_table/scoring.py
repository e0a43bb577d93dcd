"""The merit of a set of attributes: how well their table predicts rows that are taken out of it."""

from enum import Enum

import numpy as np

from core.algorithms.classifiers.rules.decision_table.cells import (
    answers,
    cells_of,
    contributions,
    filled,
    label_places,
)
from core.compat.arithmetic import EPSILON, total, totals
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.evaluation.curves import threshold_curve
from core.evaluation.metrics import Metrics
from core.evaluation.predictions import Predictions
from core.scheme.kinds.classifier import prior
from core.scheme.kinds.selection import SubsetScorer
from core.support.arrays import Floats, Ints

LEAVE_ONE_OUT = 1


class Measure(Enum):
    DEFAULT = "Default: accuracy (discrete class); RMSE (numeric class)"
    ACCURACY = "Accuracy (discrete class only)"
    RMSE = "RMSE (of the class probabilities for discrete class)"
    MAE = "MAE (of the class probabilities for discrete class)"
    AUC = "AUC (area under the ROC curve - discrete class only)"

    def resolved(self, data: Dataset) -> "Measure":
        if self is not Measure.DEFAULT:
            return self
        return Measure.ACCURACY if data.class_attribute.is_nominal else Measure.RMSE


class TableScorer(SubsetScorer):
    text = ""

    def __init__(self, data: Dataset, overall: Floats, folds: int, measure: Measure) -> None:
        """The data is discretized, and every row has a class. `overall` is the line of a cell with all the rows."""
        self._data = data
        self._overall = overall
        self._folds = folds
        self.measure = measure.resolved(data)
        self._is_nominal = data.class_attribute.is_nominal
        self._parts = contributions(data)
        self._priors = prior(data)[np.newaxis]
        self._random = JavaRandom(1)
        self.order = np.arange(len(data))
        """Of the rows. With folds, they are shuffled again once each table is filled, as in Weka."""

    def merit(self, subset: Ints) -> float:
        data = self._data
        rows = self.order
        cells = cells_of((label_places(data, index)[rows] for index in subset.tolist()), len(rows))
        parts = self._parts[rows]
        table = filled(cells, parts, data.classes[rows] if self._is_nominal else None)
        if self._folds == LEAVE_ONE_OUT:
            return self._score(self._predicted(table[cells.of_rows] - parts, self._overall - parts))
        by_row = cells.of_rows[rows.argsort()]
        self.order = stratified(data, self._random.shuffled(rows), self._folds)
        folds = (held_out(self.order, self._folds, fold)[1] for fold in range(self._folds))
        return self._score(np.vstack([self._without(table, by_row[fold], self._parts[fold]) for fold in folds]))

    def _without(self, table: Floats, cells: Ints, parts: Floats) -> Floats:
        """The predictions for some rows, given their cells and contributions, once they are all taken out."""
        rest = table.copy()
        np.subtract.at(rest, cells, parts)
        return self._predicted(rest[cells], self._overall - totals(parts.T))

    def _predicted(self, cells: Floats, overall: Floats) -> Floats:
        """From each row's cell, and the line of all the rows, once it is taken out of both."""
        if self._is_nominal:
            is_empty = (cells <= 1 + EPSILON).all(axis=1, keepdims=True)
            return answers(np.where(is_empty, overall, cells), is_nominal=True)
        # As in Weka, the mean that stands in for an empty cell is that of all the rows.
        return answers(np.where(np.abs(cells[:, 1:]) < EPSILON, self._overall, cells), is_nominal=False)

    def _score(self, distributions: Floats) -> float:
        predictions = Predictions(self._data, self.order, np.zeros_like(self.order), distributions, self._priors)
        if self.measure is Measure.AUC:
            labels = self._data.class_attribute.labels
            areas = np.array([threshold_curve(predictions, label).roc_area for label in labels])
            return float(total((self._priors[0] * areas)[~np.isnan(areas)]))
        metrics = Metrics(predictions)
        if self.measure is Measure.ACCURACY:
            return metrics.accuracy
        return -(metrics.root_mean_squared_error if self.measure is Measure.RMSE else metrics.mean_absolute_error)
