"""Turning the nodes of a Hoeffding tree into the arrays of a `Tree`."""

import numpy as np

from core.algorithms.classifiers.trees.hoeffding.growing import Node
from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Splits
from core.scheme.shapes.tree import Tree
from core.support.arrays import starts_of


def as_tree(header: Dataset, root: Node) -> tuple[Tree, list[Node | None]]:
    """The tree, and what its nodes stand for. A label that never came gets a leaf that answers as its parent."""
    nodes: list[Node | None] = [root]
    answering = [root]
    branches = []
    for node in nodes:  # which grows by each node's children
        branches.append(len(header.attributes[node.attribute].labels) or 2 if node and node.children else 0)
        if node:
            nodes += [node.children.get(branch) for branch in range(branches[-1])]
            answering += [node.children.get(branch, node) for branch in range(branches[-1])]
    sizes = np.array(branches)
    cuts = np.array([node.threshold for node in answering])
    splits = Splits(
        sizes, 1 + starts_of(sizes), np.array([node.attribute for node in answering]), cuts, ~np.isnan(cuts)
    )
    counts = np.array([node.counts for node in answering])
    smoothed = np.where(np.array([node.is_met for node in answering]), np.maximum(counts, 0), 1)
    counts[[node is None for node in nodes]] = 0
    labels = np.array([node.majority for node in answering])
    probabilities = ratio(smoothed, totals(smoothed)[:, np.newaxis], otherwise=0)
    return Tree(header, splits, counts, totals(counts), labels, probabilities, np.zeros(len(nodes))), nodes
