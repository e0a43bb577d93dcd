"""The step that both optimizers take, after Smola and Schölkopf's "A tutorial on support vector regression" (1998).

Each row has two multipliers, between 0 and its bound: alpha pulls the output up towards it, and alpha* pulls it down.
The search stops at a loose tolerance, so the order of the steps and of every sum decides the printed digits.
"""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.smo.bookkeeping import (
    FREE,
    LOW,
    SUPPORT,
    UP,
    Groups,
    shift_errors,
    support_values,
    update_group,
    update_limit,
)
from core.algorithms.classifiers.functions.smo.cache import KernelCache, pair_values
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

_SNAP = 1e-10  # a multiplier within this share of an end of its range is put at that end


class TubeProblem(NamedTuple):
    targets: Floats
    bounds: Floats
    tube: float
    """Errors up to this size cost nothing."""
    tolerance: float
    epsilon: float


class TubeState(NamedTuple):
    alphas: Floats
    """For each row, alpha and alpha*."""
    errors: Floats
    """A row's target, less its output without the constant. Kept up to date for the free rows only."""
    limits: Floats
    """The least upper limit and the greatest lower limit that rows are known to set on the constant."""
    limit_rows: Ints
    groups: Groups
    waiting: Ints
    """One number: how many of the free rows, from the oldest on, a sweep has yet to visit."""
    cache: KernelCache

    @staticmethod
    def initial(problem: TubeProblem, cache: KernelCache) -> "TubeState":
        size = len(problem.targets)
        return TubeState(
            alphas=np.zeros((size, 2)),
            errors=problem.targets.copy(),
            limits=problem.targets[0] + np.array([problem.tube, -problem.tube]),
            limit_rows=np.zeros(2, dtype=np.intp),
            groups=Groups.empty(size),
            waiting=np.zeros(1, dtype=np.intp),
            cache=cache,
        )


@compiled
def is_free(alpha: float, starred: float, bound: float) -> bool:
    return 0 < alpha < bound or 0 < starred < bound


@compiled
def row_limits(alpha: float, starred: float, bound: float, error: float, tube: float) -> tuple[float, float]:
    """The upper and the lower limit of the constants for which a row's multipliers are the best."""
    if alpha > 0:  # the row belongs on the upper edge of the tube or, at its bound, above it
        return error - tube, error - tube if alpha < bound else -math.inf
    if starred > 0:
        return error + tube if starred < bound else math.inf, error + tube
    return error + tube, error - tube


@compiled
def refresh(problem: TubeProblem, state: TubeState, row: int) -> tuple[float, float]:
    """Bring a row's error up to date, and give its limits."""
    alphas = state.alphas
    if not is_free(alphas[row, 0], alphas[row, 1], problem.bounds[row]):
        output = 0.0
        for place, vector in enumerate(support_values(state.cache, state.groups, row)):
            output += (alphas[vector, 0] - alphas[vector, 1]) * state.cache.found[place, 0]
        state.errors[row] = problem.targets[row] - output
    return row_limits(alphas[row, 0], alphas[row, 1], problem.bounds[row], state.errors[row], problem.tube)


@compiled
def step(problem: TubeProblem, state: TubeState, one: int, two: int) -> bool:
    """Find the best multipliers for two rows, leaving all the others as they are."""
    if one == two:
        return False
    alphas = state.alphas
    errors = state.errors
    k11, k12, k22 = pair_values(state.cache, one, two)
    curvature = -2 * k12 + k11 + k22
    if curvature <= 0:
        return False
    old = alphas[one, 0], alphas[one, 1], alphas[two, 0], alphas[two, 1]
    _move_pair(problem, alphas, one, two, errors[one] - errors[two], curvature)
    changes = alphas[one, 0] - old[0], alphas[one, 1] - old[1], alphas[two, 0] - old[2], alphas[two, 1] - old[3]
    if not max(abs(changes[0]), abs(changes[1]), abs(changes[2]), abs(changes[3])) > problem.epsilon:
        alphas[one, 0], alphas[one, 1], alphas[two, 0], alphas[two, 1] = old
        return False
    m1 = changes[1] - changes[0]
    m2 = changes[3] - changes[2]
    shift_errors(state.cache, state.groups, errors, one, two, m1, m2)
    errors[one] += m1 * k11 + m2 * k12
    errors[two] += m1 * k12 + m2 * k22
    for row, alpha, starred in (one, old[0], old[1]), (two, old[2], old[3]):
        was_free = is_free(alpha, starred, problem.bounds[row])
        is_free_now = is_free(alphas[row, 0], alphas[row, 1], problem.bounds[row])
        state.waiting[0] -= 0 <= update_group(state.groups, FREE, row, was_free, is_free_now) < state.waiting[0]
        update_group(state.groups, SUPPORT, row, alpha + starred > 0, alphas[row, 0] + alphas[row, 1] > 0)
    _find_limits(problem, state, one, two)
    return True


@compiled
def _move_pair(problem: TubeProblem, alphas: Floats, one: int, two: int, gap: float, curvature: float) -> None:
    """Move a multiplier `a` of row one and a multiplier `b` of row two, so that Σ (alpha − alpha*) stays the same.

    There are four ways to pick them. Each is used once at most, and may open the way for another.
    """
    bound1 = problem.bounds[one]
    bound2 = problem.bounds[two]
    together = alphas[one, 0] - alphas[one, 1] + alphas[two, 0] - alphas[two, 1]
    used = 0  # a bit for each way
    way = 0
    while way < 4:
        side1, side2 = divmod(way, 2)
        sign1 = 1 - 2 * side1
        sign2 = 1 - 2 * side2
        a = alphas[one, side1]
        b = alphas[two, side2]
        pull = gap - (sign1 - sign2) * problem.tube
        may_move_a = a > 0 or (alphas[one, 1 - side1] == 0 and sign1 * pull > 0)
        may_move_b = b > 0 or (alphas[two, 1 - side2] == 0 and sign2 * pull < 0)
        if used & (1 << way) or not (may_move_a and may_move_b):
            way += 1
            continue
        at_zero = sign2 * together  # what b is when a is at each end of its range
        at_bound = at_zero - sign1 * sign2 * bound1
        least = max(0.0, min(at_zero, at_bound))
        most = min(bound2, max(at_zero, at_bound))
        if not least < most:
            return
        new_b = _snapped(min(max(b - sign2 * pull / curvature, least), most), bound2)
        new_a = _snapped(a - sign1 * sign2 * (new_b - b), bound1)
        if abs(new_a - a) > problem.epsilon:
            alphas[one, side1] = new_a
            alphas[two, side2] = new_b
            gap += sign2 * curvature * (new_b - b)
        used |= 1 << way
        way = 0


@compiled
def _snapped(alpha: float, bound: float) -> float:
    return bound if alpha > bound - _SNAP * bound else 0.0 if alpha <= _SNAP * bound else alpha


@compiled
def _find_limits(problem: TubeProblem, state: TubeState, one: int, two: int) -> None:
    """Among the rows whose errors are up to date: the free ones, newest first, and the two that have just moved."""
    alphas = state.alphas
    limits = state.limits
    limit_rows = state.limit_rows
    free = state.groups.members[FREE]
    limits[UP], limits[LOW] = math.inf, -math.inf
    for place in range(state.groups.counts[FREE] - 1, -3, -1):
        row = free[place] if place >= 0 else one if place == -1 else two
        upper, lower = row_limits(alphas[row, 0], alphas[row, 1], problem.bounds[row], state.errors[row], problem.tube)
        update_limit(limits, limit_rows, UP, row, upper)
        update_limit(limits, limit_rows, LOW, row, lower)
