"""NaiveBayesSimple: naive Bayes exactly as it is worked by hand."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, cross_tally, tally
from core.classifiers.base import Classifier, Model
from core.classifiers.bayes.factors import Factor, FactorModel
from core.classifiers.rules.zero_r import prior
from core.compat.arithmetic import ratio, totals
from core.compat.numbers import aligned
from core.dataset.table import Dataset
from core.errors import DataError
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities


class NaiveBayesSimple(Classifier):
    """Naive Bayes with the textbook's formulas: label counts plus one, and the normal density for numbers.

    Unlike NaiveBayes it does not round numeric values, so its means and standard deviations are the ones that you
    would work out by hand.

    After R. Duda and P. Hart (1973), "Pattern Classification and Scene Analysis".
    """

    full_name = "weka.classifiers.bayes.NaiveBayesSimple"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, row_weights=False, needs_rows=True)

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        tables = {
            index: (_label_probabilities if data.attributes[index].is_nominal else _normal_curves)(data, index)
            for index in data.predictors
        }
        return NaiveBayesSimpleModel(data.header(), prior(data), tables)


def _label_probabilities(data: Dataset, index: int) -> Floats:
    known = ~np.isnan(data.column(index))
    shape = data.class_count, len(data.attributes[index].labels)
    counts = 1 + cross_tally(data.classes[known], data.column(index)[known].astype(np.intp), data.weights[known], shape)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _normal_curves(data: Dataset, index: int) -> Floats:
    """For each class, the mean and the sample standard deviation."""
    known = ~np.isnan(data.column(index))
    values, classes = data.column(index)[known], data.classes[known]
    counts = tally(classes, data.weights[known], data.class_count)
    means = ratio(tally(classes, values, data.class_count), counts)
    deviations = np.sqrt(ratio(tally(classes, (values - means[classes]) ** 2, data.class_count), counts - 1))
    for label, count, deviation in zip(data.class_attribute.labels, counts, deviations, strict=True):
        if count < 2 or deviation == 0:
            fault = "fewer than two values" if count < 2 else "a standard deviation of 0"
            raise DataError(
                f"NaiveBayesSimple cannot fit a normal curve to '{data.attributes[index].name}', which has {fault} "
                f"for class '{label}'. Remove or discretize that attribute, or use NaiveBayes."
            )
    return np.column_stack([means, deviations])


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesSimpleModel(FactorModel):
    priors: Floats
    tables: dict[int, Floats]
    """For each attribute, a line for each class: its labels' probabilities, or its mean and standard deviation."""

    def _distributions(self, data: Dataset) -> Floats:
        products = np.ones((len(data), data.class_count))
        for index in self.tables:
            known = ~np.isnan(data.column(index))
            products[known] *= self._likelihoods(index, data.column(index)[known])
        products *= self.priors
        return ratio(products, totals(products)[:, np.newaxis], otherwise=0)  # too far from every class: no answer

    def _likelihoods(self, index: int, values: Floats) -> Floats:
        """A line for each value and a column for each class."""
        table = self.tables[index]
        if self.header.attributes[index].is_nominal:
            return table.T[values.astype(np.intp)]
        offsets, deviations = values[:, np.newaxis] - table[:, 0], table[:, 1]
        height = 1 / (math.sqrt(2 * math.pi) * deviations)
        return np.asarray(height * np.exp(-(offsets * offsets / (2 * deviations * deviations))))

    def factors(self, case: Dataset) -> list[Factor]:
        factors = [Factor(None, 0, self.priors)]
        for index, table in self.tables.items():
            if not case.has_missing[index]:
                attribute, value = case.attributes[index], case.column(index)
                curves = None if attribute.is_nominal else (table[:, 0], table[:, 1])
                factors.append(Factor(attribute, value[0], self._likelihoods(index, value)[0], curves=curves))
        return factors

    def __str__(self) -> str:
        text = "Naive Bayes (simple)"
        for position, label in enumerate(self.header.class_attribute.labels):
            text += f"\n\nClass {label}: P(C) = {aligned(self.priors[position], 10, 8)}\n\n"
            for index, table in self.tables.items():
                attribute, figures = self.header.attributes[index], [aligned(each, 10, 8) for each in table[position]]
                if attribute.is_nominal:
                    body = "\n".join("".join(f"{cell}\t" for cell in line) for line in (attribute.labels, figures))
                else:
                    body = f"Mean: {figures[0]}\tStandard Deviation: {figures[1]}"
                text += f"Attribute {attribute.name}\n{body}\n\n"
        return text
