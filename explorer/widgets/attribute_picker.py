"""A dialog in which attributes, or other items, are ticked."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from core.dataset.attribute import Attribute
from core.figures.scales import one_line
from explorer.widgets.basics import (
    Dialog,
    add_tick_item,
    button,
    column,
    default_button,
    label,
    named,
    row,
    tick_buttons,
)

_STATES = Qt.CheckState.Unchecked, Qt.CheckState.Checked


class Picker(Dialog):
    def __init__(
        self,
        parent: QWidget,
        texts: Sequence[str],
        ticked: Container[int],
        title: str,
        list_name: str,
        least: int = 0,
        only_one: bool = False,
    ) -> None:
        super().__init__(parent, title)
        self._least = least
        self._names = [text.casefold() for text in texts]
        self._list = named(list_name, QListWidget())
        self._list.setUniformItemSizes(True)
        self._items = [add_tick_item(self._list, text) for text in texts]
        self._count = label(role="muted")
        self._ok = default_button("OK", self.accept)
        search = named("Search attributes", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        search.textChanged.connect(self._narrow)
        tools = row(*([] if only_one else tick_buttons(self._tick, self._is_ticked)), search, grow=search)
        answers = row(self._count, None, self._ok, button("Cancel", self.reject))
        self.setLayout(column(tools, self._list, answers, grow=self._list, margin=14))
        self.resize(460, 480)
        self._list.itemChanged.connect(self._tick_alone if only_one else self._refresh)
        self._tick(ticked.__contains__)

    @property
    def ticked(self) -> list[int]:
        return list(filter(self._is_ticked, range(len(self._items))))

    def _is_ticked(self, index: int) -> bool:
        return self._items[index].checkState() is Qt.CheckState.Checked

    def _tick(self, is_ticked: Callable[[int], bool]) -> None:
        """Only items that match the search change, so that several searches can add up."""
        with QSignalBlocker(self._list):
            for index, item in enumerate(self._items):
                if not item.isHidden():
                    item.setCheckState(_STATES[is_ticked(index)])
        self._refresh()

    def _tick_alone(self, ticked: QListWidgetItem) -> None:
        with QSignalBlocker(self._list):
            for item in self._items:
                item.setCheckState(_STATES[item is ticked])
        self._list.viewport().update()
        self._refresh()

    def _narrow(self, query: str) -> None:
        for item, name in zip(self._items, self._names, strict=True):
            item.setHidden(query.strip().casefold() not in name)

    def _refresh(self) -> None:
        count = len(self.ticked)
        self._count.setText(f"{count} of {len(self._items)} ticked" if count >= self._least else "Tick at least one.")
        self._ok.setEnabled(count >= self._least)


class AttributePicker(Picker):
    def __init__(
        self,
        parent: QWidget,
        attributes: Sequence[Attribute],
        ticked: Container[int],
        title: str = "Select Attributes",
        list_name: str = "Attributes to plot",
        least: int = 1,
        only_one: bool = False,
    ) -> None:
        texts = [f"{one_line(each.name)} ({each.kind.short})" for each in attributes]
        super().__init__(parent, texts, ticked, title, list_name, least, only_one)
        self._names = [attribute.name.casefold() for attribute in attributes]
