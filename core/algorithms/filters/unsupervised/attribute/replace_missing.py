"""ReplaceMissingValues: fill in missing values with means and modes."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, in_range
from core.compat.arithmetic import ratio, total
from core.dataset.attribute import Attribute
from core.dataset.summary import summarize
from core.dataset.table import Column, Dataset
from core.scheme.kinds.filter import Conversion
from core.support.arrays import Floats
from core.support.storable import storable


class ReplaceMissingValues(ColumnFilter):
    """Replaces each missing value by its attribute's mean, or by its most frequent label.

    The means and labels are those of the training data. Strings and the class stay missing.

    That a value is missing may itself say something about the class, and this filter throws that away.
    """

    full_name = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    ignore_class: bool = shared.ignore_class()

    def _learn(self, data: Dataset) -> Conversion:
        """As in Weka, the class of later data stays missing even with ignoreClass."""
        return ColumnFilter._learn(replace(self, ignore_class=False), data)

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return (super()._learn(data) if self.ignore_class else conversion)(data)

    def chosen(self, data: Dataset) -> list[int]:
        chosen = {index: data.attributes[index] for index in in_range(data, with_class=self.ignore_class)}
        return [index for index, each in chosen.items() if each.is_numeric or (each.is_nominal and each.labels)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        if data.attributes[index].is_nominal:
            return partial(_filled, float(summarize(data, index).label_weights.argmax()))
        values = data.column(index)
        known = ~np.isnan(values)
        # Weka takes the missing weight from the whole. That decides the last bit, and with it the path of SMO.
        weight = total(np.append(total(data.weights), -data.weights[~known]))
        with np.errstate(all="ignore"):  # Infinity is a legal value
            mean = float(ratio(total(values[known] * data.weights[known]), weight))
        return partial(_filled, 0.0 if np.isnan(mean) else mean)


@storable("fill missing")
def _filled(typical: float, attribute: Attribute, values: Floats) -> list[Column]:
    return [(attribute, np.where(np.isnan(values), typical, values))]
