"""A short cut for LWL's default, a stump on all the rows. It gives the same digits as learning the stump in full.

From case to case only the weights change. So all the tests can be scored roughly in one step, without sorting, and the
stump need only look at the attributes that could win.
"""

from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.stump_tests import impurities
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import certain
from core.support.arrays import Floats, Ints, distinct, tally

_ROUNDING = 1e-7  # far more than a rough score can be out by, as a part of the largest that it could be


class _Tests(NamedTuple):
    """Each attribute has a slot for each of its values, and then one for missing values."""

    attributes: Ints
    first_slots: Ints
    left_starts: Ints
    left_ends: Ints
    missing_slots: Ints


class StumpScreen:
    def __init__(self, stored: Dataset) -> None:
        self._stored = stored
        self._is_nominal = stored.class_attribute.is_nominal
        targets = stored.class_values
        self._terms = (
            certain(stored.classes, stored.class_count).T
            if self._is_nominal
            else np.float_power(targets, np.arange(3)[:, np.newaxis])
        )
        slots = []
        tests = []
        first = 0
        for index in stored.predictors:
            attribute = stored.attributes[index]
            column = stored.column(index)
            values = np.arange(max(1, len(attribute.labels))) if attribute.is_nominal else distinct(column)
            ends = first + np.arange(1, len(values) + attribute.is_nominal)
            starts = ends - 1 if attribute.is_nominal else first
            slots.append(first + values.searchsorted(column))
            tests.append(np.broadcast_arrays(index, first, starts, ends, first + len(values)))
            first += len(values) + 1
        self._slots = np.concatenate(slots)
        self._slot_count = first
        self._tests = _Tests(*np.hstack(tests))

    def narrowed(self, rows: Ints, weights: Floats) -> tuple[list[int], Ints]:
        """The attributes to learn from, and the order in which to take these weighted rows, which are all there are."""
        stored = self._stored
        order = np.arange(len(rows))
        if not len(contenders := self._contenders(tally(rows, weights, len(stored)))):
            return stored.predictors, order
        # A stump's sort starts from the order that the last one left, so those before the first contender are made.
        for index in stored.predictors:
            if index < contenders[0] and stored.attributes[index].is_numeric:
                order = weka_order(stored.column(index)[rows], order)
        return [index for index in stored.predictors if contenders[0] <= index <= contenders[-1]], order

    def _contenders(self, weights: Floats) -> Ints:
        """The attribute of each test that could be the best, in rising order. There are none if it cannot tell."""
        terms = self._terms * weights
        by_slot = np.array([tally(self._slots, np.resize(each, len(self._slots)), self._slot_count) for each in terms])
        before = by_slot.cumsum(axis=1) - by_slot
        attributes, first_slots, left_starts, left_ends, missing_slots = self._tests
        left = before.take(left_ends, axis=1) - before.take(left_starts, axis=1)
        known = before.take(missing_slots, axis=1) - before.take(first_slots, axis=1)
        tables = np.array([left, known - left, by_slot.take(missing_slots, axis=1)]).transpose(2, 0, 1)
        if not len(tables):
            return attributes
        scores = impurities(tables, self._is_nominal)
        return np.asarray(attributes[scores <= scores.min() + _ROUNDING * (1 if self._is_nominal else terms[-1].sum())])
