"""The table that the Viewer shows, and the versions of it that Undo goes back to."""

import math
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from core.compat.numbers import rounded
from core.dataset import editing
from core.dataset.table import Dataset
from core.figures.scales import one_line
from core.formats.arff_writer import EVERY_DECIMAL
from explorer.state.theme import Theme
from explorer.widgets.basics import tooltip
from explorer.widgets.tables import Index

_UNDO_CELLS = 60_000_000  # about 500 MB of earlier versions
_Role = Qt.ItemDataRole
_ANSWERED = {_Role.DisplayRole, _Role.EditRole, _Role.ForegroundRole, _Role.BackgroundRole, _Role.ToolTipRole}


class DatasetModel(QAbstractTableModel):
    edited = Signal()

    def __init__(self, theme: Theme, table: Dataset) -> None:
        super().__init__()
        self._theme, self._query = theme, ""
        self.earlier: list[Dataset] = []
        self._use(table)

    def edit(self, table: Dataset) -> None:
        self.earlier.append(self.table)
        del self.earlier[: -max(3, _UNDO_CELLS // max(1, table.columns.size))]
        self._show(table)

    def undo(self) -> None:
        if self.earlier:
            self._show(self.earlier.pop())

    def search(self, query: str) -> None:
        """Mark the cells that match."""
        self._query = query.strip()
        self._show(self.table)

    def first_match(self) -> Index | None:
        hits = (self._matches(column) for column in range(self.columnCount()))
        places = [(int(found.argmax()), column) for column, found in enumerate(hits) if found.any()]
        return self.index(*min(places)) if places else None

    def text(self, row: int, column: int, decimals: int = 6) -> str:
        return self.table.attributes[column].text(self.column_values(column)[row], decimals)

    def _use(self, table: Dataset) -> None:
        self.table, self._is_weighted = table, bool((table.weights != 1).any())
        # Only the columns in view are ever made dense or searched.
        self.column_values = lru_cache(maxsize=64)(table.column)
        self._matches = lru_cache(maxsize=64)(
            lambda column: editing.matches(table.attributes[column], table.column(column), self._query)
        )

    def _show(self, table: Dataset) -> None:
        if (len(table), len(table.attributes)) == (self.rowCount(), self.columnCount()):
            self._use(table)  # without a reset, the selection and the scroll position stay
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(table) - 1, self.columnCount() - 1))
        elif (len(table), len(table.attributes)) == (self.rowCount() + 1, self.columnCount()):
            self.beginInsertRows(QModelIndex(), self.rowCount(), self.rowCount())  # so that typing can go on
            self._use(table)
            self.endInsertRows()
            self.dataChanged.emit(self.index(0, 0), self.index(len(table) - 1, self.columnCount() - 1))
        else:
            self.beginResetModel()
            self._use(table)
            self.endResetModel()
        self.edited.emit()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.attributes)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            weight = f"  {{{rounded(self.table.weights[section], 3)}}}" if self._is_weighted else ""
            return one_line(self.table.row_name(section), 24) + weight
        attribute = self.table.attributes[section]
        notes = [attribute.kind.value.capitalize()] + (["class"] if section == self.table.class_index else [])
        if attribute.weight != 1:
            notes.append(f"weight {rounded(attribute.weight, 3)}")
        return f"{section + 1}: {' '.join(attribute.name.split())}\n{' · '.join(notes)}"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in _ANSWERED:  # Qt asks seven things about each cell that it paints
            return None
        row, column = index.row(), index.column()
        if role == _Role.DisplayRole:
            return " ".join(self.text(row, column)[:300].split())
        if role == _Role.EditRole:
            return "" if math.isnan(self.column_values(column)[row]) else self.text(row, column, EVERY_DECIMAL)
        if role == _Role.ForegroundRole and math.isnan(self.column_values(column)[row]):
            return QColor(self._theme.colours.faint)
        if role == _Role.BackgroundRole and self._query and self._matches(column)[row]:
            return QColor(self._theme.colours.warning_fill)
        if role == _Role.ToolTipRole and len(text := self.text(row, column)) > 40:
            return tooltip(text[:1500])
        return None
