"""The working of the four learners."""

import numpy as np

from core.algorithms.packages.educational.ib1 import IB1Model
from core.algorithms.packages.educational.id3 import Id3, Id3Model, information_gains
from core.algorithms.packages.educational.naive_bayes_simple import NaiveBayesSimpleModel
from core.algorithms.packages.educational.prism import PrismModel
from core.extend import (
    Dataset,
    Document,
    Factor,
    Growth,
    Model,
    Query,
    because,
    factors_working,
    gain_growth,
    model_and_growth,
    neighbours_working,
    prediction_working,
)


@model_and_growth.register
def _id3(scheme: Id3, data: Dataset) -> tuple[Model, Growth]:
    tree = scheme.tree(data)
    return Id3Model(tree.header, tree), gain_growth(tree, data.labelled(), information_gains)


@prediction_working.register
def _prism(model: PrismModel, query: Query) -> Document:
    for number, rule in enumerate(model.rules, 1):
        if rule.covers(query.row).any():
            return because(f"The first rule that covers it is number {number}:\n{model.rule_text(rule)}")
    return because("No rule covers it.")


@prediction_working.register
def _ib1(model: IB1Model, query: Query) -> Document:
    rule = "The first of the nearest rows decides alone."
    return neighbours_working(model, query, 1, lambda found: 1.0 * (np.arange(len(found.rows)) == 0), rule)


@prediction_working.register
def _naive_bayes(model: NaiveBayesSimpleModel, query: Query) -> Document:
    factors = [Factor(None, 0, model.priors)]
    for index, table in model.tables.items():
        attribute, value = query.row.attributes[index], query.row.column(index)
        if not np.isnan(value[0]):
            curves = None if attribute.is_nominal else (table[:, 0], table[:, 1])
            factors.append(Factor(attribute, value[0], model.likelihoods(index, value)[0], curves=curves))
    return factors_working(factors, query)
