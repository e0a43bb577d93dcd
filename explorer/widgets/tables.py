"""Read-only tables and name-value lists."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QGridLayout, QTableView

from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.support.direction import isolated
from explorer.widgets.basics import ElidedLabel, label, named

Index = QModelIndex | QPersistentModelIndex

_MOST_FITTED = 60  # columns


class _Table(QTableView):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double-click on what was here a moment ago must not tick or select anything."""
        if (index := self.indexAt(event.position().toPoint())).isValid() and index == self.currentIndex():
            self.activated.emit(index)


def plain_table(name: str, model: QAbstractItemModel) -> QTableView:
    table = named(name, _Table(showGrid=False, wordWrap=False))
    table.setTabKeyNavigation(False)
    table.setModel(model)
    model.setParent(table)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    header.setHighlightSections(False)
    header.setMinimumSectionSize(20)
    header.setStretchLastSection(True)
    return table


def fit_columns(table: QTableView) -> None:
    """By the rows in view. Qt would measure a thousand rows of every column, and so format a whole matrix."""
    header, model = table.horizontalHeader(), table.model()
    header.setResizeContentsPrecision(0)
    for index in range(min(model.columnCount(), _MOST_FITTED)):
        table.resizeColumnToContents(index)


class TextRows(QAbstractTableModel):
    """A table model that formats a row only when it comes into view, so that thousands cost nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._headings: Sequence[str] = ()
        self._count = 0
        self._row: Callable[[int], Sequence[str]] = lambda _: ()

    def show_rows(self, headings: Sequence[str], count: int, row: Callable[[int], Sequence[str]]) -> None:
        self.beginResetModel()
        self._headings = headings  # asked once per cell
        self._count = count
        self._row = lru_cache(maxsize=200)(row)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return isolated(self._row(index.row())[index.column()]) if role == Qt.ItemDataRole.DisplayRole else None


class Facts(QGridLayout):
    """Lines of `Name: value` pairs. The first value of each line gets the most room."""

    def __init__(self, *lines: Sequence[str]) -> None:
        super().__init__()
        self.setVerticalSpacing(3)
        self._values: list[ElidedLabel] = []
        width = max(map(len, lines))
        for line, names in enumerate(lines):
            for place, name in enumerate(names):
                extra = width - len(names)  # in a short line, the first value spans the difference
                self._values.append(value := ElidedLabel("strong"))
                value.setAccessibleName(name)
                value.setMinimumWidth(8 * value.fontMetrics().horizontalAdvance("0"))
                start = 2 * (place + extra * (place > 0))
                self.addWidget(label(f"{name}:", "muted"), line, start)
                self.addWidget(value, line, start + 1, 1, 1 + 2 * extra * (place == 0))
                self.setColumnStretch(2 * place + 1, 1 if place else 2)

    def show_values(self, *values: object) -> None:
        for widget, value in zip(self._values, values, strict=True):
            widget.setText(str(value))


class RelationFacts(Facts):
    def __init__(self) -> None:
        super().__init__(["Relation", "Attributes"], ["Instances", "Sum of weights"])
        self.show_values(*["None"] * 4)

    def show_data(self, data: Dataset) -> None:
        self.show_values(data.relation, len(data.attributes), len(data), rounded(data.weights.sum(), 3))
