"""Drawing histograms and box plots with matplotlib."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from core.figures.boxes import BoxesPicture
from core.figures.colours import FAINT
from core.figures.key_drawing import ink, swatches
from core.figures.pictures import BarsPicture, HistogramPicture, HistogramsPicture
from core.figures.scales import one_line
from core.support.errors import shortened

_MOST_NAMED_CUTS = 12
_MOST_LANES = 100


def histogram_figure(picture: HistogramPicture) -> Figure:
    histogram = picture.histogram
    figure = Figure(figsize=(7, 4))
    axes = figure.add_subplot(xlabel=shortened(histogram.attribute.name), ylabel=picture.y_title)
    _draw_bars(axes, picture, room=1)
    if histogram.class_attribute:
        title = shortened(histogram.class_attribute.name, 32)
        axes.legend(handles=swatches(picture.key), title=title, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def histograms_figure(picture: HistogramsPicture) -> Figure:
    across = min(picture.across, len(picture.attributes))
    down = math.ceil(len(picture.attributes) / across)
    figure = Figure(figsize=(3.1 * across, 2.5 * down), layout="constrained")
    for place, index in enumerate(picture.attributes):
        axes = figure.add_subplot(down, across, place + 1)
        axes.set_title(one_line(picture.data.attributes[index].name, 30), size=10, weight="bold")
        axes.tick_params(labelsize=8)
        if part := picture.part(index):
            axes.set_ylabel(part.y_title if place % across == 0 else "", size=9)
            _draw_bars(axes, part, room=0.5)
        else:
            axes.set_axis_off()
            axes.text(0.5, 0.5, picture.why_empty(index), ha="center", size=9, color=FAINT)
    if key := picture.key:
        title = one_line(picture.data.class_attribute.name, 32)
        figure.legend(handles=swatches(key), title=title, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def bars_figure(picture: BarsPicture) -> Figure:
    histogram = picture.upright.histogram
    order = list(picture.order[:_MOST_LANES])
    figure, axes = _lanes([histogram.bar_name(bar) for bar in order], picture.x_title, histogram.attribute.name)
    lengths = picture.lengths[order]
    starts = lengths.cumsum(axis=1) - lengths
    bars, layers = np.nonzero(lengths > 0)
    colours = np.array(picture.upright.layer_colours)[layers].tolist()
    axes.barh(bars, lengths[bars, layers], left=starts[bars, layers], color=colours)
    for lane, bar in enumerate(order):
        axes.text(lengths[lane].sum(), lane, f" {picture.upright.total_text(bar)}", va="center", size=8)
    if left_out := len(picture.order) - len(order):
        axes.set_title(f"The first {len(order)} labels; {left_out} more are left out", size=9)
    if histogram.class_attribute:
        handles, title = swatches(picture.upright.key), shortened(histogram.class_attribute.name, 32)
        axes.legend(handles=handles, title=title, loc="upper left", bbox_to_anchor=(1.03, 1), frameon=False)
    return figure


def boxes_figure(picture: BoxesPicture) -> Figure:
    figure, axes = _lanes([box.name for box in picture.boxes], picture.measured.name, picture.grouping)
    for lane, box in enumerate(picture.boxes):
        lower, median, upper, low, high = picture.scale.places(np.array([*box.quartiles, *box.whiskers]))
        axes.plot([low, high], [lane, lane], color=ink(), linewidth=1, marker="|", zorder=1)
        axes.barh(lane, upper - lower, left=lower, height=0.6, color=box.colour, edgecolor=ink(), linewidth=0.8)
        axes.plot([median, median], [lane - 0.3, lane + 0.3], color=ink(), linewidth=2, solid_capstyle="butt")
        far = picture.scale.places(box.outliers)
        axes.plot(far, np.full(len(far), lane), "o", color=box.colour, markersize=3, fillstyle="none")
    axes.set_xticks(*zip(*picture.scale.ticks(8), strict=True))
    axes.set_xlim(0, 1)
    return figure


def _lanes(names: list[str], x_title: str, y_title: str) -> tuple[Figure, Axes]:
    """A figure with a named line across for each thing, from the top down."""
    figure = Figure(figsize=(6, 0.9 + len(names) * (0.4 if len(names) < 8 else 0.2)))
    axes = figure.add_subplot(xlabel=shortened(x_title), ylabel=shortened(y_title), axisbelow=True)
    axes.set_yticks(range(len(names)), [one_line(name, 32) for name in names], size=9)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(alpha=0.25, axis="x")
    return figure, axes


def _draw_bars(axes: Axes, picture: HistogramPicture, room: float) -> None:
    """`room` is the share of a whole figure's texts that fit."""
    histogram = picture.histogram
    count = len(picture.totals)
    bars, layers = np.nonzero(histogram.heights > 0)
    half = 0.4 if histogram.attribute.is_nominal else 0.49
    tops = histogram.heights.cumsum(axis=1)[bars, layers]
    left = bars + 0.5 - half
    right = bars + 0.5 + half
    bottoms = tops - histogram.heights[bars, layers]
    corners = np.array([[left, bottoms], [right, bottoms], [right, tops], [left, tops]]).transpose(2, 0, 1)
    colours = np.array(picture.layer_colours)[layers].tolist()
    axes.add_collection(PolyCollection(list(corners), facecolors=colours, linewidths=0))
    if count <= 25 * room:
        for bar in range(count):
            axes.text(bar + 0.5, picture.totals[bar], picture.total_text(bar), ha="center", va="bottom", size=8)
    if picture.cuts is not None:
        places = np.interp(picture.cuts, histogram.edges, np.arange(len(histogram.edges)))
        axes.vlines(places, 0, 1, transform=axes.get_xaxis_transform(), colors=ink(), linestyles="--", linewidths=0.8)
        if 0 < len(places) <= _MOST_NAMED_CUTS:
            names = [histogram.attribute.text(cut, 4) for cut in picture.cuts]
            axes.secondary_xaxis("top").set_ticks(places, names, rotation=90, size=8)
    ticks = picture.ticks(round(10 * room))
    ticks = ticks[:: math.ceil(len(ticks) / (30 * room))]
    texts = [one_line(text, round(8 + 20 * room)) for _, text in ticks]
    crowded = max(map(len, texts)) * len(texts) > 64 * room
    positions = [position for position, _ in ticks]
    axes.set_xticks(positions, texts, rotation=45 * crowded, ha="right" if crowded else "center")
    axes.set(xlim=(0, count), ylim=(0, 1.08 * picture.totals.max() or 1))
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
