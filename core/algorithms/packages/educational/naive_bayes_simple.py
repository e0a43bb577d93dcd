"""NaiveBayesSimple: naive Bayes exactly as it is worked by hand."""

import math
from dataclasses import dataclass

import numpy as np

from core.extend import (
    Capabilities,
    Classifier,
    DataError,
    Dataset,
    Floats,
    Kind,
    Model,
    aligned,
    exp,
    prior,
    ratio,
    totals,
)


class NaiveBayesSimple(Classifier):
    """Naive Bayes with the textbook's formulas: label counts plus one, and the normal density for numbers.

    Unlike NaiveBayes it does not round numeric values, so its means and standard deviations are the ones that you
    would work out by hand.

    After R. Duda and P. Hart (1973), "Pattern Classification and Scene Analysis".
    """

    full_name = "weka.classifiers.bayes.NaiveBayesSimple"
    capabilities = Capabilities(
        attributes=frozenset(Kind) - {Kind.STRING},
        classes=frozenset({Kind.NOMINAL}),
        row_weights=False,
        needs_rows=True,
    )

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        tables = {
            index: (_label_probabilities if data.attributes[index].is_nominal else _normal_curves)(data, index)
            for index in data.predictors
        }
        return NaiveBayesSimpleModel(data.header(), prior(data), tables)


def _label_probabilities(data: Dataset, index: int) -> Floats:
    known = ~np.isnan(data.column(index))
    counts = np.ones((data.class_count, len(data.attributes[index].labels)))
    np.add.at(counts, (data.classes[known], data.column(index)[known].astype(np.intp)), 1)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _normal_curves(data: Dataset, index: int) -> Floats:
    """For each class, the mean and the sample standard deviation."""
    known = ~np.isnan(data.column(index))
    values, classes = data.column(index)[known], data.classes[known]

    def by_class(terms: Floats) -> Floats:
        return np.bincount(classes, terms, data.class_count).astype(np.float64)

    counts = by_class(np.ones(len(values)))
    means = ratio(by_class(values), counts)
    deviations = np.sqrt(ratio(by_class((values - means[classes]) ** 2), counts - 1))
    for label, count, deviation in zip(data.class_attribute.labels, counts, deviations, strict=True):
        if count < 2 or deviation == 0:
            fault = "fewer than two values" if count < 2 else "a standard deviation of 0"
            raise DataError(
                f"NaiveBayesSimple cannot fit a normal curve to '{data.attributes[index].name}', which has {fault} "
                f"for class '{label}'. Remove or discretize that attribute, or use NaiveBayes."
            )
    return np.column_stack([means, deviations])


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesSimpleModel(Model):
    priors: Floats
    tables: dict[int, Floats]
    """For each attribute, a line for each class: its labels' probabilities, or its mean and standard deviation."""

    def _distributions(self, data: Dataset) -> Floats:
        products = np.ones((len(data), data.class_count))
        for index in self.tables:
            known = ~np.isnan(data.column(index))
            products[known] *= self.likelihoods(index, data.column(index)[known])
        products *= self.priors
        return ratio(products, totals(products)[:, np.newaxis], otherwise=0)  # too far from every class: no answer

    def likelihoods(self, index: int, values: Floats) -> Floats:
        """A line for each value and a column for each class."""
        table = self.tables[index]
        if self.header.attributes[index].is_nominal:
            return table.T[values.astype(np.intp)]
        offsets = values[:, np.newaxis] - table[:, 0]
        deviations = table[:, 1]
        height = 1 / (math.sqrt(2 * math.pi) * deviations)
        return np.asarray(height * exp(-(offsets * offsets / (2 * deviations * deviations))))

    def __str__(self) -> str:
        text = "Naive Bayes (simple)"
        for position, label in enumerate(self.header.class_attribute.labels):
            text += f"\n\nClass {label}: P(C) = {aligned(self.priors[position], 10, 8)}\n\n"
            for index, table in self.tables.items():
                attribute = self.header.attributes[index]
                figures = [aligned(each, 10, 8) for each in table[position]]
                if attribute.is_nominal:
                    body = "\n".join("".join(f"{cell}\t" for cell in line) for line in (attribute.labels, figures))
                else:
                    body = f"Mean: {figures[0]}\tStandard Deviation: {figures[1]}"
                text += f"Attribute {attribute.name}\n{body}\n\n"
        return text
