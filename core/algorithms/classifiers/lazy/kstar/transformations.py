"""The probability that random changes turn one value of an attribute into another.

It has one parameter, which is tuned for each value of a case: the higher it is, the fewer changes there are.
"""

import math
from abc import ABC, abstractmethod
from inspect import unwrap
from typing import Any, NamedTuple

import numpy as np

from core.compat.arithmetic import ratio, totals
from core.compat.elementary import exp
from core.support.arrays import Floats, Ints, Mask, distinct
from core.support.compiled import compiled, is_worth_compiling

LOWEST = 0.005
"""Of a parameter."""

_SAME = 1e-5  # distances that are closer count as one
_SECONDS_PER_PAIR = 7e-8  # in Python


class Tuning(NamedTuple):
    """For each value of a case."""

    parameters: Floats
    has_least: Mask
    """False where Weka takes the least probability of a known value to be 0."""


class Changes(ABC):
    """From each of some values of cases, to each different value that the stored rows have."""

    highest: Floats
    """The parameter at which only the nearest rows count."""
    nearest_counts: Floats
    is_flat: Mask
    """Whether all rows are equally far from the value, so that there is nothing to tune."""

    def __init__(self, values: Floats, column: Floats) -> None:
        self.values = values
        self.targets = distinct(column)
        self.codes = self.targets.searchsorted(column)
        """Each stored row's target. A missing value comes after the last."""
        self.known_codes = self.codes[~np.isnan(column)]
        self.counts = np.bincount(self.known_codes, minlength=len(self.targets)).astype(np.float64)

    @abstractmethod
    def probabilities(self, parameters: Floats, lines: Ints | slice = slice(None)) -> Floats:
        """A line for each of these values, with its parameter, and a column for each target."""

    def means(self, table: Floats) -> Floats:
        """Of each line of probabilities, over the rows that have a value."""
        return totals(ratio(table, float(len(self.known_codes))).take(self.known_codes, axis=1))


class LabelChanges(Changes):
    """With probability s a label stays. Otherwise it is drawn afresh from all the labels."""

    def __init__(self, values: Floats, column: Floats, label_count: int) -> None:
        super().__init__(values, column)
        self._label_count = label_count
        self._is_same = values[:, np.newaxis] == self.targets
        self.highest = np.full(len(values), 1 - LOWEST)
        self.nearest_counts = self._is_same @ self.counts
        self.is_flat = np.zeros(len(values), dtype=bool)

    def probabilities(self, parameters: Floats, lines: Ints | slice = slice(None)) -> Floats:
        stays = parameters[:, np.newaxis]
        return np.asarray((1 - stays) / self._label_count + stays * self._is_same[lines])


class NumberChanges(Changes):
    """A number moves by d with a probability density of λ·exp(−2·d·λ)."""

    def __init__(self, values: Floats, column: Floats) -> None:
        super().__init__(values, column)
        self._distances = np.abs(values[:, np.newaxis] - self.targets)
        found = np.empty((len(values), 2))
        known = self.targets[self.known_codes]
        if is_worth_compiling(_nearest, len(values) * len(known) * _SECONDS_PER_PAIR):
            _nearest(values, known, found)
        else:
            unwrap(_nearest)(values.tolist(), known.tolist(), found)
        gaps, self.nearest_counts = found.T
        self.is_flat = ~np.isfinite(gaps)
        self.units = ratio(1, np.where(self.is_flat, 1, gaps))
        """The λ that suits the gap between the nearest rows and the next."""
        self.highest = 16 * self.units

    def probabilities(self, parameters: Floats, lines: Ints | slice = slice(None)) -> Floats:
        rates = parameters[:, np.newaxis]
        return np.asarray(rates * exp(-2 * self._distances[lines] * rates))


@compiled
def _nearest(values: Any, known: Any, found: Floats) -> None:
    """For each value: how much further away the next rows are than the nearest, and how many are nearest.

    Of distances that count as one, the first that is met stands for all, hence the loop. It takes lists or arrays.
    """
    for line in range(len(values)):
        value = values[line]
        first = second = math.inf
        count = 0
        for other in known:
            distance = abs(value - other)
            if distance + _SAME < second:
                if distance + _SAME < first:
                    first, second = distance, first
                    count = 1
                elif abs(distance - first) < _SAME:
                    count += 1
                else:
                    second = distance
        found[line, 0] = second - first
        found[line, 1] = count
