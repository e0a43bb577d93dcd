"""RegressionByDiscretization: predict a number by classifying it into ranges."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import cast

import numpy as np

from core.algorithms.classifiers.meta.class_column import class_hidden, with_class_attribute
from core.algorithms.classifiers.meta.inner_folds import command_of
from core.algorithms.classifiers.meta.recoded_class import class_number
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.filters.unsupervised.attribute.discretize import Discretize
from core.compat.arithmetic import ratio, totals
from core.dataset.attribute import Kind
from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.evaluation.density import Estimator, HistogramEstimator, KernelEstimator, NormalEstimator
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.limits import MANY_LABELS
from core.scheme.options import integer, switch, word_choice, wrapped
from core.scheme.shapes.densities import Densities, Intervals
from core.support import progress
from core.support.arrays import Floats, Ints, run_starts, tally
from core.support.errors import DataError


class Estimation(Enum):
    HISTOGRAM = "UnivariateEqualFrequencyHistogramEstimator"
    KERNEL = "UnivariateKernelEstimator"
    NORMAL = "UnivariateNormalEstimator"


class RegressionByDiscretization(Classifier):
    """Predicts a number with a classifier that predicts labels, by cutting the class into ranges.

    The classifier gives each range a probability. The prediction is the mean of each range's training values, weighted
    by those probabilities. A range without rows counts as 0, so turn deleteEmptyBins on for a classifier that gives
    every class some probability, such as NaiveBayes.

    The probabilities also say how sure it is. From them come the entropy figures, and the intervals behind Coverage.

    After E. Frank and R. R. Bouckaert (2009), "Conditional density estimation with class probability estimators".
    """

    full_name = "weka.classifiers.meta.RegressionByDiscretization"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS - NOMINAL, row_weights=False, needs_rows=True)

    num_bins: int = integer("-B", 10, least=2, most=MANY_LABELS, common=True, help="The number of ranges.")
    delete_empty_bins: bool = switch("-E", common=True, help="Leave out the ranges that no training row falls in.")
    use_equal_frequency: bool = switch("-F", common=True, help="Give the ranges equally many rows, not equal widths.")
    minimize_absolute_error: bool = switch("-A", help="Predict the median of the estimated density, not the mean.")
    estimator: Estimation = word_choice(
        "-K",
        {f"weka.estimators.{each.value}": each for each in Estimation},
        Estimation.HISTOGRAM,
        help="The form of the density, for the median, the intervals and the entropy figures.",
    )
    classifier: Classifier = wrapped("-W", J48(), base=Classifier, common=True, help="What predicts the range.")

    def conflict(self) -> str | None:
        if Kind.NOMINAL in (self.classifier.capabilities.classes or Kind):
            return None
        return (
            f"{self.classifier.short_name()} cannot predict a nominal class, as the ranges are. "
            "Choose a classifier that can, such as J48, or use it on its own."
        )

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if np.nanmin(data.class_values) == np.nanmax(data.class_values):
            name = data.class_attribute.name
            return [Problem(f"'{name}' is the same in every training row, so it cannot be cut into ranges.")]
        try:
            return self.classifier.problems(self.binned(data))
        except DataError as error:
            return [Problem(f"The class cannot be cut into {self.num_bins} ranges. {error}")]

    def binned(self, data: Dataset) -> Dataset:
        """What the classifier learns from."""
        discretize = Discretize(
            attribute_indices=class_number(data),
            ignore_class=True,
            bins=self.num_bins,
            use_equal_frequency=self.use_equal_frequency,
        )
        binned = discretize.apply(data.labelled())
        if not self.delete_empty_bins:
            return binned
        used, codes = np.unique(binned.classes, return_inverse=True)
        attribute = replace(binned.class_attribute, labels=tuple(binned.class_attribute.labels[code] for code in used))
        return binned.with_replaced({cast(int, binned.class_index)}, lambda _: [(attribute, codes.astype(np.float64))])

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        with progress.stage(0, 0.05):
            binned = self.binned(data)
        with progress.stage(0.05, 1):
            model = self.classifier.fit(binned)
        cuts = Discretize(bins=self.num_bins, use_equal_frequency=True).cuts(data, cast(int, data.class_index))
        scheme = replace(self, classifier=self.classifier.settled(binned))
        return BinnedModel(data.header(), model, scheme, data.class_values.copy(), binned.classes, cuts)


@dataclass(frozen=True, eq=False, repr=False)
class BinnedModel(WrapperModel):
    scheme: RegressionByDiscretization
    values: Floats
    """The class of each training row."""
    bins: Ints
    """The range that it is in."""
    histogram_cuts: Floats

    @property
    def counts(self) -> Floats:
        return tally(self.bins, np.ones(len(self.bins)), self.inner.header.class_count)

    @property
    def means(self) -> Floats:
        return ratio(tally(self.bins, self.values, self.inner.header.class_count), self.counts, otherwise=0)

    def inner_data(self, data: Dataset) -> Dataset:
        return with_class_attribute(class_hidden(matched(self.header, data)), self.inner.header.class_attribute)

    def _distributions(self, data: Dataset) -> Floats:
        if not self.scheme.minimize_absolute_error:
            probabilities = self.inner.distributions(self.inner_data(data))
            return ratio(totals(probabilities * self.means), totals(probabilities))[:, np.newaxis]
        medians = np.full((len(data), 1), np.nan)
        for rows, estimator in self._estimators(data):
            medians[rows] = estimator.median()
        return medians

    def _estimators(self, data: Dataset) -> Iterator[tuple[Ints, Estimator]]:
        """Each density, with the rows that have it. The probability of a range is shared among its training values."""
        with progress.stage(0, 0.3):
            answers, which = np.unique(self.inner.distributions(self.inner_data(data)), axis=0, return_inverse=True)
        order = which.argsort(kind="stable")
        groups = np.split(order, run_starts(which[order]))[1:]
        bin_weights = ratio(answers * len(self.values), self.counts, otherwise=0)
        for done, (rows, weights) in enumerate(zip(groups, bin_weights, strict=True)):
            progress.report(0.3 + 0.7 * done / len(groups))
            if weights.any():
                yield rows, self._estimator(weights[self.bins])

    def _estimator(self, weights: Floats) -> Estimator:
        match self.scheme.estimator:
            case Estimation.HISTOGRAM:
                return HistogramEstimator(self.values, weights, self.histogram_cuts)
            case Estimation.KERNEL:
                return KernelEstimator(self.values, weights)
            case Estimation.NORMAL:
                return NormalEstimator(self.values, weights)

    def _log_densities(self, data: Dataset, values: Floats) -> Floats:
        result = np.full(len(data), np.nan)
        for rows, estimator in self._estimators(data):
            result[rows] = estimator.log_densities(values[rows])
        return result

    def _intervals(self, data: Dataset, probability: float) -> Intervals:
        parts = [Intervals(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))]
        for rows, estimator in self._estimators(data):
            lower, upper = estimator.region(probability)
            parts.append(Intervals(rows.repeat(len(lower)), np.tile(lower, len(rows)), np.tile(upper, len(rows))))
        return Intervals(*map(np.concatenate, zip(*parts, strict=True)))

    def _shapes(self) -> Iterable[object]:
        return [Densities(self._log_densities, self._intervals), *super()._shapes()]

    def __str__(self) -> str:
        return (
            "Regression by discretization\n\n"
            f"Class attribute discretized into {self.inner.header.class_count} values\n\n"
            f"Classifier spec: {command_of(self.scheme.classifier, self.inner)}\n{self.inner}"
        )
