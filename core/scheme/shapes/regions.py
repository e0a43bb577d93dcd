"""Regions of a plane, as they are drawn on a scatter plot."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.dataset.table import Dataset
from core.scheme.shapes.two_way_tree import TwoWayTest
from core.support.arrays import Floats, Mask
from core.support.errors import OptionError

Corners = tuple[tuple[float, float], ...]

_FAR = 1e6  # times a polyline's own size, which is as good as endless
_NEAR = 1e-6
_ARC_CORNERS = 9


class OutlineKind(Enum):
    RECTANGLE = "rectangle"
    POLYGON = "polygon"
    POLYLINE = "polyline"


@dataclass(frozen=True)
class Outline:
    """A rectangle has two opposite corners, and holds its edges. A polyline holds what is on its right-hand side."""

    kind: OutlineKind
    points: Corners

    def __post_init__(self) -> None:
        least = 3 if self.kind is OutlineKind.POLYGON else 2
        if self.kind is OutlineKind.RECTANGLE and len(self.points) != least:
            raise OptionError("A rectangle takes two points, its opposite corners.")
        if len(set(self.points)) < least or not np.isfinite(self.points).all():
            raise OptionError(f"A {self.kind.value} takes at least {least} different points, all finite.")

    def corners(self, reach: float, units: Floats | None = None) -> Corners:
        """As a polygon. A polyline's ends are carried on for `reach` times the `units` of the two axes."""
        if self.kind is OutlineKind.RECTANGLE:
            (x1, y1), (x2, y2) = self.points
            return (x1, y1), (x2, y1), (x2, y2), (x1, y2)
        if self.kind is OutlineKind.POLYGON:
            return self.points
        points = np.array(self.points)
        units = np.ones(2) if units is None else units
        polygon = _right_hand_side((points - points[0]) / units, reach) * units + points[0]
        return self.points + tuple((x, y) for x, y in polygon.tolist())

    def holds(self, x: Floats, y: Floats) -> Mask:
        points = np.array(self.points)
        if self.kind is OutlineKind.RECTANGLE:
            (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
            return np.asarray((left <= x) & (x <= right) & (bottom <= y) & (y <= top))
        spans = np.ptp(points, axis=0)
        return is_inside(self.corners(_FAR, np.where(spans > 0, spans, np.maximum(abs(points[0]), 1))), x, y)


def is_inside(corners: Corners, x: Floats, y: Floats) -> Mask:
    """A point is inside if a ray from it to the right crosses an odd number of sides."""
    inside = np.zeros(len(x), dtype=bool)
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * ((x2 - x1) / (y2 - y1)))
    return inside


def _right_hand_side(line: Floats, reach: float) -> Floats:
    """The corners that close a line: out from its last point, round in a wide arc, and back in to its first."""
    steps = np.diff(line, axis=0)
    first, last = steps[steps.any(axis=1)][[0, -1]]
    ends = np.array([line[-1] + last / math.hypot(*last) * reach, line[0] - first / math.hypot(*first) * reach])
    start, end = np.arctan2(ends[:, 1], ends[:, 0])
    just_right = line[0] + first / 2 + _NEAR * np.array([first[1], -first[0]])
    # Clockwise is the way round, unless the line or its ends cross.
    for turn in (-((start - end) % math.tau), (end - start) % math.tau or math.tau):
        angles = np.linspace(start, start + turn, _ARC_CORNERS)
        closing = np.vstack([ends[0], 2 * reach * np.column_stack([np.cos(angles), np.sin(angles)]), ends[1]])
        if is_inside(tuple(map(tuple, np.vstack([line, closing]))), just_right[:1], just_right[1:])[0]:
            break
    return closing


@dataclass(frozen=True)
class RegionTest(TwoWayTest):
    """Whether a row lies within any of the outlines. A label counts as its position, from 0."""

    outlines: tuple[Outline, ...]

    def passes(self, values: Floats) -> Mask:
        inside = np.zeros(values.shape[1], dtype=bool)
        with np.errstate(invalid="ignore", over="ignore"):  # a value may be infinite
            for outline in self.outlines:
                inside |= outline.holds(values[0], values[1])
        return inside

    def conditions(self, header: Dataset) -> tuple[str, str]:
        return "True", "False"
