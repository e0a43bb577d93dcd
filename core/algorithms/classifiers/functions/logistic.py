"""Logistic: class probabilities from weighted sums of the attributes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded, require_table, weighted_sums
from core.algorithms.classifiers.functions.minimising import Bfgs, ConjugateGradients, Method, minimised
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.remove import RemoveUseless
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.compat.arithmetic import total, totals
from core.compat.elementary import exp, log
from core.compat.numbers import java_double, rounded
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model, certain
from core.scheme.options import integer, real, switch
from core.support.arrays import Floats
from core.support.errors import DataError, counted

_LARGEST_PLAIN_RATIO = 1e10


class Logistic(Classifier):
    """Logistic regression: gives each class a score, a weighted sum of the attributes, and turns scores into chances.

    The last class has the score 0, and a class's probability is e to the power of its score, divided by the sum of
    those powers. The coefficients are those that make the training classes likeliest, less a small penalty on their
    size. An odds ratio says by what factor one more unit of an attribute multiplies the odds against the last class.

    Labels become 0/1 columns, missing values become means and modes, and attributes that never vary are dropped. If
    the classes can be separated perfectly, the coefficients grow huge and mean little: raise ridge.
    """

    full_name = "weka.classifiers.functions.Logistic"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, needs_rows=True, splits_labels=True)

    use_conjugate_gradient_descent: bool = switch("-C", help="Search by conjugate gradients, and not by BFGS.")
    do_not_standardize_attributes: bool = switch(
        "-S", help="Search with the values as they are. The penalty then depends on each attribute's unit."
    )
    ridge: float = real("-R", 1e-8, least=0, common=True, help="Larger values pull the coefficients towards 0.")
    max_its: int = integer("-M", -1, least=-1, common=True, help="The most steps of the search, or -1 for no limit.")
    num_decimal_places: int = integer("-num-decimal-places", 4, least=0, most=300, help="Decimals in the model.")

    def _learn(self, data: Dataset) -> Model:
        filters = ReplaceMissingValues(), RemoveUseless(), NominalToBinary()
        coding, table = coded("Logistic", data.labelled(), filters)
        require_table("Logistic", len(table), len(table.attributes) + table.class_count)
        columns = table.block(table.predictors)
        centres, units = self._centres_and_units(columns, table.weights)
        design = np.vstack([np.ones(len(table)), (columns - centres[:, np.newaxis]) / units[:, np.newaxis]])
        found = self._maximum_likelihood(design, table)
        coefficients = found[:, 1:] / units
        intercepts = found[:, 0] - totals(coefficients * centres)
        return LogisticModel(data.header(), coding, coefficients.T, intercepts, self.ridge, self.num_decimal_places)

    def _centres_and_units(self, columns: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """What to subtract from each column, and what to divide it by."""
        if (weight := total(weights)) <= 1:
            if len(weights) > 1:
                raise DataError("Logistic needs row weights that add up to more than 1. Scale the weights up.")
            return np.zeros(len(columns)), np.ones(len(columns))
        means = totals(weights * columns) / weight
        deviations = np.sqrt(abs(totals(weights * columns * columns) - weight * means * means) / (weight - 1))
        if not np.isfinite(deviations).all():
            raise DataError("Some values are too large for Logistic to square. Scale them first, with Normalize.")
        is_scaled = (deviations != 0) & (not self.do_not_standardize_attributes)
        return np.where(is_scaled, means, 0), np.where(is_scaled, deviations, 1)

    def _maximum_likelihood(self, design: Floats, table: Dataset) -> Floats:
        """For each class but the last: the intercept, then a coefficient for each column."""
        shape = (table.class_count - 1, len(design))
        is_actual = np.ascontiguousarray(certain(table.classes, table.class_count).T)
        penalties = np.tile(np.append(0, np.full(len(design) - 1, self.ridge)), shape[0])

        def cost(unknowns: Floats) -> tuple[float, Floats]:
            logs = _log_probabilities(unknowns.reshape(shape) @ design)
            gradient = ((exp(logs[:-1]) - is_actual[:-1]) * table.weights) @ design.T
            log_loss = -(logs * is_actual).sum(axis=0) @ table.weights
            return log_loss + penalties @ unknowns**2, gradient.ravel() + 2 * penalties * unknowns

        start = np.zeros(shape)
        log_counts = log(is_actual.sum(axis=1) + 1)
        start[:, 0] = log_counts[:-1] - log_counts[-1]
        most_steps = None if self.max_its < 0 else self.max_its
        method: Method = ConjugateGradients if self.use_conjugate_gradient_descent else Bfgs
        return minimised(cost, start.ravel(), method, most_steps).reshape(shape)


def _log_probabilities(scores: Floats) -> Floats:
    """A line for every class, from the scores of all but the last."""
    logs = np.vstack([scores, np.zeros(scores.shape[1])])
    logs -= logs.max(axis=0)  # so that no power overflows
    return np.asarray(logs - log(exp(logs).sum(axis=0)))


@dataclass(frozen=True, eq=False, repr=False)
class LogisticModel(Model):
    coding: Coding
    coefficients: Floats
    """By column, and by class but the last."""
    intercepts: Floats
    ridge: float
    decimals: int

    def scores(self, data: Dataset) -> Floats:
        """A line for each class but the last."""
        return weighted_sums(self.intercepts, self.coefficients, self.coding.columns(data))

    def _distributions(self, data: Dataset) -> Floats:
        scores = np.vstack([self.scores(data), np.zeros(len(data))])
        # 1 / Σ e^(other − own) is e^own / Σ e^other, but rounds as Weka does, which settles ties on a ROC curve.
        probabilities: Floats = np.array([1 / exp(scores - own).sum(axis=0) for own in scores]).T
        return np.where(np.isnan(probabilities), 0, probabilities)

    def size(self) -> str:
        return counted(self.coefficients.size + len(self.intercepts), "coefficient")

    def __str__(self) -> str:
        names, labels = self.coding.names, self.header.class_attribute.labels[:-1]
        with np.errstate(over="ignore"):
            sizes, ratios = self._texts(self.coefficients), self._texts(exp(self.coefficients), _LARGEST_PLAIN_RATIO)
        left = 2 + max(map(len, ["Intercept", *names]))
        width = 2 + max(len(text) for texts in [["Class"], labels, *sizes, *ratios] for text in texts)

        def line(name: str, cells: Sequence[str]) -> str:
            return name.ljust(left) + "".join(cell[:width].rjust(width) for cell in cells) + "\n"

        heading = line("", ["Class"]) + line("Variable", labels) + "=" * (left + width * len(labels)) + "\n"
        return (
            f"Logistic Regression with ridge parameter of {java_double(self.ridge)}\n"
            f"Coefficients...\n{heading}{''.join(map(line, names, sizes))}"
            + line("Intercept", self._texts(self.intercepts[np.newaxis])[0])
            + f"\n\nOdds Ratios...\n{heading}{''.join(map(line, names, ratios))}"
        )

    def _texts(self, table: Floats, largest_plain: float = np.inf) -> list[list[str]]:
        return [
            [java_double(value) if value > largest_plain else rounded(value, self.decimals) for value in line]
            for line in table.tolist()
        ]
