"""A scatter plot, live in pyqtgraph."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainterPath, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsPathItem

from core.figures.colouring import channels
from core.figures.points import pixels
from core.figures.scatter import ScatterPicture
from core.scheme.shapes.regions import Corners
from core.support.arrays import Ints
from explorer.state.theme import Theme
from explorer.viewers.pens import plot_pen
from explorer.viewers.scatter.axes import ScaleAxis
from explorer.viewers.scatter.outlining import OutlineDraft, Place, Tool
from explorer.viewers.tiles import missing_shade

_REACH = 6  # pixels from a click to the points that it picks
_KEY_STEP, _FINE_STEP = 10, 1  # pixels
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.7, Qt.Key.Key_Equal: 0.7, Qt.Key.Key_Minus: 1 / 0.7}
_NARROWEST_VIEW = 1e-6


class PlotCanvas(pg.PlotWidget):  # type: ignore[misc]
    changed = Signal()
    """The picture has been replaced."""
    picked = Signal(object)
    """The rows under a click."""
    pointed = Signal(object)
    """The place that the mouse or the arrow keys have moved to."""

    def __init__(self, theme: Theme, picture: ScatterPicture) -> None:
        metrics = QFontMetrics(QApplication.font())
        axes = {side: ScaleAxis(side, metrics) for side in ("bottom", "left")}
        super().__init__(enableMenu=False, axisItems=axes)
        self._theme, self.picture, self._axes = theme, picture, list(axes.values())
        self._draft = OutlineDraft(Tool.INSTANCE)
        self._pointer = (0.5, 0.5)
        self._pressed_at = QPointF()
        self._picked_rows: Ints = np.empty(0, dtype=np.intp)
        self._names: list[pg.TextItem] = []
        self._image, self._backdrop = pg.ImageItem(axisOrder="row-major"), pg.ImageItem(axisOrder="row-major")
        self._line, self._diagonal = pg.PlotCurveItem(antialias=True), pg.PlotCurveItem(antialias=True)
        self._outlines, self._bands = QGraphicsPathItem(), QGraphicsPathItem()
        self._bands.setPen(Qt.PenStyle.NoPen)
        self._bands.setBrush(missing_shade())
        self._rings, self._cross = pg.ScatterPlotItem(size=18, brush=None), pg.ScatterPlotItem(size=16, symbol="+")
        plot = self.getPlotItem()
        self._box = plot.getViewBox()
        self._box.setLimits(xMin=0, xMax=1, yMin=0, yMax=1, minXRange=_NARROWEST_VIEW, minYRange=_NARROWEST_VIEW)
        self._box.setRange(xRange=picture.view[0], yRange=picture.view[1], padding=0)
        self._box.addItem(self._backdrop, ignoreBounds=True)
        for item in (self._bands, self._line, self._diagonal, self._image, self._outlines, self._rings, self._cross):
            self._box.addItem(item, ignoreBounds=True)
        plot.layout.setContentsMargins(4, 10, 16, 4)
        plot.showGrid(x=True, y=True, alpha=0.15)
        plot.hideButtons()
        self.setAntialiasing(True)
        self.setAccessibleName("Plot")
        self._soon = QTimer(self, singleShot=True)  # many changes in a row are drawn once
        self._soon.timeout.connect(self._draw)
        self._box.sigRangeChanged.connect(self._follow_view)
        self._box.sigResized.connect(self._draw_soon)
        theme.changed.connect(self._draw_soon)

    def show_picture(self, picture: ScatterPicture) -> None:
        old, self.picture = self.picture, picture
        if (old.x, old.y) != (picture.x, picture.y) or old.kept is not picture.kept:
            self._draft.finish()
        if old.view != picture.view:
            self._box.setRange(xRange=picture.view[0], yRange=picture.view[1], padding=0)
        self._draw_soon()
        self.changed.emit()

    def use_tool(self, tool: Tool) -> None:
        self._draft = OutlineDraft(tool)
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if tool is Tool.INSTANCE else Qt.CursorShape.CrossCursor)
        self._draw_outlines()

    def clear_outlines(self) -> None:
        self._draft.finish()
        self.show_picture(self.picture.without_outlines())

    def position_of(self, place: Place) -> QPointF:
        """In the viewport."""
        return QPointF(self.viewportTransform().map(self._box.mapViewToScene(QPointF(*place))))

    # Drawing

    def _draw_soon(self) -> None:
        self._soon.start()

    def _follow_view(self) -> None:
        ranges = np.round(self._box.viewRange(), 10)
        across, up = ((float(low), float(high)) for low, high in ranges)
        if (across, up) != self.picture.view:
            self.picture = replace(self.picture, view=(across, up))
            self._draw_soon()
            self.changed.emit()

    def _draw(self) -> None:
        picture = self.picture
        colours = self._theme.colours
        zoom = self.devicePixelRatioF()
        self.setBackground(colours.card)
        # Judged by the widget's size: the plot's own depends on the axes, and the two could chase each other.
        lengths = self.width() * 0.8, self.height() * 0.8
        for axis, scale, span, length in zip(self._axes, picture.scales, picture.view, lengths, strict=True):
            axis.show_scale(scale, span, length, colours)
        self.getPlotItem().layout.activate()
        self._soon.stop()
        width, height = (max(1, round(side * zoom)) for side in (self._box.width(), self._box.height()))
        (left, right), (bottom, top) = picture.view
        points = pixels(picture.layers(), width, height, zoom)
        for item, image in ((self._image, points), (self._backdrop, picture.backdrop(width, height))):
            item.setVisible(image is not None)
            if image is not None:
                item.setImage(channels(image), autoLevels=False)
                item.setRect(QRectF(left, top, right - left, bottom - top))
        self._line.setData(*picture.line(), pen=plot_pen(self, colours.faint))
        self._diagonal.setData(*picture.diagonal(), pen=plot_pen(self, colours.faint, style=Qt.PenStyle.DashLine))
        bands = QPainterPath()
        bands.setFillRule(Qt.FillRule.WindingFill)
        bands.addRect(0, 0, picture.scales[0].missing_lane, 1)
        bands.addRect(0, 0, 1, picture.scales[1].missing_lane)
        self._bands.setPath(bands)
        self._draw_names()
        self._draw_rings()
        self._draw_outlines()

    def _draw_names(self) -> None:
        while self._names:
            self._box.removeItem(self._names.pop())
        for name in self.picture.names():
            across, up = self.picture.name_side(name)
            item = pg.TextItem(name.text, self._theme.colours.text, anchor=(across < 0, up > 0))
            item.setPos(name.x, name.y)
            self._box.addItem(item, ignoreBounds=True)
            self._names.append(item)

    def _draw_rings(self) -> None:
        ringed = np.isin(self.picture.rows, self._picked_rows)
        pen = plot_pen(self, self._theme.colours.text, width=1.5)
        self._rings.setData(*(places[ringed] for places in self.picture.places), pen=pen)

    def _draw_outlines(self) -> None:
        path, fill = QPainterPath(), QColor(self._theme.colours.link)
        for corners in self.picture.outlines:
            path = path.united(_polygon(corners))
        path.addPath(_polygon(self._draft.corners(self._pointer)))
        self._outlines.setPen(plot_pen(self, fill, width=1.5))
        fill.setAlpha(36)
        self._outlines.setBrush(fill)
        self._outlines.setPath(path)

    # The mouse and the keyboard both move one pointer

    def _click(self) -> None:
        draft = self._draft
        if draft.tool is Tool.INSTANCE:
            across, up = self._box.viewPixelSize()
            rows = self.picture.rows_near(self._pointer, (_REACH * across, _REACH * up))
            self._picked_rows = rows[:1]
            self._draw_rings()
            self.picked.emit(rows)
            return
        draft.fixed.append(self._pointer)
        if draft.is_complete:
            self._close_outline()

    def _close_outline(self) -> None:
        if outline := self._draft.finish():
            self.show_picture(self.picture.with_outline(outline))
        self._draw_outlines()

    def _point_at(self, x: float, y: float, by_key: bool = False) -> None:
        (left, right), (bottom, top) = self.picture.view
        self._pointer = min(max(x, left), right), min(max(y, bottom), top)
        self.pointed.emit(self._pointer)
        self._cross.setVisible(by_key)
        if by_key:
            self._cross.setData([self._pointer[0]], [self._pointer[1]], pen=None, brush=self._theme.colours.text)
        if self._draft.fixed:
            self._draw_outlines()

    def _follow_mouse(self, event: QMouseEvent) -> None:
        place = self._box.mapSceneToView(self.mapToScene(event.position().toPoint()))
        self._point_at(place.x(), place.y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow_mouse(event)
        self._pressed_at = event.position()
        if self._draft.tool is Tool.INSTANCE:
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._click()
        else:
            self._close_outline()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._follow_mouse(event)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow_mouse(event)
        was_dragged = (event.position() - self._pressed_at).manhattanLength() > _REACH
        if self._draft.tool is Tool.INSTANCE:
            super().mouseReleaseEvent(event)
            if not was_dragged:
                self._click()
        elif was_dragged and self._draft.fixed:
            self._click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._draft.tool in (Tool.POLYGON, Tool.POLYLINE):
            self._pressed_at = event.position()
            self._close_outline()
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            step = _FINE_STEP if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _KEY_STEP
            x, y = np.add(self._pointer, step * np.multiply(_ARROWS[event.key()], self._box.viewPixelSize())).tolist()
            self._point_at(x, y, by_key=True)
        elif event.key() in _ZOOMS:
            self._box.scaleBy([_ZOOMS[event.key()]] * 2, QPointF(*self._pointer))
        elif event.key() == Qt.Key.Key_Space:
            self._click()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._close_outline()
        else:
            event.ignore()


def _polygon(corners: Corners) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path
