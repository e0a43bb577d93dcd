"""SimpleLinearRegression: the best straight line through one attribute."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.linear_model import LinearModel, Term, analysis_text, refuse_weights
from core.compat.arithmetic import ratio, total
from core.compat.numbers import java_double, rounded
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.scheme.options import switch
from core.support.arrays import Floats

_NUMBERS = frozenset({Kind.NUMERIC, Kind.DATE})


class Fit(NamedTuple):
    """The line through the rows that have one attribute's value."""

    attribute: int
    mean: float
    class_mean: float
    together: float
    """Σ (x − mean x)(y − mean y)"""
    spread: float
    """Σ (x − mean x)²"""
    if_missing: float
    squared_error: float

    @property
    def slope(self) -> float:
        return self.together / self.spread

    @property
    def intercept(self) -> float:
        return self.class_mean - self.slope * self.mean


class SimpleLinearRegression(Classifier):
    """Fits a straight line to each numeric attribute, and keeps the one with the least squared error.

    A row that lacks the attribute's value is given the mean class of the training rows that lacked it too, or 0 if
    there were none.
    """

    full_name = "weka.classifiers.functions.SimpleLinearRegression"
    capabilities = Capabilities(attributes=_NUMBERS, classes=_NUMBERS, needs_rows=True)

    output_additional_stats: bool = switch("-additional-stats", help="Add standard errors, t-statistics, R² and F.")

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        if self.output_additional_stats:
            refuse_weights(data)
        fits = (
            fit for index in data.predictors if (fit := _fit(data, index)).spread > 0 and fit.squared_error < np.inf
        )
        best = min(fits, key=lambda fit: fit.squared_error, default=None)
        analysis = _analysis(data, best) if best and self.output_additional_stats else ""
        return SimpleRegressionModel(header, best, float(prior(data)[0]), analysis)


def _fit(data: Dataset, index: int) -> Fit:
    def centred(values: Floats, weights: Floats) -> tuple[float, Floats]:
        mean = float(ratio(total(values * weights), total(weights), otherwise=0))
        return mean, values - mean

    known = ~np.isnan(data.column(index))
    weights, other_weights = data.weights[known], data.weights[~known]
    mean, x = centred(data.column(index)[known], weights)
    class_mean, y = centred(data.class_values[known], weights)
    if_missing, others = centred(data.class_values[~known], other_weights)
    together, spread = float(total(weights * x * y)), float(total(weights * x * x))
    error = total(weights * y * y) - ratio(together, spread) * together + total(other_weights * others * others)
    return Fit(index, mean, class_mean, together, spread, if_missing, float(error))


def _analysis(data: Dataset, fit: Fit) -> str:
    values = data.column(fit.attribute)
    name = data.attributes[fit.attribute].name
    known = ~np.isnan(values)
    coefficients = np.array([fit.slope, fit.intercept])
    return analysis_text([name], values[np.newaxis, known], data.class_values[known], coefficients, (4, 5))


@dataclass(frozen=True, eq=False, repr=False)
class SimpleRegressionModel(LinearModel):
    fit: Fit | None
    """None if no attribute varies."""
    class_mean: float
    analysis: str

    def _distributions(self, data: Dataset) -> Floats:
        if (fit := self.fit) is None:
            return np.full((len(data), 1), self.class_mean)
        values = data.column(fit.attribute)[:, np.newaxis]
        return np.where(np.isnan(values), fit.if_missing, fit.intercept + fit.slope * values)

    def terms(self, case: Dataset) -> tuple[list[Term], float]:
        if (fit := self.fit) is None or case.has_missing[fit.attribute]:
            return [], float(self._distributions(case)[0, 0])
        return [Term(case.attributes[fit.attribute].name, fit.slope, case.column(fit.attribute)[0])], fit.intercept

    def __str__(self) -> str:
        if (fit := self.fit) is None:
            return f"Predicting constant {java_double(self.class_mean)}\n"
        name = self.header.attributes[fit.attribute].name
        sign = "+" if fit.intercept > 0 else "-"
        return (
            f"Linear regression on {name}\n\n{rounded(fit.slope, 2)} * {name} {sign} {rounded(abs(fit.intercept), 2)}"
            f"\n\nPredicting {rounded(fit.if_missing, 2)} if attribute value is missing.{self.analysis}\n"
        )
