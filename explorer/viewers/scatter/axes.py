"""The axes of the plot window, whose ticks come from a `Scale`."""

import html
import math
from itertools import pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QApplication

from core.figures.scales import Scale, Span, Ticks, one_line
from explorer.state.theme import Colours

_SLANT = 35  # degrees
_LONGEST_SLANTED = 130


class ScaleAxis(pg.AxisItem):  # type: ignore[misc]
    """It slants the labels that do not fit side by side, where pyqtgraph would overlap them or leave them out."""

    def __init__(self, side: str, metrics: QFontMetrics) -> None:
        super().__init__(side)
        self._metrics, self._slanted = metrics, list[tuple[float, str]]()
        self.shown: Ticks = []
        self.enableAutoSIPrefix(False)

    def show_scale(self, scale: Scale, span: Span, length: float, colours: Colours) -> None:
        self._metrics = QFontMetrics(QApplication.font())  # the size of text may have changed
        self.label.setFont(QApplication.font())
        line, is_across = self._metrics.height(), self.orientation == "bottom"
        if scale.attribute.is_numeric:
            spacing = 4.5 * line if is_across else 3 * line
        else:
            spacing = 1.5 * line if is_across else line
        self.shown = ticks = scale.ticks(int(length / spacing), span)
        widest = max((self._metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        self._slanted = []
        if is_across:
            closest = min((after[0] - before[0] for before, after in pairwise(ticks)), default=math.inf)
            self._slanted = ticks if widest + 8 > closest / (span[1] - span[0]) * length else []
            drop = min(widest, _LONGEST_SLANTED) * math.sin(math.radians(_SLANT)) * bool(self._slanted)
            self.setHeight(round(drop + 2 * line + 12))
        else:
            self.setWidth(max(widest, 2 * line) + line + 18)
        self.setPen(colours.faint)
        self.setTextPen(colours.muted)
        self.setLabel(html.escape(one_line(scale.attribute.name, 48)), color=colours.text)
        self.setTicks([ticks, []])

    def drawPicture(self, painter: QPainter, axis: Any, ticks: Any, texts: Any) -> None:
        super().drawPicture(painter, axis, ticks, [] if self._slanted else texts)
        painter.setClipping(False)
        painter.setPen(self.textPen())
        for place, text in self._slanted:
            x = (place - self.range[0]) / (self.range[1] - self.range[0]) * self.width()
            room = min(_LONGEST_SLANTED, int((self.x() + x) / math.cos(math.radians(_SLANT))) - 8)
            painter.save()
            painter.translate(x, 6)
            painter.rotate(-_SLANT)
            shown = self._metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room + 1)
            space = QRectF(-room - 2, -6, room + 2, self._metrics.height())
            painter.drawText(space, Qt.AlignmentFlag.AlignRight, shown)
            painter.restore()
