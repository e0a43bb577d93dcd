"""A threshold curve, live in pyqtgraph."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from core.figures.colours import NO_CLASS, SCALE
from core.figures.pictures import CurvePicture
from explorer.state.text_size import scaled
from explorer.state.theme import Theme
from explorer.viewers.pens import plot_pen, style_axis

_SHADES = 16  # the line is drawn in this many colours, each as one item
_MOST_DOTS = 150


class CurvePlot(pg.PlotWidget):  # type: ignore[misc]
    pointed = Signal(int)
    """The point of the curve that the mouse, or the arrow keys, are on."""

    def __init__(self, theme: Theme, picture: CurvePicture, follows_hover: bool = True) -> None:
        """Without `follows_hover`, the mouse button has to be held."""
        super().__init__(enableMenu=False)
        self._theme, self.picture, self._point = theme, picture, 0
        self._colours = pg.ColorMap(None, SCALE)
        self._scale = pg.ColorBarItem(colorMap=self._colours, interactive=False, width=14, colorMapMenu=False)
        self._marker = pg.ScatterPlotItem(size=17, brush=None)
        plot = self.getPlotItem()
        plot.layout.addItem(self._scale, 2, 5)
        plot.layout.setColumnFixedWidth(4, 12)
        plot.layout.setContentsMargins(4, 10, 4, 4)
        plot.showGrid(x=True, y=True, alpha=0.15)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        plot.disableAutoRange()  # or the range would be worked out again for each shade
        self.setAccessibleName("Threshold curve")
        if follows_hover:
            self.scene().sigMouseMoved.connect(self._follow_mouse)
        theme.changed.connect(self._draw)

    def show_picture(self, picture: CurvePicture) -> None:
        self.picture = picture
        self._draw()

    def show_point(self, point: int) -> None:
        """Mark a point of the curve."""
        self._point, table = point, self.picture.table_at(np.array([point]))
        x, y = table.column(self.picture.x)[0], table.column(self.picture.y)[0]
        self._marker.setData(*([[], []] if np.isnan(x + y) else [[x], [y]]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow_mouse(self.mapToScene(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Not passed on, since pyqtgraph did not get the press."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)
        else:
            super().mouseMoveEvent(event)

    def _draw(self) -> None:
        picture = self.picture
        colours = self._theme.colours
        plot = self.getPlotItem()
        self.setBackground(colours.card)
        plot.clear()
        style_axis(plot.getAxis("bottom"), picture.x, colours)
        style_axis(plot.getAxis("left"), picture.y, colours)
        style_axis(self._scale.axis, picture.colour, colours)
        self._scale.axis.setWidth(scaled(64 if picture.colour_range[1] > 100 else 50))
        self._scale.setLevels(picture.colour_range)
        x, y = picture.values(picture.x), picture.values(picture.y)
        if picture.is_roc:
            fill = QColor(SCALE[0])
            fill.setAlpha(26)
            plot.plot(x, y, pen=None, fillLevel=0, brush=fill)
            plot.plot([0, 1], [0, 1], pen=plot_pen(self, colours.faint, style=Qt.PenStyle.DashLine), antialias=True)
        self._draw_curve(x, y)
        self._marker.setPen(plot_pen(self, colours.text, width=1.5))
        plot.addItem(self._marker, ignoreBounds=True)
        plot.autoRange(padding=0.03)

    def _draw_curve(self, x: np.ndarray, y: np.ndarray) -> None:
        low, high = self.picture.colour_range
        levels = np.rint((self.picture.values(self.picture.colour) - low) / (high - low) * _SHADES)
        for level in np.unique(levels):
            own = np.isnan(levels) if np.isnan(level) else levels == level
            colour = NO_CLASS if np.isnan(level) else self._colours.map(level / _SHADES, mode="qcolor")
            ends = own | np.roll(own, 1)  # of the pieces that start at its own points
            pen = plot_pen(self, colour, width=2.5)
            self.addItem(pg.PlotCurveItem(x[ends], y[ends], connect=own[ends], pen=pen, antialias=True))
            if len(x) <= _MOST_DOTS:
                self.addItem(pg.ScatterPlotItem(x[own], y[own], size=8, pen=None, brush=colour))

    def _follow_mouse(self, position: QPointF) -> None:
        box, picture = self.getPlotItem().getViewBox(), self.picture
        if len(picture.points) and box.sceneBoundingRect().contains(position):
            mouse, (x_pixel, y_pixel) = box.mapSceneToView(position), box.viewPixelSize()
            across = (picture.values(picture.x) - mouse.x()) / x_pixel
            up = (picture.values(picture.y) - mouse.y()) / y_pixel
            self.pointed.emit(int(picture.points[np.hypot(across, up).argmin()]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            point = self._point + (1 if event.key() == Qt.Key.Key_Left else -1)
            self.pointed.emit(min(max(point, 0), len(self.picture.curve.thresholds) - 1))
        else:
            super().keyPressEvent(event)
