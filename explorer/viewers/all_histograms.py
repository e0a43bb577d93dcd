"""The window behind Visualize All. It follows the data and the class."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage, QRegion, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.dataset.table import Dataset
from core.figures.pictures import HistogramsPicture
from core.figures.scales import one_line
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.state.theme import Theme
from explorer.viewers.histogram import HistogramView
from explorer.viewers.tiles import Cell, Tiles, cell_of
from explorer.widgets.basics import MARGIN, SideWindow, column, panel, row, tooltip
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.legend import Legend

_LEAST_WIDTH, _LEAST_HEIGHT, _MOST_HEIGHT = 270, 190, 300
_MOST_EXPORTED = 40
_INSET = 6


class AllHistograms(SideWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "All attributes", QSize(1180, 700))
        self._workspace = context.workspace
        self._grid, self._legend = _Grid(context.theme, self._workspace.source.data), Legend()
        images = ImageButtons(context, self._grid.viewport(), lambda: (self._grid.exported(), "all-attributes"))
        foot = row(self._legend, images, grow=self._legend)
        foot.insertStretch(1, 0)
        card = panel("", column(self._grid, foot, grow=self._grid), "untitled")
        self.setLayout(column(card, margin=MARGIN))
        self._workspace.data_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._grid.show_data(self._workspace.source.data)
        self._legend.show_key(self._grid.picture.key)


class _Grid(Tiles):
    def __init__(self, theme: Theme, data: Dataset) -> None:
        super().__init__(theme, "Histograms")
        self.picture = HistogramsPicture(data, ())
        self._renderer = HistogramView(theme)  # never shown: it draws each cell in turn
        self._renderer.setParent(self)
        self._renderer.hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would change the layout

    def show_data(self, data: Dataset) -> None:
        count, area = len(data.attributes), self.viewport()
        across = max(1, min(area.width() // scaled(_LEAST_WIDTH), math.ceil(math.sqrt(count))))
        down = math.ceil(count / across)
        old, self.picture = self.picture, HistogramsPicture(data, range(count), across)
        if old.data is not data or (old.attributes, old.across) != (range(count), across):
            self.set_shape(down, across)
        height = min(max(area.height() // down, scaled(_LEAST_HEIGHT)), scaled(_MOST_HEIGHT))
        self.set_cell_size(area.width() // across, height)

    def exported(self) -> HistogramsPicture:
        """All the histograms if they fit a page, or else those in view."""
        picture, rows = self.picture, self.in_view()[0]
        if len(picture.attributes) <= _MOST_EXPORTED:
            return picture
        return replace(picture, attributes=picture.attributes[rows.start * picture.across : rows.stop * picture.across])

    def describe(self, cell: Cell) -> str:
        index, attributes = self._attribute(cell), self.picture.data.attributes
        return f"Histogram of {attributes[index].name}" if index < len(attributes) else ""

    def draw(self, cell: Cell, size: QSize) -> QImage:
        index = self._attribute(cell)
        excuse = f"{one_line(self.picture.data.attributes[index].name, 30)}\n{self.picture.why_empty(index)}"
        self._renderer.resize(size - QSize(_INSET, _INSET))
        self._renderer.show_picture(self.picture.part(index), excuse)
        image = self.blank_image(size, self._theme.colours.card)
        self._renderer.render(image, QPoint(_INSET, 0), QRegion(), QWidget.RenderFlag.DrawChildren)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_data(self.picture.data)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            cell, frame = cell_of(index), self.frame(cell_of(index))
            if title := self.describe(cell):
                self.draw(cell, frame.size())
                bar = self._renderer.bar_text_at(event.x() - frame.left() - _INSET)
                QToolTip.showText(event.globalPos(), tooltip(bar or title), self)
                return True
        return super().viewportEvent(event)

    def _attribute(self, cell: Cell) -> int:
        return cell[0] * self.picture.across + cell[1]
