"""Small builders that keep layouts short, and keep users' text from being read as markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QGroupBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

_Widget = TypeVar("_Widget", bound=QWidget)

SPACING = 8
MARGIN = 10

Part = QWidget | QLayout | None
"""None stands for stretchable space."""


def row(*parts: Part, grow: Part = None, margin: int = 0) -> QHBoxLayout:
    """`grow` is the part that takes up spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, grow, margin)
    return layout


def column(*parts: Part, grow: Part = None, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow, margin)
    return layout


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, margin: int) -> None:
    layout.setSpacing(SPACING)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is grow)
        else:
            layout.addWidget(part, part is grow)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def panel(title: str, layout: QLayout) -> QGroupBox:
    box = QGroupBox(title)
    layout.setContentsMargins(MARGIN, 6, MARGIN, MARGIN)
    box.setLayout(layout)
    return box


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the looks in the style sheet."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


class _OnceButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Many people double-click everything, and would apply a filter twice."""


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "", tip: str = "") -> QPushButton:
    widget = _OnceButton(text) if role == "primary" else QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setToolTip(tooltip(tip))
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def add_item(menu: QMenu, text: str, on_click: Callable[[], object], why_not: str = "") -> None:
    """A menu item. If there is a reason why it cannot be used, it is grey and its tooltip gives that."""
    action = menu.addAction(text, on_click)
    action.setEnabled(not why_not)
    action.setToolTip(tooltip(why_not))


def tick_box(text: str, ticked: bool) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setChecked(ticked)
    return widget


def named(name: str, widget: _Widget) -> _Widget:
    """Give a widget the name by which a screen reader announces it."""
    widget.setAccessibleName(name)
    return widget


def drop_down(name: str) -> QComboBox:
    """A list whose width does not depend on its items, however many or long."""
    widget = named(name, QComboBox())
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(12)
    widget.setMaxVisibleItems(20)
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so plain text has to be given as HTML."""
    return f'<div style="white-space: pre-wrap">{html.escape(text)}</div>' if text else ""


def literal(text: str) -> str:
    """For a button or a menu item, where & would mark a shortcut and a tab would start one."""
    return " ".join(text.replace("&", "&&").split())


def in_turns(owner: QWidget, *steps: Callable[[], object]) -> None:
    """Do these soon, one by one. The mouse and the keyboard get a turn before each."""

    def take_turn() -> None:
        steps[0]()
        in_turns(owner, *steps[1:])

    if steps:
        QTimer.singleShot(0, owner, take_turn)


def fit_on_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(window.screen().availableSize() - QSize(40, 60)))


class Dialog(QDialog):
    """A dialog that is made for one use."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


class SideWindow(QWidget):
    """A window that stays open beside the Explorer, and closes with it."""

    def __init__(self, parent: QWidget, title: str, size: QSize) -> None:
        super().__init__(parent.window(), Qt.WindowType.Window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.addAction("Close", self.close).setShortcuts([QKeySequence("Ctrl+W"), QKeySequence("Esc")])
        fit_on_screen(self, size)


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours. The tooltip has all of it."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))
        self.setAccessibleDescription(text)  # a label that has a name is announced by that, not by its text

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)
