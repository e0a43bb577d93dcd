"""Platt's sequential minimal optimisation, with Modification 1 of Keerthi, Shevade, Bhattacharyya and Murthy (2001).

Each row has a multiplier, alpha, between 0 and its bound. A step improves two of them. The search stops at a loose
tolerance, so the order of the steps and of every sum decides the printed digits: both are Weka's.
"""

import math
from typing import NamedTuple

from core.algorithms.classifiers.functions.smo.bookkeeping import (
    FREE,
    LOW,
    SUPPORT,
    UP,
    WORK_AT_ONCE,
    Groups,
    shift_errors,
    support_values,
    update_group,
    update_limit,
)
from core.algorithms.classifiers.functions.smo.cache import KernelCache, pair_values
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled


class Problem(NamedTuple):
    signs: Floats
    bounds: Floats
    is_linear: bool
    tolerance: float
    epsilon: float


class State(NamedTuple):
    alphas: Floats
    weights: Floats
    """The weight of each column, if the machine is linear."""
    errors: Floats
    """Keerthi's F: a row's output without the bias, less its sign. Kept up to date for the free rows only."""
    limits: Floats
    """The least error in the upper set and the greatest in the lower set. The bias must lie between them."""
    limit_rows: Ints
    groups: Groups
    cache: KernelCache


@compiled
def advance(problem: Problem, state: State, row: int, over_all: bool, changed: bool) -> tuple[int, bool, bool]:
    """Carry on sweeping for a while, from this row. Gives the arguments for the next call, with row -1 at the end."""
    alphas = state.alphas
    bounds = problem.bounds
    limits = state.limits
    work = state.cache.counts
    visits = 0
    pause_at = work[0] + WORK_AT_ONCE
    while work[0] + visits < pause_at:
        visits += 1
        if row == len(alphas):
            if over_all and not changed:
                return -1, False, False
            row = 0
            over_all = not over_all and not changed
            changed = False
        if over_all or 0 < alphas[row] < bounds[row]:
            changed |= _examine(problem, state, row)
            if not over_all and limits[UP] > limits[LOW] - 2 * problem.tolerance:
                row = len(alphas) - 1
                changed = False
        row += 1
    return row, over_all, changed


@compiled
def _examine(problem: Problem, state: State, row: int) -> bool:
    """Take a step if the row's error is on the wrong side of a limit."""
    limits = state.limits
    is_free = 0 < state.alphas[row] < problem.bounds[row]
    is_upper = (problem.signs[row] > 0) == (state.alphas[row] == 0)
    if not is_free:
        state.errors[row] = _output(problem, state, row) - problem.signs[row]
        update_limit(limits, state.limit_rows, UP if is_upper else LOW, row, state.errors[row])
    below, above = limits[LOW] - state.errors[row], state.errors[row] - limits[UP]
    is_too_low = (is_free or is_upper) and below > 2 * problem.tolerance
    is_too_high = (is_free or not is_upper) and above > 2 * problem.tolerance
    if not (is_too_low or is_too_high):
        return False
    return _step(problem, state, state.limit_rows[LOW if (below > above if is_free else is_too_low) else UP], row)


@compiled
def _step(problem: Problem, state: State, one: int, two: int) -> bool:
    """Find the best multipliers for two rows, leaving all the others as they are."""
    old1, old2 = state.alphas[one], state.alphas[two]
    y1, y2 = problem.signs[one], problem.signs[two]
    if y1 != y2:
        least, most = max(0.0, old2 - old1), min(problem.bounds[two], problem.bounds[one] + old2 - old1)
    else:
        least, most = max(0.0, old1 + old2 - problem.bounds[one]), min(problem.bounds[two], old1 + old2)
    if one == two or least >= most:
        return False
    k11, k12, k22 = pair_values(state.cache, one, two)
    curvature = 2 * k12 - k11 - k22
    if curvature < 0:
        new2 = min(max(old2 - y2 * (state.errors[one] - state.errors[two]) / curvature, least), most)
    else:  # the objective has no peak, so one end of the interval is best
        rest1 = _output(problem, state, one) - y1 * old1 * k11 - y2 * old2 * k12
        rest2 = _output(problem, state, two) - y1 * old1 * k12 - y2 * old2 * k22
        fixed = old1 + y1 * y2 * old2, y1, y2, k11, k12, k22, rest1, rest2
        at_least, at_most = _objective(least, fixed), _objective(most, fixed)
        new2 = least if at_least > at_most + problem.epsilon else most if at_least < at_most - problem.epsilon else old2
    if not abs(new2 - old2) >= problem.epsilon * (new2 + old2 + problem.epsilon):
        return False
    new1 = min(max(old1 + y1 * y2 * (old2 - new2), 0.0), problem.bounds[one])
    _set_alpha(problem, state, one, new1)
    _set_alpha(problem, state, two, new2)
    m1 = y1 * (new1 - old1)
    m2 = y2 * (new2 - old2)
    shift_errors(state.cache, state.groups, state.errors, one, two, m1, m2)
    state.errors[one] += m1 * k11 + m2 * k12
    state.errors[two] += m1 * k12 + m2 * k22
    _find_limits(problem, state, one, two)
    return True


@compiled
def _objective(alpha2: float, fixed: tuple[float, ...]) -> float:
    """The part of the dual objective that depends on the two multipliers."""
    together, y1, y2, k11, k12, k22, rest1, rest2 = fixed
    alpha1 = together - y1 * y2 * alpha2
    own = alpha1 + alpha2 - 0.5 * k11 * alpha1 * alpha1 - 0.5 * k22 * alpha2 * alpha2
    return own - y1 * y2 * k12 * alpha1 * alpha2 - y1 * alpha1 * rest1 - y2 * alpha2 * rest2


@compiled
def _set_alpha(problem: Problem, state: State, row: int, new: float) -> None:
    old = state.alphas[row]
    bound = problem.bounds[row]
    rows = state.cache.rows
    state.alphas[row] = new
    update_group(state.groups, FREE, row, 0 < old < bound, 0 < new < bound)
    if problem.is_linear:
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            state.weights[rows.columns[cell]] += problem.signs[row] * (new - old) * rows.values[cell]
    else:
        update_group(state.groups, SUPPORT, row, old > 0, new > 0)


@compiled
def _find_limits(problem: Problem, state: State, one: int, two: int) -> None:
    """Among the rows whose errors are up to date: the free ones, and the two that have just moved."""
    errors = state.errors
    limits = state.limits
    limit_rows = state.limit_rows
    free = state.groups.members[FREE]
    limits[UP], limits[LOW] = math.inf, -math.inf
    for place in range(state.groups.counts[FREE] - 1, -1, -1):
        update_limit(limits, limit_rows, UP, free[place], errors[free[place]])
        update_limit(limits, limit_rows, LOW, free[place], errors[free[place]])
    for row in (one, two):
        if not 0 < state.alphas[row] < problem.bounds[row]:
            is_upper = (problem.signs[row] > 0) == (state.alphas[row] == 0)
            update_limit(limits, limit_rows, UP if is_upper else LOW, row, errors[row])


@compiled
def _output(problem: Problem, state: State, row: int) -> float:
    """Σ sign × alpha × K over the support vectors."""
    rows = state.cache.rows
    output = 0.0
    if problem.is_linear:
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            output += state.weights[rows.columns[cell]] * rows.values[cell]
        return output
    for place, vector in enumerate(support_values(state.cache, state.groups, row)):
        output += problem.signs[vector] * state.alphas[vector] * state.cache.found[place, 0]
    return output
