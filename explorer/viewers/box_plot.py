"""Box plots that lie down, one above the other. Painted directly, like the histogram."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from core.figures.boxes import Box, BoxesPicture
from core.figures.scales import one_line
from explorer.state.theme import Theme
from explorer.widgets.basics import tooltip

_WIDEST_NAME = 200
_TALLEST_BOX = 34
_ALIGN = Qt.AlignmentFlag


class BoxPlotView(QWidget):
    """It grows with the number of boxes, so it belongs in a scroll area. The axis is at the top, to stay in sight."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._placeholder = ""
        self._plot = QRectF()
        self.picture: BoxesPicture | None = None
        self.setAccessibleName("Box plot")

    def show_picture(self, picture: BoxesPicture | None, placeholder: str = "") -> None:
        self.picture = picture
        self._placeholder = placeholder
        boxes = picture.boxes if picture else ()
        self.setMinimumHeight((self.fontMetrics().height() + 4) * (len(boxes) + 3))
        self.setAccessibleDescription("\n".join(map(picture.box_text, boxes)) if picture else placeholder)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._theme.colours.muted))
            if (picture := self.picture) is None:
                painter.drawText(self.rect(), _ALIGN.AlignCenter, self._placeholder)
                return
            metrics = self.fontMetrics()
            names = [one_line(box.name) for box in picture.boxes]
            left = min(max(map(metrics.horizontalAdvance, [*names, picture.grouping])), _WIDEST_NAME) + 12
            top = 2 * metrics.height() + 6
            self._plot = QRectF(left, top, self.width() - left - 8, self.height() - top - 2)
            self._paint_axis(painter, picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lane = self._plot.height() / len(names)
            for place, (box, name) in enumerate(zip(picture.boxes, names, strict=True)):
                space = QRectF(0, top + place * lane, left - 10, lane)
                painter.setPen(QColor(self._theme.colours.text))
                shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME + 2)
                painter.drawText(space, _ALIGN.AlignRight | _ALIGN.AlignVCenter, shown)
                self._paint_box(painter, picture, box, space.center().y(), min(lane * 0.6, _TALLEST_BOX) / 2)

    def _paint_axis(self, painter: QPainter, picture: BoxesPicture) -> None:
        plot, line = self._plot, self.fontMetrics().height()
        painter.drawText(
            QRectF(plot.left(), 0, plot.width(), line), _ALIGN.AlignCenter, one_line(picture.measured.name)
        )
        painter.drawText(QRectF(0, line, plot.left() - 10, line), _ALIGN.AlignRight, one_line(picture.grouping, 24))
        room = 30 + max(map(self.fontMetrics().horizontalAdvance, picture.scale.end_texts))
        for place, text in picture.scale.ticks(int(plot.width() / room)):
            x = plot.left() + place * plot.width()
            painter.setPen(QColor(self._theme.colours.line))
            painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            painter.setPen(QColor(self._theme.colours.muted))
            painter.drawText(QRectF(x - room, line + 2, 2 * room, line), _ALIGN.AlignCenter, text)

    def _paint_box(self, painter: QPainter, picture: BoxesPicture, box: Box, y: float, half: float) -> None:
        values = np.array([*box.quartiles, *box.whiskers, *box.outliers])
        lower, median, upper, low, high, *far = self._plot.left() + picture.scale.places(values) * self._plot.width()
        ink = QColor(self._theme.colours.text)
        painter.drawLine(QLineF(low, y, high, y))
        for end in (low, high):
            painter.drawLine(QLineF(end, y - half / 2, end, y + half / 2))
        painter.setBrush(QColor(box.colour))
        painter.drawRect(QRectF(lower, y - half, upper - lower, 2 * half))
        painter.setPen(QPen(ink, 2.5, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(median, y - half, median, y + half))
        painter.setPen(QColor(box.colour))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for x in far:
            painter.drawEllipse(QPointF(x, y), 2.5, 2.5)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.picture and self._plot.top() <= event.y() < self._plot.bottom():
            place = int((event.y() - self._plot.top()) / self._plot.height() * len(self.picture.boxes))
            QToolTip.showText(event.globalPos(), tooltip(self.picture.box_text(self.picture.boxes[place])), self)
            return True
        return super().event(event)
