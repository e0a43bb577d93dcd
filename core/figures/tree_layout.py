"""Where each node of a tree goes, so that nothing overlaps. Units are pixels, with y growing downwards.

A branch's condition is written just above the child that it leads to, and counts towards that child's width. Each
subtree is then pushed as close to its left sibling as their outlines allow.
"""

import math
from bisect import bisect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import Tree
from core.support.errors import shortened

FONT_SIZE = 13
NODE_HEIGHT = 40
CONDITION_HEIGHT = 18
LEVEL_HEIGHT = 88
RAIL_DROP = 17
"""How far below a node its branches part ways."""
CAPTION_MIDDLE = 15
BAR_TOP = 27
BAR_HEIGHT = 6
"""Within a node, from its top."""
LINE_HEIGHT = 17
"""Of a leaf's formulas, which hang below its bar."""

_PADDING = 13
_GAP = 12
_NARROWEST = 64
_LONGEST_TEXT = 44
_LETTER_WIDTH = 7
_WIDEST_TOP = 1700.0
_MOST_IN_TOP = 64
_SHORTEST_BAR = 0.05
_MOST_LINES = 12
_FOOT = 6


@dataclass
class Box:
    node: int
    parent: "Box | None"
    caption: str
    condition: str
    width: float
    condition_width: float
    top: float
    is_leaf: bool
    is_collapsed: bool
    lines: list[str]
    """Its linear model, if it has one."""
    x: float = 0
    """Of its middle."""

    @property
    def height(self) -> float:
        return NODE_HEIGHT + (len(self.lines) * LINE_HEIGHT + _FOOT if self.lines else 0)

    def placed_lines(self) -> list[tuple[float, float, str]]:
        """Each with its left edge and the height of its middle."""
        first = self.top + NODE_HEIGHT + LINE_HEIGHT / 2
        return [(self.left + _PADDING, first + place * LINE_HEIGHT, line) for place, line in enumerate(self.lines)]

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def reach(self) -> float:
        """How far it and its condition extend to either side."""
        return max(self.width, self.condition_width) / 2

    @property
    def condition_top(self) -> float:
        return self.top - CONDITION_HEIGHT - 5

    def connector(self) -> list[tuple[float, float]]:
        """The corners of the line from its parent."""
        if self.parent is None:
            return []
        bottom = self.parent.top + NODE_HEIGHT
        rail = bottom + RAIL_DROP
        return [(self.parent.x, bottom), (self.parent.x, rail), (self.x, rail), (self.x, self.top)]

    def bar(self, tree: Tree) -> list[tuple[int, float, float]]:
        """The bar of class shares: for each class present, its code, left edge and width.

        In a regression tree there is one bar, which is longer the higher the node's mean.
        """
        if tree.is_regression:
            (low, high) = tree.answer_range
            mean = float(tree.probabilities[self.node, 0])
            part = _SHORTEST_BAR + (1 - _SHORTEST_BAR) * ((mean - low) / (high - low) if high > low else 1)
            return [(0, self.left + _PADDING, part * (self.width - 2 * _PADDING))] if np.isfinite(part) else []
        weights = tree.class_weights[self.node]
        present = np.flatnonzero(weights > 1e-9)
        widths = weights[present] / weights[present].sum() * (self.width - 2 * _PADDING)
        lefts = self.left + _PADDING + widths.cumsum() - widths
        return list(zip(present.tolist(), lefts.tolist(), widths.tolist(), strict=True))


def collapsed_past(tree: Tree, most_shown: int) -> frozenset[int]:
    """The nodes to close so that no more than so many are in view: those nearest the root."""
    splits = tree.splits
    too_far = (splits.branches > 0) & (splits.first_child + splits.branches > most_shown)
    return frozenset(np.flatnonzero(too_far).tolist()) - {0}


def collapsed_to_top(tree: Tree) -> frozenset[int]:
    """The nodes to close so that the rest can still be read when it is shrunk to a page or a window."""

    def width(most_shown: int) -> float:
        left, right, _ = extent(lay_out(tree, lambda text: _LETTER_WIDTH * len(text), collapsed_past(tree, most_shown)))
        return right - left

    return collapsed_past(tree, bisect(range(1, min(len(tree), _MOST_IN_TOP) + 1), _WIDEST_TOP, key=width))


def lay_out(tree: Tree, text_width: Callable[[str], float], collapsed: Collection[int] = ()) -> list[Box]:
    """A box for each node in view, parents before children. The root is at x = 0."""

    def box_for(node: int, parent: Box | None) -> Box:
        caption = shortened(" ".join(tree.caption(node).split()), _LONGEST_TEXT)
        condition = shortened(" ".join(tree.condition(parent.node, node).split()), _LONGEST_TEXT) if parent else ""
        is_leaf = not tree.children(node)
        lines = _formula_lines(tree, node) if is_leaf and isinstance(tree, ModelTree) else []
        widths = max(max(map(text_width, [caption, *lines])) + 2 * _PADDING, _NARROWEST), text_width(condition) + 8
        top = parent.top + LEVEL_HEIGHT if parent else 0
        return Box(node, parent, caption, condition, *widths, top, is_leaf, node in collapsed and not is_leaf, lines)

    boxes = [box_for(0, None)]
    children = []
    for box in boxes:  # grows as it is read
        children.append([] if box.is_collapsed else [box_for(child, box) for child in tree.children(box.node)])
        boxes += children[-1]

    outlines: dict[int, list[tuple[float, float]]] = {}
    for box, below in zip(reversed(boxes), reversed(children), strict=True):
        own = [(-box.reach, box.reach)] * (1 + math.ceil((box.height - NODE_HEIGHT) / LEVEL_HEIGHT))  # for each level
        outlines[box.node] = own + _packed(below, [outlines.pop(child.node) for child in below])
    for box in boxes:  # so far each x is relative to the parent
        box.x += box.parent.x if box.parent else 0
    return boxes


def _formula_lines(tree: ModelTree, leaf: int) -> list[str]:
    """A line for each term of a lone formula, or else a line for each formula."""
    formulas = tree.formulas(leaf)
    is_lone = len(formulas) <= 2  # the score of a second class is just the opposite of the first's
    lines = formulas[0].parts() if is_lone else [_first_terms(formula.parts()) for formula in formulas]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… and {len(lines) - _MOST_LINES + 1} more"]
    return [" ".join(line.split()) for line in lines]


def _first_terms(parts: list[str]) -> str:
    fitting = max(1, bisect(list(accumulate(len(part) + 1 for part in parts)), _LONGEST_TEXT))
    return " ".join(parts[:fitting]) + (" …" if fitting < len(parts) else "")


def _packed(siblings: list[Box], outlines: list[list[tuple[float, float]]]) -> list[tuple[float, float]]:
    """Set the siblings side by side, centred on 0, and give their joint outline: the two edges at each depth."""
    joint: list[tuple[float, float]] = []
    for box, outline in zip(siblings, outlines, strict=True):
        box.x = max((right - left + _GAP for (_, right), (left, _) in zip(joint, outline, strict=False)), default=0)
        joint[: len(outline)] = [
            (joint[depth][0] if depth < len(joint) else left + box.x, right + box.x)
            for depth, (left, right) in enumerate(outline)
        ]
    middle = siblings[-1].x / 2 if siblings else 0
    for box in siblings:
        box.x -= middle
    return [(left - middle, right - middle) for left, right in joint]


def extent(boxes: list[Box]) -> tuple[float, float, float]:
    """The left, right and bottom edges of the whole drawing."""
    left, right = min(box.x - box.reach for box in boxes), max(box.x + box.reach for box in boxes)
    return left, right, max(box.top + box.height for box in boxes)
