"""Platt's sequential minimal optimisation, with Modification 1 of Keerthi, Shevade, Bhattacharyya and Murthy (2001).

Each row has a multiplier, alpha, between 0 and its bound. A step improves two of them. The search stops at a loose
tolerance, so the order of the steps and of every sum decides the printed digits: both are Weka's.
"""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.smo.kernels import Formula
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

BUCKET = 4
"""How many kernel values share a place in the cache."""
# Numba would compile a function afresh for each plain integer that is passed to it.
UP, LOW = np.intp(0), np.intp(1)
_FREE, _SUPPORT = np.intp(0), np.intp(1)
_WORK_AT_ONCE = 2_000_000  # kernel values and rows, which take some hundredths of a second


class Rows(NamedTuple):
    """The values that are not 0, row after row."""

    starts: Ints
    columns: Ints
    values: Floats


class Problem(NamedTuple):
    rows: Rows
    squares: Floats
    """Each row's dot product with itself."""
    signs: Floats
    bounds: Floats
    formula: Formula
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
    members: Ints
    """The free rows, which lie strictly within their bounds, and the support vectors. The newest comes last."""
    member_counts: Ints
    table: Floats
    """The kernel values so far, by row and row, or NaN. It is empty if there is no room for them all."""
    keys: Ints
    cached: Floats
    """Weka's kernel cache, by bucket and slot. It is used when `table` is empty."""
    spread: Floats
    """Room to write two rows out with their zeros."""
    firsts: Ints
    seconds: Ints
    found: Floats
    """Room for the rows that the kernel is asked about, and for its answers."""
    kernel_counts: Ints
    """How many values were asked for, and how many had to be computed."""


@compiled
def advance(problem: Problem, state: State, row: int, over_all: bool, changed: bool) -> tuple[int, bool, bool]:
    """Carry on sweeping for a while, from this row. Gives the arguments for the next call, with row -1 at the end."""
    alphas = state.alphas
    bounds = problem.bounds
    limits = state.limits
    work = state.kernel_counts
    visits = 0
    pause_at = work[0] + _WORK_AT_ONCE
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
        _update_limit(limits, state.limit_rows, UP if is_upper else LOW, row, state.errors[row])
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
    pair = state.seconds[:2]
    found = state.found
    pair[0], pair[1] = one, two
    _kernel(problem, state, pair[:1], pair)
    k11, k12 = found[0, 0], found[1, 0]
    _kernel(problem, state, pair[1:], pair[1:])
    k22 = found[0, 0]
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
    state.firsts[0], state.firsts[1] = one, two
    _update_errors(problem, state, state.firsts, y1 * (new1 - old1), y2 * (new2 - old2), (k11, k12, k22))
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
    rows = problem.rows
    state.alphas[row] = new
    _update_set(state.members, state.member_counts, _FREE, row, 0 < old < bound, 0 < new < bound)
    if problem.is_linear:
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            state.weights[rows.columns[cell]] += problem.signs[row] * (new - old) * rows.values[cell]
    else:
        _update_set(state.members, state.member_counts, _SUPPORT, row, old > 0, new > 0)


@compiled
def _update_set(members: Ints, counts: Ints, group: np.intp, row: int, was_in: bool, is_in: bool) -> None:
    if is_in and not was_in:
        members[group, counts[group]] = row
        counts[group] += 1
    elif was_in and not is_in:
        counts[group] -= 1
        is_past = False
        for place in range(counts[group]):
            is_past |= members[group, place] == row
            members[group, place] = members[group, place + is_past]


@compiled
def _update_errors(problem: Problem, state: State, pair: Ints, m1: float, m2: float, k: tuple[float, ...]) -> None:
    """After the rows of the pair gained m1 and m2 in signed alpha. `k` holds K₁₁, K₁₂ and K₂₂."""
    errors = state.errors
    limits = state.limits
    limit_rows = state.limit_rows
    free = state.members[_FREE]
    others = state.seconds[: state.member_counts[_FREE]]
    count = 0
    for place in range(len(others) - 1, -1, -1):
        others[count] = free[place]
        count += free[place] != pair[0] and free[place] != pair[1]
    _kernel(problem, state, pair, others[:count])
    for place in range(count):
        errors[others[place]] += m1 * state.found[place, 0] + m2 * state.found[place, 1]
    errors[pair[0]] += m1 * k[0] + m2 * k[1]
    errors[pair[1]] += m1 * k[1] + m2 * k[2]
    limits[UP], limits[LOW] = math.inf, -math.inf
    for place in range(len(others) - 1, -1, -1):
        _update_limit(limits, limit_rows, UP, free[place], errors[free[place]])
        _update_limit(limits, limit_rows, LOW, free[place], errors[free[place]])
    for row in pair:
        if not 0 < state.alphas[row] < problem.bounds[row]:
            is_upper = (problem.signs[row] > 0) == (state.alphas[row] == 0)
            _update_limit(limits, limit_rows, UP if is_upper else LOW, row, errors[row])


@compiled
def _update_limit(limits: Floats, limit_rows: Ints, side: np.intp, row: int, error: float) -> None:
    if error < limits[side] if side == UP else error > limits[side]:
        limits[side], limit_rows[side] = error, row


@compiled
def _output(problem: Problem, state: State, row: int) -> float:
    """Σ sign × alpha × K over the support vectors."""
    rows = problem.rows
    output = 0.0
    if problem.is_linear:
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            output += state.weights[rows.columns[cell]] * rows.values[cell]
        return output
    own = state.firsts[:1]
    vectors = state.seconds[: state.member_counts[_SUPPORT]]
    own[0] = row
    for place in range(len(vectors)):
        vectors[place] = state.members[_SUPPORT, len(vectors) - 1 - place]
    _kernel(problem, state, own, vectors)
    for place, vector in enumerate(vectors):
        output += problem.signs[vector] * state.alphas[vector] * state.found[place, 0]
    return output


@compiled
def _kernel(problem: Problem, state: State, firsts: Ints, seconds: Ints) -> None:
    """Put each K(first, second) in `state.found`, by second and then by first."""
    table = state.table
    keys = state.keys
    cached = state.cached
    found = state.found
    starts, columns, values = problem.rows
    squares = problem.squares
    spread = state.spread
    computed = 0
    for place, first in enumerate(firsts):
        for cell in range(starts[first], starts[first + 1]):
            spread[place, columns[cell]] = values[cell]
    for line, second in enumerate(seconds):
        for place, first in enumerate(firsts):
            key = max(first, second) + len(squares) * min(first, second)
            value = table[first, second] if len(table) else _cache_lookup(keys, cached, key)
            if math.isnan(value):
                product = 0.0
                computed = computed + 1
                for cell in range(starts[second], starts[second + 1]):
                    product += spread[place, columns[cell]] * values[cell]
                value = _value(problem.formula, product, squares[first], squares[second])
                if len(table):
                    table[first, second] = table[second, first] = value
                else:
                    _cache_insert(keys, cached, key, value)
            found[line, place] = value
    for place, first in enumerate(firsts):
        for cell in range(starts[first], starts[first + 1]):
            spread[place, columns[cell]] = 0.0
    state.kernel_counts[0] += len(firsts) * len(seconds)
    state.kernel_counts[1] += computed


@compiled
def _cache_lookup(keys: Ints, cached: Floats, key: int) -> float:
    """The cached kernel value, or NaN. A hit changes places with the front of its bucket."""
    bucket = key % max(len(keys), 1)
    value = math.nan
    for slot in range(BUCKET if len(keys) else 0):
        if keys[bucket, slot] == key + 1:  # 0 marks an empty slot
            value = cached[bucket, slot]
            keys[bucket, slot], cached[bucket, slot] = keys[bucket, 0], cached[bucket, 0]
            keys[bucket, 0], cached[bucket, 0] = key + 1, value
            break
    return value


@compiled
def _cache_insert(keys: Ints, cached: Floats, key: int, value: float) -> None:
    """Put a kernel value at the front of its bucket, evicting the last."""
    bucket = key % max(len(keys), 1)
    entry = key + 1
    for slot in range(BUCKET if len(keys) else 0):
        keys[bucket, slot], entry = entry, keys[bucket, slot]
        cached[bucket, slot], value = value, cached[bucket, slot]


@compiled
def _value(formula: Formula, product: float, first_square: float, second_square: float) -> float:
    if formula.is_radial:
        return math.exp(-formula.gamma * (first_square - 2 * product + second_square))
    base = product + formula.offset
    return base if formula.exponent == 1 else base * base if formula.exponent == 2 else math.pow(base, formula.exponent)
