"""Growing an M5 tree: the rows are cut in two until they are few, or their class hardly varies."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import EPSILON, total
from core.compat.sorting import LARGEST, weka_order
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints, Mask

_LEAST_ROWS = 4
_LEAST_DEVIATION = 0.05  # as a part of the root's


class Table(NamedTuple):
    values: Floats
    """A line for each column."""
    targets: Floats

    @staticmethod
    def of(data: Dataset) -> "Table":
        return Table(data.block(data.predictors), data.class_values)


Gains = Callable[[Table, Ints, int, Mask], Floats]
"""Scores the cuts of a node. See `cuts`."""


@dataclass(eq=False)
class Node:
    rows: Ints
    deviation: float
    """Of the class."""
    parent: "Node | None" = None
    column: int = 0
    threshold: float = math.nan
    children: tuple["Node", ...] = ()
    model: Floats = field(init=False)
    """A coefficient for each column, and then the constant."""
    error: float = math.nan
    """That model's root mean squared error on the rows."""

    def subtree(self) -> list["Node"]:
        """Level by level."""
        nodes = [self]
        for node in nodes:  # which grows as it is read
            nodes += node.children
        return nodes

    def leaves(self) -> list["Node"]:
        """From left to right."""
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def steps_up(self) -> list[tuple["Node", "Node"]]:
        """Each node from this one to just below the root, with its parent."""
        return [(self, self.parent), *self.parent.steps_up()] if self.parent else []


def grown(table: Table, rows: Ints, least_rows: float, gains: Gains) -> Node:
    root = Node(rows, _deviation(table.targets[rows]))

    def is_worth_cutting(node: Node) -> bool:
        return len(node.rows) >= max(least_rows, _LEAST_ROWS) and node.deviation >= _LEAST_DEVIATION * root.deviation

    level = [root] if len(table.values) else []
    while level := list(filter(is_worth_cutting, level)):
        edges = np.cumsum([0, *(len(node.rows) for node in level)])
        progress.report(1 - edges[-1] / len(rows))
        orders = _sorted_in_turn(table, np.concatenate([node.rows for node in level]), edges)
        for node, (start, stop) in zip(level, pairwise(edges.tolist()), strict=True):
            _cut(node, table, orders[:, start:stop], gains)
        level = [child for node in level for child in node.children]
    return root


def _deviation(targets: Floats) -> float:
    count = len(targets)
    whole = total(targets)
    return math.sqrt(abs((total(targets * targets) - whole * whole / count) / count))


def _sorted_in_turn(table: Table, rows: Ints, edges: Ints) -> Ints:
    """For each column, each node's rows in its order. As in Weka, a sort starts from the order that the last left."""
    orders = np.empty((len(table.values), len(rows)), dtype=np.intp)
    for column, values in enumerate(table.values):
        orders[column] = rows = weka_order(values, rows, edges)
    return orders


def _cut(node: Node, table: Table, orders: Ints, gains: Gains) -> None:
    node.rows = orders[-1].copy()
    least = max(1, len(node.rows) // 5) + 1  # on each side, so a fifth of the rows at each end stays together
    values = table.values[np.arange(len(orders))[:, np.newaxis], orders[:, least - 1 : len(node.rows) - least + 1]]
    allowed = values[:, 1:] - values[:, :-1] >= EPSILON
    scores = np.where(allowed, gains(table, orders, least, allowed), -np.inf)
    winner = None
    lead = -LARGEST
    for column, score in enumerate(scores.max(axis=1).tolist()):
        if score - lead > EPSILON:
            winner = column
            lead = score
    if winner is None:
        return
    place = scores[winner].argmax()
    below, above = values[winner, place : place + 2].tolist()
    node.column = winner
    node.threshold = middle if (middle := (below + above) * 0.5) < above else below
    goes_left = table.values[winner, node.rows] <= node.threshold
    sides = node.rows[goes_left], node.rows[~goes_left]
    node.children = tuple(Node(rows, _deviation(table.targets[rows]), node) for rows in sides)
