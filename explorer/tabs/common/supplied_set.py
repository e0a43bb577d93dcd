"""The dialog behind Set..., in which a test set is chosen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.dataset.headers import matching_note
from core.dataset.preparation import raw_header
from core.dataset.table import Dataset
from core.evaluation.modes import SuppliedTestSet
from core.formats.opening import Attempt, attempt
from core.formats.reading import Origin
from core.results.base import THROUGH_THE_STEPS
from core.scheme.kinds.supplied import as_it_is_warning
from explorer.data_editor.import_dialog import IMPORT_SETTINGS, ImportDialog
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.widgets.basics import Dialog, button, column, default_button, panel, row
from explorer.widgets.data_menus import menu_button, note_recent, recent_menu, samples_menu
from explorer.widgets.file_dialogs import DATA_FILES, ask_to_open
from explorer.widgets.notice import Notice, Offer
from explorer.widgets.tables import RelationFacts


class SuppliedSetDialog(Dialog):
    opened = Signal(SuppliedTestSet)

    def __init__(self, parent: QWidget, context: Context, current: SuppliedTestSet | None) -> None:
        super().__init__(parent, "Test Instances")
        self._context = context
        # As it was opened, since a test set is filtered after it is read, if at all.
        self._training = None if context.workspace.data is None else raw_header(context.workspace.data)
        self._is_raw = current is not None and current.is_raw
        self._job: Job | None = None
        self._facts = RelationFacts()
        self._notice = Notice()
        self._close = default_button("Close", self.accept)
        menus = samples_menu(self, self._open), recent_menu(self, context, self._open)
        buttons = row(button("Open file...", self._ask), *map(menu_button, menus), None, self._close)
        self.setLayout(column(panel("Test set", self._facts), self._notice, None, buttons, margin=14))
        self.setMinimumSize(560, 250)
        self.finished.connect(self._stop)
        if current and current.file:
            self._describe(current.file, current.data, notes=())

    def _ask(self) -> None:
        if path := ask_to_open(self, self._context, "Open test set", DATA_FILES):
            self._open(path)

    def _open(self, path: Path) -> None:
        self._stop()
        self._notice.tell(f"Reading {path.name}...")
        self._close.setEnabled(False)
        failed = partial(self._notice.tell, role="error")
        tried = partial(self._file_read, path)
        self._job = self._context.jobs.start(attempt, path, None, self._training, on_success=tried, on_failure=failed)
        self._job.ended.connect(lambda: self._close.setEnabled(True))

    def _stop(self) -> None:
        if self._job:
            self._job.stop()

    def _file_read(self, path: Path, found: Attempt) -> None:
        self._use_reading(path, found)
        if found.reading and found.reading.is_ambiguous:
            self._show_settings(path, found)

    def _use_reading(self, path: Path, found: Attempt) -> None:
        offer = (IMPORT_SETTINGS, partial(self._show_settings, path, found)) if found.settings else None
        if not (reading := found.reading):
            self._notice.tell(found.fault, "error", offer)
            return
        note_recent(self._context, path)
        self._context.workspace.log(f"Opened {path.name} as the test set")
        self._describe(Origin(path, reading.settings), reading.data, reading.notes, offer)
        self.opened.emit(SuppliedTestSet(reading.data, file=self._origin, is_raw=self._is_raw))

    def _show_settings(self, path: Path, found: Attempt) -> None:
        dialog = ImportDialog(self, self._context, path, found, self._training)
        dialog.imported.connect(partial(self._use_reading, path))
        dialog.open()

    def _describe(self, origin: Origin, data: Dataset, notes: tuple[str, ...], offer: Offer | None = None) -> None:
        self._origin = origin
        path = origin.path
        self._facts.show_data(data)
        training = self._context.workspace.data
        if training is None:  # it is for a loaded model
            self._notice.tell("\n".join(notes))
            return
        problems = SuppliedTestSet(data, is_raw=self._is_raw).problems(training)
        doubt = "" if self._is_raw else as_it_is_warning(training, data)
        if problems:
            doubt = verdict = problems[0].message
        elif self._is_raw:
            verdict = f"{path.name} fits after the steps of the training data."
        else:
            verdict = " ".join(filter(None, [f"{path.name} fits.", matching_note(training, data), doubt]))
        raw = SuppliedTestSet(data, file=self._origin, is_raw=True)
        if doubt and not self._is_raw and training.history and not raw.problems(training):
            verdict += " It does fit after the steps of the training data." if problems else ""
            offer = THROUGH_THE_STEPS, partial(self._use_raw, raw)
        self._notice.tell("\n".join([verdict, *notes]), "warning" if doubt else "", offer)

    def _use_raw(self, test: SuppliedTestSet) -> None:
        self._is_raw = True
        self.opened.emit(test)
        self._describe(self._origin, test.data, notes=())
