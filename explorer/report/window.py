"""The window in which a lab report is put together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from core.results.comparison.names import run_names
from core.results.lab_report import save_web_page, save_word_document
from core.results.run import Run, reported
from core.results.saved import Cover
from core.scheme.base import Family
from core.support.errors import counted
from explorer.report.pdf import save_pdf
from explorer.report.plot_list import PlotList
from explorer.state.context import Context
from explorer.widgets.basics import (
    MARGIN,
    SideWindow,
    button,
    column,
    drop_down,
    label,
    named,
    panel,
    row,
    tick_box,
    tooltip,
)
from explorer.widgets.file_dialogs import ask_to_save, save_in_worker
from explorer.widgets.notice import Notice

_KINDS = {
    ".html": ("Web page (*.html)", save_web_page),
    ".docx": ("Word document (*.docx)", save_word_document),
    ".pdf": ("PDF document (*.pdf)", save_pdf),
}
_MOST_LABELS = 100
_PARTS = {
    "has_data": "Data and steps",
    "has_comparison": "Comparison",
    "has_figures": "Trees, curves and plots",
    "has_output": "Output text",
    "has_model": "Model text",
    "has_working": "Working",
}


def show_report_window(parent: QWidget, context: Context, chosen: Sequence[Run] = ()) -> None:
    """There is only one such window, since two would overwrite each other's text."""
    windows = (each for each in parent.window().findChildren(ReportWindow) if each.isVisible())
    window = next(windows, None) or ReportWindow(parent, context)
    window.choose(chosen)
    window.show()
    window.raise_()
    window.activateWindow()


class ReportWindow(SideWindow):
    """What is typed or ticked goes straight into the workspace, so closing the window loses nothing."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Lab report", QSize(1040, 680))
        self._context = context
        self._workspace = context.workspace
        cover = context.workspace.cover
        self._runs: list[Run] = []
        self._title, self._author = named("Title", QLineEdit(cover.title)), named("Name", QLineEdit(cover.author))
        self._introduction, self._note = _text_box("Introduction", cover.introduction), _text_box("Notes", "")
        self._conclusion = _text_box("Conclusion", cover.conclusion)
        self._parts = {name: tick_box(text, getattr(cover, name)) for name, text in _PARTS.items()}
        self._label = drop_down("Class of the ROC curves")
        self._label.currentIndexChanged.connect(self._keep_label)
        self._plots = PlotList(context.workspace)
        self._brief = tick_box("Only as a row of the comparison table", ticked=False)
        self._list, self._notice = named("Results to include", QListWidget()), Notice()
        self._list.setSpacing(2)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        html = button("Save as HTML...", lambda: self._save(".html"))
        word = button("Save as Word...", lambda: self._save(".docx"))
        self._saves = [html, word, button("Save as PDF...", lambda: self._save(".pdf"), "primary")]
        self._lay_out()
        typed = self._title.textChanged, self._author.textChanged, self._introduction.textChanged
        for signal in (*typed, self._conclusion.textChanged, *(part.toggled for part in self._parts.values())):
            signal.connect(self._keep_cover)
        self._note.textChanged.connect(self._keep_note)
        self._brief.toggled.connect(self._keep_brief)
        self._list.currentRowChanged.connect(self._show_current)
        self._list.itemChanged.connect(self._keep_tick)
        self._workspace.runs_changed.connect(self._list_runs)
        self._workspace.cover_changed.connect(self._show_ticks)
        self._list_runs()

    def choose(self, runs: Sequence[Run]) -> None:
        """One result is ticked as well as the others. Several are ticked instead of them."""
        if listed := [run for run in runs if run in self._runs]:
            self._tick(self._runs if len(listed) > 1 else [], is_ticked=False)
            self._tick(listed, is_ticked=True)
            self._list.setCurrentRow(self._runs.index(listed[0]))

    def _lay_out(self) -> None:
        words = QGridLayout()
        for place, field in enumerate((self._title, self._author, self._introduction, self._conclusion)):
            words.addWidget(label(field.accessibleName()), place // 2, place % 2 * 2)
            words.addWidget(field, place // 2, place % 2 * 2 + 1)
            field.setMaximumHeight(80)
        self._count, self._cases = label(role="muted"), label(role="muted", wrap=True)
        self._forget = button("Remove them", self._forget_cases, "quiet")
        every = button("All", lambda: self._tick(self._runs, is_ticked=True), "quiet")
        none = button("None", lambda: self._tick(self._runs, is_ticked=False), "quiet")
        results = column(self._list, row(self._count, None, every, none))
        notes = column(self._note, row(self._cases, self._forget, grow=self._cases), self._brief, grow=self._note)
        right = column(
            panel("Your notes on this result", notes), panel("Plots and tables that you added", column(self._plots))
        )
        middle = row(panel("Results to include", results), right)
        middle.setStretch(0, 1)
        middle.setStretch(1, 1)
        parts = row(label("Include:"), *self._parts.values(), None)
        ending = row(label(self._label.accessibleName()), self._label, None, *self._saves)
        first = panel("In your own words", words)
        self.setLayout(column(first, middle, parts, self._notice, ending, grow=middle, margin=MARGIN))

    def _list_runs(self) -> None:
        line = self._list.currentRow()
        self._runs = [run for run in self._workspace.runs if run.result]
        with QSignalBlocker(self._list):
            self._list.clear()
            for run in self._runs:
                QListWidgetItem(self._list).setToolTip(tooltip(str(run.request.scheme)))
            self._list.setCurrentRow(min(max(line, 0), len(self._runs) - 1))
        self._list_labels()
        self._show_current()
        self._show_ticks()

    def _list_labels(self) -> None:
        tables = [run.request.data for run in self._runs if run.family is Family.CLASSIFIER]
        classes = (data.class_attribute for data in tables if data.class_index is not None)
        with QSignalBlocker(self._label):
            self._label.clear()
            self._label.addItems(list(dict.fromkeys(text for each in classes for text in each.labels[:_MOST_LABELS])))
            self._label.setCurrentText(self._workspace.cover.label)
        self._label.setEnabled(self._label.count() > 0)

    def _show_ticks(self) -> None:
        ticked = reported(self._runs)
        names = run_names(self._runs)
        with QSignalBlocker(self._list):
            for line, run in enumerate(self._runs):
                is_repeat = run.is_ticked is None and run not in ticked
                remark = " · a repeat" if is_repeat else " · table only" if run.is_brief else ""
                item = self._list.item(line)
                item.setText(f"{names[run]}: {run.outcome}\n{run.time} · {run.setting}{remark}")
                item.setCheckState(Qt.CheckState.Checked if run in ticked else Qt.CheckState.Unchecked)
        self._count.setText(f"{len(ticked)} of {len(self._runs)} ticked")
        has_content = bool(ticked or self._workspace.cover.plots)
        for control in self._saves:
            control.setEnabled(has_content)
        lacking = "Tick at least one result." if self._runs else "There is no result yet. Press Start in a tab first."
        self._notice.tell("" if has_content else lacking)

    @property
    def _current(self) -> Run | None:
        return self._runs[self._list.currentRow()] if self._list.currentRow() >= 0 else None

    def _show_current(self) -> None:
        run = self._current
        with QSignalBlocker(self._note), QSignalBlocker(self._brief):
            self._note.setPlainText(run.note if run else "")
            self._brief.setChecked(run is not None and run.is_brief)
        self._note.setEnabled(run is not None)
        self._brief.setEnabled(run is not None and run.family is Family.CLASSIFIER)
        cases = len(run.cases) if run else 0
        self._cases.setText(f"Its working has {counted(cases, 'new case')}." if cases else "")
        self._forget.setVisible(bool(cases))

    def _tick(self, runs: Sequence[Run], is_ticked: bool) -> None:
        for run in runs:
            run.is_ticked = is_ticked
        self._show_ticks()

    def _keep_tick(self, item: QListWidgetItem) -> None:
        shown = reported(self._runs)
        for run in self._runs:  # so that no repeat steps in for one that is unticked
            run.is_ticked = run in shown
        self._tick([self._runs[self._list.row(item)]], item.checkState() == Qt.CheckState.Checked)

    def _keep_brief(self) -> None:
        if run := self._current:
            run.is_brief = self._brief.isChecked()
            self._show_ticks()

    def _keep_note(self) -> None:
        if run := self._current:
            is_first_word, run.note = not run.note, self._note.toPlainText()
            if is_first_word:  # a note is written to be read
                self._brief.setChecked(False)
                self._tick([run], is_ticked=True)

    def _forget_cases(self) -> None:
        if run := self._current:
            run.cases = ()
            self._show_current()

    def _keep_cover(self) -> None:
        self._workspace.cover = replace(
            self._workspace.cover,
            title=self._title.text(),
            author=self._author.text(),
            introduction=self._introduction.toPlainText(),
            conclusion=self._conclusion.toPlainText(),
            **dict[str, Any]({name: part.isChecked() for name, part in self._parts.items()}),
        )

    def _keep_label(self) -> None:
        self._workspace.cover = replace(self._workspace.cover, label=self._label.currentText())

    def _save(self, extension: str) -> None:
        (kind, save), cover = _KINDS[extension], self._workspace.cover
        if path := ask_to_save(self, self._context, "Save lab report", cover.title or Cover.title, kind):
            report = [replace(run) for run in reported(self._runs)], cover  # typing may go on
            job = save_in_worker(self, self._context, save, report, path)
            self._notice.tell(f"Writing {path.name}...", "", ("Stop", job.stop))
            self._saving = job, path
            job.ended.connect(self._saved)

    def _saved(self) -> None:
        job, path = self._saving
        url = QUrl.fromLocalFile(path)
        self._notice.tell(
            f"Saved {path}" if job.succeeded else "", "", ("Open it", lambda: QDesktopServices.openUrl(url))
        )


def _text_box(name: str, text: str) -> QPlainTextEdit:
    box = named(name, QPlainTextEdit(text, tabChangesFocus=True))
    box.setProperty("role", "field")
    return box
