"""A dialog that asks for a line of text or two, and stays open until they are accepted."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from core.support.errors import PukekoError
from explorer.widgets.basics import Dialog, button, column, default_button, label, named, row
from explorer.widgets.notice import Notice


def prompt(parent: QWidget, title: str, fields: Mapping[str, str], use: Callable[..., object], hint: str = "") -> None:
    """`fields` gives each field's name and first text. `use` gets the texts, and may refuse with a PukekoError."""
    dialog = Dialog(parent, title)
    form = QFormLayout()
    notice = Notice()
    edits = [named(name, QLineEdit(text)) for name, text in fields.items()]
    for edit in edits:
        form.addRow(label(edit.accessibleName()), edit)

    def finish() -> None:
        try:
            use(*(edit.text() for edit in edits))
        except PukekoError as error:
            notice.tell(str(error), "error")
        else:
            dialog.accept()

    ok = default_button("OK", finish)
    hints = [label(hint, "muted", wrap=True)] if hint else []
    dialog.setLayout(column(*hints, form, notice, None, row(None, ok, button("Cancel", dialog.reject)), margin=14))
    dialog.setMinimumSize(480, 200)
    edits[0].selectAll()
    dialog.open()
