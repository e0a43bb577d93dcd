"""The FP-tree, and FP-growth, which finds the frequent (large) item sets in it without making candidates.

Items are numbered from the commonest. Each row is a path from the root, and paths that start alike share their nodes.
The paths above an item's nodes are its conditional pattern base. They make a smaller, conditional FP-tree, which is
mined in the same way. There are very many such trees, so one set of arrays holds a whole batch of them.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.associations.items import Items
from core.algorithms.associations.limits import check_memory
from core.support.arrays import Floats, Ints, cross_tally, run_starts, starts_of, tally

_BATCH = 1 << 17  # items on paths: a batch stays in the processor's cache
_BYTES_A_STEP = 160  # while a tree is built


class PatternBases(NamedTuple):
    """For each of some suffixes, the paths that lead to it. The rows themselves are the base of the empty suffix."""

    suffixes: Ints
    """A line of items for each base."""
    owners: Ints
    """For each path, its base."""
    counts: Floats
    """For each path, how many rows it stands for."""
    paths: Ints
    items: Ints
    """These two have an entry for each step of each path, in any order."""

    @staticmethod
    def of_rows(items: Items, needed: int) -> "PatternBases":
        """With only the items that are frequent."""
        frequent = np.flatnonzero(items.counts >= needed)
        check_memory(_BYTES_A_STEP * int(items.counts[frequent].sum()))
        rows = len(items.data)
        holders = [np.flatnonzero(np.unpackbits(line.view(np.uint8))) for line in items.bits(frequent)]
        paths = np.concatenate([np.empty(0, np.intp), *holders])
        steps = frequent.repeat(items.counts[frequent])
        return PatternBases(np.empty((1, 0), np.intp), np.zeros(rows, np.intp), np.ones(rows), paths, steps)

    def item_counts(self) -> Floats:
        """By base and item."""
        shape = len(self.suffixes), int(self.items.max(initial=0)) + 1
        return cross_tally(self.owners[self.paths], self.items, self.counts[self.paths], shape)


class Header(NamedTuple):
    """The header tables: a line for each frequent item of each tree."""

    sets: Ints
    """The item, and then the suffix of its tree. Together they are a frequent set."""
    counts: Ints
    lengths: Ints
    """How many nodes have the item."""


class Nodes(NamedTuple):
    """The roots come first. The rest are in the order of the header's lines, which stands in for the node-links."""

    items: Ints
    counts: Floats
    parents: Ints
    depths: Ints


class FPTrees(NamedTuple):
    roots: int
    header: Header
    nodes: Nodes

    @staticmethod
    def of(bases: PatternBases, needed: int) -> "FPTrees":
        """A tree for each base: count its items, drop those with a count below `needed`, and insert its paths."""
        item_counts = bases.item_counts()
        trees, items = np.nonzero(item_counts >= needed)
        line_of = np.full(item_counts.shape, -1)
        line_of[trees, items] = np.arange(len(trees))
        lines = line_of[bases.owners[bases.paths], bases.items]
        kept = np.flatnonzero(lines >= 0)
        kept = kept[_order(bases.items[kept])]
        roots = len(bases.suffixes)
        nodes = _inserted(bases._replace(paths=bases.paths[kept], items=bases.items[kept]))

        # A step that found its node already there made none, and is left with a count of 0.
        made = np.flatnonzero(nodes.counts[roots:])
        lines = lines[kept[made]]
        order = np.concatenate([np.arange(roots), roots + made[_order(lines)]])
        numbers = np.empty(len(nodes.items), np.intp)
        numbers[order] = np.arange(len(order))
        nodes = Nodes(nodes.items[order], nodes.counts[order], numbers[nodes.parents[order]], nodes.depths[order])

        sets = np.column_stack([items, bases.suffixes[trees]])
        return FPTrees(roots, Header(sets, item_counts[trees, items].astype(np.intp), np.bincount(lines)), nodes)

    def pattern_bases(self, start: int, end: int) -> PatternBases:
        """For these lines of the header: climb from each of the item's nodes to the root, with that node's count."""
        lengths = self.header.lengths[start:end]
        ends = self.roots + self.header.lengths[:start].sum() + np.arange(lengths.sum())
        steps = []
        paths = np.arange(len(ends))
        reached = ends
        while len(paths):
            reached = self.nodes.parents[reached]
            below_root = np.flatnonzero(reached >= self.roots)
            paths = paths[below_root]
            reached = reached[below_root]
            steps.append((paths, self.nodes.items[reached]))
        owners = np.arange(len(lengths)).repeat(lengths)
        paths, items = map(np.concatenate, zip(*steps, strict=True))
        return PatternBases(self.header.sets[start:end], owners, self.nodes.counts[ends], paths, items)

    def batches(self) -> Iterator[tuple[int, int]]:
        """Ranges of the header's lines whose pattern bases, and the counts of their items, take about the same room."""
        steps = np.add.reduceat(self.nodes.depths, self.roots + starts_of(self.header.lengths))
        room = starts_of(steps + self.header.sets[:, 0])
        return pairwise([*run_starts(room // _BATCH).tolist(), len(room)])


def fp_growth(trees: FPTrees, needed: int, most_items: int = 0) -> Iterator[Header]:
    """The headers of these trees and of all their conditional trees. Each frequent set is in one of them."""
    if not len(trees.header.sets):
        return
    yield trees.header
    if trees.header.sets.shape[1] != most_items:
        for start, end in trees.batches():
            conditional = FPTrees.of(trees.pattern_bases(start, end), needed)
            yield from fp_growth(conditional, needed, most_items)


def _inserted(bases: PatternBases) -> Nodes:
    """All the paths go down from their roots together, an item at a time. The steps must be sorted by item.

    After the roots there is room for a node for each step.
    """
    roots = len(bases.suffixes)
    size = roots + len(bases.items)
    parents, depths, child, visited = np.zeros((4, size), np.intp)
    reached = bases.owners.copy()
    for start, end in pairwise([*run_starts(bases.items).tolist(), len(bases.items)]):
        paths = bases.paths[start:end]
        new = slice(roots + start, roots + end)
        parents[new] = above = reached[paths]
        depths[new] = depths[above] + 1
        child[above] = np.arange(new.start, new.stop)  # of the paths at one node, one makes the child that all share
        reached[paths] = visited[new] = child[above]
    counts = tally(visited[roots:], bases.counts[bases.paths], size)
    return Nodes(np.concatenate([np.full(roots, -1), bases.items]), counts, parents, depths)


def _order(keys: Ints) -> Ints:
    """NumPy sorts small integers by radix, which is several times as fast."""
    return keys.astype(np.min_scalar_type(keys.max(initial=0))).argsort(kind="stable")
