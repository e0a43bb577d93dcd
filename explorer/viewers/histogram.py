"""A histogram stacked by class. It is painted directly, so that the first tab needs no plotting library."""

import math
import re

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QTextOption
from PySide6.QtWidgets import QToolTip, QWidget

from core.compat.numbers import rounded
from core.figures.pictures import HistogramPicture
from explorer.state.theme import Theme
from explorer.widgets.basics import tooltip

_CENTRE = Qt.AlignmentFlag.AlignCenter
_RANGE_DASH = re.compile(r"(?<=[\df])-")  # where a label such as (-inf-5.5] may break, at a zero-width space
_SLANT = 35  # degrees, for labels that do not fit under their bars
_LONGEST_SLANTED, _NARROWEST_WRAPPED = 90, 58


class HistogramView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._placeholder = theme, ""
        self.picture: HistogramPicture | None = None
        self._plot = QRectF()
        self.setMinimumHeight(150)
        self.setAccessibleName("Histogram")

    def show_picture(self, picture: HistogramPicture | None, placeholder: str) -> None:
        """`placeholder` is shown if there is no picture."""
        self.picture, self._placeholder = picture, placeholder
        description = " ".join(map(picture.total_text, range(len(picture.totals))[:50])) if picture else placeholder
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._theme.colours.muted))
            if self.picture is None:
                painter.drawText(self.rect(), _CENTRE, self._placeholder)
                return
            metrics, picture = self.fontMetrics(), self.picture
            line, peak = metrics.height(), float(picture.totals.max()) or 1.0
            left = line + 14 + metrics.horizontalAdvance(rounded(peak, 0))
            self._plot = QRectF(left, line + 2, self.width() - left - 24, 0)
            drop = self._slanted_height(picture)
            self._plot.setBottom(self.height() - line - 6 - (drop or line * self._label_lines(picture)))
            self._paint_axes(painter, picture, peak)
            self._paint_ticks(painter, picture, slanted=drop > 0)
            self._paint_bars(painter, picture, peak)

    def _bar_width(self, picture: HistogramPicture) -> float:
        return self._plot.width() / len(picture.totals)

    def _widest_label(self, picture: HistogramPicture) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, picture.histogram.attribute.labels[:200]), default=0)

    def _label_lines(self, picture: HistogramPicture) -> int:
        if not picture.histogram.attribute.is_nominal:
            return 1
        return 1 if self._widest_label(picture) < self._bar_width(picture) - 4 else 2

    def _slanted_height(self, picture: HistogramPicture) -> float:
        """The room that the labels need below the bars if they must be slanted; 0 if they need not."""
        if self._label_lines(picture) == 1 or self._bar_width(picture) > _NARROWEST_WRAPPED:
            return 0
        length = min(self._widest_label(picture), _LONGEST_SLANTED)
        return length * math.sin(math.radians(_SLANT)) + self.fontMetrics().height()

    def _paint_axes(self, painter: QPainter, picture: HistogramPicture, peak: float) -> None:
        plot = self._plot
        line = self.fontMetrics().height()
        colours = self._theme.colours
        step = _round_step(peak * 1.8 * line / max(plot.height(), line))
        for value in np.arange(0, peak * 1.001, step).tolist():
            y = round(plot.bottom() - value / peak * plot.height())
            painter.setPen(QColor(colours.line if value else colours.faint))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(colours.muted))
            space = QRectF(0, y - line / 2, plot.left() - 6, line)
            painter.drawText(space, Qt.AlignmentFlag.AlignRight, rounded(value, 0))
        name = picture.histogram.attribute.name
        name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(plot.width()))
        painter.drawText(QRectF(plot.left(), self.height() - line, plot.width(), line), _CENTRE, name)
        painter.save()
        painter.rotate(-90)
        painter.drawText(QRectF(-plot.bottom() - line, 0, plot.height() + 2 * line, line), _CENTRE, picture.y_title)
        painter.restore()

    def _paint_ticks(self, painter: QPainter, picture: HistogramPicture, slanted: bool) -> None:
        metrics = self.fontMetrics()
        bar_width = self._bar_width(picture)
        ticks = picture.ticks(int(self._plot.width() / (8 * metrics.horizontalAdvance("0"))))
        if slanted:
            room, spacing = _LONGEST_SLANTED, metrics.height() / math.sin(math.radians(_SLANT)) * 0.85
        elif picture.histogram.attribute.is_nominal:
            room, spacing = int(bar_width) - 4, bar_width
        else:
            room = max(metrics.horizontalAdvance(text) for _, text in ticks) + 2
            spacing = room + 12
        apart = bar_width * (ticks[1][0] - ticks[0][0] if ticks[1:] else 1)
        for position, text in ticks[:: math.ceil(spacing / apart)]:
            x, top = self._plot.left() + position * bar_width, self._plot.bottom() + 4
            if slanted:
                room_here = min(room, int(x / math.cos(math.radians(_SLANT))) - 4)
                painter.save()
                painter.translate(x, top)
                painter.rotate(-_SLANT)
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room_here)
                painter.drawText(QRectF(-room, -4, room, metrics.height()), Qt.AlignmentFlag.AlignRight, shown)
                painter.restore()
            else:
                if picture.histogram.attribute.is_numeric:
                    painter.drawLine(QPointF(x, top - 4), QPointF(x, top - 1))
                start = min(max(x - room / 2, 0), self.width() - room)
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(room, 2 * room - metrics.height()))
                wrapping = QTextOption(Qt.AlignmentFlag.AlignHCenter)
                wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
                space = QRectF(start, top, room, 2 * metrics.height())
                painter.drawText(space, _RANGE_DASH.sub("-\u200b", shown), wrapping)

    def _paint_bars(self, painter: QPainter, picture: HistogramPicture, peak: float) -> None:
        plot = self._plot
        metrics = self.fontMetrics()
        width = self._bar_width(picture)
        gap = max(width * 0.2, width - 120) if picture.histogram.attribute.is_nominal else min(1.0, width / 4)
        # Where there are more bars than pixels, only the tallest of each pixel's bars can be seen.
        falling = np.argsort(-picture.totals, kind="stable")
        bars = falling[np.unique((falling * width).astype(np.intp), return_index=True)[1]]
        tops = np.rint(plot.bottom() - picture.histogram.heights[bars].cumsum(axis=1) / peak * plot.height())
        heights, colours = -np.diff(tops, axis=1, prepend=np.rint(plot.bottom())), picture.layer_colours
        lefts = plot.left() + bars * width
        for place, layer in np.argwhere(heights > 0).tolist():
            shape = QRectF(lefts[place] + gap / 2, tops[place, layer], max(width - gap, 1), heights[place, layer])
            painter.fillRect(shape, QColor(colours[layer]))
        if max(metrics.horizontalAdvance(picture.total_text(bar)) for bar in falling[:50]) + 2 < width:
            painter.setPen(QColor(self._theme.colours.text))
            for bar, left, top in zip(bars, lefts, tops[:, -1], strict=True):
                above = QRectF(left, top - metrics.height() - 1, width, metrics.height())
                painter.drawText(above, _CENTRE, picture.total_text(bar))

    def bar_text_at(self, x: int) -> str:
        if self.picture is None or not self._plot.left() <= x < self._plot.right():
            return ""
        return self.picture.bar_text(int((x - self._plot.left()) / self._bar_width(self.picture)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (text := self.bar_text_at(event.x())):
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)


def _round_step(at_least: float) -> float:
    """1, 2 or 5 times a power of ten, and a whole number."""
    power = 10.0 ** max(0, math.floor(math.log10(at_least)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least)
