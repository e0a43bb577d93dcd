"""Growing a tree depth first. The rows of the nodes that are still to be split lie on a stack."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.algorithms.classifiers.trees.grower import scoring
from core.algorithms.classifiers.trees.grower.choosing import (
    Columns,
    GrowthSettings,
    Scratch,
    choose,
    line_of,
    scratch_for,
)
from core.algorithms.classifiers.trees.grower.scoring import WEIGHT, Target
from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled
from core.support.errors import DataError, counted
from core.support.memory import available_memory

Nodes = NDArray[Any]
NODE = np.dtype(
    [(name, np.intp) for name in ("branches", "first_child", "attribute", "depth", "rows", "next", "bottom", "filled")]
    + [(name, np.float64) for name in ("threshold", "share", "gain", "squared_error")]
)
"""`rows` is how many reach the node, and `next` is the node to visit after its subtree, or -1.
Its rows lie on the stack from `bottom`, and `filled` counts them as they are put there."""

_CURRENT, _NODE_COUNT, _TOP, _TRIED = range(4)
"""Positions in `counters`: the current node, the number of nodes, the stack's height, the attributes tried."""
_PAUSED, _NEEDS_NODES, _NEEDS_STACK, _NEEDS_TRIALS = range(4)
_CELLS_BETWEEN_REPORTS = 1_000_000
_SURELY_FITS = 10_000_000  # cells


class Grown(NamedTuple):
    """The nodes, level by level."""

    nodes: Nodes
    lines: Floats
    """Each node's line in its parent's table: see `scoring`."""
    trials: Floats
    """If asked for: a line for each attribute that was tried, with the node, attribute, gain and threshold."""


class _Work(NamedTuple):
    nodes: Nodes
    lines: Floats
    stack: Ints
    """Node after node: its rows, once for each order that is kept."""
    stack_weights: Floats
    buffer: Ints
    """Room for one node's rows, while its children's take their place on the stack."""
    trials: Floats
    counters: Ints


def grow(data: Dataset, settings: GrowthSettings, random_state: int = 0, keeps_trials: bool = False) -> Grown:
    target = scoring.target_of(data)
    columns = _columns(data)
    pool = np.array(data.predictors, dtype=np.intp)
    stack = np.arange(len(data)) if settings.draws else _sorted_orders(data)
    nodes, lines = np.zeros(2 * len(data) + 1, NODE), np.zeros((2 * len(data) + 1, scoring.table_width(data)))
    nodes["rows"][0] = len(data)
    nodes["next"][0] = -1
    nodes["share"][0] = 1
    scoring.add_rows(lines, np.zeros(len(data), dtype=np.intp), np.arange(len(data)), target)
    trials = np.zeros((len(pool) * keeps_trials, 4))
    counters = np.array([0, 1, len(data), 0])
    work = _Work(nodes, lines, stack, data.weights[stack[: len(data)]], np.empty_like(stack), trials, counters)
    state = np.array([random_state])
    scratch = scratch_for(columns, lines.shape[1])
    while counters[_CURRENT] >= 0:
        progress.report(max(0.0, 1 - counters[_TOP] / max(1, len(data))))
        need = _grow_nodes(work, columns, target, settings, pool, state, scratch)
        if need == _NEEDS_NODES:
            work = work._replace(nodes=_doubled(work.nodes), lines=_doubled(work.lines))
        elif need == _NEEDS_STACK:
            work = work._replace(stack=_doubled(work.stack), stack_weights=_doubled(work.stack_weights))
        elif need == _NEEDS_TRIALS:
            work = work._replace(trials=_doubled(work.trials))
    _list_by_level(work.nodes, order := np.zeros(counters[_NODE_COUNT], np.intp))
    nodes = work.nodes.take(order)
    trials = work.trials[: counters[_TRIED]]
    nodes["first_child"] = 1 + nodes["branches"].cumsum() - nodes["branches"]
    if keeps_trials:
        trials[:, 0] = order.argsort()[trials[:, 0].astype(np.intp)]
    return Grown(nodes, work.lines.take(order, axis=0), trials)


def _columns(data: Dataset) -> Columns:
    label_counts = np.array([len(each.labels) for each in data.attributes], dtype=np.intp)
    stored = data.columns
    if isinstance(stored, np.ndarray):
        return Columns(label_counts, stored.copy(), np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))
    cells = stored.indptr.astype(np.intp), stored.indices.astype(np.intp), stored.data.copy()
    return Columns(label_counts, np.empty((1, len(data))), *cells)


def _sorted_orders(data: Dataset) -> Ints:
    """For each attribute in turn, the rows by rising value if it is numeric. Those that lack it come last."""
    cells = len(data.predictors) * len(data)
    if cells > _SURELY_FITS and 32 * cells > available_memory():
        raise DataError(
            f"There is not enough memory to sort {counted(len(data), 'row')} by each of "
            f"{counted(len(data.predictors), 'attribute')}. Remove some attributes, or choose RandomTree."
        )
    orders = np.tile(np.arange(len(data)), (len(data.predictors), 1))
    for order, index in zip(orders, data.predictors, strict=True):
        progress.report(0)
        if data.attributes[index].is_numeric:
            scoring.sort_rows(data.column(index).copy(), order)
        else:
            order[:] = np.isnan(data.column(index)).argsort(kind="stable")
    return orders.ravel()


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, np.zeros_like(array)])


@compiled
def _grow_nodes(
    work: _Work, columns: Columns, target: Target, settings: GrowthSettings, pool: Ints, state: Ints, scratch: Scratch
) -> int:
    """Split nodes depth first, until the tree is finished, it is time to report, or an array needs more room."""
    nodes = work.nodes
    counters = work.counters
    order_count = 1 if settings.draws else len(pool)
    cells = 0
    while counters[_CURRENT] >= 0 and cells < _CELLS_BETWEEN_REPORTS:
        number = counters[_CURRENT]
        node = nodes[number]
        bottom = node["bottom"]
        orders = work.stack[bottom * order_count : counters[_TOP] * order_count].reshape((order_count, node["rows"]))
        if not node["branches"]:  # or else its test was chosen, and then the stack had no room for its children
            if counters[_NODE_COUNT] + len(scratch.table) > len(nodes):
                return _NEEDS_NODES
            if len(work.trials) and counters[_TRIED] + len(pool) > len(work.trials):
                return _NEEDS_TRIALS
            for place in range(node["rows"]):
                target.weights[orders[0, place]] = work.stack_weights[bottom + place]
            if _may_split(work, number, orders[0], target, settings):
                node["attribute"], node["gain"], node["threshold"], branches, count = choose(
                    columns, orders, target, settings, pool, state, scratch
                )
                cells += count * node["rows"]
                _record_trials(work, number, scratch.tried[:count])
                if node["attribute"] >= 0:
                    _add_children(work, number, scratch.best_table[:branches], scratch.best_shares)
        if not node["branches"]:
            counters[_CURRENT], counters[_TOP] = node["next"], bottom
            continue
        values = columns.dense[line_of(columns, node["attribute"], orders[0])]
        if not _partition_rows(work, number, orders, values, target.weights):
            return _NEEDS_STACK
        counters[_CURRENT] = node["first_child"]
    return _PAUSED


@compiled
def _may_split(work: _Work, number: int, rows: Ints, target: Target, settings: GrowthSettings) -> bool:
    node = work.nodes[number]
    weight = scoring.branch_weight(work.lines, number, target.is_nominal)
    is_settled = False
    if target.is_nominal:
        for class_weight in work.lines[number]:
            is_settled |= weight - class_weight < EPSILON
    else:
        own_weight = total = squares = 0.0
        for row in rows:
            own_weight += target.weights[row]
            total += target.values[row] * target.weights[row]
            squares += target.values[row] * target.values[row] * target.weights[row]
        node["squared_error"] = scoring.squared_error(own_weight, total, squares)
        root_variance = work.nodes[0]["squared_error"] / work.lines[0, WEIGHT]
        is_settled = node["squared_error"] / weight < settings.variance_share * root_variance
    is_too_deep = 0 <= settings.depth_limit <= node["depth"]
    return len(rows) > 0 and not (weight < 2 * settings.least_weight or is_settled or is_too_deep)


@compiled
def _record_trials(work: _Work, number: int, tried: Floats) -> None:
    for line in range(len(tried) if len(work.trials) else 0):
        work.trials[work.counters[_TRIED], 0] = number
        for column in range(3):
            work.trials[work.counters[_TRIED], 1 + column] = tried[line, column]
        work.counters[_TRIED] += 1


@compiled
def _add_children(work: _Work, number: int, table: Floats, shares: Floats) -> None:
    node = work.nodes[number]
    first = work.counters[_NODE_COUNT]
    node["branches"], node["first_child"] = len(table), first
    work.counters[_NODE_COUNT] += len(table)
    for branch in range(len(table)):
        child = work.nodes[first + branch]
        child["depth"], child["share"] = node["depth"] + 1, shares[branch]
        child["next"] = first + branch + 1 if branch + 1 < len(table) else node["next"]
    scoring.copy_lines(table, work.lines[first:])


@compiled
def _partition_rows(work: _Work, number: int, orders: Ints, values: Floats, weights: Floats) -> bool:
    """Replace a node's rows on the stack by its children's, the first child's on top. False if there is no room."""
    node = work.nodes[number]
    children = work.nodes[node["first_child"] : node["first_child"] + node["branches"]]
    threshold = node["threshold"]

    def branches_of(value: float) -> tuple[int, int]:
        if math.isnan(value):
            return 0, len(children)
        branch = int(value) if math.isnan(threshold) else int(value >= threshold)
        return branch, branch + 1

    for child in children:
        child["rows"] = 0
    for row in orders[0]:
        first, end = branches_of(values[row])
        for branch in range(first, end):
            children[branch]["rows"] += end - first == 1 or children[branch]["share"] > 0
    top = node["bottom"]
    for branch in range(len(children) - 1, -1, -1):
        children[branch]["bottom"] = top
        top += children[branch]["rows"]
    if top > len(work.stack_weights):
        return False
    for place in range(orders.size):
        work.buffer[place] = work.stack[node["bottom"] * len(orders) + place]
    for line in range(len(orders)):
        for row in work.buffer[line * node["rows"] : (line + 1) * node["rows"]]:
            first, end = branches_of(values[row])
            for branch in range(first, end):
                child = children[branch]
                share = 1.0 if end - first == 1 else child["share"]
                if share > 0:
                    work.stack[child["bottom"] * len(orders) + child["filled"]] = row
                    if line == 0:
                        work.stack_weights[child["bottom"] + child["filled"]] = share * weights[row]
                    child["filled"] += 1
    work.counters[_TOP] = top
    return True


@compiled
def _list_by_level(nodes: Nodes, order: Ints) -> None:
    filled = 1
    for place in range(len(order)):
        for branch in range(nodes[order[place]]["branches"]):
            order[filled] = nodes[order[place]]["first_child"] + branch
            filled += 1
