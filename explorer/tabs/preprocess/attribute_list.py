"""The left half of Preprocess: the relation, and its attributes."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QWidget

from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.support.errors import DataError, counted
from explorer.state.workspace import Workspace
from explorer.widgets.basics import button, column, named, panel, row, tick_buttons, tooltip
from explorer.widgets.prompt import prompt
from explorer.widgets.tables import Index, RelationFacts, TextRows, plain_table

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
        selection = self._table.selectionModel()
        selection.currentRowChanged.connect(lambda index: self.selected.emit(self._model.position(index.row())))
        tick = QShortcut(QKeySequence("Space"), self._table, context=Qt.ShortcutContext.WidgetShortcut)
        tick.activated.connect(lambda: self._model.toggle(self._table.currentIndex().row()))
        self._search = named("Search attributes", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self._search.textChanged.connect(self.refresh)
        ticks = tick_buttons(self._model.set_ticks, lambda index: index in self._model.ticked)
        tools = row(*ticks, button("Pattern", self._ask_pattern), self._search, grow=self._search)
        self._remove = button("Remove", lambda: self.removal_wanted.emit(sorted(self._model.ticked)))
        attributes = panel("Attributes", column(tools, self._table, self._remove))
        self.setLayout(column(panel("Current relation", self._facts), attributes, grow=attributes))
        self._model.dataChanged.connect(self._refresh_remove)
        workspace.data_changed.connect(self.refresh)

    def refresh(self) -> None:
        data = self._workspace.source.data
        model = self._model
        self._facts.show_data(data)
        position = model.position(self._table.currentIndex().row())
        was_selected = model.attributes[position].name if position >= 0 else None
        if model.attributes is not data.attributes and not _found(data, self._search.text()):
            self._search.clear()  # other data must not open as an empty list
        model.show_data(data, _found(data, self._search.text()))
        names = [data.attributes[index].name for index in model.listed]
        self._table.setCurrentIndex(model.index(names.index(was_selected) if was_selected in names else 0, _NAME))
        self._refresh_remove()

    def _refresh_remove(self) -> None:
        ticked, count = len(self._model.ticked), len(self._model.attributes)
        self._remove.setEnabled(0 < ticked < count)
        tip = (
            "At least one attribute must stay." if ticked == count else f"Remove {counted(ticked, 'ticked attribute')}"
        )
        self._remove.setToolTip(tip)

    def _ask_pattern(self) -> None:
        hint = "Ticks the attributes whose whole name matches a regular expression. For example, petal.* or a0[1-5]"
        prompt(self, "Pattern", {"Pattern": ".*"}, self._tick_matches, hint)

    def _tick_matches(self, pattern: str) -> None:
        try:
            matcher = re.compile(pattern)
        except re.error as error:
            raise DataError(f"That is not a regular expression: {error}. For any text, write .* and not *") from None
        matching = {index for index in self._model.listed if matcher.fullmatch(self._model.attributes[index].name)}
        if not matching:
            raise DataError("No attribute's whole name matches that.")
        self._model.set_ticks(matching.__contains__)


def _found(data: Dataset, query: str) -> list[int]:
    query = query.strip().casefold()
    return [index for index, attribute in enumerate(data.attributes) if query in attribute.name.casefold()]


class _AttributeModel(TextRows):
    def __init__(self) -> None:
        super().__init__()
        self.attributes: tuple[Attribute, ...] = ()
        self.listed: list[int] = []
        """The positions of those that the search lets through. Only they can be ticked."""
        self.ticked: set[int] = set()
        self._class_index: int | None = None
        self.show_rows(_HEADINGS, 0, self._texts)

    def show_data(self, data: Dataset, listed: list[int]) -> None:
        # A mere change of class keeps the ticks. Remove must never take an attribute that is out of sight.
        self.ticked = self.ticked.intersection(listed) if self.attributes is data.attributes else set()
        self.attributes = data.attributes
        self._class_index = data.class_index
        self.listed = listed
        self.show_rows(_HEADINGS, len(listed), self._texts)

    def position(self, line: int) -> int:
        return self.listed[line] if 0 <= line < len(self.listed) else -1

    def toggle(self, line: int) -> None:
        self.set_ticks(lambda index: (index in self.ticked) != (index == self.position(line)))

    def set_ticks(self, is_ticked: Callable[[int], bool]) -> None:
        self.ticked = set(filter(is_ticked, self.listed))
        self.dataChanged.emit(self.index(0, _TICK), self.index(len(self.listed) - 1, _TICK))

    def _texts(self, line: int) -> tuple[str, ...]:
        index = self.listed[line]
        kind = self.attributes[index].kind.value.capitalize() + (" · class" if index == self._class_index else "")
        return str(index + 1), "", self.attributes[index].name, kind

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == _TICK:
            return Qt.CheckState.Checked if self.listed[index.row()] in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ForegroundRole and self.listed[index.row()] == self._class_index:
            return QGuiApplication.palette().link()
        if role == Qt.ItemDataRole.ToolTipRole and index.column() == _NAME:
            return tooltip(self.attributes[self.listed[index.row()]].name)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.toggle(index.row())
        return True
