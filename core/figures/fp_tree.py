"""An FP-tree beside its header table. Each item has a line of its own, so that its node-links run straight across."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.figures.scales import one_line
from core.support.arrays import Floats, Ints, Mask

FONT_SIZE = 12
NODE_HEIGHT = 22
LINE_HEIGHT = 44
ROOT = "null"

_MOST_NODES = 60
_MOST_ITEMS = 18
_WIDEST_WHOLE = 1400  # small print is better than a tree with a few nodes missing
_WIDEST_PART = 950
_LONGEST_NAME = 24
_LETTER_WIDTH = 7.2
_PADDING = 16
_GAP = 16


def text_width(text: str) -> float:
    """With room on both sides. Chinese letters and the like count double."""
    return _PADDING + _LETTER_WIDTH * sum(1 + (ord(each) > 0x2E7F) for each in text)


@dataclass(frozen=True, eq=False)
class FPTreePicture:
    """Node 0 is the root, and parents come before their children. Lengths are in points, and y runs down."""

    header: Sequence[tuple[str, int]]
    """Each item's name and count."""
    lines: Ints
    """For each node, its item's line of the header. The root has -1."""
    counts: Ints
    parents: Ints
    is_cut: Mask
    """Whether a node has children that are left out."""

    @staticmethod
    def of(header: Sequence[tuple[str, int]], lines: Ints, counts: Ints, parents: Ints) -> "FPTreePicture":
        """The whole tree or, if that could not be read on a page, the nodes with the highest counts."""
        # No child has a higher count than its parent, so each of these comes after its parent.
        busiest = np.concatenate([[0], 1 + np.argsort(-counts[1:], kind="stable")[:_MOST_NODES]])

        def top(size: int) -> FPTreePicture:
            nodes = np.sort(busiest[:size])
            used, new_lines = np.unique(lines[nodes], return_inverse=True)
            names = [(one_line(header[line][0], _LONGEST_NAME), header[line][1]) for line in used[1:]]
            new_parents = nodes.searchsorted(parents[nodes])
            is_cut = children[nodes] > np.bincount(new_parents[1:], minlength=size)
            return FPTreePicture(names, new_lines - 1, counts[nodes], new_parents, is_cut)

        def is_too_large(size: int) -> bool:
            picture = top(size)
            widest = _WIDEST_PART if picture.is_cut.any() else _WIDEST_WHOLE
            return len(picture.header) > _MOST_ITEMS or picture.breadths[0] > widest

        children = np.bincount(parents[1:], minlength=len(parents))
        if len(busiest) == len(counts) and not is_too_large(len(counts)):
            return top(len(counts))
        return top(bisect(range(1, len(busiest) + 1), False, key=is_too_large))

    def children(self, node: int) -> list[int]:
        return [child for child in np.flatnonzero(self.parents == node).tolist() if child]

    @cached_property
    def labels(self) -> list[str]:
        pairs = zip(self.lines[1:], self.counts[1:], strict=True)
        labels = [ROOT, *(f"{self.header[line][0]}: {count}" for line, count in pairs)]
        return [label + " …" * cut for label, cut in zip(labels, self.is_cut.tolist(), strict=True)]

    @cached_property
    def breadths(self) -> Floats:
        """Each subtree has a strip to itself, so no branch passes through a node."""
        breadths = np.zeros(len(self.labels))
        for node in reversed(range(len(breadths))):
            breadths[node] = max(text_width(self.labels[node]) + _GAP, breadths[self.children(node)].sum())
        return breadths

    @cached_property
    def centres(self) -> Floats:
        """The tree begins at x = 0, and its root is at y = 0."""
        across = self.breadths / 2
        for node in range(len(across)):
            below = self.breadths[children := self.children(node)]
            across[children] = across[node] + below.cumsum() - (below + below.sum()) / 2
        return np.column_stack([across, (self.lines + 1) * LINE_HEIGHT])

    def outline(self, node: int = 0, depth: int = 0) -> str:
        """The tree as indented text."""
        below = (self.outline(child, depth + 1) for child in self.children(node))
        return "\n".join(["|   " * depth + self.labels[node], *below])
