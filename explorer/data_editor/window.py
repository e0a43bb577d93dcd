"""The Viewer: the data as a grid, with the menus of its headings and cells."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from core.compat.numbers import rounded
from core.dataset import editing
from core.dataset.attribute import Attribute
from core.dataset.ranges import range_indices
from core.dataset.summary import summarize
from core.dataset.table import Dataset
from core.support.errors import DataError
from explorer.data_editor.grid import Grid
from explorer.data_editor.import_dialog import size_text
from explorer.data_editor.labels import LabelEditor
from explorer.data_editor.new_data import ask_for_attribute
from explorer.data_editor.sheet import DatasetModel
from explorer.state.theme import Theme
from explorer.widgets.basics import Dialog, ElidedLabel, add_item, button, column, fit_on_screen, label, panel, row
from explorer.widgets.notice import Notice
from explorer.widgets.prompt import prompt

_VALUE_HINT = "Leave a value empty, or write ?, for a missing one."


class Viewer(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, data: Dataset) -> None:
        super().__init__(parent, "Viewer")
        self._original, self._sheet = data, DatasetModel(theme, data)
        self._grid = Grid(self._sheet)
        self._notice = Notice()
        self._caption = ElidedLabel("strong")
        self._grid.fault_changed.connect(lambda fault, offer: self._notice.tell(fault, "error", offer))
        self._sheet.edited.connect(self._refresh)
        header = self._grid.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_header_menu)
        self._add_cell_actions()
        self._undo = button("Undo", self._sheet.undo)
        hint = label("Type to change a cell. Right-click a heading or a cell for more.", "muted")
        add = button("Add instance", lambda: self._insert(len(self.data)))
        widen = button("Add attribute...", lambda: self._ask_for_attribute(len(self.data.attributes)))
        ok = button("OK", self.accept, "primary")
        buttons = row(hint, None, widen, add, self._undo, ok, button("Cancel", self.reject))
        self._grid.addAction("Go to the buttons", QKeySequence("F6"), lambda: ok.setFocus())  # Tab goes to a cell
        table = panel("", column(self._caption, self._grid), "untitled")
        self.setLayout(column(table, self._notice, buttons, grow=table, margin=10))
        fit_on_screen(self, QSize(1100, 700))
        self._grid.setFocus()
        self._grid.setCurrentIndex(self._sheet.index(0, 0))
        self._refresh()

    @property
    def data(self) -> Dataset:
        return self._sheet.table

    def accept(self) -> None:
        """Tab after the last value leaves an empty row, which nobody meant to add."""
        self._grid.setCurrentIndex(QModelIndex())  # which enters what is being typed
        last = len(self.data) - 1
        if self._grid.has_grown and last >= 0 and editing.is_blank(self.data, last):
            self._do(editing.without_rows, np.array([last]))
        super().accept()

    def reject(self) -> None:
        """Cancel, Escape and the close box all come here, and none of them may throw edits away unasked."""
        if self.data is self._original:
            super().reject()
        else:
            self._notice.tell("Your edits would be lost. OK keeps them.", "warning", ("Discard them", super().reject))

    def _refresh(self) -> None:
        self._caption.setText(f"{size_text(self.data)}. Relation: {self.data.relation}")
        self._undo.setEnabled(bool(self._sheet.earlier))
        self._notice.hide()

    def _ask(self, title: str, fields: Mapping[str, str], edit: Callable[..., Dataset], hint: str = "") -> None:
        prompt(self, title, fields, lambda *texts: self._sheet.edit(edit(*texts)), hint)

    def _do(self, edit: Callable[..., Dataset], *arguments: object) -> None:
        try:
            self._sheet.edit(edit(self.data, *arguments))
        except DataError as error:
            self._notice.tell(str(error), "error")

    # Cells

    def _add_cell_actions(self) -> None:
        grid, keys = self._grid, QKeySequence.StandardKey
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        items: list[tuple[str, Callable[[], object], QKeySequence.StandardKey | None]] = [
            ("Undo", self._sheet.undo, keys.Undo),
            ("Copy", grid.copy, keys.Copy),
            ("Paste", grid.paste, keys.Paste),
            ("Empty the cells", grid.empty_cells, keys.Delete),
            ("Search...", lambda: prompt(self, "Search", {"Search for": ""}, self._search), keys.Find),
            ("Clear search", lambda: self._sheet.search(""), None),
            ("Delete selected instance", lambda: self._delete(np.array([grid.currentIndex().row()])), None),
            ("Delete ALL selected instances", lambda: self._delete(grid.selected_rows()), None),
            ("Insert new instance", lambda: self._insert(max(grid.currentIndex().row(), 0)), None),
            ("Set instance weight", self._ask_row_weight, None),
        ]
        for text, act, key in items:
            action = grid.addAction(text, act)
            if key:  # the key that a Mac calls delete is Backspace
                action.setShortcuts([QKeySequence(key), *([QKeySequence("Backspace")] if key is keys.Delete else [])])

    def _search(self, query: str) -> None:
        self._sheet.search(query)
        if (found := self._sheet.first_match()) is None:
            raise DataError(f"No cell holds '{query}'.")
        self._grid.setCurrentIndex(found)

    def _insert(self, position: int) -> None:
        self._do(editing.with_new_rows, position)
        self._grid.setCurrentIndex(self._sheet.index(position, 0))
        self._grid.setFocus()

    def _delete(self, rows: np.ndarray) -> None:
        if len(rows) and rows[0] >= 0:
            self._do(editing.without_rows, rows)
            self._grid.setCurrentIndex(self._sheet.index(min(int(rows[0]), len(self.data) - 1), 0))

    def _ask_row_weight(self) -> None:
        if len(rows := self._grid.selected_rows()):
            current = {"Weight": rounded(self.data.weights[rows[0]], 6)}
            self._ask("Set instance weight", current, partial(editing.with_row_weight, self.data, rows))

    # Headings

    def _show_header_menu(self, position: QPoint) -> None:
        header, data = self._grid.horizontalHeader(), self.data
        if (index := header.logicalIndexAt(position)) < 0:
            return
        attribute, menu = data.attributes[index], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def asking(text: str, fields: Mapping[str, str], edit: Callable[..., Dataset], hint: str = "") -> None:
            menu.addAction(f"{text}...", lambda: self._ask(text, fields, edit, hint))

        def replaced(old: str, new: str) -> Dataset:
            if not len(rows := editing.rows_holding(data, index, old)):
                raise DataError(f"No row has '{old or '?'}' for '{attribute.name}'.")
            return editing.with_value(data, index, rows, new)

        menu.addAction("Get mean...", partial(self._tell_mean, index)).setEnabled(attribute.is_numeric)
        set_all = partial(editing.with_value, data, index, np.arange(len(data)))
        asking("Set all values to", {"Value": ""}, set_all, _VALUE_HINT)
        asking("Set missing values to", {"Value": ""}, partial(replaced, ""))
        asking("Replace values with", {"Old value": "", "New value": ""}, replaced, _VALUE_HINT)
        menu.addSeparator()
        asking("Rename attribute", {"Name": attribute.name}, partial(editing.renamed, data, index))
        not_nominal = "" if attribute.is_nominal else "Only a nominal attribute has labels."
        add_item(menu, "Edit labels...", lambda: LabelEditor(self, self._sheet, index).open(), not_nominal)
        menu.addAction("Insert attribute...", partial(self._ask_for_attribute, index))
        weight = {"Weight": rounded(attribute.weight, 6)}
        asking("Set attribute weight", weight, partial(editing.with_attribute_weight, data, index))
        menu.addAction("Attribute as class", lambda: self._do(editing.with_class_last, index))
        menu.addAction("Delete attribute", lambda: self._do(editing.without_attributes, [index]))
        asking(
            "Delete attributes", {"Attributes": str(index + 1)}, self._without_range, "By name, or as in 1,3-5,last."
        )
        menu.addAction("Sort data (ascending)", lambda: self._do(editing.sorted_by, index))
        menu.addAction("Sort data (descending)", lambda: self._do(editing.sorted_by, index, False))
        menu.addSeparator()
        menu.addAction("Optimal column width (current)", lambda: self._grid.fit_column(index))
        menu.addAction("Optimal column width (all)", self._grid.fit_all_columns)
        menu.popup(header.mapToGlobal(position))

    def _ask_for_attribute(self, position: int) -> None:
        def add(attribute: Attribute) -> None:
            self._sheet.edit(editing.with_new_attribute(self.data, position, attribute))
            self._grid.setCurrentIndex(self._sheet.index(0, position))

        ask_for_attribute(self, add)

    def _without_range(self, text: str) -> Dataset:
        try:
            indices = range_indices(text, self.data)
        except ValueError:
            raise DataError(f"'{text}' is not a list of attribute numbers.") from None
        return editing.without_attributes(self.data, indices)

    def _tell_mean(self, index: int) -> None:
        attribute = self.data.attributes[index]
        if spread := summarize(self.data, index).spread:
            self._notice.announce(f"The mean of '{attribute.name}' is {attribute.text(spread.mean)}.")
