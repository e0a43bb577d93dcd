"""A question that has to be answered before something happens."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.widgets.basics import Dialog, button, column, label, row


class Question(Dialog):
    """It stays until it is answered, even if the workspace behind it is replaced."""


def ask(parent: QWidget, question: str, detail: str, answers: Mapping[str, Callable[[], object]], leave: str) -> Dialog:
    """The first answer is the default. `leave` names the button that, like Esc, does nothing."""
    dialog = Question(parent, "Pukeko")

    def choose(action: Callable[[], object]) -> None:
        dialog.accept()
        action()

    buttons = [
        button(text, partial(choose, action), "" if place else "primary")
        for place, (text, action) in enumerate(answers.items())
    ]
    buttons[0].setDefault(True)
    texts = label(question, "title", wrap=True), label(detail, wrap=True)
    dialog.setLayout(column(*texts, None, row(None, *buttons, button(leave, dialog.reject)), margin=16))
    dialog.setMinimumSize(500, 170)
    dialog.open()
    return dialog
