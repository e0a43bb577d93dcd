"""A scatter plot whose outlines are kept in the attributes' own values, so that they can become a split."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.figures.scales import Scale
from core.figures.scatter import PLOT_REACH, ScatterPicture
from core.scheme.shapes.regions import Corners, Outline, RegionTest
from core.support.arrays import Ints

_STEPS = 4000  # across the view: finer than a pixel, and no more digits are kept


@dataclass(frozen=True, eq=False)
class RegionPicture(ScatterPicture):
    region: tuple[Outline, ...] = ()

    def __post_init__(self) -> None:
        shown = (replace(each, points=self._places_of(each.points)).corners(PLOT_REACH) for each in self.region)
        object.__setattr__(self, "outlines", tuple(shown))

    @cached_property
    def selected(self) -> Ints:
        """By their values, wherever jitter has put them."""
        rows = np.sort(self.rows)
        return rows.compress(RegionTest((self.x, self.y), self.region)._sides(self.data, rows) == 0)

    def with_outline(self, outline: Outline) -> "RegionPicture":
        lines = []
        for places, scale, (low, high) in zip(np.array(outline.points).T, self.scales, self.view, strict=True):
            origin, slope = _line_of(scale)
            decimals = -math.floor(math.log10(slope * (high - low) / _STEPS))
            lines.append([round(value, decimals) + 0.0 for value in (origin + slope * places).tolist()])
        return replace(self, region=(*self.region, Outline(outline.kind, tuple(zip(*lines, strict=True)))))

    def without_outlines(self) -> "RegionPicture":
        return replace(self, region=())

    def _places_of(self, points: Corners) -> Corners:
        (left, across), (bottom, up) = map(_line_of, self.scales)
        return tuple(((x - left) / across, (y - bottom) / up) for x, y in points)


def _line_of(scale: Scale) -> tuple[float, float]:
    """The value at the start of an axis, and how much it rises to the end. A label counts as its position."""
    if not scale.attribute.is_numeric:
        value = 0.0
        slope = max(1, len(scale.attribute.labels)) / (1 - scale.missing_lane)
    elif scale.low < scale.high:
        value = scale.low
        slope = (scale.high - scale.low) / float(np.ptp(scale.places(np.array([scale.low, scale.high]))))
    elif math.isnan(scale.low):
        return 0.0, 1.0
    else:
        value = scale.low
        slope = max(1.0, abs(value))
    return value - slope * float(scale.places(np.array([value]))[0]), slope
