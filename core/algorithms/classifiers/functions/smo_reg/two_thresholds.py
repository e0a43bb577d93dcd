"""Choosing the pairs of rows as Shevade, Keerthi, Bhattacharyya and Murthy (2000) do, in Weka's order.

The machine is the best once no row's lower limit on the constant lies above any row's upper limit.
"""

from core.algorithms.classifiers.functions.smo.bookkeeping import FREE, LOW, UP, WORK_AT_ONCE, update_limit
from core.algorithms.classifiers.functions.smo_reg.step import TubeProblem, TubeState, refresh, step
from core.support.compiled import compiled


@compiled
def advance(
    problem: TubeProblem, state: TubeState, row: int, changed: bool, sweeps_free: bool
) -> tuple[int, bool, bool]:
    """Carry on for a while, from this row. Gives the arguments for the next call, with row -1 at the end.

    Between sweeps over all rows, when `row` is one past the last, only the free rows are worked on: in sweeps of
    their own (variant 1), or always the pair that is furthest from agreeing (variant 2).
    """
    size = len(problem.targets)
    limits = state.limits
    waiting = state.waiting
    work = state.cache.counts
    visits = 0
    pause_at = work[0] + WORK_AT_ONCE
    while work[0] + visits < pause_at:
        visits += 1
        is_over = False
        if row < size:
            changed |= _examine(problem, state, row)
            row += 1
            if row == size and not changed:
                return -1, False, False
        elif not sweeps_free:
            moved = step(problem, state, state.limit_rows[UP], state.limit_rows[LOW])
            is_over = not moved or limits[UP] > limits[LOW] - 2 * problem.tolerance
        elif waiting[0]:
            waiting[0] -= 1
            changed |= _examine(problem, state, state.groups.members[FREE, waiting[0]])
            is_over = limits[LOW] - limits[UP] < 2 * problem.tolerance
        else:
            is_over = not changed
            waiting[0] = state.groups.counts[FREE]
            changed = False
        if is_over:
            row = 0
            waiting[0] = 0
            changed = False
    return row, changed, sweeps_free


@compiled
def _examine(problem: TubeProblem, state: TubeState, row: int) -> bool:
    """Take a step if one of the row's limits is on the wrong side of another row's."""
    limits = state.limits
    upper, lower = refresh(problem, state, row)
    if upper < limits[UP]:
        update_limit(limits, state.limit_rows, UP, row, upper)
    else:
        update_limit(limits, state.limit_rows, LOW, row, lower)
    is_at_bound = max(state.alphas[row, 0], state.alphas[row, 1]) == problem.bounds[row]
    if limits[LOW] - upper > 2 * problem.tolerance:
        side = UP if not is_at_bound and upper - limits[UP] > limits[LOW] - upper else LOW
    elif lower - limits[UP] > 2 * problem.tolerance:
        side = LOW if not is_at_bound and limits[LOW] - lower > lower - limits[UP] else UP
    else:
        return False
    return step(problem, state, state.limit_rows[side], row)
