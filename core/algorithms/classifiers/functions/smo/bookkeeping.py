"""What the solvers for classes and for numbers both keep track of, and the loop that runs either.

A row's error is Keerthi's F: how far the machine, without its constant, misses the row.
"""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.smo.cache import KernelCache, look_up
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

# Numba would compile a function afresh for each plain integer that is passed to it.
UP, LOW = np.intp(0), np.intp(1)
FREE, SUPPORT = np.intp(0), np.intp(1)
WORK_AT_ONCE = 2_000_000  # kernel values and rows, which take some hundredths of a second
_TYPICAL_ROUNDS = 20  # for the progress bar: how many there will be cannot be known


class Groups(NamedTuple):
    """The free rows, which lie strictly within their bounds, and the support vectors. The newest comes last."""

    members: Ints
    counts: Ints

    @staticmethod
    def empty(rows: int) -> "Groups":
        return Groups(np.zeros((2, rows), dtype=np.intp), np.zeros(2, dtype=np.intp))


def solve(advance: Callable[..., tuple[Any, ...]], problem: object, state: object, *position: object) -> None:
    """`advance` works for a while, and gives the position to go on from. That starts with a row, or -1 at the end."""
    for rounds in count(1):
        if (reached := advance(problem, state, *position))[0] < 0:
            return
        position = reached
        progress.report(1 - _TYPICAL_ROUNDS / (_TYPICAL_ROUNDS + rounds))


@compiled
def update_group(groups: Groups, group: np.intp, row: int, was_in: bool, is_in: bool) -> int:
    """Gives the place that the row has left, or -1."""
    members, counts = groups
    vacated = -1
    if is_in and not was_in:
        members[group, counts[group]] = row
        counts[group] += 1
    elif was_in and not is_in:
        counts[group] -= 1
        vacated = 0
        while members[group, vacated] != row:
            vacated += 1
        for place in range(vacated, counts[group]):
            members[group, place] = members[group, place + 1]
    return vacated


@compiled
def update_limit(limits: Floats, limit_rows: Ints, side: np.intp, row: int, value: float) -> None:
    """The row takes the limit over if its value lies strictly beyond."""
    if value < limits[side] if side == UP else value > limits[side]:
        limits[side], limit_rows[side] = value, row


@compiled
def shift_errors(cache: KernelCache, groups: Groups, errors: Floats, one: int, two: int, m1: float, m2: float) -> None:
    """Add m1 × K(one, row) + m2 × K(two, row) to the error of every other free row."""
    free = groups.members[FREE]
    others = cache.seconds
    size = 0
    for place in range(groups.counts[FREE] - 1, -1, -1):
        others[size] = free[place]
        size += free[place] != one and free[place] != two
    cache.firsts[0], cache.firsts[1] = one, two
    look_up(cache, cache.firsts, others[:size])
    for place in range(size):
        errors[others[place]] += m1 * cache.found[place, 0] + m2 * cache.found[place, 1]


@compiled
def support_values(cache: KernelCache, groups: Groups, row: int) -> Ints:
    """The support vectors, newest first. The row's kernel value with each is left in `cache.found`."""
    own = cache.firsts[:1]
    vectors = cache.seconds[: groups.counts[SUPPORT]]
    own[0] = row
    for place in range(len(vectors)):
        vectors[place] = groups.members[SUPPORT, len(vectors) - 1 - place]
    look_up(cache, own, vectors)
    return vectors
