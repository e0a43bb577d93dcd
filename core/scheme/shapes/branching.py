"""How rows move down a tree.

The textbook's recursion visits one node at a time, which is slow in Python. Here all the nodes of one depth, a
`Level`, are handled together, so the number of steps is the depth of the tree and not its size.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, Mask, cross_tally, spans, starts_of, tally


@dataclass(eq=False)
class Splits:
    """The tests of a tree as flat arrays, an element for each node. Node 0 is the root; siblings are neighbours."""

    branches: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.intp))
    """How many children a node has: 0 for a leaf."""
    first_child: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.intp))
    attribute: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.intp))
    cut: Floats = field(default_factory=lambda: np.zeros(1))
    """A threshold; or the one label that is set against all others; or NaN, for a branch for each label."""
    is_threshold: Mask = field(default_factory=lambda: np.zeros(1, dtype=bool))

    def split(self, data: Dataset, nodes: Ints, attributes: Ints, cuts: Floats) -> None:
        """Give leaves a test, and new leaves below it."""
        used, which = np.unique(attributes, return_inverse=True)
        label_counts = np.array([len(data.attributes[index].labels) for index in used], dtype=np.intp)[which]
        branches = np.where(np.isnan(cuts), label_counts, 2)
        self.branches[nodes] = branches
        self.first_child[nodes] = len(self.branches) + starts_of(branches)
        self.attribute[nodes] = attributes
        self.cut[nodes] = cuts
        self.is_threshold[nodes] = label_counts == 0
        for name, array in vars(self).items():  # a subclass's arrays grow too
            setattr(self, name, np.concatenate([array, np.zeros((branches.sum(), *array.shape[1:]), array.dtype)]))

    def children(self, nodes: Ints) -> Ints:
        return spans(self.first_child[nodes], self.branches[nodes])

    def adopt(self, nodes: Ints, donors: Ints) -> None:
        """Give each node its donor's test and children."""
        for array in (self.branches, self.first_child, self.attribute, self.cut, self.is_threshold):
            array[nodes] = array[donors]

    def compacted(self) -> tuple["Splits", Ints]:
        """The same tree without the nodes that pruning cut off, and the number that each node had here."""
        levels = [np.zeros(1, dtype=np.intp)]
        while len(levels[-1]):
            levels.append(self.children(levels[-1]))
        kept = np.concatenate(levels)
        branches = self.branches[kept]
        tests = self.attribute[kept], self.cut[kept], self.is_threshold[kept]
        return Splits(branches, 1 + starts_of(branches), *tests), kept


@dataclass(frozen=True, eq=False)
class Level:
    """Some nodes, and the rows at them. A row with a missing value can be at several, each with part of its weight."""

    nodes: Ints
    slots: Ints
    """For each visit of a row to a node, that node's position in `nodes`."""
    rows: Ints
    weights: Floats

    @staticmethod
    def at_root(weights: Floats) -> "Level":
        count = len(weights)
        return Level(np.zeros(1, dtype=np.intp), np.zeros(count, dtype=np.intp), np.arange(count), weights)

    def __len__(self) -> int:
        return len(self.nodes)

    def only(self, chosen: Mask) -> "Level":
        """Just the chosen nodes, and their rows."""
        if chosen.all():
            return self
        visits = chosen.take(self.slots).nonzero()[0]
        slots = (chosen.cumsum() - 1).take(self.slots.take(visits))
        return Level(self.nodes[chosen], slots, self.rows.take(visits), self.weights.take(visits))

    def inner(self, splits: Splits) -> "Level":
        return self.only(splits.branches[self.nodes] > 0)

    def reordered(self, visits: Ints) -> "Level":
        return Level(self.nodes, self.slots[visits], self.rows[visits], self.weights[visits])

    def totals(self) -> Floats:
        return tally(self.slots, self.weights, len(self))

    def class_weights(self, data: Dataset) -> Floats:
        return cross_tally(self.slots, data.classes.take(self.rows), self.weights, (len(self), data.class_count))

    def class_sums(self, data: Dataset) -> Floats:
        """The class weights; or for a numeric class one column, the sum of value times weight."""
        if data.class_attribute.is_nominal:
            return self.class_weights(data)
        return tally(self.slots, data.class_values.take(self.rows) * self.weights, len(self))[:, np.newaxis]


class Fork:
    """Where the tests at a level of inner nodes send its rows."""

    def __init__(self, splits: Splits, data: Dataset, level: Level) -> None:
        self.level = level
        self.branches = splits.branches[level.nodes]
        self.first = starts_of(self.branches)
        self.children = splits.children(level.nodes)
        values = data.cells(splits.attribute[level.nodes].take(level.slots), level.rows)
        cuts = splits.cut[level.nodes].take(level.slots)
        self.is_unknown = np.isnan(values)
        taken = values > cuts
        if not (is_threshold := splits.is_threshold[level.nodes]).all():
            by_label = np.where(np.isnan(cuts), values, values != cuts)
            taken = np.where(is_threshold.take(level.slots) | self.is_unknown, taken, by_label)
        self.targets: Ints = self.first.take(level.slots) + taken.astype(np.intp)
        """For each visit, the position in `children` that it goes on to; the node's first if its value is missing."""

    @cached_property
    def parents(self) -> Ints:
        """For each child, its parent's position in the level."""
        return np.arange(len(self.level)).repeat(self.branches)

    def follow(self, shares: Floats) -> tuple[Level, Ints]:
        """The level below, and the visit here that each visit there comes from.

        A row whose value is missing goes to every child, with that child's share of its weight.
        """
        level = self.level
        sources = np.arange(len(self.targets))
        unknown = self.is_unknown.nonzero()[0]
        if not len(unknown):
            return Level(self.children, self.targets, level.rows, level.weights), sources
        owners, targets = self.spread(unknown)
        wanted = shares[targets] > EPSILON
        owners, targets = owners[wanted], targets[wanted]
        copies = np.bincount(owners, minlength=len(sources)) + ~self.is_unknown
        sources = sources.repeat(copies)
        slots = self.targets.take(sources)
        weights = level.weights.take(sources)
        parts = self.is_unknown.take(sources).nonzero()[0]
        slots[parts] = targets
        weights[parts] *= shares[targets]
        return Level(self.children, slots, level.rows.take(sources), weights), sources

    def spread(self, unknown: Ints) -> tuple[Ints, Ints]:
        """Each of these visits paired with each child of its node."""
        branches = self.branches[self.level.slots[unknown]]
        return unknown.repeat(branches), spans(self.targets[unknown], branches)
