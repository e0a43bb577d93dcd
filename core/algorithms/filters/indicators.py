"""Replacing a nominal attribute by 0/1 attributes. The two NominalToBinary filters differ only in which they make."""

from abc import ABC
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from core.algorithms.filters.by_column import ColumnFilter, Recipe, indicator
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import Problem, label_problems
from core.support.arrays import Floats
from core.support.errors import OptionError
from core.support.storable import storable

Indicator = tuple[str, Sequence[int]]
"""A new attribute's name, and the codes of the labels for which it is 1."""


class Binarizer(ColumnFilter, ABC):
    # A subclass declares these as options, in its own order.
    binary_attributes_nominal: bool
    transform_all_values: bool
    spread_attribute_weight: bool

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        try:
            return label_problems(self.short_name(), data, self.chosen(data))
        except OptionError as error:
            return [Problem(str(error))]

    def _needs_change(self, attribute: Attribute) -> bool:
        return attribute.is_nominal and (self._has_many_labels(attribute) or not self.binary_attributes_nominal)

    def _has_many_labels(self, attribute: Attribute) -> bool:
        return len(attribute.labels) > 2 or self.transform_all_values

    def _indicators(self, data: Dataset, index: int) -> list[Indicator]:
        """One for each label, but only for the second label of a binary attribute."""
        attribute = data.attributes[index]
        each = [(f"{attribute.name}={label}", [code]) for code, label in enumerate(attribute.labels)]
        return [*each] if self._has_many_labels(attribute) else [*each[1:]] or [(attribute.name, [])]

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._columns, self._indicators(data, index))

    @storable("indicators")
    def _columns(self, indicators: list[Indicator], attribute: Attribute, values: Floats) -> Iterator[Column]:
        kind, labels = (Kind.NOMINAL, ("f", "t")) if self.binary_attributes_nominal else (Kind.NUMERIC, ())
        for name, codes in indicators:
            weight = attribute.weight / (len(indicators) if self.spread_attribute_weight else 1)
            yield Attribute(name, kind, labels, weight=weight), indicator(np.isin(values, codes), values)
