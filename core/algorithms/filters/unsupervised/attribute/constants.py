"""Filters that write values of the user's own: into the gaps, or as whole new attributes."""

import time
from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, in_range
from core.algorithms.filters.date_option import date_option
from core.compat.dates import ISO_PATTERN, date_pattern
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.option_types import Text
from core.scheme.options import attribute_range, repeated, text
from core.support.arrays import Floats
from core.support.errors import DataError, OptionError, shortened
from core.support.storable import storable


class ReplaceMissingWithUserConstant(ColumnFilter):
    """Replaces each missing value by a value that you give.

    A label such as unknown keeps the fact that the value was missing, which ReplaceMissingValues throws away. A
    nominal attribute that lacks the label gets it as its first, even if none of its values is missing.

    There is one replacement for numbers, one for labels and strings, and one for dates. To give attributes of the
    same type different values, apply the filter once for each.
    """

    full_name = "weka.filters.unsupervised.attribute.ReplaceMissingWithUserConstant"

    attributes: str = attribute_range("-A", "first-last", common=True, help="The attributes to fill in.")
    nominal_string_replacement_value: str = text(
        "-N", common=True, help="What fills in labels and strings. If empty, the text of numericReplacementValue."
    )
    numeric_replacement_value: str = text("-R", "0", common=True, help="What fills in numbers.")
    date_replacement_value: str = text("-D", help="What fills in dates, written as dateFormat says.")
    date_format: str = date_option(help="How dateReplacementValue is written.")
    ignore_class: bool = shared.ignore_class()

    def chosen(self, data: Dataset) -> list[int]:
        return in_range(data, self.attributes, with_class=self.ignore_class)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute = data.attributes[index]
        if attribute.kind is Kind.NUMERIC:
            typed = self.numeric_replacement_value
            wanted = "a number as numericReplacementValue (-R)"
        elif attribute.kind is Kind.DATE:
            typed = self.date_replacement_value
            wanted = f"a date of the form {self.date_format} as dateReplacementValue (-D)"
        elif label := self.nominal_string_replacement_value or self.numeric_replacement_value:
            return partial(_filled_with_label, label)
        else:
            typed = ""
            wanted = "a text as nominalStringReplacementValue (-N)"
        try:
            return partial(
                _filled_with_number, replace(attribute, labels=(), date_format=self.date_format).encode(typed)
            )
        except DataError:
            instead = f", not '{shortened(typed)}'" if typed else ""
            raise OptionError(
                f"To fill in '{attribute.name}', give {wanted}{instead}. Or leave it out of attributes (-A)."
            ) from None


@storable("fill with a number")
def _filled_with_number(number: float, attribute: Attribute, values: Floats) -> list[Column]:
    return [(attribute, np.where(np.isnan(values), number, values))]


@storable("fill with a label")
def _filled_with_label(label: str, attribute: Attribute, values: Floats) -> list[Column]:
    if label not in attribute.labels:
        attribute = replace(attribute, labels=(label, *attribute.labels))
        values = values + 1
    return _filled_with_number(attribute.encode(label), attribute, values)


class _FieldText(Text):
    accepts = "a name, a type and a value, as in batch@numeric@3, site@nominal@north or day@date:yyyy-MM-dd@2024-02-29"

    def _valid(self, value: object) -> str:
        parts = [part.strip() for part in super()._valid(value).split("@", 2)]
        specification = "@".join([*parts, "", ""][:3])
        _field(specification)
        return specification


def _field(specification: str) -> tuple[Attribute, float]:
    """The attribute and its one stored value. Raises ValueError if the specification is not valid."""
    name, type_text, value = specification.split("@", 2)
    kind_name, _, pattern = (part.strip() for part in type_text.partition(":"))
    kind = Kind(kind_name.lower())
    if not name or (pattern and kind is not Kind.DATE):
        raise ValueError(specification)
    labels = (value,) if kind in (Kind.NOMINAL, Kind.STRING) else ()
    attribute = Attribute(name, kind, labels, pattern or ISO_PATTERN)
    date_pattern(attribute.date_format)
    if kind is Kind.DATE and value.lower() in ("", "now"):
        return attribute, float(time.time_ns() // 1_000_000)
    try:
        return attribute, attribute.encode(value)
    except DataError:
        raise ValueError(specification) from None


class AddUserFields(Filter):
    """Adds attributes that have the same value in every row.

    Use it to mark where rows came from before you join two files. Write each attribute as name@type@value. The type
    is numeric, nominal, string or date, which may have a pattern: day@date:yyyy-MM-dd@2024-02-29.

    The date now is the moment at which the filter is applied. Later data, such as a test set, gets that same moment.
    """

    full_name = "weka.filters.unsupervised.attribute.AddUserFields"
    capabilities = Capabilities(attribute_weights=True)

    attribute_specs: tuple[str, ...] = repeated(
        "-A", _FieldText(), "For example: site@nominal@north", common=True, help="A new attribute, as name@type@value."
    )

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_with_constants, tuple(map(_field, self.attribute_specs)))


@storable("add constants")
def _with_constants(fields: tuple[tuple[Attribute, float], ...], data: Dataset) -> Dataset:
    columns = [(attribute, np.full(len(data), value)) for attribute, value in fields]
    return data.with_inserted(len(data.attributes), columns)
