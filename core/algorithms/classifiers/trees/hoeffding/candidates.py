"""What a leaf keeps about each attribute, and the tests that it can offer from that alone."""

import math
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import LN2, ratio, totals
from core.compat.elementary import exp
from core.compat.information import class_nats
from core.dataset.table import Dataset
from core.support import libraries
from core.support.arrays import Floats, Ints, Mask, starts_of, tally

_THRESHOLDS = 10
_LEAST_VARIANCE = 1e-12


class Criterion(Enum):
    GINI = "Gini split"
    GAIN = "Info gain split"


class Judge(NamedTuple):
    """Scores the tests of one leaf."""

    criterion: Criterion
    least_share: float
    counts: Floats
    """The leaf's class counts."""
    order: list[int]
    """The classes, in the order in which Weka adds them up."""

    def merits(self, branches: Floats, tests: Ints, test_count: int) -> Floats:
        """Given the class counts of every branch, and the test that it belongs to."""
        branches = branches[:, self.order]
        weights = totals(branches)
        wholes = tally(tests, weights, test_count)
        shares = ratio(weights, wholes[tests], otherwise=0)
        if self.criterion is Criterion.GINI:
            squares = ratio(branches, weights[:, np.newaxis], otherwise=0) ** 2
            impurities = totals(np.column_stack([np.ones(len(squares)), -squares]))
            merits = 1 - tally(tests, shares * impurities, test_count)
        else:
            merits = _entropy(self.counts[self.order]) - ratio(
                tally(tests, weights * _entropy(branches), test_count), wholes
            )
            merits[np.bincount(tests[shares > self.least_share], minlength=test_count) < 2] = -np.inf
        return np.where(np.isnan(merits), -np.inf, merits)

    def merit_of_no_split(self) -> float:
        return float(self.merits(self.counts[np.newaxis], np.zeros(1, dtype=np.intp), 1)[0])


def _entropy(counts: Floats) -> Floats:
    return ratio(class_nats(counts), totals(counts) * LN2, otherwise=0)


class Test(NamedTuple):
    threshold: float
    """NaN for a branch for each label."""
    counts: Floats
    """A line for each branch, and a column for each class."""
    is_met: Mask
    """Which of those counts a branch inherits."""


class Offers(NamedTuple):
    """The best test on each of some attributes."""

    merits: Floats
    """NaN for an attribute that offers none."""
    test: Callable[[int], Test]
    """Given its place among them."""


class LabelStatistics:
    """For the nominal attributes, a count of each pair of label and class. It starts at 1 when the pair is met."""

    def __init__(self, data: Dataset) -> None:
        self.attributes = [index for index in data.predictors if data.attributes[index].is_nominal]
        sizes = np.array([len(data.attributes[index].labels) for index in self.attributes], dtype=np.intp)
        self._starts = starts_of(sizes)
        self._owners = np.arange(len(sizes)).repeat(sizes)
        self._counts = np.ones((len(self._owners), data.class_count))
        self._is_met = np.zeros(self._counts.shape, dtype=bool)

    def add(self, rows: Dataset) -> None:
        values = rows.block(self.attributes)
        lines, places = np.nonzero(~np.isnan(values))
        cells = (self._starts[lines] + values[lines, places].astype(np.intp)) * rows.class_count + rows.classes[places]
        np.add.at(self._counts.ravel(), cells, rows.weights[places])
        self._is_met.ravel()[cells] = True

    def offers(self, judge: Judge) -> Offers:
        merits = judge.merits(self._counts * self._is_met, self._owners, len(self.attributes))
        is_known = np.bincount(self._owners[self._is_met.any(axis=1)], minlength=len(merits)) > 0
        return Offers(np.where(is_known, merits, np.nan), self._test)

    def _test(self, place: int) -> Test:
        lines = self._owners == place
        return Test(math.nan, self._counts[lines], self._is_met[lines])


class NumberStatistics:
    """For the numeric attributes, each class's range and normal curve. Arrays have a line for each attribute."""

    def __init__(self, data: Dataset) -> None:
        self.attributes = [index for index in data.predictors if data.attributes[index].is_numeric]
        shape = len(self.attributes), data.class_count
        self._weights = np.zeros(shape)
        self._sums = np.zeros(shape)
        self._squares = np.zeros(shape)
        self._lows = np.full(shape, np.inf)
        self._highs = np.full(shape, -np.inf)
        self._last_variances = np.full(shape, np.inf)

    def add(self, rows: Dataset) -> None:
        values = rows.block(self.attributes)
        lines, places = np.nonzero(~np.isnan(values))
        cells = lines * rows.class_count + rows.classes[places]
        values = values[lines, places]
        weights = rows.weights[places]
        np.add.at(self._weights.ravel(), cells, weights)
        np.add.at(self._sums.ravel(), cells, values * weights)
        np.add.at(self._squares.ravel(), cells, values * values * weights)
        np.minimum.at(self._lows.ravel(), cells, values)
        np.maximum.at(self._highs.ravel(), cells, values)

    def offers(self, judge: Judge) -> Offers:
        """For each attribute, the best of ten evenly spaced thresholds."""
        low = self._lows.min(axis=1, keepdims=True)
        high = self._highs.max(axis=1, keepdims=True)
        thresholds = low + (high - low) / (_THRESHOLDS + 1) * np.arange(1, _THRESHOLDS + 1)
        is_inside = (low < thresholds) & (thresholds < high)
        counts, is_met = self._sides(np.where(is_inside, thresholds, np.nan))
        tests = np.arange(thresholds.size).repeat(2)
        merits = judge.merits(counts.reshape(-1, len(judge.counts)), tests, thresholds.size)
        merits = np.where(is_inside, merits.reshape(thresholds.shape), -np.inf)
        best = merits.max(axis=1)

        def test(place: int) -> Test:
            chosen = place, merits[place].argmax()
            return Test(float(thresholds[chosen]), counts[chosen], is_met[chosen])

        return Offers(np.where(best > -np.inf, best, np.nan), test)

    def _sides(self, thresholds: Floats) -> tuple[Floats, Mask]:
        """By attribute, threshold, side and class: the weight that the curve puts there, and whether any can be."""
        cuts = thresholds[:, :, np.newaxis]
        weights = self._weights[:, np.newaxis]
        means = ratio(self._sums, self._weights, otherwise=0)[:, np.newaxis]
        variances = np.maximum(
            ratio(self._squares[:, np.newaxis], weights, otherwise=0) - means * means, _LEAST_VARIANCE
        )
        reaches_left = cuts >= self._lows[:, np.newaxis]
        reaches_right = cuts <= self._highs[:, np.newaxis]
        is_within = reaches_left & reaches_right
        # As in Weka, the first threshold in a class's range gets the variance of the check before.
        used = np.where(is_within.cumsum(axis=1) == 1, self._last_variances[:, np.newaxis], variances)
        self._last_variances = np.where(is_within.any(axis=1), variances[:, 0], self._last_variances)
        # Weka takes this much off for the threshold itself, and puts it back. The rounding can move a later check.
        at_cut = 1 / (math.log(2 * math.pi) * np.sqrt(variances)) * exp(-((cuts - means) ** 2) / (2 * variances))
        at_cut *= weights
        below = libraries.scipy.special.ndtr((cuts - means) / np.sqrt(used)) * weights - at_cut
        left = np.where(is_within, below + at_cut, weights * reaches_left)
        right = np.where(is_within, weights - at_cut - below, weights * reaches_right)
        return np.stack([left, right], axis=2), np.stack([reaches_left, reaches_right], axis=2)
