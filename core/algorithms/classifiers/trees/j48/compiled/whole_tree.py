"""Growing a whole tree and pruning it, as `j48.induction` and `j48.pruning` do."""

import math

import numpy as np

from core.algorithms.classifiers.trees.j48.compiled.arrays import Nodes, Table
from core.algorithms.classifiers.trees.j48.compiled.choosing import new_counts
from core.algorithms.classifiers.trees.j48.compiled.splitting import (
    Visit,
    at_branch,
    branches_taken,
    count_known,
    errors,
    follow,
    new_root,
    pass_down,
    proportions,
    split,
)
from core.algorithms.classifiers.trees.j48.pruning import COLLAPSE_SLACK, PRUNING_SLACK, Confidence
from core.compat.arithmetic import EPSILON
from core.support.arrays import Floats
from core.support.compiled import compiled


@compiled
def grow_and_prune(
    table: Table,
    tree: Nodes,
    weights: Floats,
    collapses: bool,
    prunes: bool,
    raises: bool,
    confidence: Confidence,
    done: Floats,
) -> None:
    counts = new_counts(table, tree.class_weights.shape[1])
    waiting = [new_root(table, tree, np.arange(len(weights)), weights)]
    inner = waiting[:0]
    while waiting:
        visit = waiting.pop()
        if split(table, tree, counts, visit):
            inner.append(visit)
            below = pass_down(table, tree, visit)
            for branch in range(tree.branches[visit.node]):
                waiting.append(at_branch(below, tree.first_child[visit.node], branch))
        else:
            done[0] += 0.8 * tree.weights[visit.node] / tree.weights[0]
    if collapses:
        _collapse(tree)
    estimates = np.zeros(len(tree.weights))
    while prunes and inner:  # children come off before their parents
        if tree.branches[inner[-1].node] and _prune(table, tree, inner[-1], estimates, raises, confidence):
            waiting.append(inner[-1])
        inner.pop()
        while waiting:  # a subtree that was raised is counted afresh, and pruned again
            visit = waiting.pop()
            if tree.branches[visit.node]:
                inner.append(visit)
                count_known(table, tree, visit)
                below = pass_down(table, tree, visit)
                for branch in range(tree.branches[visit.node]):
                    waiting.append(at_branch(below, tree.first_child[visit.node], branch))


@compiled
def _collapse(tree: Nodes) -> None:
    as_grown = np.zeros(len(tree.weights))
    for node in range(tree.used[0] - 1, -1, -1):
        as_leaf, first = errors(tree.class_weights[node]), tree.first_child[node]
        as_grown[node] = as_grown[first : first + tree.branches[node]].sum() if tree.branches[node] else as_leaf
        if as_grown[node] >= as_leaf - COLLAPSE_SLACK:
            tree.branches[node] = 0


@compiled
def _prune(table: Table, tree: Nodes, visit: Visit, estimates: Floats, raises: bool, confidence: Confidence) -> bool:
    """Keep the node, make it a leaf, or replace it by its largest branch. Says whether it was the last."""
    node = visit.node
    as_subtree = heaviest = 0.0
    largest = 0
    for child in range(tree.first_child[node], tree.first_child[node] + tree.branches[node]):
        as_subtree += (
            estimates[child] if tree.branches[child] else estimated_errors(tree.class_weights[child], confidence)
        )
        if tree.branch_weights[child] > heaviest - EPSILON:
            largest, heaviest = child, max(heaviest, tree.branch_weights[child])
    as_largest = math.inf
    if raises and tree.branches[largest]:
        as_largest = _errors_below(table, tree, Visit(largest, visit.rows, visit.weights), confidence)
    estimates[node] = as_subtree
    if estimated_errors(tree.class_weights[node], confidence) < min(as_subtree, as_largest) + PRUNING_SLACK:
        tree.branches[node] = 0
    elif as_largest < as_subtree + PRUNING_SLACK:
        tree.branches[node], tree.first_child[node] = tree.branches[largest], tree.first_child[largest]
        tree.attribute[node], tree.cut[node] = tree.attribute[largest], tree.cut[largest]
        tree.is_threshold[node] = tree.is_threshold[largest]
        return True
    return False


@compiled
def _errors_below(table: Table, tree: Nodes, start: Visit, confidence: Confidence) -> float:
    """The estimated errors of a subtree if it had these rows, without changing the tree."""
    found, waiting = 0.0, [start]
    class_weights = np.zeros(tree.class_weights.shape[1])
    while waiting:
        visit = waiting.pop()
        node, rows, weights = visit
        if not tree.branches[node]:
            class_weights.fill(0)
            for at in range(len(rows)):
                class_weights[table.classes[rows[at]]] += weights[at]
            found += estimated_errors(class_weights, confidence)
            continue
        taken, known = branches_taken(table, tree, node, rows), np.zeros(tree.branches[node])
        for at in range(len(rows)):
            known[taken[at]] += weights[at] * (taken[at] >= 0)
        below = follow(visit, taken, proportions(known, known.sum()))
        for branch in range(len(known)):
            waiting.append(at_branch(below, tree.first_child[node], branch))
    return found


@compiled
def estimated_errors(class_weights: Floats, confidence: Confidence) -> float:
    weight, wrong, z = class_weights.sum(), errors(class_weights), confidence.z
    if weight <= EPSILON or confidence.level > 0.5:
        return wrong
    observed = max(wrong, 1.0)
    rate = (observed + 0.5) / weight
    extra = max(weight - observed, 0.0)
    if rate < 1:
        margin = z * math.sqrt((rate - rate * rate + z * z / (4 * weight)) / weight)
        extra = weight * (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight) - observed
    if wrong < 1:
        without_error = weight * (1 - confidence.level ** (1 / weight))
        extra = without_error + wrong * (extra - without_error)
    return float(wrong + extra)
