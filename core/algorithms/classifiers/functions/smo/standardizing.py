"""Standardizing to the last bit as Weka does. SMO's path, and so its third decimal, depends on that bit."""

from functools import partial

from core.algorithms.filters.by_column import Recipe
from core.algorithms.filters.unsupervised.attribute.scaling import Standardize, running_deviation
from core.compat.arithmetic import total
from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset
from core.support.arrays import Floats
from core.support.storable import storable


class ExactStandardize(Standardize):
    """For data with no missing values."""

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        values = data.column(index)
        mean = float(total(values * data.weights) / total(data.weights))
        return partial(_standardized, mean, running_deviation(values, data.weights) or 1.0)


@storable("standardize exactly")
def _standardized(mean: float, deviation: float, attribute: Attribute, values: Floats) -> list[Column]:
    return [(attribute, (values - mean) / deviation)]
