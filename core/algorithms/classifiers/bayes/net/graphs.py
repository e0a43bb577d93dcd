"""Who descends from whom in a network."""

from graphlib import TopologicalSorter

import numpy as np

from core.algorithms.classifiers.bayes.net.tables import Cases, Structure
from core.support.arrays import Mask

_MOST_CLASS_LINES = 1024


def ancestry(structure: Structure) -> Mask:
    """True at [a, b] if arrows lead from b to a."""
    ancestors = np.zeros((len(structure), len(structure)), dtype=bool)
    for node in TopologicalSorter(dict(enumerate(structure))).static_order():
        for parent in structure[node]:
            ancestors[node] |= ancestors[parent]
            ancestors[node, parent] = True
    return ancestors


def complete_markov_blanket(structure: Structure, cases: Cases) -> None:
    """Link to the class each attribute that is not its parent, its child or a parent of its child."""
    target = cases.class_node
    is_ancestor = ancestry(structure)[target]
    blanket = {*structure[target]}
    for node, parents in enumerate(structure):
        if target in parents:
            blanket.update([node, *parents])
    for node in cases.data.predictors:
        if node in blanket:
            continue
        if not is_ancestor[node]:
            structure[node].append(target)
            blanket.update(structure[node])
        elif cases.line_count(structure[target]) < _MOST_CLASS_LINES:
            structure[target].append(node)
