"""Replacing numbers by the ranges that they fall in. The discretizing filters differ only in where they cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.compat.numbers import rounded
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.errors import DataError


@dataclass(frozen=True, eq=False)
class Binning:
    cuts: dict[int, Floats]
    """For each attribute to convert, its cut points in rising order. A value on a cut falls in the lower range."""
    binary: bool = False
    """Whether each cut becomes an attribute of its own."""
    numbered: bool = False
    decimals: int = 6
    spread_weight: bool = False

    def __call__(self, data: Dataset) -> Dataset:
        return data.with_columns(self._columns(data))

    def _columns(self, data: Dataset) -> Iterator[tuple[Attribute, Floats]]:
        for index, attribute in enumerate(data.attributes):
            values, cuts = data.column(index), self.cuts.get(index)
            if cuts is None:
                yield attribute, values
            elif self.binary and len(cuts):
                weight = attribute.weight / (len(cuts) if self.spread_weight else 1)
                for number, cut in enumerate(cuts.reshape(-1, 1), 1):
                    yield self._binned(f"{attribute.name}_{number}", weight, values, cut)
            else:
                yield self._binned(attribute.name, attribute.weight, values, cuts)

    def _binned(self, name: str, weight: float, values: Floats, cuts: Floats) -> tuple[Attribute, Floats]:
        labels = self._labels(cuts)
        if len(set(labels)) < len(labels):
            raise DataError(
                f"Two ranges of '{name}' look the same at {self.decimals} decimals. Raise binRangePrecision."
            )
        bins = np.where(np.isnan(values), np.nan, cuts.searchsorted(values))
        return Attribute(name, Kind.NOMINAL, labels, weight=weight), bins

    def _labels(self, cuts: Floats) -> tuple[str, ...]:
        """The apostrophes are part of the labels, as in Weka."""
        if not len(cuts):
            return ("'All'",)
        if self.numbered:
            return tuple(f"'B{number}of{len(cuts) + 1}'" for number in range(1, len(cuts) + 2))
        edges = ["-inf", *(rounded(cut, self.decimals) for cut in cuts)]
        return (*(f"'({low}-{high}]'" for low, high in pairwise(edges)), f"'({edges[-1]}-inf)'")
