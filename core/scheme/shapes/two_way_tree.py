"""A tree whose tests are of its learner's own making, such as a set of labels or a region of a plot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level, Splits
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints, Mask, starts_of


@dataclass(frozen=True)
class TwoWayTest(ABC):
    """A row that passes it takes the first branch."""

    attributes: tuple[int, ...]

    @abstractmethod
    def passes(self, values: Floats) -> Mask:
        """`values` has a line for each of the attributes, and no missing value."""

    @abstractmethod
    def conditions(self, header: Dataset) -> tuple[str, str]:
        """What follows the attribute's name on each branch: `< 2.45` and `>= 2.45`."""

    def _sides(self, data: Dataset, rows: Ints) -> Ints:
        """For each row, 0 or 1 for its branch, or -1 if it lacks a value."""
        values = np.array([data.column(index)[rows] for index in self.attributes])
        is_known = ~np.isnan(values).any(axis=0)
        if is_known.all():
            return (~self.passes(values)).astype(np.intp)
        sides = np.full(len(rows), -1)
        sides[is_known] = ~self.passes(values[:, is_known])
        return sides


class TwoWayNode(NamedTuple):
    class_weights: Floats
    share: float = 1.0
    """The part of a row that comes here when it lacks a value for the parent's test."""
    test: TwoWayTest | None = None


@dataclass(frozen=True, eq=False)
class TwoWayTree(Tree):
    tests: tuple[TwoWayTest | None, ...] = field(kw_only=True)

    @classmethod
    def of_nodes(cls, header: Dataset, nodes: Sequence[TwoWayNode]) -> Self:
        """For a nominal class. The nodes come level by level: the root, then the two children of each test in turn."""
        tests = tuple(node.test for node in nodes)
        branches = np.array([2 * (test is not None) for test in tests])
        tested = np.array([test.attributes[0] if test else 0 for test in tests])
        splits = Splits(branches, 1 + starts_of(branches), tested, np.zeros(len(tests)), branches > 0)
        class_weights = np.array([node.class_weights for node in nodes], dtype=np.float64)
        weights = totals(class_weights)
        labels = np.where(weights > 0, class_weights.argmax(axis=1), -1)
        probabilities = ratio(class_weights, weights[:, np.newaxis], otherwise=0)
        shares = np.array([node.share for node in nodes], dtype=np.float64)
        return cls(header, splits, class_weights, weights, labels, probabilities, shares, tests=tests)

    def test_at(self, node: int) -> TwoWayTest:
        test = self.tests[node]
        assert test is not None
        return test

    def condition(self, parent: int, child: int) -> str:
        return self.test_at(parent).conditions(self.header)[child - self.children(parent).start]

    def cut_back(self, to_leaves: Mask) -> tuple["TwoWayTree", Ints]:
        tree, kept = super().cut_back(to_leaves)
        tests = tuple(None if to_leaves[node] else self.tests[node] for node in kept.tolist())
        return TwoWayTree(**{each.name: getattr(tree, each.name) for each in fields(tree)}, tests=tests), kept

    def arrivals(self, data: Dataset) -> list[tuple[Ints, Floats]]:
        """For each node, the rows that reach it, and the part of each that does."""
        found = [(np.arange(len(data)), np.ones(len(data)))]
        for node, (rows, parts) in enumerate(found):  # which grows by each test's children
            if self.tests[node] is not None:
                found += self._divided(node, data, rows, parts)
        return found

    def _divided(self, node: int, data: Dataset, rows: Ints, parts: Floats) -> list[tuple[Ints, Floats]]:
        """The arrivals at the two children of a node."""
        if not len(rows):
            return [(rows, parts)] * 2
        sides = self.test_at(node)._sides(data, rows)
        found = []
        for side, child in enumerate(self.children(node)):
            share = self.shares[child]
            goes = sides != 1 - side if share > 0 else sides == side
            found.append((rows[goes], np.where(sides < 0, parts * share, parts)[goes]))
        return found

    def visits(self, node: int, data: Dataset) -> Level:
        rows, parts = np.arange(len(data)), np.ones(len(data))
        for parent, child in pairwise(self.path(node)):
            rows, parts = self._divided(parent, data, rows, parts)[self.children(parent).index(child)]
        return Level(np.array([node]), np.zeros_like(rows), rows, parts * data.weights[rows])

    def leaves_reached(self, case: Dataset) -> tuple[Ints, Floats]:
        parts = np.array([parts.sum() for _, parts in self.arrivals(case)])
        leaves = np.flatnonzero(parts * (self.splits.branches == 0))
        return leaves, parts[leaves]

    def distributions(self, data: Dataset) -> Floats:
        arrivals = self.arrivals(data)
        result = np.zeros((len(data), data.class_count))
        for leaf in self.leaves():
            rows, parts = arrivals[leaf]
            result[rows] += parts[:, np.newaxis] * self.probabilities[leaf]
        return result
