"""A plain chart of lines, dots and bars, for the figures inside an explanation."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from core.figures.colours import class_colour
from core.figures.point_names import PointName
from core.support.arrays import Floats


class Style(Enum):
    LINE = auto()
    FINE_LINE = auto()
    DASHED = auto()
    LINE_WITH_DOTS = auto()
    DOTS = auto()
    RINGS = auto()
    """Large and hollow, to pick out some dots."""
    CROSSES = auto()
    BARS_ACROSS = auto()
    """`x` is a bar's length, and `y` its place."""
    COLUMNS = auto()
    """Upright bars that touch, at places that are 1 apart."""


@dataclass(frozen=True, eq=False)
class Series:
    x: Floats
    y: Floats
    style: Style
    label: str = ""
    """For the legend. Without one, the series is left out of it."""
    colour: str = class_colour(0)


@dataclass(frozen=True, eq=False)
class Chart:
    x_title: str
    y_title: str
    series: Sequence[Series]
    x_ticks: Sequence[str] = ()
    """Texts for the positions 0, 1, 2 and so on, in place of numbers."""
    y_ticks: Sequence[str] = ()
    """Likewise, but from the top down."""
    inches: tuple[float, float] = (5.2, 2.5)
    names: Sequence[PointName] = ()
