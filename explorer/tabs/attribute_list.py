"""The left half of Preprocess: the relation, and its attributes."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from explorer.widgets.basics import button, column, panel, tooltip
from explorer.widgets.tables import Index, RelationFacts, TextRows, plain_table
from explorer.workspace import Workspace

_HEADINGS = ("No.", "", "Name", "Type")
_TICK, _NAME = 1, 2


class AttributeList(QWidget):
    selected = Signal(int)
    removal_wanted = Signal(list)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._facts = RelationFacts()
        self._model = _AttributeModel()
        self._table = plain_table("Attribute list", self._model)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header, digit = self._table.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 5 * digit + 14), (_TICK, 28), (3, 17 * digit)):
            header.resizeSection(section, width)
        self._table.selectionModel().currentRowChanged.connect(lambda index: self.selected.emit(index.row()))
        tick = QShortcut(QKeySequence("Space"), self._table, context=Qt.ShortcutContext.WidgetShortcut)
        tick.activated.connect(lambda: self._model.toggle(self._table.currentIndex().row()))
        self._remove = button("Remove", lambda: self.removal_wanted.emit(sorted(self._model.ticked)))
        attributes = panel("Attributes", column(self._table, self._remove))
        self.setLayout(column(panel("Current relation", self._facts), attributes, grow=attributes))
        self._model.dataChanged.connect(self._refresh_remove)
        workspace.data_changed.connect(self._refresh)

    def _refresh(self) -> None:
        data, line = self._workspace.data, self._table.currentIndex().row()
        assert data is not None
        self._facts.show_data(data)
        names = [attribute.name for attribute in data.attributes]
        was_selected = self._model.attributes[line].name if line >= 0 else None
        self._model.show_data(data)
        self._table.setCurrentIndex(self._model.index(names.index(was_selected) if was_selected in names else 0, _NAME))
        self._refresh_remove()

    def _refresh_remove(self) -> None:
        ticked, count = len(self._model.ticked), self._model.rowCount()
        self._remove.setEnabled(0 < ticked < count)
        self._remove.setToolTip(
            "At least one attribute must stay." if ticked == count else "Remove the ticked attributes"
        )


class _AttributeModel(TextRows):
    def __init__(self) -> None:
        super().__init__()
        self.attributes: tuple[Attribute, ...] = ()
        self.ticked: set[int] = set()
        self._class_index: int | None = None
        self.show_rows(_HEADINGS, 0, self._texts)

    def show_data(self, data: Dataset) -> None:
        if self.attributes is not data.attributes:  # a mere change of class keeps the ticks
            self.ticked = set()
        self.attributes, self._class_index = data.attributes, data.class_index
        self.show_rows(_HEADINGS, len(self.attributes), self._texts)

    def toggle(self, line: int) -> None:
        self.ticked ^= {line}
        self.dataChanged.emit(self.index(line, _TICK), self.index(line, _TICK))

    def _texts(self, line: int) -> tuple[str, ...]:
        attribute = self.attributes[line]
        return (
            str(line + 1),
            "",
            attribute.name,
            attribute.kind.value.capitalize() + " · class" * (line == self._class_index),
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == _TICK:
            return Qt.CheckState.Checked if index.row() in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ForegroundRole and index.row() == self._class_index:
            return QGuiApplication.palette().link()
        if role == Qt.ItemDataRole.ToolTipRole and index.column() == _NAME:
            return tooltip(self.attributes[index.row()].name)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.toggle(index.row())
        return True
