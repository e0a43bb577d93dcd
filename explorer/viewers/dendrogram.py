"""The window behind Visualize tree, for a hierarchical clustering."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QSpinBox, QToolTip, QWidget

from core.compat.numbers import rounded
from core.figures.colours import class_colour
from core.figures.dendrogram import FAINTNESS, Dendrogram
from core.support.arrays import Floats
from explorer.state.context import Context
from explorer.state.theme import Theme
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, named, panel, row
from explorer.widgets.image_buttons import ImageButtons, zoom_buttons
from explorer.widgets.legend import Legend

_ZOOM_STEP = 1.6
_LABEL_WIDTH = 170  # pixels
_AXIS_HEIGHT = 50
_EDGE = 24
_TALLEST_ROW = 40
_REACH = 5
_THINNEST_BRANCH = 2.5  # pixels
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class DendrogramWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, picture: Dendrogram) -> None:
        super().__init__(parent, title, QSize(980, 760))
        self.canvas = canvas = DendrogramCanvas(context.theme, picture)
        self._legend = Legend()
        count = named("Clusters", QSpinBox(minimum=1, maximum=picture.merges.row_count, value=picture.count))
        count.setToolTip("Cut the tree elsewhere. The result itself does not change.")
        count.valueChanged.connect(self._cut)
        zooms = zoom_buttons(canvas.zoom_by, _ZOOM_STEP)
        images = ImageButtons(context, canvas.viewport(), lambda: (canvas.picture, "dendrogram"))
        tools = row(*zooms, button("Fit to Screen", canvas.fit), label("Clusters"), count, None, images)
        view = panel("Tree View", column(canvas, self._legend, grow=canvas))
        self.setLayout(column(tools, view, grow=view, margin=MARGIN))
        self._legend.show_key(picture.key)

    def _cut(self, count: int) -> None:
        self.canvas.picture = replace(self.canvas.picture, count=count)
        self.canvas.viewport().update()
        self._legend.show_key(self.canvas.picture.key)


class DendrogramCanvas(QAbstractScrollArea):
    """The rows scroll, and the axis stays in view."""

    def __init__(self, theme: Theme, picture: Dendrogram) -> None:
        super().__init__()
        self.picture, self._theme, self._zoom = picture, theme, 1.0
        self.setAccessibleName("Dendrogram")
        theme.changed.connect(self.viewport().update)

    @property
    def _height(self) -> int:
        return max(1, self.viewport().height() - _AXIS_HEIGHT)

    @property
    def row_height(self) -> float:
        return self._zoom * self._height / len(self.picture.order)

    def zoom_by(self, factor: float) -> None:
        bar, old = self.verticalScrollBar(), self._zoom
        self._zoom = max(1.0, old * min(factor, _TALLEST_ROW / self.row_height))
        top = (bar.value() + self._height / 2) * self._zoom / old - self._height / 2
        bar.setRange(0, round(self._height * (self._zoom - 1)))
        bar.setPageStep(self._height)
        bar.setSingleStep(_TALLEST_ROW)
        bar.setValue(round(top))
        self.viewport().update()

    def fit(self) -> None:
        self.zoom_by(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom_by(1)

    def _xs(self, links: Floats | float) -> Floats:
        low, high = self.picture.span
        width = self.viewport().width() - _LABEL_WIDTH - _EDGE
        return np.asarray(_LABEL_WIDTH + (links - low) / (high - low) * width)

    def _ys(self, places: Floats) -> Floats:
        return (places + 0.5) * self.row_height - self.verticalScrollBar().value()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = QColor(self._theme.colours.text)
        with QPainter(self.viewport()) as painter:
            self._paint_axis(painter)
            painter.setClipRect(0, 0, self.viewport().width(), self._height)
            self._paint_branches(painter)
            if self.picture.cut is not None:
                painter.setPen(QPen(ink, 1, Qt.PenStyle.DashLine))
                painter.drawLine(x := int(self._xs(self.picture.cut)), 0, x, self._height)
            self._paint_leaves(painter, ink)

    def _paint_branches(self, painter: QPainter) -> None:
        paper = np.array(self.viewport().palette().base().color().getRgbF())
        for lines, colour, is_faint in self.picture.strokes(_THINNEST_BRANCH / self.row_height):
            ink = paper + (np.array(QColor(colour).getRgbF()) - paper) * (FAINTNESS if is_faint else 1)
            painter.setPen(QPen(QColor.fromRgbF(*ink), 2 if self.row_height > 8 else 1))
            xs, ys = self._xs(lines[..., 0]), self._ys(lines[..., 1])
            ends = np.stack([xs, ys], axis=2)[(ys.max(axis=1) >= 0) & (ys.min(axis=1) <= self._height)]
            painter.drawLines([QLineF(*line) for line in ends.reshape(-1, 4).tolist()])

    def _paint_leaves(self, painter: QPainter, ink: QColor) -> None:
        """Where they would overlap, only some are named."""
        picture = self.picture
        metrics = painter.fontMetrics()
        size = min(self.row_height, 7)
        ys = self._ys(np.arange(len(picture.order), dtype=np.float64))
        every = int(np.ceil(metrics.height() / self.row_height))
        left, colours = float(self._xs(0)) - 4, [QColor(class_colour(each)) for each in range(picture.count)]
        painter.setPen(ink)
        for place in np.flatnonzero((ys >= 0) & (ys <= self._height)).tolist():
            y = float(ys[place])
            painter.fillRect(QRectF(left, y - size / 2, 7, size), colours[picture.clusters[picture.order[place]]])
            if place % every == every // 2 and metrics.height() / 3 < y < self._height - metrics.height() / 3:
                text = metrics.elidedText(picture.leaf_text(place), Qt.TextElideMode.ElideRight, _LABEL_WIDTH - 14)
                painter.drawText(QRectF(0, y - _EDGE / 2, _LABEL_WIDTH - 10, _EDGE), _RIGHT, text)

    def _paint_axis(self, painter: QPainter) -> None:
        low, high = self.picture.span
        power = 10 ** np.floor(np.log10((high - low) / 8))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= (high - low) / 8)
        colours = self._theme.colours
        centred = Qt.AlignmentFlag.AlignCenter
        top = self._height
        for tick in np.arange(np.ceil(low / step), high / step) * step + 0.0:
            painter.setPen(QColor(colours.line))
            painter.drawLine(x := int(self._xs(tick)), 0, x, top + 3)
            painter.setPen(QColor(colours.muted))
            painter.drawText(QRectF(x - 50, top + 2, 100, 22), centred, rounded(tick, 8) if high < 1e7 else f"{tick:g}")
        painter.drawText(QRectF(_LABEL_WIDTH, top + 24, self.width() - _LABEL_WIDTH, 22), centred, self.picture.x_title)
        painter.drawText(QRectF(0, top + 24, _LABEL_WIDTH - 10, 22), _RIGHT, self.picture.y_title)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        uprights = self.picture.brackets[:, 1:3]
        x = event.pos().x()
        y = event.pos().y()
        ys, gaps = self._ys(uprights[..., 1]), np.abs(self._xs(uprights[:, 0, 0]) - x)
        near = np.flatnonzero((gaps <= _REACH) & (ys[:, 0] <= y) & (y <= ys[:, 1]))
        text = self.picture.merge_text(int(near[gaps[near].argmin()])) if len(near) else ""
        QToolTip.showText(event.globalPos(), text, self)
        return True
