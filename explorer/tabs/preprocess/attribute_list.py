"""The left half of Preprocess: the relation, and its attributes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QMenu, QWidget

from core.compat import patterns
from core.dataset.attribute import Attribute
from core.dataset.roles import identifiers
from core.dataset.table import Dataset
from core.evaluation.steps import making_class, making_nominal, naming_rows, removing, renaming
from core.support.arrays import distinct
from core.support.errors import DataError, counted, listed
from explorer.state.workspace import Workspace
from explorer.widgets.basics import add_item, button, column, named, panel, row, tick_buttons, tooltip
from explorer.widgets.notice import Notice
from explorer.widgets.prompt import prompt
from explorer.widgets.tables import Index, RelationFacts, TextRows, plain_table

_HEADINGS = ("No.", "", "Name", "Type", "Missing", "Distinct")
_TICK, _NAME = 1, 2


class AttributeList(QWidget):
    selected = Signal(int)
    step_wanted = Signal(object)
    """A filter to apply."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._facts = RelationFacts()
        self._model = _AttributeModel()
        self._table = plain_table("Attribute list", self._model)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header, digit = self._table.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Fixed)
        for section, width in ((0, 5 * digit + 14), (_TICK, 28), (3, 15 * digit), (4, 9 * digit), (5, 9 * digit)):
            header.resizeSection(section, width)
        header.geometriesChanged.connect(self._fit_names)
        header.sectionResized.connect(self._fit_names)
        selection = self._table.selectionModel()
        selection.currentRowChanged.connect(lambda index: self.selected.emit(self._model.position(index.row())))
        tick = QShortcut(QKeySequence("Space"), self._table, context=Qt.ShortcutContext.WidgetShortcut)
        tick.activated.connect(lambda: self._model.toggle(self._table.currentIndex().row()))
        self._search = named("Search attributes", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self._search.textChanged.connect(self.refresh)
        ticks = tick_buttons(self._model.set_ticks, lambda index: index in self._model.ticked)
        tools = row(*ticks, button("Pattern", self._ask_pattern), self._search, grow=self._search)
        self._remove = button("Remove", lambda: self.step_wanted.emit(removing(self._model.ticked)))
        self._table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._table.customContextMenuRequested.connect(self._show_menu)
        self._hint = Notice()
        attributes = panel("Attributes", column(tools, self._table, self._hint, self._remove, grow=self._table))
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
        self._point_out_identifiers(data)

    def _point_out_identifiers(self, data: Dataset) -> None:
        found = identifiers(data)
        names = listed([data.attributes[index].name for index in found], 3)
        if len(found) == len(data.attributes) or not found:
            self._hint.hide()
            return
        looks = "looks like an ID or a name" if len(found) == 1 else "look like IDs or names"
        if data.row_names:
            offer = f"Remove {'it' if len(found) == 1 else 'them'}", partial(self.step_wanted.emit, removing(found))
        else:
            offer = "Use as row names", partial(self.step_wanted.emit, naming_rows(found[0]))
        self._hint.tell(f"{names} {looks}, which a model should not learn from.", "", offer)

    def _show_menu(self, position: QPoint) -> None:
        data = self._workspace.source.data
        if (index := self._model.position(self._table.indexAt(position).row())) < 0:
            return
        attribute = data.attributes[index]
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        is_nominal = "It is nominal already." if attribute.is_nominal else ""
        is_class = "It is the class already." if index == data.class_index else ""
        is_last = "At least one attribute must stay." if len(data.attributes) == 1 else ""
        apply = self.step_wanted.emit
        add_item(menu, "Make it nominal", lambda: apply(making_nominal(data, [index])), is_nominal)
        add_item(menu, "Make it the class", lambda: apply(making_class(index)), is_class)
        add_item(menu, "Rename...", partial(self._ask_for_name, data, index))
        add_item(menu, "Use as row names", lambda: apply(naming_rows(index)), is_last)
        add_item(menu, "Remove", lambda: apply(removing([index])), is_last)
        menu.popup(self._table.viewport().mapToGlobal(position))

    def _ask_for_name(self, data: Dataset, index: int) -> None:
        old = {"Name": data.attributes[index].name}
        prompt(self, "Rename attribute", old, lambda name: self.step_wanted.emit(renaming(data, index, name)))

    def _fit_names(self) -> None:
        """They take the spare width. Where large text leaves too little, the last columns scroll out of view."""
        header = self._table.horizontalHeader()
        spare = self._table.viewport().width() - header.length() + header.sectionSize(_NAME)
        header.resizeSection(_NAME, max(spare, 13 * self.fontMetrics().horizontalAdvance("0")))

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
        names = {index: self._model.attributes[index].name for index in self._model.listed}
        matching = {index for index, name in names.items() if patterns.matches(pattern, name)}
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
        self.show_rows(_HEADINGS, 0, self._texts)

    def show_data(self, data: Dataset, listed: list[int]) -> None:
        # A mere change of class keeps the ticks. Remove must never take an attribute that is out of sight.
        self.ticked = self.ticked.intersection(listed) if self.attributes is data.attributes else set()
        self.attributes = data.attributes
        self._data = data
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
        kind = self.attributes[index].kind.value.capitalize() + (" · class" if index == self._data.class_index else "")
        values = self._data.column(index)
        missing = int(np.isnan(values).sum())
        return str(index + 1), "", self.attributes[index].name, kind, str(missing), str(len(distinct(values)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == _TICK:
            return Qt.CheckState.Checked if self.listed[index.row()] in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ForegroundRole and self.listed[index.row()] == self._data.class_index:
            return QGuiApplication.palette().link()
        if role == Qt.ItemDataRole.ToolTipRole and index.column() == _NAME:
            return tooltip(self.attributes[self.listed[index.row()]].name)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.toggle(index.row())
        return True
