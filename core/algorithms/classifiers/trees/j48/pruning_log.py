"""A record of what pruning decided. It is kept only when the working is asked for."""

from typing import NamedTuple

import numpy as np

from core.explain.tree.verdict import Method, Outcome, Verdict
from core.scheme.shapes.branching import Splits
from core.support.arrays import Floats, Ints, Mask, starts_of


class _Entry(NamedTuple):
    """The decisions at one level."""

    method: Method
    nodes: Ints
    tests: Ints
    as_leaf: Floats
    branches: Ints
    by_branch: Floats
    to_leaf: Mask
    as_largest: Floats
    raised: Ints


class PruningLog:
    def __init__(self, node_count: int) -> None:
        self.origins = np.arange(node_count)
        """For each node, the node of the grown tree that its test comes from. Subtree raising moves tests up."""
        self._entries: list[_Entry] = []

    def record(
        self,
        method: Method,
        tree: Splits,
        nodes: Ints,
        as_leaf: Floats,
        errors_below: Floats,
        to_leaf: Mask,
        raising: tuple[Floats, Ints] | None = None,
    ) -> None:
        """Call it before the tree is changed. `errors_below` has a figure for every node of the tree.

        `raising` has the errors of each node's largest branch, and the child that takes its place, or else -1.
        """
        as_largest, raised = raising or (np.full(len(nodes), np.inf), np.full(len(nodes), -1))
        figures = as_leaf, tree.branches[nodes], errors_below[tree.children(nodes)], to_leaf, as_largest, raised
        self._entries.append(_Entry(method, nodes, self.origins[nodes], *figures))
        self.origins[nodes[raised >= 0]] = self.origins[raised[raised >= 0]]

    def verdicts(self, node: int) -> list[Verdict]:
        """The node's subtree raisings, and then its final decision."""
        found = []
        for entry in self._entries:
            for place in np.flatnonzero(entry.nodes == node):
                other = Outcome.RAISED if entry.raised[place] >= 0 else Outcome.KEPT
                by_branch = entry.by_branch[starts_of(entry.branches)[place] :][: entry.branches[place]]
                outcome = Outcome.MADE_LEAF if entry.to_leaf[place] else other
                figures = entry.as_leaf[place], by_branch, entry.as_largest[place]
                found.append(Verdict(entry.method, outcome, int(entry.tests[place]), *figures))
        return [each for each in found[:-1] if each.outcome is Outcome.RAISED] + found[-1:]
