"""Beside the plot: a strip for each attribute, which shows its values and puts it on an axis."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from core.figures.points import Points, dot_diameter
from core.figures.scales import Scale, jitter_offsets, one_line
from core.figures.scatter import ScatterPicture
from explorer.state.theme import Theme
from explorer.viewers.tiles import Cell, Tiles

_HEIGHT = 30
_NAME_SHARE = 0.46
_AXIS_KEYS: dict[int, int] = {Qt.Key.Key_X: 0, Qt.Key.Key_Y: 1}
_AXIS_BUTTONS = {Qt.MouseButton.LeftButton: 0, Qt.MouseButton.RightButton: 1}


class Strips(Tiles):
    chosen = Signal(int, int)
    """An axis, 0 for X or 1 for Y, and the attribute for it."""

    def __init__(self, theme: Theme, picture: ScatterPicture) -> None:
        super().__init__(theme, "Attribute strips")
        self._picture = picture
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.set_shape(len(picture.data.attributes), 1)

    def show_picture(self, picture: ScatterPicture) -> None:
        old, self._picture = self._picture, picture
        if (old.x, old.y, old.colour) != (picture.x, picture.y, picture.colour) or old.kept is not picture.kept:
            self.redraw()

    def describe(self, cell: Cell) -> str:
        return f"{self._picture.data.attributes[cell[0]].name}\nClick or press X for X. Right-click or press Y for Y."

    def draw(self, cell: Cell, size: QSize) -> QImage:
        picture, index = self._picture, cell[0]
        attribute = picture.data.attributes[index]
        rows = picture.rows
        metrics = self.fontMetrics()
        values = picture.data.column(index)[rows]
        across, up = (jitter_offsets(len(picture.data), axis)[rows] for axis in (0, 1))
        scale = Scale.of(attribute, values)
        x = scale.places(values, across)
        points = Points(x, 0.5 + 0.35 * up, picture.colouring.rgba[rows], dot_diameter(len(rows)) / 2.5 + 0.4)
        axes = ("X" if index == picture.x else "") + ("Y" if index == picture.y else "")
        indent, middle = metrics.horizontalAdvance("XY") + 6, int(size.width() * _NAME_SHARE)
        image = self.blank_image(size, self._theme.colours.selection if axes else self._theme.colours.card)
        with QPainter(image) as painter:
            painter.setFont(self.font())
            painter.setPen(QColor(self._theme.colours.link))
            painter.drawText(QRect(0, 0, indent, size.height()), Qt.AlignmentFlag.AlignCenter, axes)
            painter.setPen(QColor(self._theme.colours.text))
            name = metrics.elidedText(one_line(attribute.name), Qt.TextElideMode.ElideMiddle, middle - indent)
            painter.drawText(QRect(indent, 0, middle, size.height()), Qt.AlignmentFlag.AlignVCenter, name)
            strip = QRect(middle, 0, size.width() - middle, size.height())
            painter.drawImage(strip, self.image_of(points, strip.size(), (scale.missing_lane, 0)))
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.set_cell_size(self.viewport().width(), _HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (index := self.indexAt(event.position().toPoint())).isValid() and event.button() in _AXIS_BUTTONS:
            self.chosen.emit(_AXIS_BUTTONS[event.button()], index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _AXIS_KEYS and self.currentIndex().isValid():
            self.chosen.emit(_AXIS_KEYS[event.key()], self.currentIndex().row())
        else:
            super().keyPressEvent(event)
