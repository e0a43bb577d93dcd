"""Filters that make one label of several."""

from dataclasses import replace

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, of_kind
from core.algorithms.filters.relabelling import (
    DenseOutput,
    label_number,
    label_positions,
    nominal_index,
    one_attribute,
    relabelling,
)
from core.compat.random import text_hash
from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.ranges import single_index
from core.dataset.table import Dataset
from core.scheme.options import integer, switch, text
from core.support.errors import DataError, OptionError, shortened


class MergeTwoValues(ColumnFilter):
    """Makes one label of two, in a nominal attribute.

    The new label joins the two names, as in sunny_rainy, and takes the place of the first. To merge two classes,
    choose No class before you apply it.
    """

    full_name = "weka.filters.unsupervised.attribute.MergeTwoValues"

    attribute_index: str = one_attribute()
    first_value_index: str = label_number("-F", "first", "The earlier of the two labels, counted from 1.")
    second_value_index: str = label_number("-S", "last", "The later of the two labels.")

    def chosen(self, data: Dataset) -> list[int]:
        return [_mergeable_index(self.short_name(), self.attribute_index, data)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        [first] = label_positions(self.first_value_index, attribute)
        [second] = label_positions(self.second_value_index, attribute)
        if second <= first:
            raise OptionError(
                f"secondValueIndex (-S) must be greater than firstValueIndex (-F), but they are {second + 1} and "
                f"{first + 1}. Give two different labels, the earlier one first."
            )
        renamed = list(attribute.labels)
        renamed[first] = renamed[second] = _unused(_joined(renamed[first], renamed[second]), attribute)
        return relabelling(attribute, renamed, renamed)


def _joined(first: str, second: str) -> str:
    """Discretize puts its labels in apostrophes. One pair of them then goes round the whole."""
    joined = "_".join(label[1:-1] if label.endswith("'") else label for label in (first, second))
    return f"'{joined}'" if first.endswith("'") or second.endswith("'") else joined


class MergeManyValues(ColumnFilter):
    """Makes one label of several, in a nominal attribute, under a name that you choose.

    The new label comes last. A label that has that name already, in capitals or not, is merged too.
    """

    full_name = "weka.filters.unsupervised.attribute.MergeManyValues"

    attribute_index: str = one_attribute()
    label: str = text("-L", "merged", common=True, help="The name of the new label.")
    merge_value_range: str = shared.number_list("-R", "1,2", common=True, help="The labels to merge, counted from 1.")
    ignore_class: bool = shared.ignore_class()

    def conflict(self) -> str | None:
        if not self.merge_value_range:
            return "No label is to be merged. List their numbers in mergeValueRange (-R)."
        return None if self.label else "The merged label needs a name. Give one as label (-L)."

    def chosen(self, data: Dataset) -> list[int]:
        return [_mergeable_index(self.short_name(), self.attribute_index, data, self.ignore_class)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        merged = set(label_positions(self.merge_value_range, attribute))
        renamed = [
            self.label if code in merged or label.lower() == self.label.lower() else label
            for code, label in enumerate(attribute.labels)
        ]
        return relabelling(attribute, sorted(renamed, key=lambda label: label == self.label), renamed)


class MergeInfrequentNominalValues(DenseOutput):
    """Makes one label of all the rare labels of a nominal attribute.

    A label with a row or two tells a learner little, and invites it to overfit. The new label comes first, and joins
    the old names with _or_. An attribute with fewer than two rare labels stays as it is, and so does the class.

    No attribute is chosen at first: list them in attributeIndices.
    """

    full_name = "weka.filters.unsupervised.attribute.MergeInfrequentNominalValues"

    minimum_frequency: int = integer("-N", 2, common=True, help="A label with fewer rows than this is rare.")
    attribute_indices: str = shared.attribute_indices("nominal", "")
    invert_selection: bool = shared.invert_selection()
    use_short_ids: bool = switch("-S", label="useShortIDs", help="Name the new label by a number, not by its parts.")

    def chosen(self, data: Dataset) -> list[int]:
        nominal = of_kind(data, Kind.NOMINAL, self.attribute_indices, self.invert_selection)
        return [index for index in nominal if index != data.class_index and len(self._rare(data, index)) > 1]

    def _rare(self, data: Dataset, index: int) -> list[str]:
        labels = data.attributes[index].labels
        codes = label_codes(data.column(index))
        counts = np.bincount(codes[codes >= 0], minlength=len(labels))
        return [labels[code] for code in np.flatnonzero(counts < self.minimum_frequency)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        rare = dict.fromkeys(self._rare(data, index))
        joined = "_or_".join(rare)
        merged = _unused(str(text_hash(joined)) if self.use_short_ids else joined, attribute)
        renamed = [merged if label in rare else label for label in attribute.labels]
        marked = replace(attribute, name=f"{attribute.name}_merged_infrequent_values")
        return relabelling(marked, [merged, *renamed], renamed)

    def _relation(self, data: Dataset) -> str:
        """Weka prints -R even with nothing after it."""
        head, option, tail = super()._relation(data).rpartition(f"{self.full_name}-N{self.minimum_frequency}")
        return f"{head}{option}{'' if self.attribute_indices else '-R'}{tail}"


def _unused(label: str, attribute: Attribute) -> str:
    if label in attribute.labels:
        raise DataError(
            f"The merged label would be '{shortened(label)}', which '{attribute.name}' has already. "
            "Use MergeManyValues, which lets you choose the name."
        )
    return label


def _mergeable_index(scheme_name: str, position: str, data: Dataset, with_class: bool = False) -> int:
    if single_index(position, data) == data.class_index and not with_class:
        raise DataError(
            f"{scheme_name} leaves the class alone, and '{data.class_attribute.name}' is the class. Name another "
            "attribute as attributeIndex (-C). To merge classes, first choose No class, or leave out -c."
        )
    return nominal_index(scheme_name, position, data, least_labels=2)
