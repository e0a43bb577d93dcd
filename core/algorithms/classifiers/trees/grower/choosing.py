"""Choosing the test at one node: among all the attributes, or among some that are drawn at random."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.grower import scoring
from core.algorithms.classifiers.trees.grower.scoring import SQUARES, SUM, WEIGHT, Target
from core.compat.arithmetic import EPSILON
from core.compat.information import class_entropy
from core.compat.random import draw_below
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

_draw = compiled(draw_below)


class Rules(NamedTuple):
    draws: int
    """How many attributes to draw at a node, as RandomTree does; 0 to score them all, as REPTree does."""
    least_weight: float
    variance_share: float
    """A node is not split if its variance is below this share of the root's."""
    depth_limit: int
    """Negative for none."""
    first_drawn_wins: bool = False


class Columns(NamedTuple):
    """The attributes' values. Sparse ones are in `starts`, `rows` and `stored`, and `dense` is one line to work in."""

    label_counts: Ints
    """0 for a numeric attribute."""
    dense: Floats
    starts: Ints
    rows: Ints
    stored: Floats


class Slate(NamedTuple):
    """Room to work in. To make these arrays afresh for each test would take longer than to fill them."""

    table: Floats
    shares: Floats
    """Each branch's part of the rows whose value is known."""
    best_table: Floats
    best_shares: Floats
    trial: Floats
    """The table at the cut that is being tried."""
    whole: Floats
    """One line, for all the branches together."""
    keys: Floats
    """What the rows are sorted by."""
    tried: Floats
    """A line for each attribute that was tried at the node: its position, gain and threshold."""


def blank_slate(columns: Columns, width: int) -> Slate:
    branches, rows = columns.label_counts.max(initial=2), columns.dense.shape[1]
    tables = (branches, width), branches, (branches, width), branches, (2, width), (1, width)
    return Slate(*map(np.empty, (*tables, rows, (len(columns.label_counts), 3))))


@compiled
def line_of(columns: Columns, attribute: int, rows: Ints) -> int:
    """The line of `columns.dense` that has an attribute's values. Only those of `rows` can be relied on."""
    if not len(columns.starts):
        return attribute
    for row in rows:
        columns.dense[0, row] = 0.0
    for cell in range(columns.starts[attribute], columns.starts[attribute + 1]):
        columns.dense[0, columns.rows[cell]] = columns.stored[cell]
    return 0


@compiled
def _cut_number(values: Floats, rows: Ints, target: Target, table: Floats, whole: Floats, trial: Floats) -> float:
    """Fill the table for the best threshold among sorted rows, and give that; NaN if the values are all alike."""
    known = 0
    while known < len(rows) and not math.isnan(values[rows[known]]):
        scoring.add_row(table, 1, target.is_nominal, target.values[rows[known]], target.weights[rows[known]], 1.0)
        known += 1
    scoring.copy_lines(table[1:], whole)
    before = class_entropy(table) if target.is_nominal else 0.0
    left, _ = scoring.best_cut(values, rows[:known], target, table, trial, before)
    if not left:
        return math.nan
    below, above = values[rows[left - 1]], values[rows[left]]
    return float((below + above) / 2 if (below + above) / 2 > below else above)


@compiled
def _count_labels(values: Floats, rows: Ints, target: Target, table: Floats, whole: Floats) -> None:
    for row in rows:
        if not math.isnan(values[row]):
            scoring.add_row(table, int(values[row]), target.is_nominal, target.values[row], target.weights[row], 1.0)
    for branch in range(len(table)):
        for column in range(table.shape[1]):
            whole[0, column] += table[branch, column]


@compiled
def _share_out(
    values: Floats, rows: Ints, target: Target, table: Floats, whole: Floats, shares: Floats, has_slip: bool
) -> None:
    """Add each row that lacks the value to every branch, by its share."""
    is_shared = False
    for row in rows:
        is_shared = math.isnan(values[row]) or (is_shared and has_slip)
        if is_shared:
            y, weight = target.values[row], target.weights[row]
            scoring.add_row(whole, 0, target.is_nominal, y, weight, 1.0)
            for branch in range(len(table)):
                scoring.add_row(table, branch, target.is_nominal, y, weight, shares[branch])


@compiled
def _score(
    values: Floats, label_count: int, rows: Ints, target: Target, slate: Slate, is_random: bool
) -> tuple[float, float]:
    """The gain and threshold of the best test on one attribute. Its table and shares are left on the slate."""
    branches, is_nominal, threshold = label_count or 2, target.is_nominal, math.nan
    table, whole, shares = slate.table[:branches], slate.whole, slate.shares
    table.fill(0.0)
    whole.fill(0.0)
    if label_count:
        _count_labels(values, rows, target, table, whole)
    else:
        if is_random:
            scoring.sort_rows(values, rows, slate.keys)
        threshold = _cut_number(values, rows, target, table, whole, slate.trial)
    known = 0.0
    for branch in range(branches):
        shares[branch] = scoring.branch_weight(table, branch, is_nominal)
        known += shares[branch]
    if not known > 0 or (math.isnan(threshold) and not label_count):
        return 0.0, threshold
    for branch in range(branches):
        shares[branch] /= known
    # For a numeric class, Weka's RandomTree also shares out the known labels that follow the first missing one.
    _share_out(values, rows, target, table, whole, shares, is_random and label_count > 0 and not is_nominal)
    if is_nominal:
        before = class_entropy(table)
    else:
        before = scoring.squared_error(whole[0, WEIGHT], whole[0, SUM], whole[0, SQUARES])
    return before - scoring.disorder(table, is_nominal), threshold


@compiled
def choose(
    columns: Columns, orders: Ints, target: Target, rules: Rules, pool: Ints, state: Ints, slate: Slate
) -> tuple[int, float, float, int, int]:
    """The winning attribute, or -1; its gain, threshold and number of branches; and how many attributes were tried.

    `orders` has the node's rows: in one line if attributes are drawn, and else in a sorted line for each of `pool`.
    """
    winner, best_gain, best_threshold, branches, count = -1, -math.inf, math.nan, 0, 0
    while count < len(pool) and (count < rules.draws or rules.draws == 0 or not best_gain > EPSILON):
        if rules.draws:
            last = len(pool) - 1 - count
            place = _draw(state, last + 1)
            pool[place], pool[last] = pool[last], pool[place]
            attribute, rows = pool[last], orders[0]
        else:
            attribute, rows = pool[count], orders[count]
        values, label_count = columns.dense[line_of(columns, attribute, rows)], columns.label_counts[attribute]
        gain, threshold = _score(values, label_count, rows, target, slate, rules.draws > 0)
        slate.tried[count, 0], slate.tried[count, 1], slate.tried[count, 2] = attribute, gain, threshold
        count += 1
        if gain > best_gain or (gain == best_gain and attribute < winner and not rules.first_drawn_wins):
            winner, best_gain, best_threshold, branches = attribute, gain, threshold, label_count or 2
            scoring.copy_lines(slate.table[:branches], slate.best_table)
            for branch in range(branches):
                slate.best_shares[branch] = slate.shares[branch]
    large_branches = 0
    for branch in range(branches):
        large_branches += scoring.branch_weight(slate.best_table, branch, target.is_nominal) >= rules.least_weight
    if not best_gain > EPSILON or (rules.draws == 0 and large_branches < 2):
        winner = -1
    return winner, best_gain, best_threshold, branches, count
