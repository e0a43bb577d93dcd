"""Filters that shift and stretch numeric attributes."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from inspect import unwrap

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, numeric_in_range
from core.compat.arithmetic import total
from core.dataset.attribute import Attribute
from core.dataset.summary import Spread, known_values, spread_of
from core.dataset.table import Column, Dataset
from core.scheme.options import real
from core.support.arrays import Floats
from core.support.compiled import compiled, is_worth_compiling
from core.support.errors import DataError
from core.support.storable import storable

_SECONDS_PER_ROW = 6e-7


class _Scaler(ColumnFilter, ABC):
    ignore_class: bool

    @abstractmethod
    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        """`spread` is that of the training data."""

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, with_class=self.ignore_class)

    def _spread(self, values: Floats, weights: Floats) -> Spread:
        return spread_of(values, weights)

    def spread(self, data: Dataset, index: int) -> Spread:
        """What the filter learns about one attribute."""
        return self._spread(*known_values(data, index))

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        spread = self.spread(data, index)
        if math.isinf(spread.minimum) or math.isinf(spread.maximum):
            name = data.attributes[index].name
            raise DataError(f"'{name}' holds Infinity, so it cannot be scaled. Remove those rows, or the attribute.")
        return partial(self._columns, spread)

    @storable("scale")
    def _columns(self, spread: Spread, attribute: Attribute, values: Floats) -> list[Column]:
        return [(attribute, self._scaled(values, spread))]


class Normalize(_Scaler):
    """Scales every numeric attribute to run from 0 to 1.

    A value x becomes (x − min) / (max − min) × scale + translation, so scale 2 and translation −1 give −1 to 1. The
    limits are those of the training data: later values may fall outside. A constant attribute becomes 0.
    """

    full_name = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = real("-S", 1.0, common=True, help="The width of the new range.")
    translation: float = real("-T", 0.0, common=True, help="Where the new range starts.")
    ignore_class: bool = shared.ignore_class()

    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        if not spread.maximum > spread.minimum:
            return np.where(np.isnan(values), np.nan, 0.0)
        return (values - spread.minimum) / (spread.maximum - spread.minimum) * self.scale + self.translation


class Center(_Scaler):
    """Shifts every numeric attribute to have a mean of 0.

    The mean of the training data is taken from each value. Zeros do not stay zeros, so sparse data fills up.
    """

    full_name = "weka.filters.unsupervised.attribute.Center"

    ignore_class: bool = shared.ignore_class()

    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        return values if math.isnan(spread.mean) else values - spread.mean


class Standardize(Center):
    """Scales every numeric attribute to have a mean of 0 and a standard deviation of 1.

    A value x becomes (x − mean) / deviation, with the mean and the sample deviation of the training data. A constant
    attribute is only shifted. Zeros do not stay zeros, so sparse data fills up.
    """

    full_name = "weka.filters.unsupervised.attribute.Standardize"

    ignore_class: bool = shared.ignore_class()

    def _spread(self, values: Floats, weights: Floats) -> Spread:
        return replace(spread_of(values, weights), deviation=running_deviation(values, weights))

    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        # Rounding in the mean can leave a constant attribute with a tiny deviation, hence the first test.
        varies = spread.maximum > spread.minimum and spread.deviation > 0
        return super()._scaled(values, spread) / (spread.deviation if varies else 1)


def running_deviation(values: Floats, weights: Floats) -> float:
    """The sample deviation, to the last bit as Weka has it; or 0 if the weight is 1 or less."""
    counts = weights > 0
    if not (weight := float(total(weights))) > 1:
        return 0.0
    is_long = is_worth_compiling(_squared_spread, len(values) * _SECONDS_PER_ROW)
    with np.errstate(all="ignore"):
        squares = (_squared_spread if is_long else unwrap(_squared_spread))(values[counts], weights[counts])
    return math.sqrt(max(0, squares) / (weight - 1))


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
