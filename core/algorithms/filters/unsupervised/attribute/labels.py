"""Filters that rename, add, reorder or number the labels of nominal attributes."""

import re
from dataclasses import replace
from enum import Enum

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
from core.compat.quoting import quoted
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.scheme.kinds.filter import Filter
from core.scheme.options import switch, text, word_choice
from core.support.arrays import Floats
from core.support.errors import shortened
from core.support.storable import storable

_LISTED_LABEL = re.compile(r'([^,"]*)(?:"([^"]*)"?)?')


class RenameNominalValues(ColumnFilter):
    """Renames the labels of nominal attributes.

    List the attributes in selectedAttributes, and the changes in valueReplacements, as in TRUE:windy,FALSE:calm. All
    the changes are made at once, so a:b,b:a exchanges two names. Labels that get the same name become one, which
    mends spellings such as Yes, yes and Y.
    """

    full_name = "weka.filters.unsupervised.attribute.RenameNominalValues"

    selected_attributes: str = shared.attribute_indices("nominal", "")
    invert_selection: bool = shared.invert_selection()
    value_replacements: str = text("-N", common=True, help="Pairs of old and new label, as in red:warm,blue:cold.")
    ignore_case: bool = switch("-I", help="Find the old labels whether they are in capitals or not.")

    @property
    def _pairs(self) -> list[list[str]]:
        items = filter(str.strip, self.value_replacements.split(","))
        return [[part.strip() for part in item.split(":")] for item in items]

    def conflict(self) -> str | None:
        for pair in self._pairs:
            if len(pair) != 2 or not all(pair):
                return (
                    f"'{shortened(':'.join(pair))}' in valueReplacements (-N) is not a replacement. "
                    "Write each as old:new, with commas between them."
                )
        return None

    def chosen(self, data: Dataset) -> list[int]:
        return of_kind(data, Kind.NOMINAL, self.selected_attributes, self.invert_selection)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        key = str.lower if self.ignore_case else str
        replacements = {key(old): new for old, new in self._pairs}
        renamed = [replacements.get(key(label), label) for label in attribute.labels]
        return relabelling(attribute, renamed, renamed)


class AddValues(DenseOutput):
    """Declares more labels for a nominal attribute. No row changes its value.

    Use it when a test set has a label that the training data lacks, or before you type a new label into the table.
    """

    full_name = "weka.filters.unsupervised.attribute.AddValues"

    attribute_index: str = one_attribute()
    labels: str = text(
        "-L", common=True, help="The labels, with commas between. Spaces count. Double quotes protect a comma."
    )
    sort: bool = switch("-S", help="Then sort all the labels, with capitals before small letters.")

    @property
    def _added(self) -> list[str]:
        return list(filter(None, map("".join, _LISTED_LABEL.findall(self.labels))))

    def chosen(self, data: Dataset) -> list[int]:
        return [nominal_index(self.short_name(), self.attribute_index, data)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        labels = [*attribute.labels, *self._added]
        return relabelling(attribute, sorted(labels, key=_code_units) if self.sort else labels)

    def _relation(self, data: Dataset) -> str:
        # A blank makes the flag show when there is no label, as it does in Weka.
        return Filter._relation(replace(self, labels=",".join(map(quoted, self._added)) or " "), data)


def _code_units(label: str) -> bytes:
    """Java compares texts by their UTF-16 units."""
    return label.encode("utf-16-be", "surrogatepass")


class SortType(Enum):
    CASE = "Case-sensitive"
    NON_CASE = "Case-insensitive"


class SortLabels(DenseOutput):
    """Puts the labels of nominal attributes in alphabetical order. No row changes its value.

    Two CSV files declare their labels in the order in which each meets them. Sorting both makes them agree. Labels are
    sorted as text, so 10 comes before 9.
    """

    full_name = "weka.filters.unsupervised.attribute.SortLabels"

    attribute_indices: str = shared.attribute_indices("nominal")
    invert_selection: bool = shared.invert_selection()
    sort_type: SortType = word_choice(
        "-S",
        {"CASE": SortType.CASE, "NON-CASE": SortType.NON_CASE},
        SortType.CASE,
        help="Whether all capitals come before all small letters, or count the same as they do.",
    )

    def chosen(self, data: Dataset) -> list[int]:
        return of_kind(data, Kind.NOMINAL, self.attribute_indices, self.invert_selection)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        compared = str if self.sort_type is SortType.CASE else str.lower
        return relabelling(attribute, sorted(attribute.labels, key=lambda label: _code_units(compared(label))))


class SwapValues(ColumnFilter):
    """Exchanges the places of two labels of a nominal attribute. No row changes its value.

    The order of the class's labels is that of the confusion matrix, and the first label wins ties.
    """

    full_name = "weka.filters.unsupervised.attribute.SwapValues"

    attribute_index: str = one_attribute()
    first_value_index: str = label_number("-F", "first", "One of the two labels, counted from 1.")
    second_value_index: str = label_number("-S", "last", "The other label.")

    def chosen(self, data: Dataset) -> list[int]:
        return [nominal_index(self.short_name(), self.attribute_index, data, least_labels=2)]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        [first] = label_positions(self.first_value_index, attribute)
        [second] = label_positions(self.second_value_index, attribute)
        labels = list(attribute.labels)
        labels[first], labels[second] = labels[second], labels[first]
        return relabelling(attribute, labels)


class OrdinalToNumeric(ColumnFilter):
    """Turns nominal attributes into numeric ones, by numbering their labels 0, 1, 2 and so on.

    That suits labels which are declared in their natural order, such as low, medium and high. For labels with no order,
    use NominalToBinary. The class is never converted.
    """

    full_name = "weka.filters.unsupervised.attribute.OrdinalToNumeric"

    ignore_class: bool = switch("-unset-class-temporarily", inert=True, help="The class stays nominal all the same.")
    attributes_to_operate_on: str = shared.attribute_indices("nominal")

    def chosen(self, data: Dataset) -> list[int]:
        nominal = of_kind(data, Kind.NOMINAL, self.attributes_to_operate_on)
        return [index for index in nominal if index != data.class_index]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return _numbered


@storable("labels to their numbers")
def _numbered(attribute: Attribute, values: Floats) -> list[Column]:
    return [(Attribute(attribute.name, weight=attribute.weight), values)]
