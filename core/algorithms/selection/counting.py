"""Contingency tables of every attribute against one other, counted all at once."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError, listed, shortened

DISCRETIZER = Discretize(use_better_encoding=True)
_MOST_CELLS = 50_000_000


class _Group(NamedTuple):
    """Attributes with the same number of values, by the cells that are not 0: in word vectors, very few."""

    attributes: Ints
    size: int
    zero_codes: Ints
    """The code that the value 0 has, in each."""
    rows: Ints
    places: Ints
    """Of each cell: its attribute's place in the group × size + its code."""


class ContingencyTables:
    """The data as labels. A number counts as its range, and a missing value as one more label, the last."""

    def __init__(self, data: Dataset, weights: Floats, binarize: bool = False) -> None:
        self.data = data
        self.weights = weights
        self.binarize = binarize
        self._cuts: dict[int, Floats] = {}
        self._cuts_by_content: dict[bytes, Floats] = {}

    def cuts(self, index: int) -> Floats:
        """Where a numeric attribute is cut into ranges."""
        if index not in self._cuts:
            values = self.data.column(index)
            stored = np.flatnonzero(values != 0)
            if len(stored) > len(values) // 4 or not self._has_equal_weights:
                self._cuts[index] = DISCRETIZER.cuts(self.data, index)
            else:  # most words occur just as often in each class as some other word does, and so share its cuts
                content = np.sort(values[stored] + 1j * self.data.classes[stored]).tobytes()
                if content not in self._cuts_by_content:
                    self._cuts_by_content[content] = DISCRETIZER.cuts(self.data, index)
                self._cuts[index] = self._cuts_by_content[content]
        return self._cuts[index]

    @cached_property
    def _has_equal_weights(self) -> bool:
        return bool((self.data.weights == self.data.weights[:1]).all())

    @cached_property
    def _groups(self) -> list[_Group]:
        """Not made until they are needed: the working of one attribute does without."""
        by_size = defaultdict(list)
        for index in range(len(self.data.attributes)):
            by_size[self.size(index)].append(index)
            progress.report(index / len(self.data.attributes))
        return [self._group(attributes, size) for size, attributes in by_size.items()]

    def size(self, index: int) -> int:
        if self.data.attributes[index].is_nominal:
            return len(self.data.attributes[index].labels) + 1
        return 3 if self.binarize else len(self.cuts(index)) + 2

    def measured(self, against: int, measure: Callable[[Floats], Floats]) -> Floats:
        """For each attribute, what `measure` makes of its table. It is given many tables of one shape at a time."""
        result = np.zeros(len(self.data.attributes))
        codes = self._codes(against, self.data.column(against))
        for group in self._groups:
            if group.attributes.tolist() != [against]:
                result[group.attributes] = measure(self._tables(group, against, codes))
        return result

    def table(self, index: int, against: int) -> Floats:
        """A row for each value of the one, and a column for each value of the other."""
        codes = self._codes(against, self.data.column(against))
        return np.asarray(self._tables(self._group([index], self.size(index)), against, codes)[0])

    def names(self, index: int) -> tuple[list[str], str]:
        """What to call each of the attribute's values but the missing one, and how they came about."""
        attribute = self.data.attributes[index]
        if attribute.is_nominal:
            return [shortened(label, 30) for label in attribute.labels], ""
        if self.binarize:
            return ["0", "not 0"], "Its numbers count as just 0 or not 0."
        if not (cuts := [attribute.text(cut) for cut in self.cuts(index)]):
            remark = "Supervised discretization finds no cut worth making, so it says nothing of the class."
            return ["all values"], remark
        ranges = [f"up to {cuts[0]}", *(f"{low} to {high}" for low, high in pairwise(cuts))]
        return [*ranges, f"above {cuts[-1]}"], f"Supervised discretization cuts it at {listed(cuts, 12)}."

    def _codes(self, index: int, values: Floats) -> Ints:
        if self.data.attributes[index].is_nominal:
            codes = values
        else:
            codes = np.asarray(values != 0 if self.binarize else self.cuts(index).searchsorted(values))
        return np.where(np.isnan(values), self.size(index) - 1, codes).astype(np.intp)

    def _group(self, attributes: list[int], size: int) -> _Group:
        zero_codes = []
        rows = []
        places = []
        for place, index in enumerate(attributes):
            values = self.data.column(index)
            stored = np.flatnonzero(values != 0)
            codes = self._codes(index, np.append(values[stored], 0))
            differs = codes[:-1] != codes[-1]
            zero_codes.append(codes[-1])
            rows.append(stored[differs])
            places.append(place * size + codes[:-1][differs])
        return _Group(np.array(attributes), size, np.array(zero_codes), np.concatenate(rows), np.concatenate(places))

    def _tables(self, group: _Group, against: int, codes: Ints) -> Floats:
        count, width = len(group.attributes), self.size(against)
        if count * group.size * width > _MOST_CELLS:
            index = against if width > group.size else int(group.attributes[0])
            raise DataError(
                f"'{shortened(self.data.attributes[index].name)}' has {self.size(index) - 1} labels, too many to count "
                "against the other attributes. If it only names the rows, remove it."
            )
        cells = group.places * width + codes[group.rows]
        tables = tally(cells, self.weights[group.rows], count * group.size * width).reshape(count, group.size, width)
        whole = tally(codes, self.weights, width)
        rest = whole - tables.sum(axis=1)
        tables[np.arange(count), group.zero_codes] = np.where(rest > whole * 1e-12, rest, 0)  # less is rounding
        return tables


def distribute_missing(tables: Floats, by_known_cells: bool) -> Floats:
    """Without their last row and column, whose missing values are shared among the rest in proportion to the totals.

    InfoGain takes those totals `by_known_cells`; the other evaluators include the cells whose other half is missing.
    """
    known, no_class = tables[:, :-1, :-1], tables[:, :-1, -1:]
    no_value, neither = tables[:, -1:, :-1], tables[:, -1:, -1:]
    if not (no_value.any() or no_class.any() or neither.any()):
        return known
    by_value, by_class = known.sum(axis=2, keepdims=True), known.sum(axis=1, keepdims=True)
    if not by_known_cells:
        by_value, by_class = by_value + no_class, by_class + no_value
    first, second, third = (
        ratio(part, totals(part.reshape(len(part), -1))[:, np.newaxis, np.newaxis], otherwise=0) * missing
        for part, missing in ((by_value, no_value), (by_class, no_class), (known, neither))
    )
    return np.asarray(known + (first + second + third) if by_known_cells else known + first + second + third)
