"""Filters that shift and stretch numeric attributes."""

import math
from abc import ABC, abstractmethod
from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, numeric_in_range
from core.dataset.attribute import Attribute
from core.dataset.summary import Spread, known_values, spread_of
from core.dataset.table import Column, Dataset
from core.scheme.options import real
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.storable import storable


class _Scaler(ColumnFilter, ABC):
    ignore_class: bool

    @abstractmethod
    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        """`spread` is that of the training data."""

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, with_class=self.ignore_class)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        spread = spread_of(*known_values(data, index))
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

    def _scaled(self, values: Floats, spread: Spread) -> Floats:
        # Rounding in the mean can leave a constant attribute with a tiny deviation, hence the first test.
        varies = spread.maximum > spread.minimum and spread.deviation > 0
        return super()._scaled(values, spread) / (spread.deviation if varies else 1)
