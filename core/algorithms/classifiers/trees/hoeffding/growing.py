"""Growing a Hoeffding tree.

A leaf learns from the rows that reach it and from nothing else. So instead of sending each row down the tree, each
leaf in turn reads its own rows, a stretch at a time, until it splits and hands the rest on to its children.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.hoeffding.candidates import (
    Criterion,
    Judge,
    LabelStatistics,
    NumberStatistics,
    Test,
)
from core.algorithms.classifiers.trees.hoeffding.counts import first_rows, in_hash_order, running_counts
from core.compat.arithmetic import LN2
from core.compat.hashing import hash_order
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints, Mask


class Settings(NamedTuple):
    criterion: Criterion
    least_share: float
    grace_period: float
    log_risk: float
    """ln(1/δ), where δ is the accepted chance of taking the wrong test."""
    tie_threshold: float

    def bound(self, weight: float, class_total: int) -> float:
        """Hoeffding's: how far a merit that was measured on this weight of rows may be from the true one."""
        spread = 1 if self.criterion is Criterion.GINI else math.log(class_total) / LN2
        return math.sqrt(spread * spread * self.log_risk / (2 * weight))


@dataclass(eq=False)
class Node:
    rows: Ints
    """Those that reach it after its birth."""
    inherited: dict[int, float]
    """The class counts that it is born with, oldest first."""
    can_use_bayes: bool = True
    attribute: int = 0
    threshold: float = math.nan
    children: dict[int, "Node"] = field(default_factory=dict)
    """By branch, oldest first. A label that never came has none."""
    counts: Floats = field(init=False)
    """At its split, or else at the end. So are `is_met` and `majority`."""
    is_met: Mask = field(init=False)
    majority: int = field(init=False)
    majorities: Ints = field(init=False)
    """Before each row."""
    unchecked_weight: float = field(init=False)


def grow(data: Dataset, settings: Settings) -> Node:
    root = Node(np.arange(len(data)), {})
    names = [data.attributes[index].name for index in data.predictors]
    order = np.array(data.predictors, dtype=np.intp)[hash_order(names)]
    pending = [root]
    waiting = len(data)
    while pending:
        node = pending.pop()
        start = 1 - waiting / max(1, len(data))
        with progress.stage(start, start + len(node.rows) / max(1, len(data))):
            _feed(node, data, settings, order)
        pending += node.children.values()
        waiting -= len(node.rows) - sum(len(child.rows) for child in node.children.values())
    return root


def _feed(leaf: Node, data: Dataset, settings: Settings, order: Ints) -> None:
    """Let a leaf read its rows until it splits."""
    running = running_counts(data, leaf.rows, leaf.inherited)
    weights = running.weights
    statistics = [each for each in (LabelStatistics(data), NumberStatistics(data)) if each.attributes]
    classes = in_hash_order(data, running.classes)
    end = len(leaf.rows)
    checked = added = 0
    while (now := _next_check(weights, checked, settings.grace_period)) <= end:
        checked = now
        progress.report(now / end)
        if running.class_totals[now] < 2:
            continue
        stretch = data.take(leaf.rows[added:now])
        added = now
        judge = Judge(settings.criterion, settings.least_share, running.counts[now], classes)
        merits = np.full(len(data.attributes), np.nan)
        tests: dict[int, Callable[[], Test]] = {}
        for kind in statistics:
            kind.add(stretch)
            merits[kind.attributes], test = kind.offers(judge)
            tests |= {index: partial(test, place) for place, index in enumerate(kind.attributes)}
        winner, lead = _winner(merits, order, judge.merit_of_no_split())
        bound = settings.bound(weights[now], running.class_totals[now])
        if lead > bound or bound < settings.tie_threshold:
            leaf.can_use_bayes = False
            if winner is not None:
                end = now
                _split(leaf, data, now, winner, tests[winner]())
            break
    leaf.counts = running.counts[end].copy()
    leaf.is_met = np.isin(np.arange(data.class_count), running.classes[: running.class_totals[end]])
    leaf.majority = int(running.majorities[end])
    leaf.majorities = running.majorities[:end].copy()
    leaf.unchecked_weight = float(weights[end] - weights[checked])


def _next_check(weights: Floats, checked: int, grace_period: float) -> int:
    return bisect_left(weights, True, checked + 1, key=lambda weight: weight - weights[checked] > grace_period)


def _winner(merits: Floats, order: Ints, merit_of_no_split: float) -> tuple[int | None, float]:
    """The last of the best attributes, or None for no split, and its lead over the runner-up."""
    offered = order[~np.isnan(merits[order])]
    if not len(offered):
        return None, math.inf
    scores = np.append(merit_of_no_split, merits[offered])
    second, best = scores.argsort(kind="stable")[-2:]
    return int(offered[best - 1]) if best else None, scores[best] - scores[second]


def _split(node: Node, data: Dataset, now: int, attribute: int, test: Test) -> None:
    """A row that lacks the tested value goes no further."""
    node.attribute = attribute
    node.threshold = test.threshold
    values = data.cells(np.full(len(node.rows), attribute), node.rows)
    is_known = ~np.isnan(values)
    classes = in_hash_order(data, list(first_rows(data.classes[node.rows[:now][is_known[:now]]])))
    rows = node.rows[now:][is_known[now:]]
    values = values[now:][is_known[now:]]
    branches = (values if math.isnan(test.threshold) else values > test.threshold).astype(np.intp)
    for branch in np.flatnonzero(test.is_met.any(axis=1)).tolist():
        inherited = {code: float(test.counts[branch, code]) for code in classes if test.is_met[branch, code]}
        node.children[branch] = Node(rows[branches == branch], inherited)
    for branch in first_rows(branches):
        if branch not in node.children:
            node.children[branch] = Node(rows[branches == branch], {}, can_use_bayes=False)
