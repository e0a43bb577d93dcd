"""The dialog in which a student chooses a table of a SQLite file, or types a query, and sees what comes of it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.formats.database import whole_table
from core.formats.opening import Attempt, attempt
from core.formats.reading import ImportSettings
from explorer.data_editor.import_dialog import size_text
from explorer.data_editor.import_preview import ImportPreview
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.widgets.basics import Dialog, button, column, default_button, drop_down, fit_on_screen, label, named, row
from explorer.widgets.notice import Notice


class DatabaseDialog(Dialog):
    imported = Signal(object)
    """The attempt that the student accepted."""

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        path: Path,
        tables: tuple[str, ...],
        settings: ImportSettings,
        caution: str = "",
    ) -> None:
        super().__init__(parent, f"Open DB: {path.name}")
        self._context = context
        self._path = path
        self._settings = settings
        self._attempt: Attempt | None = None
        self._job: Job | None = None
        self._tables = drop_down("Table", tables, letters=28)
        self._tables.setPlaceholderText("Your own query")
        self._query = named("Query", QPlainTextEdit(tabChangesFocus=True))
        self._query.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._stop = button("Stop", self._stop_job)
        self._preview = ImportPreview()
        self._notice = Notice()
        self._size = label(role="muted")
        self._ok = default_button("OK", self._finish)

        hint = label("Choose a table, or type a SELECT statement. The file is only read, never changed.", "muted")
        choice = row(label("Table"), self._tables, hint, None, button("Execute", self._read), self._stop)
        buttons = row(self._size, None, label(caution, "strong"), button("Cancel", self.reject), self._ok)
        self.setLayout(column(choice, self._query, self._preview, self._notice, buttons, grow=self._preview, margin=14))
        fit_on_screen(self, QSize(980, 620))

        table = settings.sheet if settings.sheet in tables else next(iter(tables), "")
        self._query.textChanged.connect(self._query_changed)
        self._query.setPlainText(settings.query or (whole_table(table) if table else ""))
        self._tables.currentTextChanged.connect(self._choose_table)
        self._preview.types_wanted.connect(self._retype)
        self._settings = replace(self._settings, types=settings.types)
        self._read()

    def _choose_table(self, name: str) -> None:
        self._query.setPlainText(whole_table(name))
        self._read()

    def _query_changed(self) -> None:
        """A query for all of a table is that table, which then gives the data its name."""
        self._stop_job()
        query = self._query.toPlainText().strip()
        tables = map(self._tables.itemText, range(self._tables.count()))
        table = next((each for each in tables if whole_table(each) == query), None)
        with QSignalBlocker(self._tables):
            self._tables.setCurrentIndex(-1 if table is None else self._tables.findText(table))
        self._settings = ImportSettings(query=query) if table is None else ImportSettings(sheet=table)
        self._attempt = None
        self._size.setText("Execute shows what this query gives.")
        self._ok.setEnabled(True)

    def _retype(self, types: dict[str, str]) -> None:
        self._settings = replace(self._settings, types=types)
        self._read()

    def _read(self, then_finish: bool = False) -> None:
        self._stop_job()
        self._attempt = None
        arrived = partial(self._show, then_finish)
        read = partial(attempt, self._path, self._settings)
        self._job = self._context.jobs.start(
            read, on_success=arrived, on_failure=lambda fault: arrived(Attempt(None, fault)), owner=self
        )
        self._size.setText("Reading...")
        self._stop.setEnabled(True)
        self._ok.setEnabled(False)

    def _stop_job(self) -> None:
        if self._job:
            self._job.stop()
            self._size.setText("Stopped.")
            self._ok.setEnabled(True)
        self._job = None
        self._stop.setEnabled(False)

    def _show(self, then_finish: bool, found: Attempt) -> None:
        self._job = None
        self._attempt = found
        reading = found.reading
        self._stop.setEnabled(False)
        self._ok.setEnabled(reading is not None)
        self._preview.show_attempt(found, dict(self._settings.types))
        self._size.setText(size_text(reading.data) if reading else "")
        self._notice.tell("\n".join(reading.notes) if reading else found.fault, "" if reading else "error")
        if reading and then_finish:
            self._finish()

    def _finish(self) -> None:
        if self._attempt is None:
            self._read(then_finish=True)
        else:
            self.accept()
            self.imported.emit(self._attempt)
