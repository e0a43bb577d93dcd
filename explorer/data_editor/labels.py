"""The dialog in which the labels of a nominal attribute are added, renamed and removed."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView, QWidget

from core.dataset import editing
from core.dataset.summary import summarize
from core.dataset.table import Dataset
from core.support.errors import DataError, counted, shortened
from explorer.data_editor.sheet import DatasetModel
from explorer.widgets.basics import Dialog, button, column, default_button, row
from explorer.widgets.notice import Notice
from explorer.widgets.prompt import prompt
from explorer.widgets.tables import TextRows, plain_table


class LabelEditor(Dialog):
    """Each change goes straight into the Viewer, whose Undo takes it back."""

    def __init__(self, parent: QWidget, sheet: DatasetModel, index: int) -> None:
        super().__init__(parent, f"Labels of {shortened(sheet.table.attributes[index].name)}")
        self._sheet = sheet
        self._index = index
        self._rows = TextRows()
        self._table = plain_table("Labels", self._rows)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._table.activated.connect(self._rename)
        self._notice = Notice()
        self._changes = button("Rename...", self._rename), button("Remove", self._remove)
        buttons = row(button("Add...", self._add), *self._changes, None, default_button("Close", self.accept))
        self.setLayout(column(self._table, self._notice, buttons, grow=self._table, margin=14))
        self.resize(460, 420)
        self._list(0)

    @property
    def _code(self) -> int:
        return self._table.currentIndex().row()

    def _list(self, current: int) -> None:
        self._summary = summary = summarize(self._sheet.table, self._index)
        labels = summary.attribute.labels
        self._rows.show_rows(("Label", "Count"), len(labels), lambda at: (labels[at], str(summary.label_counts[at])))
        self._table.setColumnWidth(0, 300)
        self._table.selectRow(min(current, len(labels) - 1))
        for control in self._changes:
            control.setEnabled(bool(labels))

    def _edit(self, edit: Callable[..., Dataset], *arguments: object, current: int) -> None:
        self._sheet.edit(edit(self._sheet.table, self._index, *arguments))
        self._notice.hide()
        self._list(current)

    def _add(self) -> None:
        end = self._rows.rowCount()
        prompt(self, "Add label", {"Label": ""}, lambda text: self._edit(editing.with_labels, [text], current=end))

    def _rename(self) -> None:
        code = self._code
        old = {"Label": self._summary.attribute.labels[code]}
        hint = "Give it the name of another label to merge the two."
        prompt(
            self,
            "Rename label",
            old,
            lambda text: self._edit(editing.with_label_renamed, code, text, current=code),
            hint,
        )

    def _remove(self) -> None:
        count = int(self._summary.label_counts[self._code])
        try:
            self._edit(editing.without_label, self._code, current=self._code)
        except DataError as error:
            self._notice.tell(str(error), "error")
        else:
            self._notice.tell(f"The value is now missing in {counted(count, 'row')}." if count else "")
