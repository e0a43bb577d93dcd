"""NaiveBayes: multiply each class's prior by the likelihood of every value."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.bayes.estimators import (
    DEFAULT_PRECISION,
    LEAST_LIKELIHOOD,
    Estimator,
    Kernels,
    LabelCounts,
    NormalCurve,
    PlainNormalCurve,
    Sample,
    hang_on_the_last_bit,
    precision_of,
    rescale,
    sparse_curves,
)
from core.algorithms.classifiers.bayes.naive_bayes_text import old_text, table_text
from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.compat.arithmetic import ratio, totals
from core.compat.elementary import power
from core.compat.sorting import weka_order
from core.dataset.sparse import column_values, is_sparse
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, NOMINAL_OR_NUMBER, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import FittedFilter
from core.scheme.options import switch
from core.scheme.shapes.factors import Factor
from core.support import progress
from core.support.arrays import Floats

_MOST_ROWS_ALWAYS_SORTED = 1_000
"""Weka's sorts only settle the last bits of sums, but take most of the time. With more rows they are made if needed."""


class NaiveBayes(Classifier):
    """Applies Bayes' rule, on the naive assumption that within a class the attributes are independent.

    Labels are counted for each class. Every count starts at 1, so that a label never seen with a class does not rule
    that class out. A numeric attribute gets a normal curve for each class. Its values are first rounded to the mean
    gap between them (the precision), which is why the means differ a little from those you would work out by hand.
    Missing values are left out.

    After G. H. John and P. Langley (1995), "Estimating continuous distributions in Bayesian classifiers".
    """

    full_name = "weka.classifiers.bayes.NaiveBayes"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER, classes=NOMINAL, attribute_weights=True)

    use_kernel_estimator: bool = switch(
        "-K", common=True, help="Model a numeric attribute by a small curve on each value, not by one normal curve."
    )
    use_supervised_discretization: bool = switch(
        "-D", common=True, help="Cut numeric attributes into ranges with supervised Discretize, and count those."
    )
    display_model_in_old_format: bool = switch("-O", help="Print the model class by class, not as one table.")
    no_laplace: bool = switch(
        "-no-laplace", help="Pukeko's own: use plain counts, which start at 0. A count of 0 then rules its class out."
    )
    plain_normal: bool = switch(
        "-plain-normal",
        help="Pukeko's own: fit normal curves as by hand, with no rounding and the sample deviation (n − 1).",
    )

    def conflict(self) -> str | None:
        if self.use_kernel_estimator and self.use_supervised_discretization:
            return (
                "useKernelEstimator (-K) and useSupervisedDiscretization (-D) are two ways to treat numeric "
                "attributes. Choose one."
            )
        if self.plain_normal and (self.use_kernel_estimator or self.use_supervised_discretization):
            return "plainNormal (-plain-normal) is for normal curves, which -K and -D replace. Choose one."
        return None

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        discretizer = Discretize().fit(data) if self.use_supervised_discretization else None
        if discretizer:
            data = discretizer.apply(data)
        if len(data) > _MOST_ROWS_ALWAYS_SORTED and not self.use_kernel_estimator and not (data.weights % 1).any():
            estimators = self._all_estimators(data)
            if not any(map(hang_on_the_last_bit, estimators.values())):
                return self._model(header, discretizer, data, estimators)
        data = _in_order_of_sums(data)
        return self._model(header, discretizer, data, self._all_estimators(data))

    def _all_estimators(self, data: Dataset) -> dict[int, list[Estimator]]:
        ready = self._sparse_estimators(data)
        return {index: ready.get(index) or self._estimators(data, index) for index in data.predictors}

    @property
    def _first_count(self) -> int:
        return 0 if self.no_laplace else 1

    def _model(
        self, header: Dataset, discretizer: FittedFilter | None, data: Dataset, estimators: dict[int, list[Estimator]]
    ) -> "NaiveBayesModel":
        priors = LabelCounts.of_classes(data, self._first_count)
        old_format = self.display_model_in_old_format
        return NaiveBayesModel(header, discretizer, data.header(), priors, estimators, old_format, self.no_laplace)

    def _sparse_estimators(self, data: Dataset) -> dict[int, list[Estimator]]:
        """The estimators that can be had from sparse data in one step, not a column at a time."""
        if self.use_kernel_estimator or self.plain_normal or not is_sparse(data):
            return {}
        whole = [
            index for index in data.predictors if data.attributes[index].is_numeric and not data.has_missing[index]
        ]
        return sparse_curves(data, whole)

    def _estimators(self, data: Dataset, index: int, precision: float | None = None) -> list[Estimator]:
        """An attribute's estimator for each class. Unless a precision is given, it is that of the values."""
        attribute, column = data.attributes[index], data.column(index)
        progress.report(index / len(data.attributes))
        known = ~np.isnan(column) if data.has_missing[index] else slice(None)
        sample = Sample(column[known], data.classes[known], data.weights[known], data.class_count)
        if attribute.is_nominal:
            return [*LabelCounts.by_class(sample, len(attribute.labels), self._first_count)]
        kind = Kernels if self.use_kernel_estimator else PlainNormalCurve if self.plain_normal else NormalCurve
        return [*kind.by_class(sample, precision or precision_of(column))]


def fed_row_by_row(scheme: NaiveBayes, data: Dataset) -> "NaiveBayesModel":
    """The model that starts empty, and so cannot know how precise the numbers will be. Every row has a class."""
    header = data.header()
    estimators = {index: scheme._estimators(data, index, DEFAULT_PRECISION) for index in data.predictors}
    return scheme._model(header, None, data, estimators)


def _in_order_of_sums(data: Dataset) -> Dataset:
    """Weka leaves the rows sorted by each numeric attribute in turn, and adds them up in that order."""
    numeric = [index for index in data.predictors if data.attributes[index].is_numeric]
    order = np.arange(len(data))
    for index in numeric:
        order = weka_order(data.column(index), order)
    return data.take(order)


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesModel(Model):
    discretizer: FittedFilter | None
    modelled: Dataset
    """The header after any discretizing."""
    priors: LabelCounts
    estimators: dict[int, list[Estimator]]
    """For each attribute, one for each class."""
    old_format: bool
    plain_counts: bool = False

    @property
    def _class_shares(self) -> Floats:
        return self.priors.likelihoods(np.arange(self.header.class_count, dtype=np.float64))

    def _least_likelihood(self, index: int) -> float:
        """Only a plain count can rule a class out."""
        return 0 if self.plain_counts and self.modelled.attributes[index].is_nominal else LEAST_LIKELIHOOD

    def _distributions(self, data: Dataset) -> Floats:
        if self.discretizer:
            data = self.discretizer.apply(data)
        products = np.outer(self._class_shares, np.ones(len(data)))
        columns = column_values(data, list(self.estimators))
        for (index, estimators), (values, copies) in zip(self.estimators.items(), columns, strict=True):
            known = ~np.isnan(values)
            factors = np.ones((len(estimators), len(values)))
            likelihoods = np.array([estimator.likelihoods(values[known]) for estimator in estimators])
            factors[:, known] = np.maximum(
                power(likelihoods, self.modelled.attributes[index].weight), self._least_likelihood(index)
            )
            products *= factors.take(copies, axis=1)
            rescale(products)
            progress.report(index / len(data.attributes))
        return ratio(products.T, totals(products.T)[:, np.newaxis], otherwise=0)  # every class may be ruled out

    def factors(self, case: Dataset) -> list[Factor]:
        values = (self.discretizer.apply(case) if self.discretizer else case).block(list(self.estimators))
        counts = self.priors.counts, np.full(self.header.class_count, self.priors.total)
        known = (
            self._factor(index, value)
            for index, value in zip(self.estimators, values, strict=True)
            if not np.isnan(value[0])
        )
        return [Factor(None, 0, self._class_shares, counts if self.priors.total else None), *known]

    def _factor(self, index: int, value: Floats) -> Factor:
        attribute = self.modelled.attributes[index]
        estimators = self.estimators[index]
        likelihoods = np.maximum([each.likelihoods(value)[0] for each in estimators], self._least_likelihood(index))
        counts = [(each.counts[int(value[0])], each.total) for each in estimators if isinstance(each, LabelCounts)]
        counts = counts if all(total for _, total in counts) else []  # 0/0 is no fraction
        curves = [(each.mean, each.deviation) for each in estimators if isinstance(each, NormalCurve)]
        sources = (tuple(np.array(pairs).T) or None for pairs in (counts, curves))
        return Factor(attribute, value[0], likelihoods, next(sources), next(sources), attribute.weight)

    def __str__(self) -> str:
        text = old_text if self.old_format else table_text
        priors = self.priors if self.priors.total else LabelCounts(self._class_shares, 1)
        return "Naive Bayes Classifier" + text(self.modelled, priors, self.estimators)
