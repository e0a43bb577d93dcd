"""Pens for pyqtgraph, whose widths are in dots of the screen. At 200% those are half as wide as pixels."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QColor, QPaintDevice, QPen
from PySide6.QtWidgets import QApplication

from explorer.state.theme import Colours


def plot_pen(plot: QPaintDevice, colour: str | QColor, width: float = 1, **looks: Any) -> QPen:
    pen: QPen = pg.mkPen(colour, width=width * plot.devicePixelRatioF(), **looks)
    return pen


def style_axis(axis: pg.AxisItem, title: str | None, colours: Colours) -> None:
    axis.enableAutoSIPrefix(False)
    axis.setPen(colours.faint)
    axis.setTextPen(colours.muted)
    axis.label.setFont(QApplication.font())  # the size of text may have changed
    axis.setLabel(title, color=colours.text)
