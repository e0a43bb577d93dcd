"""Drawing scatter plots and the plot matrix with matplotlib."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from core.figures.colouring import Colouring, channels
from core.figures.colours import FAINT, MISSING_OPACITY, NO_CLASS, SCALE
from core.figures.key_drawing import ink, swatches
from core.figures.matrix import MatrixPicture
from core.figures.points import Points, Shape, pixels
from core.figures.scales import WHOLE, Scale, Span, one_line
from core.figures.scatter import ScatterPicture

_MARKERS = {Shape.DOT: "o", Shape.RING: "o", Shape.CROSS: "x", Shape.SQUARE: "s"}
_SCREEN_DPI = 96
_POINTS_PER_PIXEL = 0.75
_MOST_SHAPES = 20_000  # more points than this go in as an image, or an SVG or PDF would take minutes to open
_IMAGE_ZOOM = 2
_BACKDROP_DPI = 160
_REMARK_WIDTH = 100  # characters
_PLOT_INCHES = 6.0, 4.4
_LEAST_CELL_INCHES = 1.1
_CHARACTERS_PER_INCH = 11


def scatter_figure(picture: ScatterPicture) -> Figure:
    figure = Figure(figsize=_PLOT_INCHES)
    (x_scale, y_scale), (x_span, y_span) = picture.scales, picture.view
    axes = figure.add_axes((0, 0, 1, 1), axisbelow=True)
    axes.set(xlabel=one_line(x_scale.attribute.name), ylabel=one_line(y_scale.attribute.name, 48))
    axes.set_title(picture.caption, loc="right", size=9, color=FAINT)
    axes.plot(*picture.line(), color=FAINT, linewidth=1.2, zorder=1)
    marks = [
        Line2D([], [], color=ink(), linestyle="", marker=_MARKERS[shape], fillstyle="none", label=meaning)
        for shape, meaning in picture.mark_key
    ]
    if len((diagonal := picture.diagonal())[0]):
        marks += axes.plot(*diagonal, "--", color=FAINT, linewidth=1, zorder=1, label="no error")
    for corners in picture.outlines:
        axes.add_patch(Polygon(corners, facecolor=(SCALE[0], 0.1), edgecolor=ink(), linewidth=1, zorder=3))
    if (backdrop := picture.backdrop(*(round(side * _BACKDROP_DPI) for side in _PLOT_INCHES))) is not None:
        axes.imshow(channels(backdrop), extent=(*x_span, *y_span), aspect="auto", zorder=0)
    if remark := textwrap.fill(picture.remark, _REMARK_WIDTH):
        axes.annotate(remark, (0.5, 0), (0, -8), axes.xaxis.label, "offset points", ha="center", va="top", size=8.5)
    _draw_points(axes, picture.layers(), _PLOT_INCHES, len(picture.rows) > _MOST_SHAPES, picture.view)
    for name in picture.names():
        across, up = picture.name_side(name)
        ha, va = "left" if across > 0 else "right", "bottom" if up > 0 else "top"
        axes.annotate(name.text, name[:2], (3 * across, 3 * up), textcoords="offset points", ha=ha, va=va, size=8.5)
    _shade_missing(axes, x_scale, y_scale)
    _tick_across(axes, x_scale, _PLOT_INCHES[0], x_span)
    _tick_up(axes, y_scale, _PLOT_INCHES[1], y_span)
    axes.set(xlim=x_span, ylim=y_span)
    axes.grid(alpha=0.25)
    _draw_key(figure, picture.colouring, marks)
    return figure


def matrix_figure(picture: MatrixPicture) -> Figure:
    side = max(picture.plot_size / _SCREEN_DPI, _LEAST_CELL_INCHES)
    across = picture.across
    down = picture.down
    figure = Figure(figsize=(side * len(across), side * len(down)))
    grid = figure.add_gridspec(len(down), len(across), left=0, right=1, bottom=0, top=1, wspace=0.05, hspace=0.05)
    as_image = len(picture.rows) * len(across) * len(down) > _MOST_SHAPES
    x_places = [picture.places(index, 0) for index in across]
    longest = int(side * 14)
    for line, y_index in enumerate(down):
        y = picture.places(y_index, 1)
        for place, (x_index, x) in enumerate(zip(across, x_places, strict=True)):
            axes = figure.add_subplot(grid[line, place], xticks=[], yticks=[])
            axes.spines[:].set(visible=True, color=FAINT, linewidth=0.6)
            axes.tick_params(labelsize=7, length=2, color=FAINT)
            _draw_points(axes, [picture.cell(x, y)], (side, side), as_image)
            _shade_missing(axes, picture.scale(x_index), picture.scale(y_index))
            if line == 0:
                axes.set_title(one_line(picture.data.attributes[x_index].name, longest), size=8.5)
            if line == len(down) - 1:
                _tick_across(axes, picture.scale(x_index), 1.4 * side)  # its type is smaller by that much
            if place == 0:
                axes.set_ylabel(one_line(picture.data.attributes[y_index].name, longest), size=8.5)
                _tick_up(axes, picture.scale(y_index), 1.4 * side)
            axes.set(xlim=WHOLE, ylim=WHOLE)
    figure.align_ylabels()
    figure.text(1, 1 + 0.35 / figure.get_figheight(), picture.caption, ha="right", size=9, color=FAINT)
    _draw_key(figure, picture.colouring)
    return figure


def _draw_points(
    axes: Axes,
    layers: Sequence[Points],
    inches: tuple[float, float],
    as_image: bool,
    view: tuple[Span, Span] = (WHOLE, WHOLE),
) -> None:
    if as_image:
        width, height = (round(side * _SCREEN_DPI * _IMAGE_ZOOM) for side in inches)
        image = channels(pixels(layers, width, height, _IMAGE_ZOOM))
        axes.imshow(image, extent=(*view[0], *view[1]), aspect="auto", zorder=2)
        return
    for layer in layers:
        colours = channels(layer.rgba) / 255
        is_hollow = layer.shape in (Shape.RING, Shape.SQUARE)
        axes.scatter(
            np.interp(layer.x, WHOLE, view[0]),
            np.interp(layer.y, WHOLE, view[1]),
            s=(layer.diameter * _POINTS_PER_PIXEL) ** 2,
            marker=_MARKERS[layer.shape],
            facecolors="none" if is_hollow else colours,
            edgecolors=colours.tolist() if is_hollow else None,
            linewidths=0 if layer.shape is Shape.DOT else 1.1,
            zorder=2,
        )


def _shade_missing(axes: Axes, across: Scale, up: Scale) -> None:
    for scale, shade in ((across, axes.axvspan), (up, axes.axhspan)):
        if scale.has_missing:
            shade(0, scale.missing_lane, color=NO_CLASS, alpha=MISSING_OPACITY, linewidth=0, zorder=0)


def _tick_across(axes: Axes, scale: Scale, inches: float, span: Span = WHOLE) -> None:
    ticks = scale.ticks(_tick_count(scale, inches), span)
    texts = [text for _, text in ticks]
    slanted = (max(map(len, texts), default=0) + 1) * len(texts) > inches * _CHARACTERS_PER_INCH
    places = [place for place, _ in ticks]
    axes.set_xticks(places, texts, rotation=45 * slanted, ha="right" if slanted else "center", rotation_mode="anchor")


def _tick_up(axes: Axes, scale: Scale, inches: float, span: Span = WHOLE) -> None:
    ticks = scale.ticks(_tick_count(scale, inches), span)
    axes.set_yticks([place for place, _ in ticks], [text for _, text in ticks])


def _tick_count(scale: Scale, inches: float) -> int:
    return max(4, int(inches * (1.8 if scale.attribute.is_numeric else 4.6)))


def _draw_key(figure: Figure, colouring: Colouring, marks: Sequence[Artist] = ()) -> None:
    """To the right of the plots, which fill the figure: saving widens it."""
    inch = 1 / figure.get_figwidth()
    scale = colouring.scale
    left = 1 + 0.15 * inch
    if scale:
        share = min(1, 3 / figure.get_figheight())
        shades = ScalarMappable(cmap=LinearSegmentedColormap.from_list("scale", SCALE))
        bar = figure.colorbar(shades, figure.add_axes((left, 1 - share, 0.16 * inch, share)))
        bar.set_ticks(WHOLE, labels=scale.end_texts)
        bar.ax.text(1.6, 0.5, colouring.title, rotation=90, va="center", transform=bar.ax.transAxes)
    handles = [*swatches(colouring.key), *marks]
    if handles:
        top = 1 - share - 0.1 / figure.get_figheight() if scale else 1
        title = None if scale else colouring.title
        figure.legend(
            handles=handles, title=title, loc="upper left", bbox_to_anchor=(left, top), frameon=False, borderaxespad=0
        )
