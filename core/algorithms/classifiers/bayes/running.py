"""What naive Bayes would have predicted for each row, had it learnt from the rows before that one alone.

Running sums give all those models at once. Arrays have a line for each class and a column for each row.
"""

import numpy as np

from core.algorithms.classifiers.bayes.estimators import (
    DEFAULT_PRECISION,
    LEAST_LIKELIHOOD,
    normal_mass,
    rescale,
    to_precision,
)
from core.compat.arithmetic import ratio
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints, run_lengths, run_starts


def running_predictions(data: Dataset) -> Ints:
    """Every row has a class."""
    weights = (data.classes == np.arange(data.class_count)[:, np.newaxis]) * data.weights
    products = (1 + _before(weights)) / (data.class_count + _before(data.weights[np.newaxis]))
    for index in data.predictors:
        values = data.column(index)
        known = ~np.isnan(values) if data.has_missing[index] else slice(None)
        if data.attributes[index].is_nominal:
            likelihoods = _label_shares(values[known], weights[:, known], len(data.attributes[index].labels))
        else:
            likelihoods = _densities(values[known], weights[:, known])
        products[:, known] *= np.maximum(likelihoods, LEAST_LIKELIHOOD)
        rescale(products)
        progress.report(index / len(data.attributes))
    return np.asarray(products.argmax(axis=0))


def _before(terms: Floats) -> Floats:
    sums = np.zeros(terms.shape)
    terms[:, :-1].cumsum(axis=1, out=sums[:, 1:])
    return sums


def _label_shares(labels: Floats, weights: Floats, label_count: int) -> Floats:
    order = labels.argsort(kind="stable")
    starts = run_starts(labels[order])
    sums = _before(weights[:, order])
    counts = np.empty(weights.shape)
    counts[:, order] = sums - sums[:, starts.repeat(run_lengths(starts, len(order)))]
    return (1 + counts) / (label_count + _before(weights))


def _densities(values: Floats, weights: Floats) -> Floats:
    """As `NormalCurve` gives them."""
    values = to_precision(values, DEFAULT_PRECISION)
    seen = _before(weights)
    sums = _before(values * weights)
    means = ratio(sums, seen, otherwise=0)
    variances = ratio(np.abs(_before(values * values * weights) - means * sums), seen, otherwise=0)
    deviations = np.maximum(np.sqrt(variances), DEFAULT_PRECISION / 6)
    return normal_mass(values - means, DEFAULT_PRECISION, deviations) / DEFAULT_PRECISION
