"""Weka's tolerant comparisons and its order of addition."""

import math
from functools import reduce
from typing import cast

import numpy as np

from core.support.arrays import Floats, Ints, Mask, run_lengths, run_starts

EPSILON = 1e-6
"""Two numbers closer than this count as equal."""

LN2 = math.log(2)


def total(values: Floats) -> np.float64:
    """The sum from left to right. `np.sum` adds in pairs, which rounds differently."""
    return np.float64(0.0 + values.cumsum()[-1] if len(values) else 0.0)  # starting from 0 keeps -0 out


def totals(table: Floats) -> Floats:
    """Left-to-right sums along the last axis."""
    if table.dtype == np.float64 and 1 < table.shape[-1] <= 8 and table.size > 2_000:  # cumsum is slow on short lines
        return reduce(np.add, np.moveaxis(table, -1, 0))  # type: ignore[no-any-return]
    return table.cumsum(axis=-1)[..., -1] if table.shape[-1] else np.zeros(table.shape[:-1])


def ratio(top: Floats | float, bottom: Floats | float, otherwise: float = math.nan) -> Floats:
    """top / bottom, with `otherwise` where the bottom is 0."""
    if isinstance(top, float) and isinstance(bottom, float):  # a single figure, for which arrays are slow
        return cast(Floats, np.float64(float(top) / float(bottom) if bottom else otherwise))
    result = np.full(np.broadcast(top, bottom).shape, float(otherwise))
    np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))
    return result


def round_half_up(value: float) -> int:
    return math.floor(value + 0.5)


def clear_winners(scores: Floats, starts: Ints) -> Ints:
    """The position of the best score in each run of `scores`, or -1 for a run with none clearly above 0.

    Weka reads a run from the left, and lets a score take over only if it beats the leader by more than EPSILON.
    """
    lengths = run_lengths(starts, len(scores))
    peaks = np.maximum.reduceat(scores, starts)
    contenders = (scores >= (peaks - 2 * EPSILON).repeat(lengths)).nonzero()[0]
    winners = contenders[run_starts(starts.searchsorted(contenders, side="right"))]
    # The first contender nearly always is the peak, but for rounding. Only the other runs need reading one by one.
    for run in ((scores[winners] < peaks - EPSILON / 1000) & (peaks > EPSILON)).nonzero()[0]:
        winners[run] = starts[run] + _last_leader(scores[starts[run] : starts[run] + lengths[run]])
    return np.where(peaks > EPSILON, winners, -1)


def _last_leader(scores: Floats) -> int:
    leader, lead = 0, 0.0
    for record in run_starts(np.maximum.accumulate(scores)).tolist():
        if scores[record] - lead > EPSILON:
            leader, lead = record, scores[record]
    return leader


def clear_winner_columns(table: Floats) -> Ints:
    """For each row of a table, the column of its clear winner, or -1."""
    starts = np.arange(0, table.size, table.shape[1])
    winners = clear_winners(table.ravel(), starts)
    return np.where(winners >= 0, winners - starts, -1)


def is_near_a_half(values: Floats, decimals: int, error: Floats | float) -> Mask:
    """Whether so small an error could change how each is rounded."""
    return np.asarray(np.abs(values * 10**decimals % 1 - 0.5) <= error * 10**decimals)
