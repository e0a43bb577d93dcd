"""Filters that turn labels into 0 and 1."""

from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, in_range, indicator
from core.algorithms.filters.indicators import Binarizer
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import range_indices, single_index
from core.dataset.table import Column, Dataset
from core.scheme.options import attribute_position, attribute_range, switch
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.storable import storable


class NominalToBinary(Binarizer):
    """Replaces each nominal attribute by one 0/1 attribute for each of its labels.

    This is also called one-hot encoding. It lets schemes that only do arithmetic use labels. An attribute with two
    labels needs just one new attribute, which is 1 for the second. The class stays as it is.
    """

    full_name = "weka.filters.unsupervised.attribute.NominalToBinary"

    binary_attributes_nominal: bool = shared.binary_attributes_nominal()
    transform_all_values: bool = shared.transform_all_values()
    attribute_indices: str = shared.attribute_indices("nominal")
    invert_selection: bool = shared.invert_selection()
    spread_attribute_weight: bool = shared.spread_attribute_weight()

    def chosen(self, data: Dataset) -> list[int]:
        chosen = in_range(data, self.attribute_indices, self.invert_selection, with_class=False)
        return [index for index in chosen if self._needs_change(data.attributes[index])]


class MakeIndicator(ColumnFilter):
    """Replaces a nominal attribute by one that is 1 for the chosen labels, and 0 for the others.

    Applied to the class, it turns a classification problem into a regression problem, or into one of a single class
    against all the rest.
    """

    full_name = "weka.filters.unsupervised.attribute.MakeIndicator"

    attribute_index: str = attribute_position("-C", "last", common=True, help="The nominal attribute to replace.")
    value_indices: str = attribute_range("-V", "last", common=True, help="The labels that become 1, counted from 1.")
    numeric: bool = switch("-N", True, common=True, help="Give the numbers 0 and 1, not two labels.")

    def chosen(self, data: Dataset) -> list[int]:
        return [single_index(self.attribute_index, data)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        if not attribute.is_nominal or len(attribute.labels) < 2:
            fault = "has fewer" if attribute.is_nominal else f"is {attribute.kind.value}"
            raise DataError(
                f"MakeIndicator needs a nominal attribute with two labels or more, but '{attribute.name}' {fault}. "
                "Choose another with attributeIndex."
            )
        codes = range_indices(self.value_indices, len(attribute.labels))
        chosen = attribute.labels[codes[0]] if len(codes) == 1 else self.value_indices.replace(",", "_")
        kind, labels = (Kind.NUMERIC, ()) if self.numeric else (Kind.NOMINAL, (f"neg_{chosen}", f"pos_{chosen}"))
        return partial(_indicated, Attribute(attribute.name, kind, labels, weight=attribute.weight), codes)


@storable("one indicator")
def _indicated(new: Attribute, codes: list[int], _old: Attribute, values: Floats) -> list[Column]:
    return [(new, indicator(np.isin(values, codes), values))]
