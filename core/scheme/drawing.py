"""A tree that is drawn by hand: a region of a scatter plot at each split, and perhaps a classifier at a leaf."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.shapes.regions import Outline, RegionTest
from core.scheme.shapes.tree import counts_text
from core.scheme.shapes.two_way_tree import TwoWayNode, TwoWayTree
from core.support.arrays import Ints, tally
from core.support.errors import OptionError, shortened

_LONGEST_LEARNER = 5000  # characters. It bounds how deeply drawings can lie within each other's leaves.


class DrawnSplit(NamedTuple):
    node: int
    x: str
    y: str
    """Attributes go by name, so that a drawing outlasts the removal of others."""
    children: tuple[int, int]
    """For the rows inside the outlines, and for the rest."""
    outlines: tuple[Outline, ...]


class LeafLearner(NamedTuple):
    node: int
    classifier: Classifier


@dataclass(frozen=True)
class Drawing:
    """Nodes are known by number, from 0 for the root. A split comes after the one that made its node."""

    splits: tuple[DrawnSplit, ...] = ()
    learners: tuple[LeafLearner, ...] = ()
    highest: int = field(default=0, compare=False)
    """The highest number that a node has had, so that none is used twice."""

    def __post_init__(self) -> None:
        known = {0}
        leaves = {0}
        steps: list[DrawnSplit | LeafLearner] = [*self.splits, *self.learners]
        for step in steps:
            if step.node not in leaves:
                fault = "has two steps" if step.node in known else "is made by no earlier split"
                raise OptionError(f"N{step.node} {fault}.")
            leaves.remove(step.node)
            if isinstance(step, DrawnSplit):
                if len(set(step.children) - known) < 2 or not step.outlines:
                    raise OptionError(f"The split of N{step.node} needs two new nodes and at least one outline.")
                known.update(step.children)
                leaves.update(step.children)
            elif len(step.classifier.command) > _LONGEST_LEARNER:
                raise OptionError(f"The classifier at N{step.node} takes over {_LONGEST_LEARNER:,} characters to name.")
        object.__setattr__(self, "highest", max(self.highest, *known))

    # Drawing

    def as_leaf(self, node: int) -> "Drawing":
        """Without what is at or below the node."""
        gone = {node}
        for split in self.splits:
            gone.update(split.children if split.node in gone else ())
        splits = tuple(each for each in self.splits if each.node not in gone)
        return replace(self, splits=splits, learners=tuple(each for each in self.learners if each.node not in gone))

    def with_split(self, node: int, x: str, y: str, outlines: tuple[Outline, ...]) -> "Drawing":
        rest = self.as_leaf(node)
        split = DrawnSplit(node, x, y, (self.highest + 1, self.highest + 2), outlines)
        return replace(rest, splits=(*rest.splits, split))

    def with_learner(self, node: int, classifier: Classifier) -> "Drawing":
        rest = self.as_leaf(node)
        return replace(rest, learners=(*rest.learners, LeafLearner(node, classifier)))

    # On data

    def problems(self, data: Dataset) -> list[Problem]:
        """Why it does not fit the data."""
        names = [attribute.name for attribute in data.attributes]
        for name in dict.fromkeys(name for split in self.splits for name in (split.x, split.y)):
            fault = why_no_axis(data, names.index(name)) if name in names else "This data has no such attribute."
            if fault:
                return [Problem(f"The drawn tree has a split on '{shortened(name)}'. {fault}")]
        return [problem for each in self.learners for problem in each.classifier.problems(data)]

    def tree(self, data: Dataset) -> tuple["DrawnTree", list[Ints]]:
        """And the rows at each of its nodes. One that lacks its class, or a value for a split, goes no further."""
        splits = {split.node: split for split in self.splits}
        found = [(0, np.flatnonzero(~np.isnan(data.class_values)), 1.0)]
        nodes = []
        for number, rows, share in found:  # which grows by each split's children
            test = None
            if split := splits.get(number):
                test = RegionTest((data.index_of(split.x), data.index_of(split.y)), split.outlines)
                sides = test._sides(data, rows)
                for side, child in enumerate(split.children):
                    found.append((child, rows[sides == side], (sides == side).sum() / max(1, (sides >= 0).sum())))
            classes = data.classes[rows] if data.class_attribute.is_nominal else np.zeros_like(rows)
            nodes.append(TwoWayNode(tally(classes, data.weights[rows], data.class_count), share, test))
        numbers = tuple(number for number, _, _ in found)
        node_rows = [rows for _, rows, _ in found]
        tree = replace(DrawnTree.of_nodes(data.header(), nodes), numbers=numbers, drawing=self)
        return tree if data.class_attribute.is_nominal else _with_means(tree, data, node_rows), node_rows


def why_no_axis(data: Dataset, index: int) -> str:
    if index == data.class_index:
        return "A tree cannot split on the class, which a new row does not have."
    return "A tree cannot split on a string attribute." if data.attributes[index].kind is Kind.STRING else ""


@dataclass(frozen=True, eq=False)
class DrawnTree(TwoWayTree):
    numbers: tuple[int, ...] = field(default=(), kw_only=True)
    """Of each node in the drawing."""
    drawing: Drawing = field(default=Drawing(), kw_only=True)

    def learner(self, node: int) -> Classifier | None:
        return next((each.classifier for each in self.drawing.learners if each.node == self.numbers[node]), None)

    def tested_name(self, node: int) -> str:
        return " AND ".join(self.header.attributes[index].name for index in self.test_at(node).attributes)

    def caption(self, node: int) -> str:
        return f"N{self.numbers[node]} {self.tested_name(node)}" if self.children(node) else self.leaf_text(node)

    def conditions(self, node: int) -> list[str]:
        """Two splits may be on the same attributes, so each is known by its node."""
        return [
            f"{'inside' if below == self.children(above).start else 'outside'} the region of N{self.numbers[above]}"
            for above, below in pairwise(self.path(node))
        ]

    def class_name(self, node: int) -> str:
        """A leaf that predicts a number has a model, so its mean is only a guide."""
        if learner := self.learner(node):
            return f"by {learner.short_name()}"
        is_guide = self.is_regression and not self.children(node) and self.weights[node] > 0
        return f"about {super().class_name(node)}" if is_guide else super().class_name(node)

    def leaf_text(self, node: int) -> str:
        mistakes = 0 if self.learner(node) else self.mistakes(node)
        return f"N{self.numbers[node]} {self.class_name(node)} {counts_text(self.weights[node], mistakes)}"


def _with_means(tree: DrawnTree, data: Dataset, node_rows: list[Ints]) -> DrawnTree:
    parts = [(data.class_values[rows], data.weights[rows]) for rows in node_rows]
    with np.errstate(invalid="ignore", over="ignore"):
        means = ratio(np.array([values @ weights for values, weights in parts]), tree.weights)
        squares = [(values - mean) ** 2 @ weights for (values, weights), mean in zip(parts, means, strict=True)]
    return replace(tree, probabilities=means[:, np.newaxis], variances=ratio(np.array(squares), tree.weights))
