"""The dialogs in which new attributes are declared: those of a new data set, or one more."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.dataset.attribute import Attribute, Kind
from core.dataset.editing import blank_table, declared_attribute
from core.dataset.table import Dataset
from core.scheme.option_types import Integer
from core.support.errors import PukekoError
from explorer.data_editor.baskets_dialog import BasketsDialog
from explorer.scheme_editor.number_field import NumberField
from explorer.state.text_size import scaled
from explorer.widgets.basics import (
    Dialog,
    button,
    column,
    default_button,
    drop_down,
    fit_on_screen,
    label,
    named,
    panel,
    row,
)
from explorer.widgets.notice import Notice
from explorer.widgets.panes import scroll_area

_FIRST_LINES = 4
_DETAILS = {Kind.NOMINAL: "Its labels, such as: yes, no", Kind.DATE: "Its pattern, if not yyyy-MM-dd"}


class NewDataDialog(Dialog):
    """Once accepted, `data` has the attributes and rows of missing values."""

    data: Dataset
    baskets_typed = Signal(object)
    """A whole data set, made from lists of items in place of declared attributes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New data set")
        self._relation = named("Relation", QLineEdit("my-data"))
        self._rows = NumberField(Integer(label="Rows", least=1, most=10_000), "10")
        self._lines: list[_Declaration] = []
        self._list, self._notice = column(), Notice()
        scroller = scroll_area(column(self._list, row(button("Add attribute", self._add), None), None))
        hint = label("The last attribute is the class. A line with no name is left out.", "muted")
        attributes = panel("Attributes", column(hint, scroller))
        top = row(label("Relation"), self._relation, label("Rows"), self._rows, grow=self._relation)
        baskets = button("Type baskets...", self._type_baskets)
        buttons = row(baskets, None, button("Type the rows", self._finish, "primary"), button("Cancel", self.reject))
        self.setLayout(column(top, attributes, self._notice, buttons, grow=attributes, margin=14))
        for _ in range(_FIRST_LINES):
            self._add()
        fit_on_screen(self, QSize(760, 480))

    def _add(self) -> None:
        self._lines.append(line := _Declaration(len(self._lines) + 1))
        self._list.addWidget(line)

    def _type_baskets(self) -> None:
        dialog = BasketsDialog(self)

        def use() -> None:
            self.baskets_typed.emit(dialog.data)
            self.reject()

        dialog.accepted.connect(use)
        dialog.open()

    def _finish(self) -> None:
        try:
            attributes = [declared_attribute(*line.entries()) for line in self._lines if line.entries()[0].strip()]
            self.data = blank_table(self._relation.text(), attributes, self._rows.value())
        except PukekoError as error:
            self._notice.tell(str(error), "error")
        else:
            self.accept()


def ask_for_attribute(parent: QWidget, use: Callable[[Attribute], None]) -> None:
    """`use` may refuse with a PukekoError."""
    dialog, line, notice = Dialog(parent, "Add attribute"), _Declaration(1), Notice()

    def finish() -> None:
        try:
            use(declared_attribute(*line.entries()))
        except PukekoError as error:
            notice.tell(str(error), "error")
        else:
            dialog.accept()

    buttons = row(None, default_button("OK", finish), button("Cancel", dialog.reject))
    dialog.setLayout(column(line, notice, None, buttons, margin=14))
    dialog.setMinimumSize(640, 170)
    dialog.open()


class _Declaration(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._name = named(f"Name {number}", QLineEdit(placeholderText="Name"))
        self._kind = drop_down(f"Type {number}", [kind.value.capitalize() for kind in Kind])
        self._details = named(f"Labels {number}", QLineEdit())
        self._name.setFixedWidth(scaled(190))
        self._kind.currentIndexChanged.connect(self._refresh)
        self.setLayout(row(self._name, self._kind, self._details, grow=self._details))
        self._refresh()

    def entries(self) -> tuple[str, Kind, str]:
        return self._name.text(), list(Kind)[self._kind.currentIndex()], self._details.text()

    def _refresh(self) -> None:
        kind = self.entries()[1]
        self._details.setEnabled(kind in _DETAILS)
        self._details.setPlaceholderText(_DETAILS.get(kind, ""))
