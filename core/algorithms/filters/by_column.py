"""Filters that convert attributes one at a time, each in its place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import range_indices
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.support import progress
from core.support.arrays import Floats, Mask
from core.support.storable import storable

Recipe = Callable[[Attribute, Floats], Iterable[Column]]
"""What was learnt about one attribute: given it and its values, the columns that take its place."""


class ColumnFilter(Filter, ABC):
    capabilities = Capabilities(attribute_weights=True)

    @abstractmethod
    def chosen(self, data: Dataset) -> list[int]:
        """The positions of the attributes to convert."""

    @abstractmethod
    def _recipe(self, data: Dataset, index: int) -> Recipe: ...

    def converted(self, data: Dataset, index: int, values: Floats) -> list[Column]:
        """What becomes of these values of one attribute, once the filter has learnt from the data."""
        with np.errstate(all="ignore"):
            return list(self._recipe(data, index)(data.attributes[index], values))

    def _learn(self, data: Dataset) -> Conversion:
        chosen = self.chosen(data)
        recipes = {}
        for done, index in enumerate(chosen):
            recipes[index] = self._recipe(data, index)
            progress.report(done / len(chosen))
        return _Recipes(recipes)


@storable("by column")
@dataclass(frozen=True, eq=False)
class _Recipes:
    by_position: dict[int, Recipe]

    def __call__(self, data: Dataset) -> Dataset:
        def converted(index: int) -> Iterable[Column]:
            return self.by_position[index](data.attributes[index], data.column(index))

        with np.errstate(all="ignore"):  # Infinity is a legal value, and what cannot be worked out becomes missing
            return data.with_replaced(self.by_position, converted)


def in_range(data: Dataset, text: str = "first-last", invert: bool = False, *, with_class: bool) -> list[int]:
    """The positions that a range picks, rising and without repeats."""
    excluded = set() if with_class else {data.class_index}
    return sorted(set(range_indices(text, data, invert)) - excluded)


def numeric_in_range(data: Dataset, text: str = "first-last", invert: bool = False, *, with_class: bool) -> list[int]:
    return [index for index in in_range(data, text, invert, with_class=with_class) if data.attributes[index].is_numeric]


def of_kind(data: Dataset, kind: Kind, text: str, invert: bool = False) -> list[int]:
    """The attributes of one kind that a range picks, the class included."""
    return [index for index in in_range(data, text, invert, with_class=True) if data.attributes[index].kind is kind]


def indicator(holds: Mask, values: Floats) -> Floats:
    """1 where something holds of the values and 0 where not, but missing where they are."""
    return np.where(np.isnan(values), np.nan, holds)
