"""Replacing numbers by the ranges that they fall in. The discretizing filters differ only in where they cut."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from core.algorithms.filters.by_column import ColumnFilter, Recipe, numeric_in_range
from core.compat.numbers import rounded
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.storable import storable


class Discretizer(ColumnFilter, ABC):
    # A subclass declares these as options, in its own order.
    make_binary: bool
    use_bin_numbers: bool
    invert_selection: bool
    attribute_indices: str
    bin_range_precision: int
    spread_attribute_weight: bool

    @abstractmethod
    def cuts(self, data: Dataset, index: int) -> Floats:
        """An attribute's cut points, in rising order. A value on a cut falls in the lower range."""

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=False)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._columns, self.cuts(data, index))

    @storable("bins")
    def _columns(self, cuts: Floats, attribute: Attribute, values: Floats) -> Iterator[Column]:
        if self.make_binary and len(cuts):
            weight = attribute.weight / (len(cuts) if self.spread_attribute_weight else 1)
            for number, cut in enumerate(cuts.reshape(-1, 1), 1):
                yield self._binned(f"{attribute.name}_{number}", weight, values, cut)
        else:
            yield self._binned(attribute.name, attribute.weight, values, cuts)

    def _binned(self, name: str, weight: float, values: Floats, cuts: Floats) -> Column:
        labels = self._labels(cuts)
        if len(set(labels)) < len(labels):
            raise DataError(
                f"Two ranges of '{name}' look the same at {self.bin_range_precision} decimals. Raise binRangePrecision."
            )
        bins = np.where(np.isnan(values), np.nan, cuts.searchsorted(values))
        return Attribute(name, Kind.NOMINAL, labels, weight=weight), bins

    def _labels(self, cuts: Floats) -> tuple[str, ...]:
        """The apostrophes are part of the labels, as in Weka."""
        if not len(cuts):
            return ("'All'",)
        if self.use_bin_numbers:
            return tuple(f"'B{number}of{len(cuts) + 1}'" for number in range(1, len(cuts) + 2))
        edges = ["-inf", *(rounded(cut, self.bin_range_precision) for cut in cuts)]
        return (*(f"'({low}-{high}]'" for low, high in pairwise(edges)), f"'({edges[-1]}-inf)'")
