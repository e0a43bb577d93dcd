"""The curves of several results, live in pyqtgraph."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintDevice, QPen

from core.figures.overlay import OverlayPicture, Trace
from explorer.state.theme import Theme
from explorer.viewers.pens import plot_pen, style_axis

_STEPS: dict[int, tuple[int, int]] = {  # to another curve, and along one
    Qt.Key.Key_Left: (0, 1),
    Qt.Key.Key_Right: (0, -1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def trace_pen(plot: QPaintDevice, trace: Trace) -> QPen:
    pen = plot_pen(plot, trace.colour, width=2.5, dash=trace.dashes or None)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


class OverlayPlot(pg.PlotWidget):  # type: ignore[misc]
    pointed = Signal(object, int)
    """The trace, and the point of it, that the mouse or the arrow keys are on."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName("Curves")
        self._theme, self._place = theme, (0, 0)
        self.picture: OverlayPicture | None = None
        self._ring = pg.ScatterPlotItem(size=15)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.025)
        self.getPlotItem().showGrid(x=True, y=True, alpha=0.12)
        self.scene().sigMouseMoved.connect(self._point_near)
        theme.changed.connect(self._draw)
        self._draw()

    @property
    def _traces(self) -> list[Trace]:
        return list(self.picture.traces) if self.picture else []

    def show_picture(self, picture: OverlayPicture | None) -> None:
        self.picture = picture
        self._draw()
        if self._traces:
            self.point_on(self._traces[0])

    def point_on(self, trace: Trace) -> None:
        """Mark the trace at threshold 0.5, where a two-class classifier decides."""
        if trace in self._traces:
            self._point_at(self._traces.index(trace), int(trace.thresholds.searchsorted(0.5)))

    def _draw(self) -> None:
        colours = self._theme.colours
        kind = self.picture.kind if self.picture else None
        self.clear()
        self.setBackground(colours.card)
        for side, title in (("bottom", kind.x if kind else None), ("left", kind.y if kind else None)):
            self.getAxis(side).setTickSpacing(0.2, 0.1)
            style_axis(self.getAxis(side), title, colours)
        if self.picture and self._traces:
            guessing = plot_pen(self, colours.faint, dash=(5, 4))
            self.addItem(pg.PlotCurveItem([0, 1], list(self.picture.guessing), pen=guessing, antialias=True))
            for trace in self._traces:
                self.addItem(pg.PlotCurveItem(trace.x, trace.y, pen=trace_pen(self, trace), antialias=True))
            self._ring.setPen(plot_pen(self, colours.text, width=1.5))
            self.addItem(self._ring)

    def _point_near(self, position: QPointF) -> None:
        box = self.getViewBox()
        if self._traces and box.sceneBoundingRect().contains(position):
            mouse, (width, height) = box.mapSceneToView(position), box.viewPixelSize()
            gaps = [np.hypot((each.x - mouse.x()) / width, (each.y - mouse.y()) / height) for each in self._traces]
            # Where curves share a point, the one that was being followed keeps it.
            nearest = min(range(len(gaps)), key=lambda each: (round(gaps[each].min(), 3), each != self._place[0]))
            self._point_at(nearest, int(gaps[nearest].argmin()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS or not self._traces:
            event.ignore()
            return
        (curve, point), (across, along) = self._place, _STEPS[event.key()]
        if across:
            self.point_on(self._traces[(curve + across) % len(self._traces)])
        else:
            self._point_at(curve, point + along)

    def _point_at(self, curve: int, point: int) -> None:
        trace = self._traces[curve]
        point = int(np.clip(point, 0, len(trace.x) - 1))
        self._place = curve, point
        self._ring.setData([trace.x[point]], [trace.y[point]], brush=trace.colour)
        self.pointed.emit(trace, point)
