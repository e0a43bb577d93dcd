"""Giving a nominal attribute other labels, and its rows the codes to match."""

from abc import ABC
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters.by_column import ColumnFilter, Recipe
from core.dataset.attribute import Attribute, label_codes
from core.dataset.ranges import range_indices, single_index
from core.dataset.table import Column, Dataset
from core.scheme.kinds.filter import Conversion
from core.scheme.option_types import Text
from core.scheme.options import attribute_position, declared
from core.support.arrays import Floats
from core.support.errors import DataError, OptionError, listed
from core.support.storable import storable


def relabelling(attribute: Attribute, order: Iterable[str], renamed: Sequence[str] | None = None) -> Recipe:
    """The attribute gets its labels in this order. `renamed` says what each old one is now called, if that changes.

    Labels that end up equal become one, at the place of the first.
    """
    places = {label: place for place, label in enumerate(dict.fromkeys(order))}
    codes = np.array([*(places[label] for label in renamed or attribute.labels), np.nan])
    return partial(_recoded, replace(attribute, labels=tuple(places)), codes)


@storable("recode labels")
def _recoded(relabelled: Attribute, codes: Floats, attribute: Attribute, values: Floats) -> list[Column]:
    return [(relabelled, codes[label_codes(values)])]


class DenseOutput(ColumnFilter, ABC):
    """A filter whose rows Weka always writes out in full."""

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_written_in_full, super()._learn(data))


@storable("rows in full")
def _written_in_full(conversion: Conversion, data: Dataset) -> Dataset:
    return replace(conversion(data), sparse_rows=np.zeros(len(data), dtype=bool))


def one_attribute() -> str:
    return attribute_position("-C", "last", common=True, help="The nominal attribute to change.")


def nominal_index(scheme_name: str, position: str, data: Dataset, least_labels: int = 0) -> int:
    """The attribute that the option -C names. Raises DataError unless it is nominal and has enough labels."""
    index = single_index(position, data)
    attribute = data.attributes[index]
    if not attribute.is_nominal:
        nominal = [each.name for each in data.attributes if each.is_nominal]
        advice = f"Set attributeIndex (-C) to one of {listed(nominal)}." if nominal else "This data has none."
        fault = f"'{attribute.name}' is {attribute.kind.value}, not nominal"
        raise DataError(f"{scheme_name} works on the labels of a nominal attribute, and {fault}. {advice}")
    if len(attribute.labels) < least_labels:
        raise DataError(
            f"{scheme_name} needs an attribute with {least_labels} or more labels, and '{attribute.name}' has "
            f"{len(attribute.labels)}. Name another as attributeIndex (-C)."
        )
    return index


def label_positions(numbers: str, attribute: Attribute) -> list[int]:
    """The labels that a list such as 1,3-last picks, from 0."""
    try:
        return range_indices(numbers, len(attribute.labels))
    except OptionError:
        labels = listed([f"{number} {label}" for number, label in enumerate(attribute.labels, 1)], 12)
        raise OptionError(f"'{numbers}' goes past the labels of '{attribute.name}', which are {labels}.") from None


class _LabelNumber(Text):
    accepts = "one label's number from 1, first or last"

    def _valid(self, value: object) -> str:
        text = super()._valid(value).strip()
        if text.lower() not in ("first", "last") and not (text.isascii() and text.isdigit() and text[0] != "0"):
            raise ValueError(value)
        return text


def label_number(flag: str, default: str, help: str) -> str:
    return declared(_LabelNumber(flag=flag, default=default, common=True, help=help), default)
