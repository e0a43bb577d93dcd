"""One attribute against another: all that the plot window shows, as a value."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.dataset.table import Dataset
from core.figures.colouring import Colouring, Rgba
from core.figures.point_names import PointName, point_names
from core.figures.points import Points, Shape, dot_diameter, shuffled_rows
from core.figures.scales import WHOLE, Scale, Span, jitter_offsets
from core.scheme.shapes.regions import Corners, Outline, is_inside
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import counted

PLOT_REACH = 8.0
"""How many plot widths the ends of a polyline are drawn on for."""

_MOST_JOINED = 2000
_SIZE_STEPS = 12
_SIZE_RANGE = 3.5  # the largest mark is wider than the smallest by this many times its width


@dataclass(frozen=True, eq=False)
class Mark:
    """Rows that are drawn in one shape, and what that means."""

    shape: Shape
    meaning: str
    rows: Mask
    sizes: Floats | None = None
    """For each row of the table, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class ScatterPicture:
    data: Dataset
    x: int
    y: int
    colour: int | None = None
    row_numbers: Ints | None = None
    """Each row's number, from 1, in the table that the student knows, if this is another. 0 stands for none."""
    marks: tuple[Mark, ...] = ()
    """Later ones lie on top. Without any, all rows are dots."""
    is_joined: bool = False
    """Whether a line runs through the rows, in their order."""
    equal_pair: tuple[int, int] | None = None
    """Two attributes that should be equal. Plotted against each other, they get the line y = x."""

    # What the student changes
    jitter: float = 0.0
    kept: Ints | None = None
    """The rows left by `submitted`, rising."""
    outlines: tuple[Corners, ...] = ()
    """Polygons, in places from 0 to 1."""
    view: tuple[Span, Span] = (WHOLE, WHOLE)

    @cached_property
    def rows(self) -> Ints:
        """Those in the plot, in the order of drawing."""
        order = shuffled_rows(len(self.data))
        return order if self.kept is None else order[np.isin(order, self.kept, kind="table")]

    @property
    def table(self) -> Dataset:
        """The rows in the plot, in their own order."""
        return self.data if self.kept is None else self.data.take(self.kept)

    @cached_property
    def colouring(self) -> Colouring:
        return Colouring(self.data, self.colour)

    @cached_property
    def scales(self) -> list[Scale]:
        """Across and up."""
        return [Scale.of(self.data.attributes[index], self._values(index), self.jitter) for index in (self.x, self.y)]

    @cached_property
    def places(self) -> list[Floats]:
        """Of `rows`, across and up."""
        return [
            scale.places(self._values(index), jitter_offsets(len(self.data), axis)[self.rows])
            for axis, (index, scale) in enumerate(zip((self.x, self.y), self.scales, strict=True))
        ]

    @property
    def caption(self) -> str:
        whole = counted(len(self.data), "point" if self.is_joined else "instance")
        shown = whole if self.kept is None else f"{len(self.kept)} of {whole}"
        return shown + (f", {len(self.selected)} selected" if self.outlines else "")

    @property
    def mark_key(self) -> list[tuple[Shape, str]]:
        counts = [(mark, int(mark.rows[self.rows].sum())) for mark in self.marks]
        return [(mark.shape, f"{mark.meaning} ({count})") for mark, count in counts if count]

    @property
    def remark(self) -> str:
        """What a reader must know to make sense of the picture."""
        return ""

    def row_number(self, row: int) -> int:
        return row + 1 if self.row_numbers is None else int(self.row_numbers[row])

    # What is drawn

    def backdrop(self, width: int, height: int) -> Rgba | None:
        """An image of the view to go under the points, top line first."""
        return None

    def layers(self) -> list[Points]:
        """The points in view, at places from 0 to 1 within the view."""
        x, y = ((places - low) / (high - low) for places, (low, high) in zip(self.places, self.view, strict=True))
        in_view = (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)
        rgba = self.colouring.rgba[self.rows]
        diameter = dot_diameter(int(in_view.sum()))
        if not self.marks:
            return [Points(x[in_view], y[in_view], rgba[in_view], diameter)]
        layers = []
        for mark in self.marks:
            own = np.flatnonzero(in_view & mark.rows[self.rows])
            if mark.sizes is None:
                layers.append(Points(x[own], y[own], rgba[own], max(5, 1.2 * diameter), mark.shape))
                continue
            steps = np.rint(mark.sizes[self.rows[own]] * _SIZE_STEPS).astype(np.int8)
            for step in np.unique(steps).tolist():
                alike = own[steps == step]
                width = max(3, 0.8 * diameter) * (1 + _SIZE_RANGE * step / _SIZE_STEPS)
                layers.append(Points(x[alike], y[alike], rgba[alike], width, mark.shape))
        return layers

    def names(self) -> list[PointName]:
        """Of the rows in view, if they have names and are few."""
        if self.data.row_names is None:
            return []
        (left, right), (bottom, top) = self.view
        x, y = self.places
        in_view = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
        return point_names(self.data, self.rows[in_view], x[in_view], y[in_view])

    def name_side(self, name: PointName) -> tuple[int, int]:
        """Across and up, 1 or -1: a name stands on the side of its point that keeps it inside the view."""
        (left, right), (bottom, top) = self.view
        return 1 if name.x < right - 0.15 * (right - left) else -1, 1 if name.y < top - 0.1 * (top - bottom) else -1

    def line(self) -> list[Floats]:
        """The places, across and up, that are joined. A long line is thinned out."""
        rows = np.sort(self.rows) if self.is_joined else self.rows[:0]
        rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_JOINED)).round().astype(np.intp)]
        pairs = zip((self.x, self.y), self.scales, strict=True)
        return [scale.places(self.data.column(index)[rows]) for index, scale in pairs]

    def diagonal(self) -> list[Floats]:
        """The ends of the line y = x, across and up, if the axes are the `equal_pair`."""
        across, up = self.scales
        ends = np.array([np.maximum(across.low, up.low), np.minimum(across.high, up.high)])
        is_drawn = self.equal_pair in ((self.x, self.y), (self.y, self.x)) and ends[0] < ends[1]
        return [scale.places(ends if is_drawn else ends[:0]) for scale in self.scales]

    # Picking rows out

    def rows_near(self, place: tuple[float, float], reach: tuple[float, float]) -> Ints:
        """The rows drawn within an ellipse, the nearest first."""
        across, up = ((places - at) / span for places, at, span in zip(self.places, place, reach, strict=True))
        distances = across**2 + up**2
        near = np.flatnonzero(distances <= 1)
        return self.rows[near[np.lexsort((self.rows[near], distances[near]))]]

    @cached_property
    def selected(self) -> Ints:
        """The rows drawn inside any of the outlines, rising."""
        inside = np.zeros(len(self.rows), dtype=bool)
        for corners in self.outlines:
            inside |= is_inside(corners, self.places[0], self.places[1])
        return np.sort(self.rows[inside])

    def with_outline(self, outline: Outline) -> "ScatterPicture":
        """Its points are places."""
        return replace(self, outlines=(*self.outlines, outline.corners(PLOT_REACH)))

    def without_outlines(self) -> "ScatterPicture":
        return replace(self, outlines=())

    def submitted(self) -> "ScatterPicture":
        """Only the selected rows, with the axes fitted to them."""
        return replace(self.cleared(), kept=self.selected)

    def cleared(self) -> "ScatterPicture":
        """Without the selection and the zoom, which belong to the present axes."""
        return replace(self.without_outlines(), view=(WHOLE, WHOLE))

    def _values(self, index: int) -> Floats:
        return self.data.column(index)[self.rows]
