"""Small builders that keep layouts short, and keep users' text from being read as markup."""

import html
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRegularExpression, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QPaintEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QGroupBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from explorer.state.text_size import text_scale
from explorer.widgets.overflow import keep_on_screen, screen_room

_Widget = TypeVar("_Widget", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)

SPACING = 8
MARGIN = 10

Part = QWidget | QLayout | None
"""None stands for stretchable space."""


def row(*parts: Part, grow: Part = None, margin: int = 0) -> QHBoxLayout:
    """`grow` is the part that takes up spare room."""
    return _filled(QHBoxLayout(), parts, grow, margin)


def column(*parts: Part, grow: Part = None, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, margin)


def _filled(layout: _Box, parts: tuple[Part, ...], grow: Part, margin: int) -> _Box:
    layout.setSpacing(SPACING)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is grow)
        else:
            layout.addWidget(part, part is grow)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def panel(title: str, layout: QLayout, role: str = "") -> QGroupBox:
    box = QGroupBox(title)
    box.setProperty("role", role)
    layout.setContentsMargins(MARGIN, 6, MARGIN, MARGIN)
    box.setLayout(layout)
    return box


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the looks in the style sheet."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


class _SingleClickButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Many people double-click everything, and would apply a filter twice."""


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "", tip: str = "") -> QPushButton:
    widget = _SingleClickButton(text) if role == "primary" else QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setToolTip(tooltip(tip))
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def default_button(text: str, on_click: Callable[[], object]) -> QPushButton:
    """The button of a dialog that Enter presses."""
    widget = button(text, on_click, "primary")
    widget.setDefault(True)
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


def add_tick_item(items: QListWidget, text: str, ticked: bool = False) -> QListWidgetItem:
    """It gets its box before it joins the list, which would otherwise leave too little height for that."""
    item = QListWidgetItem(text)
    item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    items.addItem(item)
    return item


def tick_buttons(tick: Callable[[Callable[[int], bool]], None], is_ticked: Callable[[int], bool]) -> list[QPushButton]:
    """All, None and Invert. `tick` is given a test of which positions to tick."""
    tests = {"All": lambda _: True, "None": lambda _: False, "Invert": lambda index: not is_ticked(index)}
    return [button(text, partial(tick, test)) for text, test in tests.items()]


def named(name: str, widget: _Widget) -> _Widget:
    """Give a widget the name by which a screen reader announces it."""
    widget.setAccessibleName(name)
    return widget


class _NamedItems(QStandardItemModel):
    """Typing a name finds its item, though that starts with the likes of `Class: ` or `(Nom) `."""

    def match(
        self,
        start: QModelIndex | QPersistentModelIndex,
        role: int,
        value: Any,
        /,
        hits: int = 1,
        flags: Qt.MatchFlag = Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchWrap,
    ) -> list[QModelIndex]:
        if flags & Qt.MatchFlag.MatchTypeMask != Qt.MatchFlag.MatchStartsWith:
            return super().match(start, role, value, hits, flags)
        pattern = rf"^(?:\(\w+\) |\w+: )?{QRegularExpression.escape(value)}"
        return super().match(start, role, pattern, hits, Qt.MatchFlag.MatchRegularExpression | Qt.MatchFlag.MatchWrap)


def drop_down(name: str, items: Iterable[str] = (), letters: int = 12) -> QComboBox:
    """A combo box that is `letters` wide, however many or long its items are."""
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    widget = QComboBox(sizeAdjustPolicy=policy, minimumContentsLength=letters, maxVisibleItems=20)
    widget.setModel(_NamedItems(widget))
    widget.addItems(list(items))
    return named(name, widget)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so plain text has to be given as HTML."""
    return f'<div style="white-space: pre-wrap">{html.escape(text)}</div>' if text else ""


def literal(text: str) -> str:
    """For a button or a menu item, where & would mark a shortcut and a tab would start one."""
    return " ".join(text.replace("&", "&&").split())


def run_deferred(owner: QWidget, *steps: Callable[[], object]) -> None:
    """Run each step from the event loop, so that input is handled between them."""

    def run_first() -> None:
        steps[0]()
        run_deferred(owner, *steps[1:])

    if steps:
        QTimer.singleShot(0, owner, run_first)


def fit_on_screen(window: QWidget, wanted: QSize) -> None:
    """`wanted` is for the normal size of text."""
    window.resize((wanted * text_scale()).boundedTo(screen_room(window)))


class Dialog(QDialog):
    """A dialog that is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keep_on_screen(self)


class SideWindow(QWidget):
    """A window that stays open beside the Explorer, and closes with it."""

    def __init__(self, parent: QWidget, title: str, size: QSize) -> None:
        super().__init__(parent.window(), Qt.WindowType.Window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keep_on_screen(self)
        self.addAction("Close", self.close).setShortcuts([QKeySequence("Ctrl+W"), QKeySequence("Esc")])
        fit_on_screen(self, size)


class ElidedLabel(QLabel):
    """A one-line label that is elided to fit. The tooltip has the whole text."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))
        self.setAccessibleDescription(text)  # a label that has a name is announced by that, not by its text

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)
