"""How Cobweb sends a row down its tree: to learn from it, or to find its cluster."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from core.algorithms.clusterers.cobweb.statistics import Arithmetic, Numbers
from core.scheme.shapes.concept_tree import NORMAL_CONSTANT
from core.support.arrays import Floats

_ROUNDING = 1e-9  # far more than the part of an attribute's term by which pooling can be off


class Move(Enum):
    """In the order in which they are scored. The first of equals wins."""

    NEW_LEAF = "New leaf"
    HOST = "Best host"
    MERGE = "Merge"
    SPLIT = "Split"


@dataclass(eq=False, slots=True)
class Node:
    statistics: Numbers
    """A trial adds a row to these and withdraws it again, which leaves some rounding behind."""
    untried: Numbers = None
    """The statistics that its rows would give afresh."""
    rows: list[int] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)


class Choice(NamedTuple):
    move: Move
    utility: float
    children: list[Node]
    """Those that the node has after the move."""
    next: Node | None
    """Where the row goes on."""


def utility(gains: list[float]) -> float:
    """Category utility, from the gain of each child."""
    return reduce(add, gains) / len(gains)  # `sum` does not add from left to right in every Python


class Descent:
    """Scores the places that the rows of a table could take in a tree."""

    def __init__(self, arithmetic: Arithmetic, values: Floats, weights: Floats) -> None:
        self._arithmetic = arithmetic
        self._rows = list(arithmetic.numbers(values.T))
        self._weights: list[float] = weights.tolist()

    def resting_place(self, node: Node, row: int) -> Node:
        """The first node on the way down at which no child is a better host than a new leaf would be."""
        alone = self._leaf(row)
        while node.children:
            gains = self._gains(node.children, node)
            as_leaf = utility(gains + self._gains([alone], node))
            hosts = self._trials(node.children, gains, node, row)
            if not max(hosts) > as_leaf:
                break
            node = node.children[hosts.index(max(hosts))]
        return node

    def _trials(self, children: list[Node], gains: list[float], parent: Node, row: int) -> list[float]:
        """The utility with the row in each child in turn. `gains` is kept up to date."""
        trial, values, weight = self._arithmetic.trial, self._rows[row], self._weights[row]
        utilities = []
        for place, child in enumerate(children):
            gains[place], afterwards = trial(child.statistics, parent.statistics, values, weight)
            utilities.append(utility(gains))
            gains[place] = afterwards
        return utilities

    def _gains(self, children: Iterable[Node], parent: Node) -> list[float]:
        arithmetic = self._arithmetic
        return [arithmetic.gain(child.statistics, parent.statistics, arithmetic.layout) for child in children]

    def _change(self, statistics: Numbers, row: int, sign: int = 1) -> None:
        arithmetic = self._arithmetic
        arithmetic.change(statistics, arithmetic.layout, self._rows[row], sign * self._weights[row], arithmetic.acuity)

    def _leaf(self, row: int) -> Node:
        statistics = self._arithmetic.empty.copy()
        self._change(statistics, row)
        return Node(statistics, statistics.copy(), [row])


class Growth(Descent):
    """A tree that takes in one row after another."""

    def __init__(self, arithmetic: Arithmetic, values: Floats, weights: Floats, cutoff: float) -> None:
        super().__init__(arithmetic, values, weights)
        self._table = np.ascontiguousarray(values.T)
        self._table_weights = weights
        self._cutoff = cutoff
        self._margin = _ROUNDING * len(values) * max(1, NORMAL_CONSTANT / arithmetic.acuity)
        self.root = Node(arithmetic.empty.copy(), arithmetic.empty.copy())
        self.moves = Counter[Move]()

    def insert(self, row: int) -> list[Choice]:
        """Gives the moves that were first scored at the root, if it had children."""
        alone = self._leaf(row)
        at_root: list[Choice] = []
        node: Node | None = self.root
        while node and node.children:
            self._change(node.statistics, row)
            choices = self._choices(node, alone, row)
            at_root = at_root or choices
            best = max(choices, key=lambda choice: choice.utility)
            self.moves[best.move] += 1
            is_worthwhile = best.utility >= self._cutoff
            node.children = best.children if is_worthwhile else []
            if best.move is Move.SPLIT and is_worthwhile:
                self._change(node.statistics, row, -1)  # it starts afresh here
            else:
                self._keep(node, row)
            node = best.next if is_worthwhile else None
        if node:
            self._insert_at_leaf(node, alone, row)
        return at_root

    def _insert_at_leaf(self, leaf: Node, alone: Node, row: int) -> None:
        former = Node(leaf.untried.copy(), leaf.untried.copy())
        self._change(leaf.statistics, row)
        if leaf.rows and utility(self._gains([former, alone], leaf)) >= self._cutoff:
            former.rows = leaf.rows.copy()
            leaf.children = [former, alone]
        self._keep(leaf, row)

    def _keep(self, node: Node, row: int) -> None:
        self._change(node.untried, row)
        node.rows.append(row)

    def _choices(self, node: Node, alone: Node, row: int) -> list[Choice]:
        children = node.children
        gains = self._gains(children, node)
        [leaf_gain] = self._gains([alone], node)
        hosts = self._trials(children, gains, node, row)
        as_leaf = utility([*gains, leaf_gain])
        host = children[hosts.index(max(hosts))]
        merge = self._merge(children, gains, hosts, node, row, max(as_leaf, *hosts))
        choices = [
            Choice(Move.NEW_LEAF, as_leaf, [*children, alone], None),
            Choice(Move.HOST, max(hosts), children, host),
            *merge,
        ]
        if host.children:
            place = children.index(host)
            opened = [*children[:place], *children[place + 1 :], *host.children]
            gains = [*gains[:place], *gains[place + 1 :], *self._gains(host.children, node)]
            as_leaf = utility([*gains, leaf_gain])
            hosts = self._trials(opened, gains, node, row)
            best = max(as_leaf, *hosts)
            merge = self._merge(opened, gains, hosts, node, row, max(best, *(each.utility for each in choices)))
            choices.append(Choice(Move.SPLIT, max([best, *(each.utility for each in merge)]), opened, node))
        return choices

    def _merge(
        self, children: list[Node], gains: list[float], hosts: list[float], parent: Node, row: int, to_beat: float
    ) -> list[Choice]:
        """The merge of the two best hosts, if there is one to score.

        As in Weka there is none if the best is the first child, and scoring it moves the two to the end of the list.
        """
        best = hosts.index(max(hosts))
        if best == 0:
            return []
        others = [place for place in range(len(hosts)) if place != best]
        others.remove(runner_up := max(others, key=hosts.__getitem__))
        children[:] = [children[place] for place in (*others, best, runner_up)]
        gains[:] = [gains[place] for place in (*others, best, runner_up)]
        first, second = children[-2:]

        # Going through all their rows is slow, so that is only done if an estimate says that the merge could win.
        arithmetic = self._arithmetic
        merged = Node(first.untried.copy(), children=[first, second])
        arithmetic.pool(merged.statistics, second.untried, arithmetic.layout, arithmetic.acuity)
        self._change(merged.statistics, row)
        score = utility(gains[:-2] + self._gains([merged], parent))
        if score > to_beat - self._margin:
            members = np.array(second.rows)
            merged.rows = first.rows + second.rows
            merged.untried = first.untried.copy()
            arithmetic.add_rows(merged.untried, self._table[members], self._table_weights[members])
            merged.statistics = merged.untried.copy()
            self._change(merged.statistics, row)
            score = utility(gains[:-2] + self._gains([merged], parent))
            self._change(merged.statistics, row, -1)
        return [Choice(Move.MERGE, score, [*children[:-2], merged], merged)]
