"""The window in which a working becomes an exercise sheet and its key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QTabWidget, QWidget

from core.documents.blocks import Document, Heading
from core.documents.exercise import Exercise, parts_of, why_not_printed
from core.documents.illustrated import illustrated
from core.documents.latex import save_latex
from core.documents.web_page import web_page
from core.support.writing import write_text
from explorer.report.pdf import write_pdf
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.widgets.basics import (
    MARGIN,
    SideWindow,
    add_tick_item,
    button,
    column,
    label,
    named,
    panel,
    row,
    tick_box,
    tick_buttons,
)
from explorer.widgets.file_dialogs import ask_to_save, may_go_on, may_replace, save_in_worker
from explorer.widgets.notice import Notice

_KINDS: dict[str, tuple[str, Callable[[Document, Path], None]]] = {
    "LaTeX": ("LaTeX document (*.tex)", lambda document, path: save_latex(illustrated(list, document), path)),
    "HTML": ("Web page (*.html)", lambda document, path: write_text(path, [web_page(illustrated(list, document))])),
    "PDF": ("PDF document (*.pdf)", lambda document, path: write_pdf(illustrated(list, document), path)),
}


class ExerciseWindow(SideWindow):
    """`draft` has the whole working as its answer."""

    def __init__(self, parent: QWidget, context: Context, draft: Exercise) -> None:
        super().__init__(parent, "Exercise sheet", QSize(1180, 680))
        assert draft.data is not None
        self._context, self._data, self._parts = context, draft.data, parts_of(draft.answer)
        self._saved_question = draft.question
        self._title = named("Title", QLineEdit(draft.title))
        self._question = named("Question", QPlainTextEdit(draft.question, tabChangesFocus=True))
        self._question.setProperty("role", "field")
        self._question.setMaximumHeight(110)
        too_large = why_not_printed(draft.data)
        self._has_table = tick_box("Print the data table", ticked=not too_large)
        self._has_table.setEnabled(not too_large)
        self._list, self._notice = named("Parts of the key", QListWidget()), Notice()
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for first, *_ in self._parts:
            add_tick_item(self._list, first.text if isinstance(first, Heading) else "The opening", ticked=True)
        self._sheet, self._key = DocumentView(context, "Sheet's text"), DocumentView(context, "Key's text")
        self._pages = QTabWidget()
        self._pages.addTab(self._sheet, "Sheet")
        self._pages.addTab(self._key, "Key")
        self._lay_out()
        self._notice.tell(too_large and f"{too_large} Name the file in the question instead.")
        for signal in (self._title.textChanged, self._question.textChanged, self._has_table.toggled):
            signal.connect(self._preview)
        self._list.itemChanged.connect(self._show_key)
        self._pages.currentChanged.connect(self._preview)
        self._preview()

    def _lay_out(self) -> None:
        sheet = column(row(label("Title"), self._title), label("Question"), self._question, self._has_table)
        key = column(self._list, row(*tick_buttons(self._tick, self._is_ticked), None))
        left = column(panel("On the sheet", sheet), parts := panel("In the key", key), grow=parts)
        middle = row(left, panel("Preview", column(self._pages)))
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        saves = [
            button(f"Save as {kind}...", partial(self._save, kind), "primary" * (kind == "PDF")) for kind in _KINDS
        ]
        ending = row(label("The key is saved as a second file.", "muted"), None, *saves)
        self.setLayout(column(middle, self._notice, ending, grow=middle, margin=MARGIN))

    @property
    def _exercise(self) -> Exercise:
        answer = [block for line, part in enumerate(self._parts) if self._is_ticked(line) for block in part]
        data = self._data if self._has_table.isChecked() else None
        return Exercise(self._title.text().strip() or "Exercise", self._question.toPlainText(), data, answer)

    def _is_ticked(self, line: int) -> bool:
        return self._list.item(line).checkState() == Qt.CheckState.Checked

    def _tick(self, is_wanted: Callable[[int], bool]) -> None:
        for line in range(self._list.count()):
            self._list.item(line).setCheckState(Qt.CheckState.Checked if is_wanted(line) else Qt.CheckState.Unchecked)

    def _show_key(self) -> None:
        self._pages.setCurrentWidget(self._key)
        self._preview()

    def _preview(self) -> None:
        if self._pages.currentWidget() is self._key:
            self._key.rework(self._exercise.key)
        else:
            self._sheet.rework(self._exercise.sheet)

    def _save(self, kind: str) -> None:
        exercise = self._exercise
        path = ask_to_save(self, self._context, "Save exercise sheet", exercise.title, _KINDS[kind][0])
        if path and (not _key_path(path).exists() or may_replace(self, _key_path(path))):
            job = save_in_worker(self, self._context, partial(_save_both, kind), exercise, path)
            self._notice.tell(f"Writing {path.name}...", "", ("Stop", job.stop))
            self._saving = job, path, exercise.question
            job.ended.connect(self._saved)

    def _saved(self) -> None:
        job, path, question = self._saving
        if job.succeeded:
            self._saved_question = question
        self._notice.tell(f"Saved {path}, and its key as {_key_path(path).name}" if job.succeeded else "")

    def closeEvent(self, event: QCloseEvent) -> None:
        is_saved = self._question.toPlainText() == self._saved_question
        event.setAccepted(is_saved or may_go_on(self, "Your question is in no file yet. Close without saving it?"))


def _key_path(sheet: Path) -> Path:
    return sheet.with_stem(f"{sheet.stem}-key")


def _save_both(kind: str, exercise: Exercise, path: Path) -> None:
    _, save = _KINDS[kind]
    save(exercise.sheet(), path)
    save(exercise.key(), _key_path(path))
