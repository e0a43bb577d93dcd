"""PART's covering, as `part.partial_tree` explains it. The trees of all the rules stay in one set of nodes."""

import math

import numpy as np

from core.algorithms.classifiers.trees.j48.compiled.arrays import Nodes, Table
from core.algorithms.classifiers.trees.j48.compiled.choosing import Counts, nats, new_counts
from core.algorithms.classifiers.trees.j48.compiled.splitting import (
    Visit,
    at_branch,
    branches_taken,
    new_root,
    pass_down,
    split,
)
from core.algorithms.classifiers.trees.j48.compiled.whole_tree import estimated_errors
from core.algorithms.classifiers.trees.j48.pruning import PRUNING_SLACK, Confidence
from core.compat.arithmetic import EPSILON, LN2
from core.support.arrays import Floats, Ints, Mask
from core.support.compiled import compiled


@compiled
def cover(
    table: Table, tree: Nodes, weights: Floats, prunes: bool, confidence: Confidence, most_rules: int, done: Floats
) -> tuple[list[int], Ints]:
    """The root of each rule's tree, and for every node the child that the rule goes on to."""
    counts = new_counts(table, tree.class_weights.shape[1])
    onward, is_explored = np.zeros(len(tree.weights), np.intp), np.zeros(len(tree.weights), np.bool_)
    rows, roots = np.arange(len(weights)), [0][:0]
    while len(rows) and len(roots) <= most_rules:
        root = new_root(table, tree, rows, weights)
        _explore(table, tree, counts, root, prunes, confidence, is_explored, onward)
        if tree.used[0] < 0:
            break
        roots.append(root.node)
        left = _keep_uncovered(table, tree, root, onward)
        rows, weights = rows[:left], weights[:left]
        done[0] = 1 - (left / len(table.classes)) ** 2
    return roots, onward


@compiled
def _explore(
    table: Table,
    tree: Nodes,
    counts: Counts,
    root: Visit,
    prunes: bool,
    confidence: Confidence,
    is_explored: Mask,
    onward: Ints,
) -> None:
    """Go down the purest branches and prune on the way back, until a subtree stays."""
    if not split(table, tree, counts, root):
        return
    path = [(root.node, pass_down(table, tree, root))]
    is_explored[tree.first_child[root.node] : tree.used[0]] = False
    while path:
        node, below = path[-1]
        first, last = tree.first_child[node], tree.first_child[node] + tree.branches[node]
        child = _purest(table, tree, first, last, is_explored)
        if child >= 0:
            is_explored[child] = True
            visit = at_branch(below, first, child - first)
            if split(table, tree, counts, visit):
                path.append((child, pass_down(table, tree, visit)))
                is_explored[tree.first_child[child] : tree.used[0]] = False
            continue
        as_subtree, has_explored = 0.0, False
        for child in range(first, last):
            as_subtree += estimated_errors(tree.class_weights[child], confidence)
            has_explored |= is_explored[child]
        if has_explored and not (
            prunes and estimated_errors(tree.class_weights[node], confidence) < as_subtree + PRUNING_SLACK
        ):
            break
        tree.branches[node] = 0
        tree.used[0] = min(tree.used[0], first)
        path.pop()
    deeper = 0.0  # the weight of the best leaf below the node that was looked at last
    while path:
        node, _ = path.pop()
        heaviest = -math.inf
        for child in range(tree.first_child[node], tree.first_child[node] + tree.branches[node]):
            weight = deeper if tree.branches[child] else tree.weights[child]
            if is_explored[child] and weight > heaviest + EPSILON:
                onward[node], heaviest = child, weight
        deeper = heaviest


@compiled
def _purest(table: Table, tree: Nodes, first: int, last: int, is_explored: Mask) -> int:
    best, lowest = -1, math.inf
    for child in range(first, last):
        if not is_explored[child] and tree.branch_weights[child] > max(table.least_weight - EPSILON, EPSILON):
            bits = nats(tree.branch_class_weights[child], table.whole_terms) / (LN2 * tree.branch_weights[child])
            if bits < lowest - EPSILON or bits < EPSILON <= lowest:
                best, lowest = child, bits
    return best


@compiled
def _keep_uncovered(table: Table, tree: Nodes, root: Visit, onward: Ints) -> int:
    """Move them to the front, with what is left of their weights, and give their number."""
    node, rows, weights = root
    covered = np.ones(len(rows))
    while tree.branches[node]:
        for at, branch in enumerate(branches_taken(table, tree, node, rows)):
            covered[at] *= tree.shares[onward[node]] if branch < 0 else tree.first_child[node] + branch == onward[node]
        node = onward[node]
    left = 0
    for at in range(len(rows)):
        if covered[at] < 1 - EPSILON:
            rows[left], weights[left] = rows[at], weights[at] * (1 - covered[at])
            left += 1
    return left
