"""The window in which a lab report is put together."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from core.errors import counted
from core.runs.base import Run
from core.runs.lab_report import save_web_page
from core.runs.saved import Cover
from explorer.context import Context
from explorer.views.pdf import save_pdf
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, named, panel, row, tick_box, tooltip
from explorer.widgets.file_dialogs import ask_to_save, complaint
from explorer.widgets.notice import Notice

_KINDS = {".html": ("Web page (*.html)", save_web_page), ".pdf": ("PDF document (*.pdf)", save_pdf)}


class ReportWindow(SideWindow):
    """What is typed goes straight into the workspace, so closing the window loses nothing."""

    def __init__(self, parent: QWidget, context: Context, chosen: list[Run] | None = None) -> None:
        super().__init__(parent, "Lab report", QSize(980, 640))
        self._context, self._workspace, cover = context, context.workspace, context.workspace.cover
        self._runs: list[Run] = []
        self._left_out = {run for run in self._workspace.runs if chosen and run not in chosen}
        self._title, self._author = named("Title", QLineEdit(cover.title)), named("Name", QLineEdit(cover.author))
        self._introduction, self._note = _text_box("Introduction", cover.introduction), _text_box("Notes", "")
        self._parts = [
            tick_box("Output text", cover.has_output),
            tick_box("Trees, curves and plots", cover.has_figures),
            tick_box("Working", cover.has_working),
        ]
        self._list, self._notice = named("Results to include", QListWidget()), Notice()
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._saves = [
            button("Save as HTML...", lambda: self._save(".html")),
            button("Save as PDF...", lambda: self._save(".pdf"), "primary"),
        ]
        self._lay_out()
        typed = self._title.textChanged, self._author.textChanged, self._introduction.textChanged
        for signal in (*typed, *(part.toggled for part in self._parts)):
            signal.connect(self._keep_cover)
        self._note.textChanged.connect(self._keep_note)
        self._list.currentRowChanged.connect(self._show_note)
        self._list.itemChanged.connect(self._follow_ticks)
        self._workspace.runs_changed.connect(self._list_runs)
        self._list_runs()

    def _lay_out(self) -> None:
        form = QFormLayout()
        for field in (self._title, self._author, self._introduction):
            form.addRow(label(field.accessibleName()), field)
        self._introduction.setMaximumHeight(90)
        self._cases = label(role="muted", wrap=True)
        self._forget = button("Remove them", self._forget_cases, "quiet")
        notes = column(self._note, row(self._cases, self._forget, grow=self._cases), grow=self._note)
        middle = row(panel("Results to include", column(self._list)), panel("Your notes on this result", notes))
        middle.setStretch(0, 1)
        middle.setStretch(1, 1)
        ending = row(label("Include:"), *self._parts, None, *self._saves)
        self.setLayout(column(panel("First page", form), middle, self._notice, ending, grow=middle, margin=MARGIN))

    def _list_runs(self) -> None:
        line = self._list.currentRow()
        self._runs = [run for run in self._workspace.runs if run.output]
        with QSignalBlocker(self._list):
            self._list.clear()
            for run in self._runs:
                item = QListWidgetItem(f"{run.title}: {run.outcome}\n{run.setting}", self._list)
                item.setToolTip(tooltip(str(run.request.scheme)))
                item.setCheckState(Qt.CheckState.Unchecked if run in self._left_out else Qt.CheckState.Checked)
            self._list.setCurrentRow(min(max(line, 0), len(self._runs) - 1))
        self._show_note()
        self._follow_ticks()

    @property
    def _current(self) -> Run | None:
        return self._runs[self._list.currentRow()] if self._list.currentRow() >= 0 else None

    def _follow_ticks(self) -> None:
        ticks = (self._list.item(line).checkState() for line in range(len(self._runs)))
        self._left_out = {run for run, tick in zip(self._runs, ticks, strict=True) if tick == Qt.CheckState.Unchecked}
        has_some = len(self._left_out) < len(self._runs)
        for control in self._saves:
            control.setEnabled(has_some)
        lacking = "Tick at least one result." if self._runs else "There is no result yet. Press Start in a tab first."
        self._notice.tell("" if has_some else lacking)

    def _show_note(self) -> None:
        run = self._current
        with QSignalBlocker(self._note):
            self._note.setPlainText(run.note if run else "")
        self._note.setEnabled(run is not None)
        cases = len(run.cases) if run else 0
        self._cases.setText(f"Its working has {counted(cases, 'new case')}." * bool(cases))
        self._forget.setVisible(bool(cases))

    def _keep_note(self) -> None:
        if run := self._current:
            run.note = self._note.toPlainText()
            self._workspace.annotated.emit()

    def _forget_cases(self) -> None:
        if run := self._current:
            run.cases = ()
            self._workspace.annotated.emit()
            self._show_note()

    def _keep_cover(self) -> None:
        words = self._title.text(), self._author.text(), self._introduction.toPlainText()
        self._workspace.cover = Cover(*words, *(part.isChecked() for part in self._parts))
        self._workspace.annotated.emit()

    def _save(self, extension: str) -> None:
        (kind, save), cover = _KINDS[extension], self._workspace.cover
        if path := ask_to_save(self, self._context, "Save lab report", cover.title or Cover.title, kind):
            report = [replace(run) for run in self._runs if run not in self._left_out], cover  # typing may go on
            self._notice.tell(f"Writing {path.name}...")
            job = self._context.jobs.start(
                save,
                report,
                path,
                on_success=lambda _: self._workspace.log(f"Saved {path}"),
                on_failure=complaint(self, self._context),
            )
            self._saving = job, path
            job.ended.connect(self._saved)

    def _saved(self) -> None:
        job, path = self._saving
        self._notice.tell(f"Saved {path}" * job.succeeded, "", ("Open it", lambda: _open(path)))


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def _text_box(name: str, text: str) -> QPlainTextEdit:
    box = named(name, QPlainTextEdit(text, tabChangesFocus=True))
    box.setProperty("role", "field")
    return box
