"""Drawing pictures with matplotlib."""

import io
import math
import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Patch, Rectangle
from matplotlib.textpath import text_to_path

from core.evaluation.curves import FALSE_POSITIVE_RATE, PRECISION, RECALL, TRUE_POSITIVE_RATE
from core.figures import tree_layout as layout
from core.figures.boxes import BoxesPicture
from core.figures.chart_drawing import chart_figure, dendrogram_figure, network_figure, overlay_figure, ranks_figure
from core.figures.charts import Chart
from core.figures.colours import FAINT, NO_CLASS, SCALE, Inks, class_colour
from core.figures.dendrogram import Dendrogram
from core.figures.fonts import fonts_with
from core.figures.fp_tree import FPTreePicture
from core.figures.fp_tree_drawing import fp_tree_figure
from core.figures.histogram_drawing import bars_figure, boxes_figure, histogram_figure, histograms_figure
from core.figures.key_drawing import ground, ink, swatches
from core.figures.matrix import MatrixPicture
from core.figures.network import NetworkPicture
from core.figures.overlay import OverlayPicture
from core.figures.pictures import BarsPicture, CurvePicture, HistogramPicture, HistogramsPicture, Picture, TreePicture
from core.figures.ranks import RanksPicture
from core.figures.scatter import ScatterPicture
from core.figures.scatter_drawing import matrix_figure, scatter_figure
from core.support.errors import shortened

_TEST_FILL = "#5566dd1c"
_RATES = (FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, PRECISION, RECALL)
_POINTS_PER_INCH = 72
_DOTS_PER_INCH = 192
_MOST_DOTS = 40e6
_MOST_DOTS_ACROSS = 30_000
_MISSING_GLYPH = re.compile(r"Glyph (\d+) .* missing")


def rendered(picture: Picture, image_format: str, inks: Inks) -> bytes:
    """Which letters the font lacks shows only in the drawing, which is then done again."""
    with warnings.catch_warnings(record=True) as raised:
        warnings.filterwarnings("always", _MISSING_GLYPH.pattern)
        image = _rendered(picture, image_format, inks, [])
        missing = [int(match[1]) for each in raised if (match := _MISSING_GLYPH.match(str(each.message)))]
        return _rendered(picture, image_format, inks, fonts) if (fonts := fonts_with(missing)) else image


def _rendered(picture: Picture, image_format: str, inks: Inks, other_fonts: list[str]) -> bytes:
    style = {
        "font.family": ["DejaVu Sans", *other_fonts],
        "text.parse_math": False,  # a $ in a label is just a $
        "axes.spines.top": False,
        "axes.spines.right": False,
        **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], inks.text),
        **dict.fromkeys(["figure.facecolor", "axes.facecolor"], inks.ground),
    }
    with rc_context(style):  # type: ignore[arg-type]
        figure = next(draw(picture) for kind, draw in _DRAWERS.items() if isinstance(picture, kind))
        width, height = figure.get_size_inches()
        dpi = min(_DOTS_PER_INCH, math.sqrt(_MOST_DOTS / (width * height)), _MOST_DOTS_ACROSS / max(width, height))
        figure.savefig(content := io.BytesIO(), format=image_format, dpi=dpi, bbox_inches="tight", pad_inches=0.15)
    return content.getvalue()


def _tree(picture: TreePicture) -> Figure:
    font = font_manager.FontProperties(size=layout.FONT_SIZE)
    boxes = layout.lay_out(
        picture.tree, lambda text: text_to_path.get_text_width_height_descent(text, font, False)[0], picture.collapsed
    )
    left, right, bottom = layout.extent(boxes)
    left, right, bottom = left - 2, right + 2, bottom + 20
    figure = Figure(figsize=((right - left) / _POINTS_PER_INCH, (bottom + 2) / _POINTS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, -2))  # so one unit is one point
    axes.set_axis_off()
    axes.add_collection(LineCollection([box.connector() for box in boxes[1:]], colors=FAINT, linewidths=1, zorder=0))
    shapes: list[Patch] = []
    for box in boxes:
        outline = f"round,pad=0,rounding_size={4 if box.is_leaf else layout.NODE_HEIGHT / 2}"
        fill = ground() if box.is_leaf else _TEST_FILL
        shapes.append(FancyBboxPatch((box.left, box.top), box.width, box.height, outline, fc=fill, ec=FAINT))
        shapes += [
            Rectangle((start, box.top + layout.BAR_TOP), width, layout.BAR_HEIGHT, fc=class_colour(code), lw=0)
            for code, start, width in box.bar(picture.tree)
        ]
        _write(axes, box.x, box.top + layout.CAPTION_MIDDLE, box.caption, backed=False)
        _write(axes, box.x, box.condition_top + layout.CONDITION_HEIGHT / 2, box.condition, backed=True)
        for x, y, line in box.placed_lines():
            axes.text(x, y, line, size=layout.FONT_SIZE, color=ink(), va="center")
        if box.is_collapsed:
            _write(axes, box.x, box.top + layout.NODE_HEIGHT + 7, "…", backed=False)
    axes.add_collection(PatchCollection(shapes, match_original=True))
    columns = max(2, int(right - left) // (60 + 8 * max(len(text) for text, _ in picture.key)))
    handles = swatches(picture.key)
    axes.legend(handles=handles, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, frameon=False, prop=font)
    return figure


def _write(axes: Axes, x: float, y: float, text: str, backed: bool) -> None:
    backing = {"fc": ground(), "lw": 0, "pad": 1.5} if backed else None
    axes.text(x, y, text, size=layout.FONT_SIZE, color=ink(), ha="center", va="center", bbox=backing)


def _curve(picture: CurvePicture) -> Figure:
    figure = Figure(figsize=(6.4, 5))
    title = f"Class {shortened(picture.curve.label, 32)} ({picture.area_text})"
    axes = figure.add_subplot(xlabel=picture.x, ylabel=picture.y, title=title)
    x, y, shade = (picture.values(column) for column in (picture.x, picture.y, picture.colour))
    colours = LinearSegmentedColormap.from_list("scale", SCALE).with_extremes(bad=NO_CLASS)
    norm = Normalize(*picture.colour_range)
    if picture.is_roc:
        axes.fill_between(x, y, color=SCALE[0], alpha=0.08, linewidth=0)
        axes.plot([0, 1], [0, 1], "--", color=FAINT, linewidth=1, label="Guessing")
        axes.legend(loc="lower right", frameon=False)
    corners = np.column_stack([x, y])
    segments = list(np.stack([corners[:-1], corners[1:]], axis=1))
    axes.add_collection(LineCollection(segments, array=shade[:-1], cmap=colours, norm=norm, linewidths=2))
    size = 28 if len(x) <= 150 else 4
    dots = axes.scatter(x, y, s=size, c=shade, cmap=colours, norm=norm, plotnonfinite=True, zorder=3)
    for name, set_limits in ((picture.x, axes.set_xlim), (picture.y, axes.set_ylim)):
        if name in _RATES:
            set_limits(-0.03, 1.03)
    figure.colorbar(dots, label=picture.colour)
    axes.grid(alpha=0.25)
    return figure


_DRAWERS: dict[type, Callable[[Any], Figure]] = {
    BarsPicture: bars_figure,
    BoxesPicture: boxes_figure,
    Chart: chart_figure,
    RanksPicture: ranks_figure,
    NetworkPicture: network_figure,
    Dendrogram: dendrogram_figure,
    FPTreePicture: fp_tree_figure,
    OverlayPicture: overlay_figure,
    TreePicture: _tree,
    HistogramPicture: histogram_figure,
    HistogramsPicture: histograms_figure,
    ScatterPicture: scatter_figure,
    MatrixPicture: matrix_figure,
    CurvePicture: _curve,
}
