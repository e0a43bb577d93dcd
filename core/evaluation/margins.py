"""How right or wrong each prediction was: margins, their curve, and the test rows beside their predictions."""

from dataclasses import replace

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.table import Dataset, unused_name
from core.evaluation.predictions import Predictions
from core.support.arrays import Floats, Ints


def margins(predictions: Predictions) -> Floats:
    """The probability of the actual class less the highest of the others: from -1 to 1, or NaN without a class."""
    predictions.require_class("A margin")
    is_actual = np.arange(predictions.data.class_count)[:, None] == predictions.actual
    chances = np.ascontiguousarray(predictions.distributions.T)  # sums along a short last axis are slow
    own, rival = (chances * is_actual).sum(axis=0), (chances * ~is_actual).max(axis=0, initial=0)
    return np.where(np.isnan(predictions.actual), np.nan, own - rival)


def margin_curve(predictions: Predictions) -> tuple[Dataset, Ints]:
    """The margins, rising, with each row's weight and the weight so far; and each row's position in the test data.

    The curve starts from nothing at a margin of -1. That point is no row, and has the position -1.
    """
    values = margins(predictions)
    order = np.lexsort((predictions.rows, values))[: np.count_nonzero(~np.isnan(values))]
    weights = np.append(0, predictions.weights[order])
    columns = np.array([np.append(-1, values[order]), weights, weights.cumsum()])
    table = Dataset.from_columns("MarginCurve", map(Attribute, ("Margin", "Current", "Cumulative")), columns)
    return table, np.append(-1, predictions.rows[order])


def error_table(predictions: Predictions) -> tuple[Dataset, Ints]:
    """The test rows in the order of their file, with the prediction just before the class; and their positions."""
    order = predictions.rows.argsort()
    rows = predictions.rows[order]
    data = predictions.data
    assert data.class_index is not None
    columns = [(Attribute("prediction margin"), margins(predictions))] if predictions.is_nominal else []
    predicted = replace(data.class_attribute, name=f"predicted {data.class_attribute.name}")
    columns.append((predicted, predictions.predicted))
    added = [(replace(each, name=unused_name(each.name, data, " again")), values[order]) for each, values in columns]
    table = predictions.tested().with_inserted(data.class_index, added)
    return replace(table, relation=f"{data.relation}_predicted"), rows
