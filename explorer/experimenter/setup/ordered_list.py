"""A list of things that can be edited, deleted and moved."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from explorer.widgets.basics import button, named, tooltip

_Item = TypeVar("_Item")


class OrderedList(QWidget, Generic[_Item]):
    """A subclass lays out the view and the buttons."""

    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.items: list[_Item] = []
        self.view = named(name, QListWidget())
        self.view.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.itemSelectionChanged.connect(self._enable)
        self.view.itemDoubleClicked.connect(lambda item: self.edit(self.view.row(item)))
        delete = self.view.addAction("Delete selected", QKeySequence.StandardKey.Delete, self._delete)
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.edit_button = button("Edit selected...", lambda: self.edit(self.selected[0]))
        self.delete_button = button("Delete selected", self._delete)
        self.up_button, self.down_button = button("Up", lambda: self._move(-1)), button("Down", lambda: self._move(1))
        self._enable()

    def describe(self, item: _Item) -> tuple[str, str]:
        """Its line in the list, and its tooltip."""
        raise NotImplementedError

    def edit(self, place: int) -> None:
        raise NotImplementedError

    @property
    def selected(self) -> list[int]:
        return sorted(index.row() for index in self.view.selectedIndexes())

    def set_items(self, items: Iterable[_Item], selected: Iterable[int] = ()) -> None:
        self.items = list(items)
        self.view.clear()
        for text, tip in map(self.describe, self.items):
            QListWidgetItem(text, self.view).setToolTip(tooltip(tip))
        for place in selected:
            self.view.item(place).setSelected(True)
            self.view.scrollToItem(self.view.item(place))
        self._enable()
        self.changed.emit()

    def add(self, *items: _Item) -> None:
        """One that is there already is only selected."""
        if items:
            joined = list(dict.fromkeys([*self.items, *items]))
            self.set_items(joined, [joined.index(items[-1])])

    def put(self, place: int, item: _Item) -> None:
        self.set_items([*self.items[:place], item, *self.items[place + 1 :]], [place])

    def _delete(self) -> None:
        selected = self.selected
        self.set_items(item for place, item in enumerate(self.items) if place not in selected)

    def _move(self, step: int) -> None:
        items, selected = list(self.items), self.selected
        for place in selected[::-step]:
            items[place], items[place + step] = items[place + step], items[place]
        self.set_items(items, [place + step for place in selected])

    def _enable(self) -> None:
        selected = self.selected
        self.edit_button.setEnabled(len(selected) == 1)
        self.delete_button.setEnabled(bool(selected))
        self.up_button.setEnabled(bool(selected) and selected[0] > 0)
        self.down_button.setEnabled(bool(selected) and selected[-1] < len(self.items) - 1)
