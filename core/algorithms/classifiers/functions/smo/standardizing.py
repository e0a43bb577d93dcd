"""Standardizing to the last bit as Weka does. SMO's path, and so its third decimal, depends on that bit."""

import math
from functools import partial
from inspect import unwrap

from core.algorithms.filters.by_column import Recipe
from core.algorithms.filters.unsupervised.attribute.scaling import Standardize
from core.compat.arithmetic import total
from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset
from core.support.arrays import Floats
from core.support.compiled import compiled, is_worth_compiling
from core.support.storable import storable

_SECONDS_PER_ROW = 6e-7


class ExactStandardize(Standardize):
    """For data with no missing values."""

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        counts = data.weights > 0
        values = data.column(index)[counts]
        weights = data.weights[counts]
        is_long = is_worth_compiling(_squared_spread, len(values) * _SECONDS_PER_ROW)
        squared_spread = _squared_spread if is_long else unwrap(_squared_spread)
        weight = float(total(weights))
        deviation = math.sqrt(max(0, squared_spread(values, weights)) / (weight - 1)) if weight > 1 else 0
        return partial(_standardized, float(total(values * weights)) / weight, deviation or 1.0)


@storable("standardize exactly")
def _standardized(mean: float, deviation: float, attribute: Attribute, values: Floats) -> list[Column]:
    return [(attribute, (values - mean) / deviation)]


@compiled
def _squared_spread(values: Floats, weights: Floats) -> float:
    """Σ weight × (value − mean)², by Welford's running mean."""
    mean = values[0]
    weight = weights[0]
    squares = 0.0
    for row in range(1, len(values)):
        weight += weights[row]
        step = weights[row] * (values[row] - mean)
        mean += step / weight
        squares += step * (values[row] - mean)
    return squares
