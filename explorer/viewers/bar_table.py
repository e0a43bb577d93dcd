"""A table with a row for each bar of a histogram, which ends in that bar, lying down. Any column sorts it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.figures.pictures import BarsPicture, HistogramPicture
from core.figures.scales import one_line
from explorer.widgets.basics import column, tooltip
from explorer.widgets.tables import Index, TextRows, plain_table

_WIDEST_TEXT = 190
_NARROWEST_BAR = 150
_PADDING = 34  # with room for the sign of the order
_SAMPLE = 100  # rows that are measured


class BarTable(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._figures: Dataset | None = None
        self._rows = _Rows()
        self.view = plain_table(name, self._rows)
        self.view.setItemDelegate(_BarDelegate(self._rows))
        self.view.setHorizontalScrollMode(QHeaderView.ScrollMode.ScrollPerPixel)
        header = self.view.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.setLayout(column(self.view))

    @property
    def picture(self) -> BarsPicture | None:
        return self._rows.picture

    def show_table(self, figures: Dataset, bars: HistogramPicture | None = None, as_shares: bool = False) -> None:
        """`figures` has a row for each bar. The order that was chosen stays, if the same column is there."""
        header = self.view.horizontalHeader()
        headings = [attribute.name for attribute in figures.attributes]
        if self._figures is None or headings != [attribute.name for attribute in self._figures.attributes]:
            self._figures = None
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._figures = figures
        self._bars = bars
        self._as_shares = as_shares
        self._sort()
        measure = self.fontMetrics().horizontalAdvance
        for index, heading in enumerate(headings):
            texts = [heading, *(self._text(index, row) for row in range(min(len(figures), _SAMPLE)))]
            header.resizeSection(index, min(max(map(measure, texts)) + _PADDING, _WIDEST_TEXT))
        if bars:
            header.resizeSection(len(headings), _NARROWEST_BAR)

    def _text(self, index: int, row: int) -> str:
        assert self._figures is not None
        attribute, value = self._figures.attributes[index], self._figures.column(index)[row]
        return rounded(value, 3) if attribute.is_numeric else one_line(attribute.text(value), 200)

    def _sort(self) -> None:
        if (figures := self._figures) is None:
            return
        order = self._order(figures)
        count = len(figures.attributes)
        self._rows.picture = BarsPicture(self._bars, order, self._as_shares) if self._bars else None
        headings = [one_line(attribute.name, 40) for attribute in figures.attributes]
        headings += [("0 to 100%" if self._as_shares else "Instances")] if self._bars else []
        self._rows.show_rows(
            headings, len(order), lambda line: [*(self._text(i, order[line]) for i in range(count)), ""]
        )

    def _order(self, figures: Dataset) -> Sequence[int]:
        header = self.view.horizontalHeader()
        section = header.sortIndicatorSection()
        if section == len(figures.attributes) and self._bars:
            keys = BarsPicture(self._bars, (), True).lengths[:, 0] if self._as_shares else self._bars.totals
        elif 0 <= section < len(figures.attributes):
            keys = figures.column(section)
            is_range = self._bars is not None and self._bars.histogram.attribute.is_numeric
            if (labels := figures.attributes[section].labels) and not is_range:
                keys = np.argsort(np.argsort([label.casefold() for label in labels], kind="stable")).astype(float)
        else:
            return range(len(figures))
        # The first click on a count puts the commonest first, which is what is usually asked.
        is_count = section == len(figures.attributes) or (section > 0 and figures.attributes[section].is_numeric)
        is_rising = (header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder) != is_count
        order: list[int] = np.argsort(keys if is_rising else -keys, kind="stable").tolist()
        return order


class _Rows(TextRows):
    picture: BarsPicture | None = None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and self.picture:
            return tooltip(self.picture.upright.bar_text(self.picture.order[index.row()]))
        return super().data(index, role)


class _BarDelegate(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        picture = self._rows.picture
        if picture is None or index.column() < self._rows.columnCount() - 1:
            return
        space = QRectF(option.rect.adjusted(6, 4, -8, -4))
        whole = 100 if picture.as_shares else float(picture.upright.totals.max()) or 1
        lengths = picture.lengths[picture.order[index.row()]] / whole * space.width()
        colours = picture.upright.layer_colours
        for layer in np.flatnonzero(lengths).tolist():
            left = space.left() + lengths[:layer].sum()
            painter.fillRect(QRectF(left, space.top(), max(lengths[layer], 1), space.height()), QColor(colours[layer]))
