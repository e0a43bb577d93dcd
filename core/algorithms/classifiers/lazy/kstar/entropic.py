"""Tuning the changes so that the attribute tells the classes apart best.

The fewer rows have a say, the purer their classes look, even by chance. So the *gain* of a parameter is how far the
entropy of the classes, weighted by the probabilities, lies below what it is when the classes are shuffled.
"""

from collections.abc import Callable

import numpy as np

from core.algorithms.classifiers.lazy.kstar.transformations import LOWEST, Changes, NumberChanges, Tuning
from core.compat.arithmetic import LN2, ratio
from core.compat.elementary import log
from core.compat.random import JavaRandom, swapped
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, Mask

_SHUFFLES = 5
_SEED = 42
_MOST_TRIALS = 41
_LEAST_STEP = 0.01
_LABEL_STEP = 0.05
_LEAST_NUMBER_GAIN = 0.1


def shuffled_classes(stored: Dataset) -> Ints:
    """A line of the rows' true classes, and then some lines in which they are shuffled."""
    random = JavaRandom(_SEED)
    places = np.arange(len(stored) - 1, 0, -1)
    partners = [(random.fractions(len(places)) * places).astype(np.intp) for _ in range(_SHUFFLES)]
    return np.array([stored.classes, *(swapped(stored.classes, places, each) for each in partners)])


def entropic(changes: Changes, classes: Ints) -> Tuning:
    entropies = _Entropies(changes, classes)
    tuned = (
        _tuned_numbers(changes, entropies) if isinstance(changes, NumberChanges) else _tuned_labels(changes, entropies)
    )
    return Tuning(tuned, np.ones(len(tuned), dtype=bool))


class _Entropies:
    def __init__(self, changes: Changes, classes: Ints) -> None:
        self._changes = changes
        counts = np.zeros((len(classes), len(changes.targets) + 1, classes.max(initial=0) + 1))
        np.add.at(counts, (np.arange(len(classes))[:, np.newaxis], changes.codes, classes), 1)
        self._counts = counts[:, :-1]

    def at(self, parameters: Floats, lines: Ints | slice = slice(None)) -> tuple[Floats, Floats]:
        """In bits: of the true classes, and the mean of the shuffled ones."""
        sums = self._changes.probabilities(parameters, lines) @ self._counts
        shares = ratio(sums, sums.sum(axis=2, keepdims=True), otherwise=0)
        bits = -(shares * log(np.where(shares > 0, shares, 1))).sum(axis=2) / LN2
        return bits[0], bits[1:].mean(axis=0)


def _tuned_labels(changes: Changes, entropies: _Entropies) -> Floats:
    def gains(parameters: Floats, lines: Ints | slice = slice(None)) -> Floats:
        true, shuffled = entropies.at(parameters, lines)
        return shuffled - true

    lowest = np.full(len(changes.values), LOWEST)
    rises = gains(lowest) > np.maximum(gains(changes.highest), 0)
    climb = _Climb(np.where(rises, lowest, changes.highest), np.where(rises, _LABEL_STEP, -_LABEL_STEP), floor=0)
    while len(lines := climb.lines):
        is_lost = (np.abs(climb.steps[lines]) < _LABEL_STEP) & (climb.best_gains[lines] == 0)
        climb.advance(climb.steps[lines], changes.highest[lines], gains, is_lost, shrink=2)
    return climb.best


def _tuned_numbers(changes: NumberChanges, entropies: _Entropies) -> Floats:
    """Here both entropies are counted from the narrow end, in units of the whole range of the shuffled one."""
    lowest = np.full(len(changes.values), LOWEST)
    highest = changes.highest / 2
    narrow_true, narrow_shuffled = entropies.at(highest)
    spans = entropies.at(lowest)[1] - narrow_shuffled

    def gains(parameters: Floats, lines: Ints) -> Floats:
        true, shuffled = entropies.at(parameters, lines)
        with np.errstate(divide="ignore"):
            return (shuffled - narrow_shuffled[lines]) / spans[lines] - (true - narrow_true[lines]) / spans[lines]

    climb = _Climb(lowest, (highest - LOWEST) / 20, _LEAST_NUMBER_GAIN)
    while len(lines := climb.lines):
        steps = climb.steps[lines]
        climb.advance(log(climb.trials[lines] + 1) * steps, highest[lines], gains, steps < 0, shrink=4)
    return np.where(changes.is_flat, 1, climb.best)


class _Climb:
    """Hill climbing for many values at once. Where the gain falls, it turns back with a smaller step."""

    def __init__(self, starts: Floats, steps: Floats, floor: float) -> None:
        self.lines = np.arange(len(starts))
        """The values that are still being tuned."""
        self.trials = starts.copy()
        self.steps = steps
        self.best = starts.copy()
        self.best_gains = np.full(len(starts), float(floor))
        self._floor = floor
        self._gains = np.zeros(len(starts))
        self._done = 0

    def advance(
        self, moves: Floats, highest: Floats, gain_of: Callable[[Floats, Ints], Floats], is_lost: Mask, shrink: int
    ) -> None:
        """A value that `is_lost`, and whose gain is below the floor, gives up: all rows then count alike."""
        lines = self.lines
        trials = self.trials[lines] + moves
        is_outside = (trials <= LOWEST) | (trials >= highest)
        trials = np.where(trials <= LOWEST, LOWEST, np.minimum(trials, highest))
        gains = gain_of(trials, lines)
        gives_up = ~is_outside & (gains < self._floor) & is_lost
        gains = np.where(is_outside, 0, np.maximum(gains, self._floor))
        turns = is_outside | (gains < self._gains[lines])
        is_better = gains > self.best_gains[lines]
        self.best[lines] = np.select([gives_up, is_better], [LOWEST, trials], self.best[lines])
        self.best_gains[lines[is_better]] = gains[is_better]
        self.trials[lines] = trials
        self._gains[lines] = gains
        self._done += 1
        is_over = gives_up | (turns & (np.abs(self.steps[lines]) < _LEAST_STEP)) | (self._done == _MOST_TRIALS)
        self.steps[lines[turns]] /= -shrink
        self.lines = lines[~is_over]
