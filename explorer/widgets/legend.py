"""The key to the class colours."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core.figures.colours import Key


class Legend(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setAccessibleName("Legend")

    def show_key(self, key: Key) -> None:
        entries = (f'<span style="color: {colour}">■</span>&nbsp;{_unbroken(text)}' for text, colour in key)
        self.setText("&nbsp;&nbsp; ".join(f'<span style="white-space: nowrap">{entry}</span>' for entry in entries))


def _unbroken(text: str) -> str:
    """Qt would break a line after a hyphen, unless a word joiner follows it."""
    return html.escape(text).replace("-", "-&#8288;")
