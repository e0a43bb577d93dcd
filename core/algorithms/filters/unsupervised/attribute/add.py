"""Filters that add an empty attribute, or one that numbers the rows."""

import math
from dataclasses import replace
from enum import Enum
from functools import partial

import numpy as np

from core.compat.dates import ISO_PATTERN, date_pattern
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import single_index
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_position, if_changed, real, text, word_choice
from core.support.storable import storable

_NEEDS_NAME = "The new attribute needs a name. Give one as attributeName (-N)."


class AddedType(Enum):
    NUMERIC = "Numeric attribute"
    NOMINAL = "Nominal attribute"
    STRING = "String attribute"
    DATE = "Date attribute"


class Add(Filter):
    """Adds an attribute whose values are all missing.

    Use it to give unlabelled data the class attribute that a test set needs, or to make a column to fill in by hand.
    Giving labels makes the attribute nominal.
    """

    full_name = "weka.filters.unsupervised.attribute.Add"
    capabilities = Capabilities(attribute_weights=True)

    attribute_type: AddedType = word_choice(
        "-T",
        {member.name[:3]: member for member in AddedType},
        AddedType.NUMERIC,
        listed=if_changed,
        common=True,
        help="The type of the new attribute.",
    )
    attribute_name: str = text("-N", "unnamed", common=True, help="The name of the new attribute.")
    nominal_labels: str = text("-L", common=True, help="The labels of a nominal attribute, separated by commas.")
    date_format: str = text(
        "-F", ISO_PATTERN, listed=if_changed, help="How the values of a date attribute are written."
    )
    attribute_index: str = attribute_position("-C", "last", common=True, help="The position that it gets.")
    weight: float = real("-W", 1.0, least=0, help="The weight of the new attribute.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "nominal_labels", ",".join(self._labels))
        if self._labels:
            object.__setattr__(self, "attribute_type", AddedType.NOMINAL)

    @property
    def _labels(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.nominal_labels.split(","))))

    def conflict(self) -> str | None:
        if self._labels and self.attribute_type in (AddedType.STRING, AddedType.DATE):
            return "Only a nominal attribute has labels. Clear nominalLabels (-L), or change attributeType (-T)."
        if len(set(self._labels)) < len(self._labels):
            return "A label is repeated in nominalLabels (-L). Give each one once."
        try:
            date_pattern(self.date_format)
        except ValueError as error:
            return f"dateFormat (-F) must be a pattern such as yyyy-MM-dd, but {error}."
        return None if self.attribute_name.strip() else _NEEDS_NAME

    def _learn(self, data: Dataset) -> Conversion:
        kind = Kind[self.attribute_type.name]
        attribute = Attribute(self.attribute_name, kind, self._labels, self.date_format, self.weight)
        return partial(_with_blanks, attribute, single_index(self.attribute_index, len(data.attributes) + 1))

    def _relation(self, data: Dataset) -> str:
        return Filter._relation(replace(self, date_format=ISO_PATTERN), data)  # Weka never prints the format


@storable("add blank attribute")
def _with_blanks(attribute: Attribute, position: int, data: Dataset) -> Dataset:
    return data.with_inserted(position, [(attribute, np.full(len(data), math.nan))])


class AddID(Filter):
    """Adds an attribute that numbers the rows 1, 2, 3 and so on.

    The number lets you find a row again after shuffling or sampling. In later data, such as a test set, the count
    carries on from the end of the training data.

    A classifier should not learn from the number: remove it inside a FilteredClassifier.
    """

    full_name = "weka.filters.unsupervised.attribute.AddID"
    capabilities = Capabilities(attribute_weights=True)

    id_index: str = attribute_position("-C", "first", label="IDIndex", common=True, help="The position that it gets.")
    attribute_name: str = text("-N", "ID", common=True, help="The name of the new attribute.")

    def conflict(self) -> str | None:
        return None if self.attribute_name.strip() else _NEEDS_NAME

    def _learn(self, data: Dataset) -> Conversion:
        return partial(self._numbered, len(data) + 1)

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return self._numbered(1, data)

    @storable("add row numbers")
    def _numbered(self, first: int, data: Dataset) -> Dataset:
        numbers = np.arange(first, first + len(data), dtype=np.float64)
        position = single_index(self.id_index, len(data.attributes) + 1)
        return data.with_inserted(position, [(Attribute(self.attribute_name), numbers)])
