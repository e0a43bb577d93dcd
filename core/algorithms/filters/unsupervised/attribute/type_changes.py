"""Filters that give an attribute another type."""

from dataclasses import replace
from enum import Enum
from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, indicator, numeric_in_range, of_kind
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.scheme.options import if_changed, word_choice
from core.support.arrays import Floats
from core.support.storable import storable


class NumericToNominal(ColumnFilter):
    """Turns numeric attributes into nominal ones, with a label for each different number.

    Use it where numbers are really codes, such as a class of 0 and 1 read from a CSV file. The class is converted
    like any other attribute. In later data, a number that the training data did not have becomes missing.

    To group measurements into ranges, use Discretize.
    """

    full_name = "weka.filters.unsupervised.attribute.NumericToNominal"

    attribute_indices: str = shared.attribute_indices("numeric")
    invert_selection: bool = shared.invert_selection()

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=True)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute, column = data.attributes[index], data.column(index)
        values = _distinct(column[~np.isnan(column)])
        rising = values[np.lexsort([~np.signbit(values), values])]
        labels = tuple(dict.fromkeys(map(attribute.text, rising.tolist())))
        return partial(_relabelled, Attribute(attribute.name, Kind.NOMINAL, labels, weight=attribute.weight))


def _distinct(values: Floats) -> Floats:
    """In the order of their bit patterns, which tell -0 from 0."""
    return np.unique_counts(values.view(np.int64)).values.view(np.float64)


@storable("relabel")
def _relabelled(nominal: Attribute, attribute: Attribute, values: Floats) -> list[Column]:
    """Each value becomes the label that reads as it does, or missing if there is none."""
    codes = {label: float(code) for code, label in enumerate(nominal.labels)}
    distinct = _distinct(values)
    new_codes = np.array([codes.get(attribute.text(value), np.nan) for value in distinct.tolist()])
    new_codes[np.isnan(distinct)] = np.nan  # a label may itself be ?
    return [(nominal, new_codes[distinct.view(np.int64).searchsorted(values.view(np.int64))])]


class NumericToBinary(ColumnFilter):
    """Turns numeric attributes into nominal ones that tell zero from any other number.

    Zero gets the label 0, and everything else the label 1. Word counts, say, become whether the word occurs.
    """

    full_name = "weka.filters.unsupervised.attribute.NumericToBinary"

    attribute_indices: str = shared.attribute_indices("numeric")
    invert_selection: bool = shared.invert_selection()
    ignore_class: bool = shared.ignore_class()

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=self.ignore_class)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return _binarized


@storable("zero or not")
def _binarized(attribute: Attribute, values: Floats) -> list[Column]:
    binary = Attribute(f"{attribute.name}_binarized", Kind.NOMINAL, ("0", "1"), weight=attribute.weight)
    return [(binary, indicator(values != 0, values))]


class NominalToString(ColumnFilter):
    """Turns nominal attributes into string attributes.

    Use it on texts that were read as labels, as from a CSV file, so that StringToWordVector can take them apart.
    """

    full_name = "weka.filters.unsupervised.attribute.NominalToString"

    attribute_indexes: str = shared.attribute_indices("nominal", "last", flag="-C")

    def chosen(self, data: Dataset) -> list[int]:
        return of_kind(data, Kind.NOMINAL, self.attribute_indexes)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return _as_strings


@storable("labels to strings")
def _as_strings(attribute: Attribute, values: Floats) -> list[Column]:
    return [(replace(attribute, kind=Kind.STRING, weight=1.0), values)]  # Weka drops the weight


class Inversion(Enum):
    """Weka's -V wants a word after it in this one filter, so it cannot be a switch."""

    OFF = "False"
    ON = "True"


class StringToNominal(ColumnFilter):
    """Turns string attributes into nominal ones, with a label for each different string.

    The labels come in the order in which they first appear. In later data, a string that the training data did not
    have becomes missing.
    """

    full_name = "weka.filters.unsupervised.attribute.StringToNominal"

    attribute_range: str = shared.attribute_indices("strings", "last")
    invert_selection: Inversion = word_choice(
        "-V",
        {"false": Inversion.OFF, "true": Inversion.ON},
        Inversion.OFF,
        listed=if_changed,
        help="Convert the attributes that are not listed.",
    )

    def chosen(self, data: Dataset) -> list[int]:
        return of_kind(data, Kind.STRING, self.attribute_range, self.invert_selection is Inversion.ON)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        attribute, column = data.attributes[index], data.column(index)
        codes, first_rows = np.unique(column[~np.isnan(column)], return_index=True)
        labels = tuple(map(attribute.text, codes[first_rows.argsort()].tolist()))
        return partial(_relabelled, Attribute(attribute.name, Kind.NOMINAL, labels))

    def _relation(self, data: Dataset) -> str:
        return super()._relation(data).removesuffix("true")
