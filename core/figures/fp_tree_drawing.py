"""An FP-tree and its header table, drawn with matplotlib."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from core.figures.colours import FAINT, SCALE
from core.figures.fp_tree import FONT_SIZE, LINE_HEIGHT, NODE_HEIGHT, FPTreePicture, text_width
from core.figures.key_drawing import ground, ink

_TABLE_GAP = 22  # between the header table and the tree
_COUNT_WIDTH = 64
_INSET = 8
_LINK = SCALE[-1]


def fp_tree_figure(picture: FPTreePicture) -> Figure:
    left = -_TABLE_GAP - _COUNT_WIDTH - max(text_width(name) for name, _ in [("Item", 0), *picture.header])
    right = picture.breadths[0]
    top = -LINE_HEIGHT / 2
    bottom = (len(picture.header) + 0.5) * LINE_HEIGHT
    figure = Figure(figsize=((right - left) / 72, (bottom - top) / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))  # so one unit is one point
    axes.set_axis_off()
    _header_table(axes, picture, left)
    _node_links(axes, picture)
    _tree(axes, picture)
    return figure


def _header_table(axes: Axes, picture: FPTreePicture, left: float) -> None:
    for line, (name, count) in enumerate([("Item", "Count"), *picture.header]):
        weight = "normal" if line else "bold"
        y = line * LINE_HEIGHT
        axes.text(left + _INSET, y, name, size=FONT_SIZE, weight=weight, va="center")
        axes.text(-_TABLE_GAP - _INSET, y, str(count), size=FONT_SIZE, weight=weight, ha="right", va="center")
    rules = (np.arange(len(picture.header) + 1) + 0.5) * LINE_HEIGHT
    axes.hlines(rules, left, -_TABLE_GAP, colors=FAINT, linewidths=0.6, clip_on=False)


def _node_links(axes: Axes, picture: FPTreePicture) -> None:
    """From the header table to the first node of its item, and from each to the next."""
    ends = dict.fromkeys(range(len(picture.header)), float(-_TABLE_GAP))
    links = []
    for node in filter(None, picture.centres[:, 0].argsort().tolist()):
        x, y = picture.centres[node]
        half = text_width(picture.labels[node]) / 2
        links.append([(ends[picture.lines[node]], y), (x - half - 3, y)])
        ends[picture.lines[node]] = x + half
    axes.add_collection(LineCollection(links, colors=_LINK, linewidths=0.9, linestyles=(0, (3, 3))))
    tips = np.array(links)[:, 1]
    axes.scatter(tips[:, 0], tips[:, 1], s=22, c=_LINK, marker=">", linewidths=0)


def _tree(axes: Axes, picture: FPTreePicture) -> None:
    half = NODE_HEIGHT / 2
    branches = [
        [(parent_x, parent_y + half), (x, parent_y + LINE_HEIGHT - half), (x, y - half)]
        for (parent_x, parent_y), (x, y) in zip(picture.centres[picture.parents[1:]], picture.centres[1:], strict=True)
    ]
    axes.add_collection(LineCollection(branches, colors=ink(), linewidths=1.1, zorder=3))
    for label, (x, y) in zip(picture.labels, picture.centres, strict=True):
        width = text_width(label)
        outline = f"round,pad=0,rounding_size={half}"
        axes.add_patch(
            FancyBboxPatch((x - width / 2, y - half), width, NODE_HEIGHT, outline, fc=ground(), ec=ink(), zorder=4)
        )
        axes.text(x, y, label, size=FONT_SIZE, ha="center", va="center", zorder=5)
