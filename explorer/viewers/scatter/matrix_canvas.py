"""The pyqtgraph scene that holds the cells in view of the plot matrix."""

import pyqtgraph as pg
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from explorer.viewers.tiles import Cell


class MatrixCanvas(pg.GraphicsView):  # type: ignore[misc]
    """It lies over a table, which goes on getting the mouse and the keys. Its units are the table's pixels."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport, background=None)
        self._plots: dict[Cell, tuple[pg.ImageItem, QImage, QRect]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent")

    def show_cells(self, cells: dict[Cell, tuple[QImage, QRect]]) -> None:
        """Only what has changed is touched."""
        for cell in self._plots.keys() - cells.keys():
            self.removeItem(self._plots.pop(cell)[0])
        for cell, (image, frame) in cells.items():
            item, old_image, old_frame = self._plots.get(cell) or (self._new_item(), None, None)
            if image is not old_image:
                colours = image.convertToFormat(QImage.Format.Format_RGBA8888)
                item.setImage(pg.functions.ndarray_from_qimage(colours).copy(), autoLevels=False)
            if image is not old_image or frame != old_frame:
                item.setRect(frame)
            self._plots[cell] = item, image, frame

    def _new_item(self) -> pg.ImageItem:
        self.addItem(item := pg.ImageItem(axisOrder="row-major"))
        return item
