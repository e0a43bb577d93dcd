"""The figures of the summary, the per-class table and the confusion matrix. NaN means that a figure is undefined."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core import dataset
from core.compat.arithmetic import LN2, ratio, total, totals
from core.compat.elementary import log2
from core.evaluation.curves import threshold_curve
from core.evaluation.predictions import REGION_PROBABILITY, Predictions
from core.formats.cost_matrix import CostMatrix
from core.scheme.kinds.classifier import certain
from core.support.arrays import Floats, cross_tally

if TYPE_CHECKING:
    from pandas import DataFrame

_LEAST_PROBABILITY = 5e-324  # the smallest double: a probability of 0 costs 1074 bits, not infinitely many


@dataclass(frozen=True, eq=False)
class ClassFigures:
    """Each measure, for each class label."""

    tp_rate: Floats
    fp_rate: Floats
    precision: Floats
    recall: Floats
    f_measure: Floats
    mcc: Floats
    roc_area: Floats
    prc_area: Floats

    @staticmethod
    def of(
        actual: Floats, predicted: Floats, tp: Floats, classified: Floats | float, roc: Floats, prc: Floats
    ) -> "ClassFigures":
        """From the weight that is of each class, that is predicted to be, and that is both."""
        _, fn, fp, tn = Outcomes.of(actual, predicted, tp, classified)
        precision, recall = ratio(tp, predicted), ratio(tp, actual)
        margins = np.maximum(predicted * actual * (tn + fp) * (tn + fn), 0)
        return ClassFigures(
            tp_rate=recall,
            fp_rate=ratio(fp, classified - actual),
            precision=precision,
            recall=recall,
            f_measure=ratio(2 * precision * recall, precision + recall, otherwise=0),
            mcc=ratio(tp * tn - fp * fn, np.sqrt(margins)),
            roc_area=roc,
            prc_area=prc,
        )

    def as_table(self) -> Floats:
        """A row for each class, a column for each measure."""
        return np.column_stack([getattr(self, field.name) for field in fields(self)])


class Outcomes(NamedTuple):
    """The one-against-the-rest confusion matrix of each class label."""

    true_positives: Floats
    false_negatives: Floats
    false_positives: Floats
    true_negatives: Floats

    @staticmethod
    def of(actual: Floats, predicted: Floats, tp: Floats, classified: Floats | float) -> "Outcomes":
        return Outcomes(tp, actual - tp, predicted - tp, classified - actual - (predicted - tp))


class Information(NamedTuple):
    """Totals in bits: the class complexity under the prior and under the scheme, and Kononenko and Bratko's score."""

    prior_bits: float
    scheme_bits: float
    score: float


class Metrics:
    """Every count is a sum of row weights. Rows with no class are ignored; unclassified rows are in no error sum."""

    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        has_class = ~np.isnan(predictions.actual)
        self.is_scored = scored = has_class & ~np.isnan(predictions.predicted)
        self._actual, self._predicted = predictions.actual[scored], predictions.predicted[scored]
        self._weights = predictions.weights[scored]
        self._distributions = predictions.distributions[scored]
        self._priors = predictions.priors[predictions.folds[scored]]
        self._densities = None if predictions.densities is None else predictions.densities[scored]
        self.has_priors = not np.isnan(predictions.priors).all()
        self.is_nominal = predictions.is_nominal
        self.labels = predictions.data.class_attribute.labels
        self.total = float(total(predictions.weights[has_class]))
        self.unclassified = float(total(predictions.weights[has_class & ~scored]))
        self.ignored = float(total(predictions.weights[~has_class]))
        self.classified = self.total - self.unclassified

    def percent(self, weight: float) -> float:
        return float(ratio(100 * weight, self.total))

    # For any class

    @cached_property
    def error_sums(self) -> tuple[float, float, float, float]:
        first, second, third, fourth = (float(total(errors)) for errors in self.row_errors())
        return first, second, third, fourth

    def row_errors(self) -> list[Floats]:
        """Absolute and squared errors of the predictions, then of the priors, times each scored row's weight."""
        class_count = self._distributions.shape[1]
        targets = certain(self._actual.astype(np.intp), class_count) if self.is_nominal else self._actual[:, np.newaxis]
        with np.errstate(all="ignore"):
            return [
                self._weights * totals(measure(guesses - targets)) / class_count
                for guesses in (self._distributions, self._priors)
                for measure in (np.abs, np.square)
            ]

    @property
    def mean_absolute_error(self) -> float:
        return float(ratio(self.error_sums[0], self.classified))

    @property
    def root_mean_squared_error(self) -> float:
        return float(np.sqrt(ratio(self.error_sums[1], self.classified)))

    @property
    def relative_absolute_error(self) -> float:
        """In percent of the error of the priors."""
        return _percent_of(self.mean_absolute_error, ratio(self.error_sums[2], self.total))

    @property
    def root_relative_squared_error(self) -> float:
        return _percent_of(self.root_mean_squared_error, np.sqrt(ratio(self.error_sums[3], self.total)))

    @property
    def has_probabilities(self) -> bool:
        """Whether there are entropies and regions."""
        return self.is_nominal or self._densities is not None

    def row_regions(self) -> list[Floats]:
        """Whether each scored row's region holds its class, and the region's relative size, times its weight.

        For a nominal class the region is the likeliest labels, as many as hold 95% of the probability.
        """
        if self._densities is not None:
            return list(self._weights * self._densities[:, 2:].T)
        order = self._distributions.argsort(axis=1, kind="stable")[:, ::-1]
        reached = np.take_along_axis(self._distributions, order, axis=1).cumsum(axis=1) >= REGION_PROBABILITY
        sizes = np.minimum((~reached).sum(axis=1) + 1, order.shape[1])
        is_covered = (order == self._actual[:, np.newaxis]).argmax(axis=1) < sizes
        return [self._weights * is_covered, self._weights * sizes / order.shape[1]]

    # For a numeric class

    @property
    def spreads(self) -> tuple[float, float, float]:
        """Sums of products of distances from the mean: actual by predicted, then each of those by itself."""

        def co_spread(first: Floats, second: Floats) -> float:
            first_sum, second_sum = total(self._weights * first), total(self._weights * second)
            return float(total(self._weights * first * second) - ratio(first_sum * second_sum, self.classified))

        with np.errstate(all="ignore"):
            actual, predicted = self._actual, self._predicted
            return co_spread(actual, predicted), co_spread(actual, actual), co_spread(predicted, predicted)

    @property
    def centred_spreads(self) -> tuple[float, float, float]:
        """The same by the textbook's formula, which keeps digits that Weka's short cut loses."""
        with np.errstate(all="ignore"):
            actual, predicted = (
                each - total(self._weights * each) / self.classified for each in (self._actual, self._predicted)
            )
            together, first, second = totals(self._weights * np.array([actual * predicted, actual**2, predicted**2]))
        return together, first, second

    @property
    def correlation(self) -> float:
        self._predictions.require_class("A correlation", nominal=False)
        together, actual, predicted = self.spreads
        with np.errstate(all="ignore"):
            return 0.0 if actual * predicted <= 0 else float(together / np.sqrt(actual * predicted))

    # For a nominal class

    @property
    def correct(self) -> float:
        return float(total(self._weights[self._actual == self._predicted]))

    @property
    def incorrect(self) -> float:
        return float(total(self._weights[self._actual != self._predicted]))

    @property
    def accuracy(self) -> float:
        """In percent."""
        self._predictions.require_class("Accuracy")
        return self.percent(self.correct)

    @cached_property
    def matrix(self) -> Floats:
        """A row for each actual class, a column for each predicted one."""
        self._predictions.require_class("A confusion matrix, and every figure that comes from it,")
        size = self._predictions.data.class_count
        return cross_tally(self._actual.astype(np.intp), self._predicted.astype(np.intp), self._weights, (size, size))

    def matrix_to_pandas(self) -> "DataFrame":
        """The confusion matrix, with its labels."""
        return dataset.frames.matrix_frame(self.matrix, self._predictions.data.class_attribute.labels)

    @property
    def observed_agreement(self) -> float:
        return float(ratio(total(self.matrix.diagonal()), total(self.matrix.ravel())))

    @property
    def chance_agreement(self) -> float:
        whole = total(self.matrix.ravel())
        return float(ratio(total(totals(self.matrix) * totals(self.matrix.T)), whole * whole))

    @property
    def kappa(self) -> float:
        """How far the agreement with the true classes goes beyond chance, as a part of how far it could."""
        by_chance = self.chance_agreement
        return (self.observed_agreement - by_chance) / (1 - by_chance) if by_chance < 1 else 1.0

    def total_cost(self, costs: CostMatrix) -> float:
        """An unclassified row costs the most that a row of its class can."""
        known = ~np.isnan(self._predictions.actual)
        actual, predicted = self._predictions.actual[known].astype(np.intp), self._predictions.predicted[known]
        with_worst = np.column_stack([costs.array, costs.array.max(axis=1)])
        each = with_worst[actual, np.nan_to_num(predicted, nan=-1).astype(np.intp)]
        return float(total(self._predictions.weights[known] * each))

    @property
    def outcomes(self) -> Outcomes:
        return Outcomes.of(*self._margins)

    @property
    def _margins(self) -> tuple[Floats, Floats, Floats, float]:
        return totals(self.matrix), totals(self.matrix.T), self.matrix.diagonal(), self.classified

    @cached_property
    def by_class(self) -> ClassFigures:
        margins = self._margins
        curves = [threshold_curve(self._predictions, label) for label in self.labels]
        areas = np.array([[curve.roc_area for curve in curves], [curve.prc_area for curve in curves]])
        return ClassFigures.of(*margins, areas[0], areas[1])

    def weighted_average(self, per_class: Floats) -> float:
        """Of one of the measures in `by_class`, by the weight of each class that occurs."""
        sizes = totals(self.matrix)
        return float(ratio(total((per_class * sizes)[sizes > 0]), total(sizes)))

    @cached_property
    def information(self) -> Information:
        return Information(*(float(total(bits)) for bits in self.row_information()))

    def row_information(self) -> list[Floats]:
        if self._densities is not None:
            return [*(-self._weights * self._densities[:, :2].T / LN2), np.full(len(self._weights), np.nan)]
        actual = np.arange(len(self._actual)), self._actual.astype(np.intp)
        given, prior = (np.maximum(each[actual], _LEAST_PROBABILITY) for each in (self._distributions, self._priors))
        with np.errstate(all="ignore"):  # the side of `where` that is not taken may be log(0)
            gained = np.where(given >= prior, log2(given) - log2(prior), log2(1 - prior) - log2(1 - given))
        return [self._weights * bits for bits in (-log2(prior), -log2(given), gained)]


def _percent_of(error: float, baseline: Floats) -> float:
    with np.errstate(all="ignore"):  # Weka prints Infinity or NaN when the priors make no error
        return float(100 * error / baseline)
