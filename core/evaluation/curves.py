"""Threshold curves: what happens to one class's matrix as the probability needed to predict that class rises."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.compat.arithmetic import ratio, total
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.evaluation.predictions import Predictions
from core.support.arrays import Floats, Ints, tally

FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, THRESHOLD = "False Positive Rate", "True Positive Rate", "Threshold"
PRECISION, RECALL, SAMPLE_SIZE = "Precision", "Recall", "Sample Size"
OUTCOMES = ("True Positives", "False Negatives", "False Positives", "True Negatives")
_PAST_THE_END = 0.00001


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    """A point for each distinct probability, rising, and a last one at which no row is predicted to be of the class."""

    label: str
    thresholds: Floats
    positives: Floats
    """The weight of the class's own rows whose probability is just that threshold."""
    negatives: Floats

    @cached_property
    def matrix(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The weight of each of the `OUTCOMES`, at each threshold."""
        missed, rejected = (np.concatenate([[0], each.cumsum()[:-1]]) for each in (self.positives, self.negatives))
        return missed[-1] - missed, missed, rejected[-1] - rejected, rejected

    @property
    def roc_area(self) -> float:
        """The chance that a row of the class is ranked above another row, a tie counting half. NaN if undefined."""
        _, missed, _, rejected = self.matrix
        return float(ratio(total(self.positives * (rejected + self.negatives / 2)), missed[-1] * rejected[-1]))

    @property
    def prc_area(self) -> float:
        """Precision times the gain in recall, summed from the highest threshold down."""
        found, missed, false_alarms, _ = self.matrix
        precision, recall = ratio(found, found + false_alarms, otherwise=0), ratio(found, found + missed)
        return float(total((precision[:-1] * (recall[:-1] - recall[1:]))[::-1])) or np.nan

    def as_dataset(self) -> Dataset:
        return self.table_at(np.arange(len(self.thresholds)))

    def table_at(self, points: Ints) -> Dataset:
        found, missed, false_alarms, rejected = matrix = [each[points] for each in self.matrix]
        precision, recall = ratio(found, found + false_alarms), ratio(found, found + missed)
        sample_size = ratio(found + false_alarms, found + missed + false_alarms + rejected)
        by_chance = sample_size * (found + missed)
        columns = {
            **dict(zip(OUTCOMES, matrix, strict=True)),
            FALSE_POSITIVE_RATE: ratio(false_alarms, false_alarms + rejected),
            TRUE_POSITIVE_RATE: recall,
            PRECISION: precision,
            RECALL: recall,
            "Fallout": ratio(false_alarms, found + false_alarms),
            "FMeasure": ratio(2 * precision * recall, precision + recall),
            SAMPLE_SIZE: sample_size,
            "Lift": ratio(found, by_chance * (by_chance >= 1)),
            THRESHOLD: self.thresholds[points],
        }
        return Dataset.from_columns("ThresholdCurve", map(Attribute, columns), np.array(list(columns.values())))


def threshold_curve(predictions: Predictions, label: str) -> ThresholdCurve:
    """As in Weka, a row whose class is missing counts as a negative."""
    predictions.require_class("A threshold curve")
    code = predictions.data.class_attribute.encode(label)
    probabilities, points = np.unique(predictions.distributions[:, int(code)], return_inverse=True)
    thresholds = np.append(probabilities, probabilities.max(initial=0) + _PAST_THE_END)
    is_positive = predictions.actual == code
    weights = (tally(points, predictions.weights * side, len(thresholds)) for side in (is_positive, ~is_positive))
    return ThresholdCurve(label, thresholds, *weights)
