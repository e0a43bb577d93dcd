"""Pens for pyqtgraph, whose widths are in dots of the screen. At 200% those are half as wide as pixels."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QColor, QPaintDevice, QPen


def plot_pen(plot: QPaintDevice, colour: str | QColor, width: float = 1, **looks: Any) -> QPen:
    pen: QPen = pg.mkPen(colour, width=width * plot.devicePixelRatioF(), **looks)
    return pen
