"""Choosing the pairs of rows as Smola and Schölkopf (1998) do, after Platt.

There is one guess at the constant. A row whose multipliers do not suit it tries other rows until one moves with it.
"""

from core.algorithms.classifiers.functions.smo.bookkeeping import FREE, LOW, UP, WORK_AT_ONCE
from core.algorithms.classifiers.functions.smo_reg.step import TubeProblem, TubeState, is_free, refresh, step
from core.compat.random import draw_below
from core.support.arrays import Ints
from core.support.compiled import compiled

_draw = compiled(draw_below)


@compiled
def advance(
    problem: TubeProblem, state: TubeState, row: int, over_all: bool, changed: bool, random: Ints
) -> tuple[int, bool, bool, Ints]:
    """Carry on sweeping for a while, from this row. Gives the arguments for the next call, with row -1 at the end."""
    alphas = state.alphas
    work = state.cache.counts
    visits = 0
    pause_at = work[0] + WORK_AT_ONCE
    while work[0] + visits < pause_at:
        visits += 1
        if row == len(alphas):
            if over_all and not changed:
                return -1, False, False, random
            row = 0
            over_all = not over_all and not changed
            changed = False
        if over_all or is_free(alphas[row, 0], alphas[row, 1], problem.bounds[row]):
            changed |= _examine(problem, state, row, random)
        row += 1
    return row, over_all, changed, random


@compiled
def _examine(problem: TubeProblem, state: TubeState, row: int, random: Ints) -> bool:
    """Try the row that promises most, then the free rows, then all rows. Both rounds start at a random place."""
    constant = (state.limits[UP] + state.limits[LOW]) / 2
    upper, lower = refresh(problem, state, row)
    if lower - problem.tolerance <= constant <= upper + problem.tolerance:
        return False
    if step(problem, state, state.limit_rows[LOW if upper < constant else UP], row):
        return True
    size = len(problem.targets)
    free = state.groups.counts[FREE]
    start = _draw(random, size)
    for turn in range(free + size):
        partner = state.groups.members[FREE, (start + turn) % free] if turn < free else (start + turn) % size
        refresh(problem, state, partner)
        if step(problem, state, partner, row):
            return True
    return False
