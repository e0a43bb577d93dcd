"""Giving one node its test, and handing its rows on. `j48.mutable_tree` explains the order of the sums."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.j48.compiled.arrays import Nodes, Table
from core.algorithms.classifiers.trees.j48.compiled.choosing import Counts, best_test
from core.compat.arithmetic import EPSILON
from core.compat.sorting import quicksort
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled


class Visit(NamedTuple):
    """A node, and the rows at it."""

    node: int
    rows: Ints
    weights: Floats


class Below(NamedTuple):
    """The rows of all a node's branches, one after another."""

    rows: Ints
    weights: Floats
    edges: Ints


@compiled
def at_branch(below: Below, first_child: int, branch: int) -> Visit:
    start, end = below.edges[branch], below.edges[branch + 1]
    return Visit(first_child + branch, below.rows[start:end], below.weights[start:end])


@compiled
def new_root(table: Table, tree: Nodes, rows: Ints, weights: Floats) -> Visit:
    root = Visit(_new_leaves(tree, 1), rows, weights)
    count_leaf(table, tree, root)
    for label in range(tree.class_weights.shape[1]):
        tree.branch_class_weights[root.node, label] = tree.class_weights[root.node, label]
    tree.branch_weights[root.node] = tree.weights[root.node]
    return root


@compiled
def _new_leaves(tree: Nodes, count: int) -> int:
    """The first of them; or 0, with `used` at -1, if there is no room."""
    first = int(tree.used[0])
    if first < 0 or first + count > len(tree.weights):
        tree.used[0] = -1
        return 0
    tree.used[0] += count
    tree.branches[first : first + count] = 0
    return first


@compiled
def errors(class_weights: Floats) -> float:
    weight = largest = 0.0
    for each in class_weights:
        weight += each
        largest = max(largest, each)
    return weight - largest


@compiled
def split(table: Table, tree: Nodes, counts: Counts, visit: Visit) -> bool:
    """Whether the node got a test. If so, its branches are counted, and its rows are left in Weka's order."""
    node, rows, weights = visit
    if tree.weights[node] < 2 * table.least_weight - EPSILON or errors(tree.class_weights[node]) < EPSILON:
        return False
    attribute = best_test(table, counts, rows, weights, tree.weights[node])
    if attribute < 0:
        return False
    cut = counts.scores[attribute, 2]
    branches = table.label_counts[attribute] if math.isnan(cut) else 2
    first = _new_leaves(tree, branches)
    if not first:
        return False
    tree.branches[node], tree.first_child[node] = branches, first
    tree.attribute[node], tree.cut[node] = attribute, cut
    tree.is_threshold[node] = not table.label_counts[attribute]
    # Weka sorts by each numeric attribute in turn, and counts the winner at its turn.
    _sort(table, counts, visit, np.intp(0), attribute + 1)
    count_known(table, tree, visit)
    _sort(table, counts, visit, attribute + 1, len(table.columns))
    if tree.is_threshold[node]:
        tree.weights[node] = tree.branch_weights[first] + tree.branch_weights[first + 1]
    elif not math.isnan(cut):
        for label in range(tree.class_weights.shape[1]):
            tree.branch_class_weights[first + 1, label] = (
                tree.class_weights[node, label] - tree.branch_class_weights[first, label]
            )
        tree.branch_weights[first + 1] = tree.weights[node] - tree.branch_weights[first]
    return True


@compiled
def _sort(table: Table, counts: Counts, visit: Visit, start: int | np.intp, end: int) -> None:
    """By each numeric attribute of that range. One with no ties leaves no trace of the sorts before it."""
    if not table.replays_sorts:
        return
    _, rows, weights = visit
    for each in table.predictors:
        if start <= each < end and not table.label_counts[each] and counts.is_untied[each]:
            start = each
    for at, row in enumerate(rows):
        counts.weights[row] = weights[at]
    edges = np.array([0, len(rows)])
    for each in table.predictors:
        if start <= each < end and not table.label_counts[each]:
            quicksort(table.columns[each], rows, edges)
    for at, row in enumerate(rows):
        weights[at] = counts.weights[row]


@compiled
def branches_taken(table: Table, tree: Nodes, node: int, rows: Ints) -> Ints:
    """-1 for a row that lacks the value."""
    column, cut, is_threshold = table.columns[tree.attribute[node]], tree.cut[node], tree.is_threshold[node]
    taken = np.empty(len(rows), np.intp)
    for at in range(len(rows)):
        value = column[rows[at]]
        if math.isnan(value):
            taken[at] = -1
        else:
            taken[at] = int(value > cut) if is_threshold else int(value) if math.isnan(cut) else int(value != cut)
    return taken


@compiled
def count_leaf(table: Table, tree: Nodes, visit: Visit) -> None:
    class_weights, weight = tree.class_weights[visit.node], 0.0
    class_weights.fill(0)
    for at in range(len(visit.rows)):
        class_weights[table.classes[visit.rows[at]]] += visit.weights[at]
        weight += visit.weights[at]
    tree.weights[visit.node] = weight


@compiled
def count_known(table: Table, tree: Nodes, visit: Visit) -> None:
    node, rows, weights = visit
    first, last = tree.first_child[node], tree.first_child[node] + tree.branches[node]
    cells, by_branch = tree.branch_class_weights[first:last], tree.branch_weights[first:last]
    cells.fill(0)
    by_branch.fill(0)
    tree.class_weights[node].fill(0)
    tree.weights[node] = 0
    for at, branch in enumerate(branches_taken(table, tree, node, rows)):
        if branch >= 0:
            cells[branch, table.classes[rows[at]]] += weights[at]
            by_branch[branch] += weights[at]
            tree.class_weights[node, table.classes[rows[at]]] += weights[at]
            tree.weights[node] += weights[at]


@compiled
def pass_down(table: Table, tree: Nodes, visit: Visit) -> Below:
    """Once the known rows are counted: spread the others over the branches, and count the children."""
    node, rows, weights = visit
    first, count = tree.first_child[node], tree.branches[node]
    taken = branches_taken(table, tree, node, rows)
    parts = proportions(tree.branch_weights[first : first + count], tree.weights[node])
    for at in range(len(rows)):
        if taken[at] < 0:
            label = table.classes[rows[at]]
            tree.class_weights[node, label] += weights[at]
            tree.weights[node] += weights[at]
            for branch in range(count):
                tree.branch_class_weights[first + branch, label] += parts[branch] * weights[at]
                tree.branch_weights[first + branch] += parts[branch] * weights[at]
    for child in range(first, first + count):
        tree.shares[child] = tree.branch_weights[child] / tree.weights[node] if tree.weights[node] else 0.0
    below = follow(visit, taken, tree.shares[first : first + count])
    for branch in range(count):
        count_leaf(table, tree, at_branch(below, first, branch))
    return below


@compiled
def proportions(branch_weights: Floats, known_weight: float) -> Floats:
    parts = np.empty(len(branch_weights))
    for branch in range(len(parts)):
        parts[branch] = 1 / len(parts) if known_weight < EPSILON else branch_weights[branch] / known_weight
    return parts


@compiled
def follow(visit: Visit, taken: Ints, shares: Floats) -> Below:
    """A row whose value is missing goes down every branch, with that branch's share of its weight."""
    edges = np.zeros(len(shares) + 2, np.intp)
    for branch in taken:
        edges[branch + 2] += 1
    unknown, edges[1] = edges[1], 0
    for branch in range(len(shares)):
        edges[branch + 2] += edges[branch + 1] + unknown * (shares[branch] > EPSILON)
    rows, weights = np.empty(edges[-1], np.intp), np.empty(edges[-1])
    for at in range(len(taken)):
        is_known = taken[at] >= 0
        for branch in range(taken[at], taken[at] + 1) if is_known else range(len(shares)):
            if is_known or shares[branch] > EPSILON:
                place = edges[branch + 1]
                rows[place], weights[place] = visit.rows[at], visit.weights[at] * (1.0 if is_known else shares[branch])
                edges[branch + 1] += 1
    return Below(rows, weights, edges)
