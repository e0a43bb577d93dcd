"""The two lists of the batch dialog: which schemes, and which data sets."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QWidget

from core.formats.samples import samples
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.support.errors import counted
from explorer.scheme_editor.chooser import Chooser
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.widgets.basics import button, column, holder, row, tooltip
from explorer.widgets.data_menus import note_recent, recent_files
from explorer.widgets.file_dialogs import DATA_FILES, ask_to_open
from explorer.widgets.panes import scroll_area
from explorer.widgets.tables import plain_table


class _AnyDataBox(SchemeBox[Classifier]):
    def _data(self) -> None:
        """A scheme here is for several data sets, so the open one must not grey it."""


class SchemeList(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._lines = context, column()
        self._boxes: dict[_AnyDataBox, QWidget] = {}  # with the line that each is on
        scroller = scroll_area(column(self._lines, None), takes_focus=False)
        self._add = button("Add scheme...", self._choose)
        self.setLayout(column(scroller, row(self._add, None), grow=scroller))

    @property
    def classifiers(self) -> list[Classifier]:
        return list(dict.fromkeys(box.scheme for box in self._boxes if isinstance(box.scheme, Classifier)))

    def add(self, scheme: Classifier) -> None:
        box = _AnyDataBox(self._context, Family.CLASSIFIER, scheme)
        box.changed.connect(self.changed)
        self._boxes[box] = holder(row(box, button("Remove", lambda: self._remove(box), "quiet"), grow=box))
        self._lines.addWidget(self._boxes[box])
        self.changed.emit()

    def _remove(self, box: _AnyDataBox) -> None:
        self._boxes.pop(box).deleteLater()
        self.changed.emit()

    def _choose(self) -> None:
        chooser = Chooser(self, self._context, Family.CLASSIFIER, None, None)
        chooser.picked.connect(self.add)
        chooser.drop_from(self._add)


class DataList(QWidget):
    """The data that is open, with its steps and class; then recent files; then the samples."""

    changed = Signal()

    def __init__(self, context: Context, tick_open_data: bool) -> None:
        super().__init__()
        self._context, self._entries = context, QStandardItemModel()
        self._choices: list[Source | Path] = []
        self._view = plain_table("Data sets", self._entries)
        self._view.horizontalHeader().hide()
        self._view.setSelectionMode(self._view.SelectionMode.SingleSelection)
        if context.workspace.data is not None:
            source = context.workspace.source
            about = f"As it is in Preprocess, with its class: {counted(len(source.data), 'instance')}"
            item = self._insert(0, source, source.name, "open now", about)
            item.setCheckState(Qt.CheckState.Checked if tick_open_data else Qt.CheckState.Unchecked)
        self._first_file = len(self._choices)
        for path in recent_files(context):
            self._insert(len(self._choices), path, path.name, "recent file", str(path))
        for sample in samples():
            self._insert(len(self._choices), sample.path, sample.name, "sample", sample.about)
        self._view.setColumnWidth(0, 220)
        self._entries.itemChanged.connect(self.changed)
        self.setLayout(column(self._view, row(button("Add file...", self._add_file), None), grow=self._view))

    @property
    def chosen(self) -> list[Source | Path]:
        states = (self._entries.item(line).checkState() for line in range(len(self._choices)))
        return [each for each, state in zip(self._choices, states, strict=True) if state == Qt.CheckState.Checked]

    def _insert(self, line: int, choice: Source | Path, name: str, origin: str, about: str) -> QStandardItem:
        items = [QStandardItem(name), QStandardItem(origin)]
        for item in items:
            item.setEditable(False)
            item.setToolTip(tooltip(about))
        items[0].setCheckable(True)
        items[1].setEnabled(False)
        self._choices.insert(line, choice)
        self._entries.insertRow(line, items)
        return items[0]

    def _add_file(self) -> None:
        if not (path := ask_to_open(self, self._context, "Add a data set", DATA_FILES)):
            return
        if path not in self._choices:
            self._insert(self._first_file, path, path.name, "file", str(path))
            note_recent(self._context, path)
        item = self._entries.item(self._choices.index(path))
        item.setCheckState(Qt.CheckState.Checked)
        self._view.scrollTo(item.index())
