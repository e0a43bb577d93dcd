"""Threshold curves: what happens to one class's matrix as the probability needed to predict that class rises."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.compat.arithmetic import ratio, total
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.evaluation.predictions import Predictions
from core.support.arrays import Floats, Ints, opens_run, tally
from core.support.notebook import DrawsItself

FALSE_POSITIVE_RATE = "False Positive Rate"
TRUE_POSITIVE_RATE = "True Positive Rate"
THRESHOLD = "Threshold"
PRECISION = "Precision"
RECALL = "Recall"
SAMPLE_SIZE = "Sample Size"
OUTCOMES = ("True Positives", "False Negatives", "False Positives", "True Negatives")
_PAST_THE_END = 0.00001


@dataclass(frozen=True, eq=False)
class ThresholdCurve(DrawsItself):
    """A point for each distinct probability, rising, and a last one at which no row is predicted to be of the class."""

    label: str
    thresholds: Floats
    positives: Floats
    """The weight of the class's own rows whose probability is just that threshold."""
    negatives: Floats

    @cached_property
    def matrix(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The weight of each of the `OUTCOMES`, at each threshold."""
        fn, tn = (np.concatenate([[0], each.cumsum()[:-1]]) for each in (self.positives, self.negatives))
        return fn[-1] - fn, fn, tn[-1] - tn, tn

    @property
    def roc_area(self) -> float:
        """The chance that a row of the class is ranked above another row, a tie counting half. NaN if undefined."""
        _, fn, _, tn = self.matrix
        return float(ratio(total(self.positives * (tn + self.negatives / 2)), fn[-1] * tn[-1]))

    @property
    def prc_area(self) -> float:
        """Precision times the gain in recall, summed from the highest threshold down."""
        tp, fn, fp, _ = self.matrix
        precision, recall = ratio(tp, tp + fp, otherwise=0), ratio(tp, tp + fn)
        return float(total((precision[:-1] * (recall[:-1] - recall[1:]))[::-1])) or np.nan

    def as_dataset(self) -> Dataset:
        return self.table_at(np.arange(len(self.thresholds)))

    def table_at(self, points: Ints) -> Dataset:
        tp, fn, fp, tn = matrix = [each[points] for each in self.matrix]
        precision, recall = ratio(tp, tp + fp), ratio(tp, tp + fn)
        sample_size = ratio(tp + fp, tp + fn + fp + tn)
        by_chance = sample_size * (tp + fn)
        columns = {
            **dict(zip(OUTCOMES, matrix, strict=True)),
            FALSE_POSITIVE_RATE: ratio(fp, fp + tn),
            TRUE_POSITIVE_RATE: recall,
            PRECISION: precision,
            RECALL: recall,
            "Fallout": ratio(fp, tp + fp),
            "FMeasure": ratio(2 * precision * recall, precision + recall),
            SAMPLE_SIZE: sample_size,
            "Lift": ratio(tp, by_chance * (by_chance >= 1)),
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


def areas_by_fold(predictions: Predictions) -> tuple[Floats, Floats]:
    """The ROC and the PRC area of every fold and class at once. A `ThresholdCurve` for each would take far longer."""
    shape = len(predictions.priors), predictions.data.class_count
    labels = np.arange(shape[1])
    curves = (predictions.folds[:, np.newaxis] * shape[1] + labels).ravel()
    order = np.lexsort([-predictions.distributions.ravel(), curves])
    opens = opens_run(curves[order]) | opens_run(predictions.distributions.ravel()[order])
    points, curves = opens.cumsum() - 1, curves[order][opens]
    is_positive = predictions.actual[:, np.newaxis] == labels
    positives, negatives = (
        tally(points, (predictions.weights[:, np.newaxis] * side).ravel()[order], len(curves))
        for side in (is_positive, ~is_positive)
    )

    def sums(values: Floats) -> Floats:
        return tally(curves, values, shape[0] * shape[1])

    tp, fp = (each.cumsum() - (sums(each).cumsum() - sums(each))[curves] for each in (positives, negatives))
    roc = ratio(sums(negatives * (tp - positives / 2)), sums(positives) * sums(negatives))
    prc = ratio(sums(positives * ratio(tp, tp + fp, otherwise=0)), sums(positives))
    return roc.reshape(shape), prc.reshape(shape)
