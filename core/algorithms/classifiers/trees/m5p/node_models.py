"""The linear models of an M5 tree: fitting one at each node, pruning by their errors, and smoothing."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.least_squares import LeastSquares, Line
from core.algorithms.classifiers.functions.linear_regression import LinearRegression
from core.algorithms.classifiers.trees.m5p.growing import Node, Table
from core.compat.arithmetic import total
from core.support import progress
from core.support.arrays import Floats, Ints

SMOOTHING = 15
"""A node's own model counts for as much as so many rows below it."""

_NEGLIGIBLE_ERROR = 1e-5  # as a part of the deviation at the root
_REGRESSION = LinearRegression()


class _Fit(NamedTuple):
    """Of a model, or of a subtree, on the rows of a node."""

    squared_error: float
    parameters: int

    def expected_error(self, rows: int) -> float:
        """The error on the training rows is too low, the more so the more parameters there are for them."""
        factor = (rows + 2 * self.parameters) / (rows - self.parameters) if rows > self.parameters else 10
        return math.sqrt(self.squared_error / rows) * factor


def fit_and_prune(table: Table, root: Node, has_lines: bool, prunes: bool) -> None:
    """From the leaves up. A node's model may use the columns that the unpruned tree tests there or below."""
    nodes = root.subtree()
    tested: dict[Node, set[int]] = {}
    fits: dict[Node, _Fit] = {}
    for done, node in enumerate(reversed(nodes)):
        tested[node] = {node.column}.union(*map(tested.pop, node.children)) if node.children and has_lines else set()
        with progress.stage(done / len(nodes), (done + 1) / len(nodes)):
            fits[node] = own = _fit_model(table, node, np.array(sorted(tested[node]), dtype=np.intp))
        if prunes and node.children:
            left, right = map(fits.pop, node.children)
            subtree = _Fit(left.squared_error + right.squared_error, left.parameters + right.parameters + 1)
            error = own.expected_error(len(node.rows))
            if error <= subtree.expected_error(len(node.rows)) or error < _NEGLIGIBLE_ERROR * root.deviation:
                node.children = ()
            else:
                fits[node] = subtree


def _fit_model(table: Table, node: Node, columns: Ints) -> _Fit:
    targets = table.targets[node.rows]
    values = table.values[columns[:, np.newaxis], node.rows]
    if len(columns):
        line = _REGRESSION.best_line(LeastSquares(values, targets, np.ones(len(targets)), _REGRESSION.ridge))
    else:
        line = Line(columns, np.empty(0), float(total(targets)) / len(targets))
    node.model = np.zeros(len(table.values) + 1)
    node.model[columns[line.columns]] = line.coefficients
    node.model[-1] = line.intercept
    squared_error = float(total((line.at(values) - targets) ** 2))
    node.error = math.sqrt(squared_error / len(targets))
    return _Fit(squared_error, 1 + int(np.count_nonzero(line.coefficients)))


def smoothed_model(leaf: Node) -> Floats:
    """The leaf's model, blended with that of each node above it in turn."""
    model = leaf.model
    for node, parent in leaf.steps_up():
        rows = len(node.rows)
        model = model * rows / (rows + SMOOTHING) + SMOOTHING * parent.model / (rows + SMOOTHING)
    return model


def predictions(coefficients: Floats, constants: Floats, chosen: Ints, values: Floats) -> Floats:
    """Each row's number, by the model chosen for it. There is a line of coefficients for each model."""
    sums = np.zeros(len(chosen))
    for column in np.flatnonzero(coefficients.any(axis=0)):
        sizes = coefficients[chosen, column]
        sums += np.where(sizes != 0, sizes * values[column], 0)
    return sums + constants[chosen]
