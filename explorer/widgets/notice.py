"""A message inside a tab, which explains without getting in the way."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame

from explorer.widgets.basics import button, label, literal, row, set_role

Offer = tuple[str, Callable[[], object]]
"""The text of a button, and what it does."""


class Notice(QFrame):
    """Hidden until it has something to say. In a `narrow` place its button goes below the text."""

    def __init__(self, narrow: bool = False) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._action: Callable[[], object] = self.hide
        self._button = button("", lambda: self._action())
        self._dismiss = button("Dismiss", self.hide)
        layout = row(self._text, self._button, self._dismiss, grow=self._text, margin=8)
        if narrow:
            layout.setDirection(QBoxLayout.Direction.TopToBottom)
        self.setLayout(layout)
        self.hide()

    def tell(self, message: str, role: str = "", offer: Offer | None = None) -> None:
        """`role` is "warning", "error", or nothing for plain news. An empty message hides the notice."""
        self._text.setText(message)
        self._button.setVisible(offer is not None)
        self._dismiss.hide()
        if offer:
            self._button.setText(literal(offer[0]))
            self._action = offer[1]
        set_role(self, role)
        self.setVisible(bool(message))

    def announce(self, message: str, role: str = "", offer: Offer | None = None) -> None:
        """Tell something that stays until it is dismissed."""
        self.tell(message, role, offer)
        self._dismiss.show()
