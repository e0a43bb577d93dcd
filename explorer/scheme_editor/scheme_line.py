"""A Choose button beside the line that names a scheme, with the menu that copies and enters such lines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QPaintEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from core.dataset.table import Dataset
from core.scheme.base import Family, Scheme
from core.scheme.parsing import parse_scheme
from core.scheme.registry import NotInstalledError
from core.support.errors import PukekoError, shortened
from explorer.scheme_editor.chooser import Chooser
from explorer.state.context import Context
from explorer.widgets.basics import MARGIN, Dialog, button, column, default_button, label, literal, named, row, tooltip
from explorer.widgets.notice import Notice

_MOST_HISTORY = 10


class SchemeLine(QWidget):
    changed = Signal()
    properties_wanted = Signal()

    def __init__(self, context: Context, family: Family, scheme: Scheme | None) -> None:
        super().__init__()
        self.context, self._family, self.scheme = context, family, scheme
        self._history: list[Scheme] = []
        self._choose = button("Choose", self._drop_chooser)
        self._line = named(f"{family.noun.capitalize()} configuration", _Line())
        self._line.clicked.connect(lambda: self.properties_wanted.emit() if self.scheme else self._drop_chooser())
        self._line.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._line.customContextMenuRequested.connect(self._show_menu)
        self.setLayout(row(self._choose, self._line, grow=self._line))
        self.show_scheme(scheme)

    def show_scheme(self, scheme: Scheme | None) -> None:
        """Like `set_scheme`, but without emitting `changed`."""
        self.scheme = scheme
        self._line.setText(literal(str(scheme)))
        tip = f"{scheme}\n\nClick to change the options. Right-click for more." if scheme else ""
        self._line.setToolTip(tooltip(tip))

    def set_scheme(self, scheme: Scheme) -> None:
        self.show_scheme(scheme)
        self.changed.emit()

    def note_used(self) -> None:
        """Put the scheme into the History menu."""
        if self.scheme:
            self._history = list(dict.fromkeys([self.scheme, *self._history]))[:_MOST_HISTORY]

    def _data(self) -> Dataset | None:
        """The data to judge schemes by. What a scheme inside another will be given is not known."""
        return None

    def _drop_chooser(self) -> None:
        chooser = Chooser(self, self.context, self._family, self.scheme, self._data())
        chooser.picked.connect(self.set_scheme)
        chooser.drop_from(self._choose)

    def _show_menu(self, position: QPoint) -> None:
        menu, command = QMenu(self), self.scheme.command.strip() if self.scheme else ""
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Show properties...", self.properties_wanted.emit).setEnabled(bool(command))
        copy = menu.addAction("Copy configuration to clipboard", lambda: QGuiApplication.clipboard().setText(command))
        copy.setEnabled(bool(command))
        menu.addAction("Enter configuration...", lambda: self._ask("Enter configuration", ""))
        edit = menu.addAction("Edit configuration...", lambda: self._ask("Edit configuration", command))
        edit.setEnabled(bool(command))
        if self._history:
            history = menu.addMenu("History")
            for scheme in self._history:
                history.addAction(literal(shortened(str(scheme), 90)), partial(self.set_scheme, scheme))
        menu.popup(self._line.mapToGlobal(position))

    def _ask(self, title: str, text: str) -> None:
        ConfigurationDialog(self, title, self.context, self._family, text, self.set_scheme).open()


class _Line(QPushButton):
    """Looks like a text field, with the scheme's name in bold."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "field")
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        name, _, options = self.text().replace("&&", "&").partition(" ")
        space = self.rect().adjusted(MARGIN, 0, -MARGIN, 0)
        for text, bold in ((name + " ", True), (options, False)):
            font = self.font()
            font.setBold(bold)
            painter.setFont(font)
            metrics = painter.fontMetrics()
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, space.width())
            painter.drawText(space, Qt.AlignmentFlag.AlignVCenter, shown)
            space.setLeft(space.left() + metrics.horizontalAdvance(text))


class ConfigurationDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, context: Context, family: Family, text: str, use: Callable[[Scheme], None]
    ) -> None:
        super().__init__(parent, title)
        self._context, self._family = context, family
        self._field = named("Configuration", QLineEdit(text))
        self._field.textChanged.connect(self._check)
        self._notice = Notice()
        self._ok = default_button("OK", self.accept)
        self.accepted.connect(lambda: use(self._parsed()))
        hint = label(f"The {family.noun}'s full or short name, then its options, as a handout gives them.", "muted")
        buttons = row(None, self._ok, button("Cancel", self.reject))
        self.setLayout(column(hint, self._field, self._notice, None, buttons, margin=14))
        self.setMinimumSize(680, 190)
        self._check()

    def _parsed(self) -> Scheme:
        return parse_scheme(self._field.text(), self._context.registry, self._family)

    def _check(self) -> None:
        self._ok.setEnabled(False)
        try:
            self._parsed()
        except NotInstalledError as error:
            self._notice.tell(str(error), "warning", ("Install", partial(self._install, error.package)))
        except PukekoError as error:
            self._notice.tell(str(error) if self._field.text().strip() else "", "error")
        else:
            self._notice.tell("")
            self._ok.setEnabled(True)

    def _install(self, package: str) -> None:
        self._context.set_installed(package, True)
        self._check()
