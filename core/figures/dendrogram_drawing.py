"""Drawing a `Dendrogram` with matplotlib."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure

from core.figures.colours import INK, class_colour
from core.figures.dendrogram import FAINTNESS, Dendrogram
from core.figures.key_drawing import swatches

_MOST_NAMED = 60  # rows: more would not fit a page
_MOST_BRANCHES = 200  # that can be told apart


def dendrogram_figure(picture: Dendrogram) -> Figure:
    rows = len(picture.order)
    is_named = rows <= _MOST_NAMED
    figure = Figure(figsize=(5.2, 1.2 + 0.15 * rows if is_named else 5))
    axes = figure.add_subplot(xlabel=picture.x_title, ylabel=picture.y_title if is_named else f"{rows} rows")
    for lines, colour, is_faint in picture.strokes(rows / _MOST_BRANCHES):
        ink = 1 - (1 - np.array(to_rgb(colour))) * (FAINTNESS if is_faint else 1)
        axes.add_collection(LineCollection(list(lines), colors=to_hex(tuple(ink)), linewidths=0.7 + 0.7 * is_named))
    colours = list(map(class_colour, picture.clusters[picture.order].tolist()))
    axes.scatter([0] * rows, range(rows), s=14 if is_named else 2, c=colours, zorder=3, clip_on=False)
    if picture.cut is not None:
        axes.axvline(picture.cut, color=INK, linestyle="--", linewidth=0.9)
    axes.set(xlim=picture.span, ylim=(rows * 1.01 - 0.4, -0.6 - rows * 0.01))
    axes.set_yticks(range(rows * is_named), list(map(picture.leaf_text, range(rows * is_named))), size=8)
    axes.legend(handles=swatches(picture.key), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    axes.grid(alpha=0.25, axis="x")
    return figure
