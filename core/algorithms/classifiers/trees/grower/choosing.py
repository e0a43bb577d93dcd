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


class GrowthSettings(NamedTuple):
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


class Scratch(NamedTuple):
    """Reusable arrays. Allocating them for each test would take longer than filling them."""

    table: Floats
    shares: Floats
    """Each branch's part of the rows whose value is known."""
    best_table: Floats
    best_shares: Floats
    trial: Floats
    """The table at the cut that is being tried."""
    whole: Floats
    """One line, for all the branches together."""
    tried: Floats
    """A line for each attribute that was tried at the node: its position, gain and threshold."""


def scratch_for(columns: Columns, width: int) -> Scratch:
    branches = columns.label_counts.max(initial=2)
    tables = (branches, width), branches, (branches, width), branches, (2, width), (1, width)
    return Scratch(*map(np.empty, (*tables, (len(columns.label_counts), 3))))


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
def _best_threshold(values: Floats, rows: Ints, target: Target, table: Floats, whole: Floats, trial: Floats) -> float:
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
def _distribute_missing(
    values: Floats, rows: Ints, target: Target, table: Floats, whole: Floats, shares: Floats, shares_later_rows: bool
) -> None:
    """Add each row that lacks the value to every branch, by its share."""
    is_shared = False
    for row in rows:
        is_shared = math.isnan(values[row]) or (is_shared and shares_later_rows)
        if is_shared:
            y, weight = target.values[row], target.weights[row]
            scoring.add_row(whole, 0, target.is_nominal, y, weight, 1.0)
            for branch in range(len(table)):
                scoring.add_row(table, branch, target.is_nominal, y, weight, shares[branch])


@compiled
def _score(
    values: Floats, label_count: int, rows: Ints, target: Target, scratch: Scratch, is_random: bool
) -> tuple[float, float]:
    """The gain and threshold of the best test on one attribute. Its table and shares are left in `scratch`."""
    branches = label_count or 2
    is_nominal = target.is_nominal
    threshold = math.nan
    table = scratch.table[:branches]
    whole = scratch.whole
    shares = scratch.shares
    table.fill(0.0)
    whole.fill(0.0)
    if label_count:
        _count_labels(values, rows, target, table, whole)
    else:
        if is_random:
            scoring.sort_rows(values, rows)
        threshold = _best_threshold(values, rows, target, table, whole, scratch.trial)
    known = 0.0
    for branch in range(branches):
        shares[branch] = scoring.branch_weight(table, branch, is_nominal)
        known += shares[branch]
    if not known > 0 or (math.isnan(threshold) and not label_count):
        return 0.0, threshold
    for branch in range(branches):
        shares[branch] /= known
    # For a numeric class, Weka's RandomTree also shares out the known labels that follow the first missing one.
    _distribute_missing(values, rows, target, table, whole, shares, is_random and label_count > 0 and not is_nominal)
    if is_nominal:
        before = class_entropy(table)
    else:
        before = scoring.squared_error(whole[0, WEIGHT], whole[0, SUM], whole[0, SQUARES])
    return before - scoring.impurity(table, is_nominal), threshold


@compiled
def choose(
    columns: Columns, orders: Ints, target: Target, settings: GrowthSettings, pool: Ints, state: Ints, scratch: Scratch
) -> tuple[int, float, float, int, int]:
    """The winning attribute, or -1; its gain, threshold and number of branches; and how many attributes were tried.

    `orders` has the node's rows: in one line if attributes are drawn, and else in a sorted line for each of `pool`.
    """
    winner = -1
    best_gain = -math.inf
    best_threshold = math.nan
    branches = 0
    count = 0
    while count < len(pool) and (count < settings.draws or settings.draws == 0 or not best_gain > EPSILON):
        if settings.draws:
            last = len(pool) - 1 - count
            place = _draw(state, last + 1)
            pool[place], pool[last] = pool[last], pool[place]
            attribute, rows = pool[last], orders[0]
        else:
            attribute, rows = pool[count], orders[count]
        values = columns.dense[line_of(columns, attribute, rows)]
        label_count = columns.label_counts[attribute]
        gain, threshold = _score(values, label_count, rows, target, scratch, settings.draws > 0)
        scratch.tried[count, 0] = attribute
        scratch.tried[count, 1] = gain
        scratch.tried[count, 2] = threshold
        count += 1
        if gain > best_gain or (gain == best_gain and attribute < winner and not settings.first_drawn_wins):
            winner = attribute
            best_gain = gain
            best_threshold = threshold
            branches = label_count or 2
            scoring.copy_lines(scratch.table[:branches], scratch.best_table)
            for branch in range(branches):
                scratch.best_shares[branch] = scratch.shares[branch]
    large_branches = 0
    for branch in range(branches):
        large_branches += scoring.branch_weight(scratch.best_table, branch, target.is_nominal) >= settings.least_weight
    if not best_gain > EPSILON or (settings.draws == 0 and large_branches < 2):
        winner = -1
    return winner, best_gain, best_threshold, branches, count
