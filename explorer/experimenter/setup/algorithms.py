"""The Algorithms panel."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from core.formats.files import read_text
from core.scheme.base import Family, Scheme
from core.scheme.kinds.classifier import Classifier
from core.scheme.parsing import parse_scheme
from core.scheme.registry import built_in
from core.support.errors import OptionError, PukekoError
from explorer.experimenter.setup.ordered_list import OrderedList
from explorer.scheme_editor.options_editor import OptionsEditor
from explorer.scheme_editor.scheme_line import ConfigurationDialog
from explorer.state.context import Context
from explorer.widgets.basics import Dialog, add_item, button, column, default_button, label, named, row
from explorer.widgets.file_dialogs import TEXT_FILES, ask_to_open, save_text, show_failure
from explorer.widgets.notice import Notice


class AlgorithmList(OrderedList[Classifier]):
    def __init__(self, context: Context) -> None:
        super().__init__("Algorithms")
        self._context = context
        self._last = built_in("rules.ZeroR", Classifier)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        first = row(button("Add new...", lambda: self._ask(self._last, self.add)), self.edit_button, self.delete_button)
        load = button("Load options...", self._load, tip="Add the schemes of a text file, one on each line")
        save = button("Save options...", self._save, tip="Save the selected schemes, or all, as lines of text")
        self.setLayout(
            column(first, self.view, row(load, save, None, self.up_button, self.down_button), grow=self.view)
        )

    def describe(self, item: Classifier) -> tuple[str, str]:
        return str(item), item.command

    def edit(self, place: int) -> None:
        self._ask(self.items[place], partial(self.put, place))

    def _ask(self, scheme: Classifier, use: Callable[[Classifier], None]) -> None:
        def accepted() -> None:
            self._last = cast(Classifier, editor.scheme())
            use(self._last)

        editor = OptionsEditor(self, self._context, scheme, choosing=Family.CLASSIFIER)
        editor.accepted.connect(accepted)
        editor.open()

    @property
    def _commands(self) -> str:
        return "".join(f"{self.items[place].command.strip()}\n" for place in self.selected or range(len(self.items)))

    def _add_lines(self, text: str) -> None:
        """All or none. Raises OptionError."""
        schemes = []
        for number, line in enumerate(text.splitlines(), 1):
            try:
                schemes += [parse_scheme(line, self._context.registry, Family.CLASSIFIER)] if line.strip() else []
            except PukekoError as error:
                raise OptionError(f"Line {number}: {error}") from None
        self.add(*cast(list[Classifier], schemes))

    def _load(self) -> None:
        if path := ask_to_open(self, self._context, "Load options", TEXT_FILES, among_samples=False):
            try:
                self._add_lines(read_text(path))
            except PukekoError as error:
                show_failure(self, self._context, f"{path.name}: {error}")

    def _save(self) -> None:
        save_text(self, self._context, "Save options", "algorithms", self._commands)

    def _show_menu(self, position: QPoint) -> None:
        menu, selected = QMenu(self, toolTipsVisible=True), self.selected
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        why_not = "" if len(selected) == 1 else "Select one scheme first."
        add_item(menu, "Add configuration(s)...", self._ask_for_lines)
        add_item(menu, "Show properties...", lambda: self.edit(selected[0]), why_not)
        add_item(
            menu, "Copy configuration(s) to clipboard", lambda: QGuiApplication.clipboard().setText(self._commands)
        )
        add_item(menu, "Enter configuration...", lambda: self._ask_for_line(selected[0]), why_not)
        menu.popup(self.view.viewport().mapToGlobal(position))

    def _ask_for_line(self, place: int) -> None:
        def use(scheme: Scheme) -> None:
            self.put(place, cast(Classifier, scheme))

        ConfigurationDialog(self, "Enter configuration", self._context, Family.CLASSIFIER, "", use).open()

    def _ask_for_lines(self) -> None:
        def finish() -> None:
            try:
                self._add_lines(lines.toPlainText())
            except OptionError as error:
                notice.tell(str(error), "error")
            else:
                dialog.accept()

        dialog, notice = Dialog(self, "Add configuration(s)"), Notice()
        lines = named("Configurations", QPlainTextEdit(tabChangesFocus=True))
        lines.setProperty("role", "field")
        hint = label("One scheme on each line, with its options, such as: IBk -K 3", "muted")
        buttons = row(None, default_button("OK", finish), button("Cancel", dialog.reject))
        dialog.setLayout(column(hint, lines, notice, buttons, grow=lines, margin=14))
        dialog.setMinimumSize(640, 320)
        dialog.open()
