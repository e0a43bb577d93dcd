"""Drawing charts, overlaid curves and dendrograms with matplotlib."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import MaxNLocator

from core.figures.charts import Chart, Style
from core.figures.colours import FAINT, NO_CLASS, class_colour
from core.figures.dendrogram import FAINTNESS, Dendrogram
from core.figures.key_drawing import ground, ink, swatches
from core.figures.network import FONT_SIZE, NODE_HEIGHT, NetworkPicture
from core.figures.overlay import OverlayPicture
from core.figures.ranks import RanksPicture
from core.support.errors import shortened

_LOOKS: dict[Style, dict[str, Any]] = {
    Style.LINE: {"linewidth": 1.6},
    Style.FINE_LINE: {"linewidth": 0.5, "alpha": 0.7},
    Style.DASHED: {"linewidth": 1.1, "linestyle": "--"},
    Style.LINE_WITH_DOTS: {"linewidth": 1.6, "marker": "o", "markersize": 4},
    Style.DOTS: {"linestyle": "", "marker": "o", "markersize": 4},
    Style.RINGS: {"linestyle": "", "marker": "o", "markersize": 11, "fillstyle": "none", "mew": 1.6, "clip_on": False},
    Style.CROSSES: {"linestyle": "", "marker": "X", "markersize": 10, "markeredgecolor": "#ffffff"},
}
_CROWD = 400  # dots
_LIMITS = (-0.02, 1.02)
_MOST_NAMED = 60  # rows: more would not fit a page
_MOST_BRANCHES = 200  # that can be told apart


def chart_figure(chart: Chart) -> Figure:
    figure = Figure(figsize=chart.inches)
    axes = figure.add_subplot(xlabel=shortened(chart.x_title), ylabel=shortened(chart.y_title), axisbelow=True)
    for series in chart.series:
        # matplotlib leaves out a label that starts with an underscore, hence the space.
        shared: dict[str, Any] = {"color": series.colour, "label": series.label and f" {shortened(series.label, 40)}"}
        if series.style is Style.BARS_ACROSS:
            axes.barh(series.y, series.x, **shared)
        elif series.style is Style.COLUMNS:  # one outline, since thousands of bars are slow to draw
            edges = np.add.outer(series.x, [-0.5, 0.5]).ravel()
            heights = series.y.repeat(2)
            columns = axes.fill_between(edges, heights, where=heights > 0, linewidth=0.6, **shared)
            columns.sticky_edges.y.append(0)
        else:
            smaller: dict[str, Any] = {"markersize": 1.5} if len(series.x) > _CROWD else {}
            axes.plot(series.x, series.y, **shared, **_LOOKS[series.style] | smaller)
    for x, y, text in chart.names:
        axes.annotate(text, (x, y), (6, 5), textcoords="offset points", size=8.5)
    if chart.names:
        axes.margins(0.1)
    if chart.x_ticks:
        texts = [shortened(text, 24) for text in chart.x_ticks]
        axes.set_xticks(range(len(texts)), texts, rotation=90 * (max(map(len, texts)) * len(texts) > 60))
    else:
        axes.locator_params(
            axis="x", nbins=6, integer=all((each.x % 1 == 0).all() for each in chart.series)
        )  # more would touch, if they have many decimals
    if chart.y_ticks:
        axes.set_yticks(range(len(chart.y_ticks)), [shortened(text, 32) for text in chart.y_ticks])
        axes.set_ylim(len(chart.y_ticks) - 0.4, -0.6)
    if any(series.label for series in chart.series):
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.55 / chart.inches[1] - 0.05), ncols=3, frameon=False)
    axes.grid(alpha=0.25, axis="x" if chart.y_ticks else "both")
    return figure


def overlay_figure(picture: OverlayPicture) -> Figure:
    figure = Figure(figsize=(3.9, 3.9))
    kind = picture.kind
    axes = figure.add_subplot(xlabel=kind.x, ylabel=kind.y, xlim=_LIMITS, ylim=_LIMITS, aspect="equal", axisbelow=True)
    axes.set_title(f"{picture.data}, class {shortened(picture.label, 32)}", size=11)
    for trace in picture.traces:
        label = f"{trace.area}  {shortened(trace.name, 44)}"
        axes.plot(trace.x, trace.y, color=trace.colour, dashes=trace.dashes, linewidth=1.8, label=label)
    axes.plot([0, 1], picture.guessing, "--", color=NO_CLASS, linewidth=0.9, label="Guessing", zorder=1.5)
    beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "frameon": False}
    axes.legend(title=kind.area, alignment="left", fontsize=9, handlelength=3, **beside)
    axes.grid(alpha=0.25)
    return figure


def dendrogram_figure(picture: Dendrogram) -> Figure:
    rows = len(picture.order)
    is_named = rows <= _MOST_NAMED
    figure = Figure(figsize=(5.2, 1.2 + 0.15 * rows if is_named else 5))
    axes = figure.add_subplot(xlabel=picture.x_title, ylabel=picture.y_title if is_named else f"{rows} rows")
    for lines, colour, is_faint in picture.strokes(rows / _MOST_BRANCHES):
        behind = np.array(to_rgb(ground()))
        shade = behind + (to_rgb(colour) - behind) * (FAINTNESS if is_faint else 1)
        axes.add_collection(LineCollection(list(lines), colors=to_hex(tuple(shade)), linewidths=0.7 + 0.7 * is_named))
    colours = list(map(class_colour, picture.clusters[picture.order].tolist()))
    axes.scatter([0] * rows, range(rows), s=14 if is_named else 2, c=colours, zorder=3, clip_on=False)
    if picture.cut is not None:
        axes.axvline(picture.cut, color=ink(), linestyle="--", linewidth=0.9)
    axes.set(xlim=picture.span, ylim=(rows * 1.01 - 0.4, -0.6 - rows * 0.01))
    axes.set_yticks(range(rows * is_named), list(map(picture.leaf_text, range(rows * is_named))), size=8)
    axes.legend(handles=swatches(picture.key), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    axes.grid(alpha=0.25, axis="x")
    return figure


def ranks_figure(picture: RanksPicture) -> Figure:
    """The better half is named on the left and the rest on the right, each on a line of its own."""
    count, groups = len(picture.names), picture.groups
    half = (count + 1) // 2
    depth = 0.5 * len(groups) + half + 0.6
    figure = Figure(figsize=(4.6, 0.7 + 0.24 * depth))
    axes = figure.add_axes((0, 0, 1, 1 - 0.5 / figure.get_figheight()), xlim=(1, count), ylim=(depth, 0), yticks=[])
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    axes.xaxis.tick_top()
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title(f"Mean rank (critical difference {picture.critical_difference:.2f})", size=10)
    for place, scheme in enumerate(picture.ranks.argsort(kind="stable").tolist()):
        rank, is_left = picture.ranks[scheme], place < half
        y = 0.5 * len(groups) + 1 + (place if is_left else count - 1 - place)
        end = 1 - 0.04 * count if is_left else count * 1.04
        axes.plot([rank, rank, end], [0, y, y], color=ink(), linewidth=0.9, clip_on=False)
        name = f" {shortened(picture.names[scheme], 32)} ({rank:.2f}) "
        axes.text(end, y, name, ha="right" if is_left else "left", va="center", size=9)
    for place, ends in enumerate(groups, 1):
        axes.plot(ends, [0.5 * place] * 2, color=class_colour(0), linewidth=4, solid_capstyle="round", clip_on=False)
    return figure


def network_figure(picture: NetworkPicture) -> Figure:
    (left, top), (right, bottom) = picture.bounds
    figure = Figure(figsize=((right - left) / 72, (bottom - top) / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))  # so one unit is one point
    axes.set_axis_off()
    pens = picture.pens
    axes.add_collection(
        LineCollection(picture.arrows, colors=[pen[0] for pen in pens], linewidths=[pen[1] for pen in pens])
    )
    axes.add_collection(PolyCollection(picture.heads, facecolors=FAINT))
    outline = f"round,pad=0,rounding_size={NODE_HEIGHT / 2}"
    for name, (x, y), width in zip(picture.names, picture.centres, picture.widths, strict=True):
        corner = x - width / 2, y - NODE_HEIGHT / 2
        axes.add_patch(FancyBboxPatch(corner, width, NODE_HEIGHT, outline, fc=ground(), ec=FAINT, zorder=3))
        axes.text(x, y, name, size=FONT_SIZE, ha="center", va="center", zorder=4)
    if picture.key:
        axes.legend(handles=swatches(picture.key), loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False)
    return figure
