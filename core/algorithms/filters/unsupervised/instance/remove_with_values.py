"""RemoveWithValues: drop rows by the value of one attribute."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters.shared_options import number_list
from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.ranges import range_indices, single_index
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_position, real, switch
from core.support.errors import DataError, OptionError, counted
from core.support.storable import storable


class RemoveWithValues(Filter):
    """Removes the rows that have certain values of one attribute.

    For a numeric attribute, those are the values below splitPoint. For a nominal one, they are the labels listed by
    number in nominalIndices; the default, first-last, lists them all and so removes every row that has a value.

    Unlike the other filters that choose rows, it also removes rows from later data, such as a test set. Inside a
    FilteredClassifier those rows are left unclassified.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveWithValues"
    capabilities = Capabilities(attribute_weights=True)

    split_point: float = real("-S", 0.0, common=True, help="For a numeric attribute, remove the rows below this.")
    attribute_index: str = attribute_position("-C", "last", common=True, help="The attribute to test, counted from 1.")
    nominal_indices: str = number_list(
        "-L", "first-last", common=True, help="For a nominal attribute, the labels to remove, counted from 1."
    )
    invert_selection: bool = switch("-V", common=True, help="Keep the rows with those values, and remove the others.")
    match_missing_values: bool = switch("-M", common=True, help="Also remove the rows where the value is missing.")
    modify_header: bool = switch("-H", common=True, help="Take the removed labels out of the attribute too.")
    dont_filter_after_first_batch: bool = switch("-F", help="Remove no rows from later data, such as a test set.")

    def _learn(self, data: Dataset) -> Conversion:
        attribute = data.attributes[self._index(data)]
        if attribute.kind is Kind.STRING:
            raise DataError(
                f"RemoveWithValues cannot test '{attribute.name}', which is a string attribute. "
                "Choose another with attributeIndex (-C), or apply StringToNominal first."
            )
        self._kept_labels(attribute)  # a wrong list is refused now, not when data is converted
        return partial(self._converted, removes_rows=not self.dont_filter_after_first_batch)

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return self._converted(data, removes_rows=True)

    def _index(self, data: Dataset) -> int:
        return single_index(self.attribute_index, data)

    def _kept_labels(self, attribute: Attribute) -> list[int]:
        if not (count := len(attribute.labels)):
            return []
        try:
            return list(dict.fromkeys(range_indices(self.nominal_indices, count, invert=not self.invert_selection)))
        except OptionError:
            raise OptionError(
                f"nominalIndices (-L) is {self.nominal_indices}, but '{attribute.name}' has only "
                f"{counted(count, 'label')}. Check that attributeIndex (-C) names the attribute that you mean."
            ) from None

    @storable("remove with values")
    def _converted(self, data: Dataset, removes_rows: bool) -> Dataset:
        index = self._index(data)
        attribute, values = data.attributes[index], data.column(index)
        labels = self._kept_labels(attribute)
        if removes_rows:
            is_below = values < self.split_point
            stays = np.isin(values, labels) if attribute.is_nominal else is_below == self.invert_selection
            data = data.take(np.flatnonzero(np.where(np.isnan(values), not self.match_missing_values, stays)))
        return with_only_labels(data, index, labels) if self.modify_header and attribute.is_nominal else data


def with_only_labels(data: Dataset, index: int, kept: list[int]) -> Dataset:
    """The data with only these labels of one attribute, in this order. Any other label becomes a missing value."""
    attribute = data.attributes[index]
    new_codes = np.full(len(attribute.labels) + 1, np.nan)  # the extra one is for missing values
    new_codes[kept] = np.arange(len(kept))
    changed = replace(attribute, labels=tuple(attribute.labels[code] for code in kept))
    return data.with_replaced({index}, lambda _: [(changed, new_codes[label_codes(data.column(index))])])
