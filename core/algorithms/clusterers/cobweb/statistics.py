"""What a node of Cobweb knows about its rows, and the arithmetic of category utility.

Ties between utilities are frequent, and rounding settles them. So every step is in Weka's order, one row at a time.

A node's *statistics* are one flat sequence. First comes the weight of its rows. Each attribute then has a part:
- nominal: the number of known values, then a count for each label. These are whole numbers, whatever the weights.
- numeric: the weight of the known values, their mean, their sum of squared deviations, and K/σ.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from core.dataset.table import Dataset
from core.scheme.shapes.concept_tree import NORMAL_CONSTANT
from core.support.arrays import Floats, Ints, starts_of
from core.support.compiled import compiled, is_worth_compiling

Numbers: TypeAlias = Any
"""A list, which is quicker in Python, or an array for machine code."""

NUMERIC = -1
"""In place of an attribute's number of labels."""
MEAN, SQUARES, PEAK = 1, 2, 3

_NO_WEIGHT = 1e-6
_SECONDS_PER_STEP = 4e-6  # for one row, one figure of the statistics and one level of the tree


@compiled
def change(statistics: Numbers, layout: Numbers, row: Numbers, weight: float, acuity: float) -> None:
    """Add a row or, with its weight negated, withdraw it."""
    statistics[0] += weight
    for index in range(len(row)):
        value = row[index]
        if value != value:  # missing
            continue
        at, labels = layout[index]
        if labels != NUMERIC:
            label = at + 1 + int(value)
            statistics[label] = int(statistics[label] + weight)
            statistics[at] = int(statistics[at] + weight)
            continue
        known = statistics[at] + weight
        if known < _NO_WEIGHT:
            known = mean = squares = 0.0
        elif statistics[at] == 0:
            mean = value
            squares = 0.0
        else:
            step = weight * (value - statistics[at + MEAN])
            mean = statistics[at + MEAN] + step / known
            squares = statistics[at + SQUARES] + step * (value - mean)
        deviation = math.sqrt(squares / (known - 1)) if known > 1 and squares > 0 else 0.0
        statistics[at] = known
        statistics[at + MEAN] = mean
        statistics[at + SQUARES] = squares
        statistics[at + PEAK] = NORMAL_CONSTANT / (deviation if deviation > acuity else acuity)


@compiled
def _add_rows(statistics: Floats, layout: Ints, rows: Floats, weights: Floats, acuity: float) -> None:
    for place in range(len(rows)):
        change(statistics, layout, rows[place], weights[place], acuity)


@compiled
def gain(child: Numbers, parent: Numbers, layout: Numbers) -> float:
    """How many more values can be guessed in the child than in the parent, times the child's share of the weight."""
    better = 0.0
    for index in range(len(layout)):
        at, labels = layout[index]
        if labels == NUMERIC:
            better += child[at + PEAK] - parent[at + PEAK]
            continue
        for label in range(at + 1, at + 1 + labels):
            ours = child[label] / child[at] if child[at] > 0 else 0.0
            theirs = parent[label] / parent[at] if parent[at] > 0 else 0.0
            better += (ours - theirs) * (ours + theirs)
    return child[0] / parent[0] * better if parent[0] > 0 else 0.0


@compiled
def _trial(child: Floats, parent: Floats, layout: Ints, row: Floats, weight: float, acuity: float) -> tuple[float, ...]:
    change(child, layout, row, weight, acuity)
    with_row = gain(child, parent, layout)
    change(child, layout, row, -weight, acuity)
    return with_row, gain(child, parent, layout)


@compiled
def pool(first: Numbers, second: Numbers, layout: Numbers, acuity: float) -> None:
    """Take the second's rows into the first at a stroke. It rounds otherwise than adding them one by one."""
    first[0] += second[0]
    for index in range(len(layout)):
        at, labels = layout[index]
        if labels != NUMERIC:
            for label in range(at, at + 1 + labels):
                first[label] += second[label]
        elif second[at] > 0:
            known = first[at] + second[at]
            gap = second[at + MEAN] - first[at + MEAN]
            squares = first[at + SQUARES] + second[at + SQUARES] + gap * gap * first[at] * second[at] / known
            deviation = math.sqrt(squares / (known - 1)) if known > 1 and squares > 0 else 0.0
            first[at] = known
            first[at + MEAN] += gap * second[at] / known
            first[at + SQUARES] = squares
            first[at + PEAK] = NORMAL_CONSTANT / max(deviation, acuity)


def layout_of(header: Dataset) -> tuple[Ints, int]:
    """For each attribute, where its part starts and its number of labels; and the length of the whole."""
    labels = np.array([len(each.labels) if each.is_nominal else NUMERIC for each in header.attributes], dtype=np.intp)
    lengths = np.where(labels == NUMERIC, 1 + PEAK, 1 + labels)
    return np.column_stack([1 + starts_of(lengths), labels]), 1 + int(lengths.sum())


class Arithmetic:
    """The functions above for one table: in Python if it is small, and otherwise in machine code."""

    def __init__(self, header: Dataset, acuity: float, rows: int) -> None:
        layout, length = layout_of(header)
        self._is_compiled = is_worth_compiling(change, _SECONDS_PER_STEP * rows * length * math.log2(rows + 1), 4)
        self.acuity = acuity
        self.layout = self.numbers(layout)
        self.change = self._chosen(change)
        self.gain: Callable[..., float] = self._chosen(gain)
        self.pool = self._chosen(pool)
        empty = np.zeros(length)
        empty[layout[layout[:, 1] == NUMERIC, 0] + PEAK] = NORMAL_CONSTANT / acuity
        self.empty = self.numbers(empty)

    def numbers(self, array: Floats | Ints) -> Numbers:
        """A copy that the functions can work on."""
        return np.array(array, order="C") if self._is_compiled else array.tolist()

    def add_rows(self, statistics: Numbers, rows: Floats, weights: Floats) -> None:
        """One after another. `rows` has a line for each."""
        if self._is_compiled:
            _add_rows(statistics, self.layout, rows, weights, self.acuity)
        else:
            for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
                self.change(statistics, self.layout, row, weight, self.acuity)

    def trial(self, child: Numbers, parent: Numbers, row: Numbers, weight: float) -> tuple[float, ...]:
        """The child's gain with the row, and once it is withdrawn again."""
        if self._is_compiled:  # in one call, since calling takes longer than the sums
            return _trial(child, parent, self.layout, row, weight, self.acuity)
        gains = []
        for signed in (weight, -weight):
            self.change(child, self.layout, row, signed, self.acuity)
            gains.append(self.gain(child, parent, self.layout))
        return tuple(gains)

    def _chosen(self, function: Any) -> Any:
        return function if self._is_compiled else function.__wrapped__
