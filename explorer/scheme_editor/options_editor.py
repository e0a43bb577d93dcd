"""The dialog in which a scheme's options are set."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from core.dataset.table import Dataset
from core.formats.files import read_text
from core.scheme.base import DataScheme, Family, Scheme
from core.scheme.parsing import parse_scheme
from core.support.errors import PukekoError
from explorer.scheme_editor.chooser import Chooser
from explorer.scheme_editor.option_fields import Target
from explorer.scheme_editor.options_form import OptionsForm
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.widgets.basics import (
    Dialog,
    button,
    column,
    default_button,
    discard,
    fit_on_screen,
    label,
    named,
    panel,
    row,
)
from explorer.widgets.file_dialogs import TEXT_FILES, ask_to_open, save_text
from explorer.widgets.notice import Notice
from explorer.widgets.overflow import screen_room
from explorer.widgets.panes import scroll_area

_WIDTH = 940


class OptionsEditor(Dialog):
    def __init__(
        self,
        parent: QWidget,
        context: Context,
        scheme: Scheme,
        data: Dataset | None = None,
        choosing: Family | None = None,
    ) -> None:
        """`data` is what the scheme will be given, if that is not the open data.

        When `choosing`, the editor has a Choose button of its own, and the scheme is for no data in particular.
        """
        super().__init__(parent, scheme.full_name)
        data = context.workspace.data if data is None and not choosing else data
        self._target = None if data is None else Target(data)
        self._context, self._type, self._choosing = context, type(scheme), choosing
        self._form = OptionsForm(context, scheme, self._target)
        self._form_slot = column()
        self._summary = self._about(scheme)
        self._contents = contents = column(self._summary, panel("Options", self._form_slot), None)
        scroller = scroll_area(contents, takes_focus=False)
        self._page = cast(QWidget, scroller.widget())
        self._line = named("Configuration", label(wrap=True))
        self._line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notice = Notice()
        self._ok = default_button("OK", self.accept)
        self._save = button("Save...", self._save_file, tip="Save this configuration as a line of text")
        load = button("Open...", self._open_file, tip="Read a saved configuration")
        reset = button("Reset", lambda: self._edit(self._type.as_chosen()), tip="Set every option back to its default")
        buttons = row(load, self._save, reset, None, self._ok, button("Cancel", self.reject))
        self._title, self._choose = label(scheme.full_name, "title"), button("Choose", self._drop_chooser)
        title = row(*[self._choose] * bool(choosing), self._title, None)
        self.setLayout(column(title, scroller, self._line, self._notice, buttons, grow=scroller, margin=14))
        self._add_form()
        self._page.ensurePolished()
        fit_on_screen(self, QSize(_WIDTH, 400))
        self._grow()
        self._page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # something has unfolded
            self._grow()
        return False

    def _grow(self) -> None:
        wanted = self._page.heightForWidth(self.width() - 40) + scaled(150)
        if wanted > self.height():
            self.resize(self.width(), min(wanted, screen_room(self).height()))
            overhang = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
            if overhang > 0 and self.isVisible():
                self.move(self.x(), self.y() - overhang)

    def scheme(self) -> Scheme:
        return self._form.scheme()

    def _about(self, scheme: Scheme) -> QWidget:
        summary, *rest = scheme.about()
        details = {"More": "\n\n".join(rest)}
        if isinstance(scheme, DataScheme):
            accepted = scheme.capabilities.described().items()
            details["Capabilities"] = "\n".join(f"{aspect}: {answer}" for aspect, answer in accepted)
        folds = [_toggled_text(name, text) for name, text in details.items() if text]
        first = label(summary, wrap=True)
        heading = row(first, *(toggle for toggle, _ in folds), grow=first)
        return panel("About", column(heading, *(body for _, body in folds)))

    def _drop_chooser(self) -> None:
        assert self._choosing
        chooser = Chooser(self, self._context, self._choosing, self._type(), None)
        chooser.picked.connect(self._change_scheme)
        chooser.drop_from(self._choose)

    def _change_scheme(self, scheme: Scheme) -> None:
        discard(self._summary)
        self._type, self._summary = type(scheme), self._about(scheme)
        self._contents.insertWidget(0, self._summary)
        self.setWindowTitle(scheme.full_name)
        self._title.setText(scheme.full_name)
        self._edit(scheme)

    def _edit(self, scheme: Scheme) -> None:
        discard(self._form)
        self._form = OptionsForm(self._context, scheme, self._target)
        self._add_form()

    def _add_form(self) -> None:
        self._form.changed.connect(self._check)
        self._form_slot.addWidget(self._form)
        self._check()

    def _check(self) -> None:
        try:
            line, fault = str(self.scheme()), ""
        except PukekoError as error:
            line, fault = "", str(error)
        self._line.setText(line)
        self._line.setVisible(not fault)
        self._notice.tell(fault, "error")
        self._ok.setEnabled(not fault)
        self._save.setEnabled(not fault)

    def _save_file(self) -> None:
        save_text(self, self._context, "Save configuration", self._type.short_name(), f"{self.scheme().command}\n")

    def _open_file(self) -> None:
        if not (path := ask_to_open(self, self._context, "Open configuration", TEXT_FILES)):
            return
        try:
            scheme = parse_scheme(read_text(path), self._context.registry, Family.of(self._type.full_name))
        except PukekoError as error:
            self._notice.announce(f"{path.name}: {error}", "error")
            return
        if self._choosing or isinstance(scheme, self._type):
            self._change_scheme(scheme)
        else:
            self._notice.announce(f"{path.name} is for {scheme.short_name()}, not {self._type.short_name()}.", "error")


def _toggled_text(name: str, text: str) -> tuple[QPushButton, QLabel]:
    """A button, and the text that it shows and hides."""
    toggle, body = button(name), label(text, wrap=True)
    toggle.setCheckable(True)
    toggle.toggled.connect(body.setVisible)
    body.hide()
    return toggle, body
