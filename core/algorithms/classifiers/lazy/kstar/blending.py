"""Tuning the changes so that a given share of the rows has a say."""

import numpy as np

from core.algorithms.classifiers.lazy.kstar.transformations import LOWEST, Changes, NumberChanges, Tuning
from core.compat.arithmetic import ratio
from core.support.arrays import Floats, Ints, Mask

_CLOSE_ENOUGH = 0.01  # rows
_MOST_TRIALS = 40


def blended(changes: Changes, blend: int) -> Tuning:
    """With a blend of 0 only the nearest rows count, and with 100 all of them."""
    lines = np.arange(len(changes.values))
    aims = (changes.counts.sum() - changes.nearest_counts) * blend / 100 + changes.nearest_counts
    is_number = isinstance(changes, NumberChanges)
    aims += is_number and blend == 0
    at_highest = effective_rows(changes, changes.highest, lines) > aims
    if not isinstance(changes, NumberChanges):
        trials = np.where(at_highest, changes.highest, 1 - blend / 100)
        return Tuning(_bisected(changes, aims, trials, ~at_highest, _MOST_TRIALS)[0], ~at_highest)
    at_lowest = effective_rows(changes, np.full(len(lines), LOWEST), lines) < aims
    trials = np.select([changes.is_flat, at_lowest, at_highest], [1, LOWEST, changes.highest], changes.units)
    is_open = ~(changes.is_flat | at_lowest | at_highest)
    return Tuning(_bisected(changes, aims, trials, is_open, _MOST_TRIALS + 1)[1], np.ones(len(lines), dtype=bool))


def effective_rows(changes: Changes, parameters: Floats, lines: Ints) -> Floats:
    """(Σp)²/Σp²: the number of rows that have a say, if they all had an equal one."""
    shares = ratio(changes.probabilities(parameters, lines), changes.counts.sum())
    return ratio((shares @ changes.counts) ** 2, (shares * shares) @ changes.counts, otherwise=0)


def _bisected(changes: Changes, aims: Floats, trials: Floats, is_open: Mask, most: int) -> tuple[Floats, Floats]:
    """The last trial for each value, and the closest. It stops early just where Weka does, which decides the digits."""
    low = np.full(len(aims), LOWEST)
    high = changes.highest.copy()
    closest = trials.copy()
    least_misses = np.full(len(aims), np.inf)
    lines = np.flatnonzero(is_open)
    for done in range(most):
        if not len(lines):
            break
        if done:
            trials[lines] = (low[lines] + high[lines]) / 2
        misses = effective_rows(changes, trials[lines], lines) - aims[lines]
        is_closer = np.abs(misses) < least_misses[lines]
        closest[lines[is_closer]] = trials[lines[is_closer]]
        least_misses[lines[is_closer]] = np.abs(misses[is_closer])
        low[lines] = np.where(misses > 0, trials[lines], low[lines])
        high[lines] = np.where(misses > 0, high[lines], trials[lines])
        lines = lines[np.abs(misses) > _CLOSE_ENOUGH]
    return trials, closest
