"""A grid of pictures, each drawn when it comes into view, in short time slices."""

from time import perf_counter
from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.figures.colours import MISSING_OPACITY, NO_CLASS
from core.figures.points import Points, pixels
from explorer.state.theme import Theme
from explorer.widgets.basics import tooltip
from explorer.widgets.tables import Index, TextRows

Cell = tuple[int, int]
"""A row and a column."""

_TIME_SLICE = 0.03  # seconds of drawing, after which the mouse and the keyboard get a turn
_GAP = 2


class Tiles(QTableView):
    """A subclass draws a cell and describes it. The table brings scrolling, headings, keys and screen readers."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(showGrid=False, cornerButtonEnabled=False)
        self._theme = theme
        self._images: dict[Cell, QImage] = {}
        self._fresh: set[Cell] = set()
        self._model = _Descriptions(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setMinimumSectionSize(1)
            header.hide()
        self._resume = QTimer(self, singleShot=True)
        self._resume.timeout.connect(self.viewport().update)
        theme.changed.connect(self.redraw)

    def draw(self, cell: Cell, size: QSize) -> QImage:
        raise NotImplementedError

    def describe(self, cell: Cell) -> str:
        """For the tooltip and the screen reader. A cell with no description is left empty."""
        raise NotImplementedError

    def heading(self, section: int, orientation: Qt.Orientation) -> str:
        return ""

    def set_shape(self, rows: int, columns: int) -> None:
        is_reshaped = (rows, columns) != (self._model.rowCount(), self._model.columnCount())
        self._model.show_rows([""] * columns, rows, lambda _: ())
        if is_reshaped:
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setValue(0)
        self._images.clear()
        self.redraw()

    def set_cell_size(self, width: int, height: int) -> None:
        self.horizontalHeader().setDefaultSectionSize(width)
        self.verticalHeader().setDefaultSectionSize(height)
        self.redraw()

    def redraw(self) -> None:
        """Each old picture stays until its new one is ready, so that nothing flickers."""
        self._fresh.clear()
        self.viewport().update()

    @property
    def is_drawn(self) -> bool:
        return self._fresh.issuperset(self._cells_in_view())

    def in_view(self) -> tuple[range, range]:
        """The rows and the columns."""
        area = self.viewport()
        return _sections(self.verticalHeader(), area.height()), _sections(self.horizontalHeader(), area.width())

    def frame(self, cell: Cell) -> QRect:
        return self.visualRect(self._model.index(*cell)).adjusted(_GAP, _GAP, -_GAP, -_GAP)

    def blank_image(self, size: QSize, colour: str) -> QImage:
        image = QImage(size * self.devicePixelRatioF(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        image.fill(colour)
        return image

    def image_of(self, points: Points, size: QSize, missing_lanes: tuple[float, float]) -> QImage:
        zoom = self.devicePixelRatioF()
        width, height = max(1, round(size.width() * zoom)), max(1, round(size.height() * zoom))
        drawn = pixels([points], width, height, zoom)
        image = QImage(drawn.data, width, height, QImage.Format.Format_RGBA8888)
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.fillRect(QRectF(0, 0, width * missing_lanes[0], height), missing_shade())
            painter.fillRect(QRectF(0, height * (1 - missing_lanes[1]), width, height), missing_shade())
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, deadline = self._cells_in_view(), perf_counter() + _TIME_SLICE
        self._images = {cell: image for cell, image in self._images.items() if cell in cells}
        self._fresh.intersection_update(cells)
        # Blank cells first, then the oldest, so that all keep up with a slider that is being dragged.
        waiting = [cell for cell in cells if cell not in self._images] + list(self._images)
        for cell in [cell for cell in waiting if cell not in self._fresh]:
            self._images.pop(cell, None)
            self._images[cell] = self.draw(cell, self.frame(cell).size())
            self._fresh.add(cell)
            if not event.rect().contains(self.frame(cell) & self.viewport().rect()):
                self._resume.start()
            if perf_counter() > deadline:
                self._resume.start()
                break
        self._show_images({cell: (image, self.frame(cell)) for cell, image in self._images.items()})
        colours, current = self._theme.colours, (self.currentIndex().row(), self.currentIndex().column())
        with QPainter(self.viewport()) as painter:
            for cell in cells:
                frame, has_focus = self.frame(cell), cell == current and self.hasFocus()
                painter.setPen(QPen(QColor(colours.link if has_focus else colours.outline), 1))
                painter.drawRect(frame.adjusted(-1, -1, 0, 0))

    def _show_images(self, cells: dict[Cell, tuple[QImage, QRect]]) -> None:
        with QPainter(self.viewport()) as painter:
            for image, frame in cells.values():
                painter.drawImage(frame, image)

    def _cells_in_view(self) -> list[Cell]:
        rows, columns = self.in_view()
        return [(row, column) for row in rows for column in columns if self.describe((row, column))]


def missing_shade() -> QColor:
    shade = QColor(NO_CLASS)
    shade.setAlphaF(MISSING_OPACITY)
    return shade


def _sections(header: QHeaderView, room: int) -> range:
    size = header.defaultSectionSize()
    return range(header.offset() // size, min(header.count(), (header.offset() + room - 1) // size + 1))


class _Descriptions(TextRows):
    """Gives the tooltips, and the text for screen readers."""

    def __init__(self, view: Tiles) -> None:
        super().__init__()
        self.setParent(view)
        self._describe = view.describe
        self._heading = view.heading

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self._heading(section, orientation))
        return self._heading(section, orientation) if role == Qt.ItemDataRole.AccessibleTextRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self._describe(cell_of(index)))
        return self._describe(cell_of(index)) if role == Qt.ItemDataRole.AccessibleTextRole else None


def cell_of(index: Index) -> Cell:
    return index.row(), index.column()
