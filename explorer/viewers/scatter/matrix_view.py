"""The plot matrix on screen. A cell is an image in pyqtgraph, since a few hundred scatter items would be slow."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from core.figures.matrix import MatrixPicture
from core.figures.scales import one_line
from core.support.errors import listed
from explorer.state.text_size import scaled
from explorer.state.theme import Theme
from explorer.viewers.scatter.matrix_canvas import MatrixCanvas
from explorer.viewers.tiles import Cell, Tiles, cell_of
from explorer.widgets.tables import Index

_MOST_EXPORTED = 10  # attributes
_REMEMBERED_AXES = 48  # about as many as there can be rows and columns in view
_ROW_HEADING_WIDTH = 150


class MatrixView(Tiles):
    opened = Signal(int, int)
    """The attributes across and up of a cell that was clicked."""
    picture: MatrixPicture

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Plot Matrix")
        self.has_picture = False
        self._is_second_click = False
        self._canvas = MatrixCanvas(self.viewport())
        self.setObjectName("matrix")
        self.setHorizontalHeader(_Headings(Qt.Orientation.Horizontal, theme, self.heading))
        self.setVerticalHeader(_Headings(Qt.Orientation.Vertical, theme, self.heading))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open)

    def show_picture(self, picture: MatrixPicture) -> None:
        old = self.picture if self.has_picture else None
        self.picture = picture
        self.has_picture = True
        self._places = lru_cache(_REMEMBERED_AXES)(picture.places)
        if old is None or old.data is not picture.data or old.across != picture.across:
            self._scale = lru_cache(_REMEMBERED_AXES)(picture.scale)
            self.set_shape(len(picture.down), len(picture.across))
        self.set_cell_size(picture.plot_size, picture.plot_size)

    def exported(self) -> MatrixPicture:
        """All of a matrix that fits a page, or else the cells in view."""
        picture = self.picture
        if len(picture.across) <= _MOST_EXPORTED:
            return replace(picture)  # a copy, which takes no cached arrays to the worker
        rows, columns = self.in_view()
        across, down = picture.across[columns.start : columns.stop], picture.down[rows.start : rows.stop]
        return replace(picture, across=across, down=down)

    def draw(self, cell: Cell, size: QSize) -> QImage:
        x, y = self._attributes(cell)
        lanes = self._scale(x).missing_lane, self._scale(y).missing_lane
        return self.image_of(self.picture.cell(self._places(x, 0), self._places(y, 1)), size, lanes)

    def _show_images(self, cells: dict[Cell, tuple[QImage, QRect]]) -> None:
        self._canvas.show_cells(cells)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._canvas.setGeometry(self.viewport().rect())

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._canvas.move(0, 0)  # it was carried along
        self.viewport().update()

    def describe(self, cell: Cell) -> str:
        x, y = (self.picture.data.attributes[index].name for index in self._attributes(cell))
        return f"X: {x}\nY: {y}"

    def heading(self, section: int, orientation: Qt.Orientation) -> str:
        scale = self._scale(self._attributes((section, section))[orientation is Qt.Orientation.Vertical])
        labels = f"\n{listed(scale.attribute.labels, 8)}" if scale.attribute.is_nominal else ""
        return f"{one_line(scale.attribute.name, 200)}\n{scale}{labels}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first half has opened the plot, and the second must not open another."""
        self._is_second_click = True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._is_second_click:
            super().mouseReleaseEvent(event)
        self._is_second_click = False

    def _attributes(self, cell: Cell) -> tuple[int, int]:
        return self.picture.across[cell[1]], self.picture.down[cell[0]]

    def _open(self, index: Index) -> None:
        self.opened.emit(*self._attributes(cell_of(index)))


class _Headings(QHeaderView):
    """An attribute's name over its range."""

    def __init__(self, orientation: Qt.Orientation, theme: Theme, text: Callable[[int, Qt.Orientation], str]) -> None:
        super().__init__(orientation)
        self._theme, self._text = theme, text
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(_ROW_HEADING_WIDTH), 2 * self.fontMetrics().height() + 4)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours, metrics = self._theme.colours, self.fontMetrics()
        is_across = self.orientation() is Qt.Orientation.Horizontal
        alignment = Qt.AlignmentFlag.AlignHCenter if is_across else Qt.AlignmentFlag.AlignRight
        width = rect.width() - (4 if is_across else 10)
        line = QRect(rect.left() + 2, rect.center().y() - metrics.height(), width, metrics.height())
        texts = self._text(section, self.orientation()).split("\n")[:2]
        for text, colour in zip(texts, (colours.text, colours.muted), strict=True):
            painter.setPen(QColor(colour))
            painter.drawText(line, alignment, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, line.width()))
            line.translate(0, metrics.height())
