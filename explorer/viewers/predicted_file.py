"""The window of Predict a file...: a raw file's predictions, and the columns to export with them."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from core.dataset.preparation import raw_header
from core.dataset.table import Dataset
from core.figures.scales import one_line
from core.formats.opening import Attempt, attempt, plain_name
from core.formats.reading import ImportSettings
from core.results.predicted_file import PredictedFile, predict_file, save_predictions
from core.scheme.kinds.classifier import Model
from explorer.data_editor.import_dialog import IMPORT_SETTINGS, ImportDialog
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.state.text_size import scaled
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
)
from explorer.widgets.file_dialogs import CSV_FILES, DATA_FILES, ask_to_open, ask_to_save, save_in_worker
from explorer.widgets.notice import Notice
from explorer.widgets.tables import TextRows, fit_columns, plain_table


class PredictedFileWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, model: Model, path: Path) -> None:
        super().__init__(parent, f"Predict a file: {title}", QSize(960, 620))
        self._context = context
        self._model = model
        self._found: PredictedFile | None = None
        self._job: Job | None = None
        self._heading = label(role="strong", wrap=True)
        self._steps = label(role="muted", wrap=True)
        self._notice = Notice()
        self._columns = named("Columns to keep", QListWidget())
        self._columns.setUniformItemSizes(True)
        self._probabilities = tick_box("Probability of each class", ticked=False)
        self._probabilities.setEnabled(model.header.class_attribute.is_nominal)
        self._rows = TextRows()
        self._table = plain_table("Predictions", self._rows)
        self._saved = label(role="muted")
        self._export = button("Export...", self._save, "primary", "Save this table as CSV")
        self._settings = button(IMPORT_SETTINGS, self._ask_for_settings)
        self._columns.itemChanged.connect(self._show_table)
        self._probabilities.toggled.connect(self._show_table)
        choice = panel("Columns to keep", column(self._columns, self._probabilities))
        choice.setFixedWidth(scaled(260))
        preview = panel("What is exported", column(self._table))
        middle = row(choice, preview, grow=preview)
        buttons = row(button("Another file...", self._ask_for_file), self._settings, None, self._saved, self._export)
        self.setLayout(column(self._heading, self._steps, self._notice, middle, buttons, grow=middle, margin=MARGIN))
        self._predict(path)

    def _ask_for_file(self) -> None:
        if path := ask_to_open(self, self._context, "Predict a file", DATA_FILES):
            self._predict(path)

    def _ask_for_settings(self) -> None:
        like = raw_header(self._model.header)

        def ask(found: Attempt) -> None:
            if found.settings is None:
                self._notice.tell(found.fault or f"{self._path.name} is ARFF, which takes no import settings.", "error")
                return
            dialog = ImportDialog(self, self._context, self._path, found, like)
            dialog.imported.connect(lambda chosen: self._predict(self._path, chosen.settings))
            dialog.open()

        failed = partial(self._notice.tell, role="error")
        self._context.jobs.start(attempt, self._path, self._used, like, on_success=ask, on_failure=failed, owner=self)

    def _predict(self, path: Path, settings: ImportSettings | None = None) -> None:
        if self._job:
            self._job.stop()
        self._path = path
        self._used = settings
        self._found = None
        self._heading.setText(f"Predicting {path.name}...")
        self._steps.clear()
        self._notice.hide()
        self._columns.clear()
        self._show_table()
        self._job = self._context.jobs.start(
            predict_file, self._model, path, settings, on_success=self._show, on_failure=self._fail, owner=self
        )

    def _fail(self, message: str) -> None:
        self._heading.setText(f"{self._path.name} could not be predicted.")
        self._notice.tell(message, "error")

    def _show(self, found: PredictedFile) -> None:
        self._heading.setText(f"{self._path.name}. {found.summary}")
        self._steps.setText(found.steps_text)
        self._notice.tell("\n".join(found.notes), "warning")
        for index, attribute in enumerate(found.rows.attributes):
            add_tick_item(self._columns, one_line(attribute.name), index == found.name_column)
        self._found = found
        self._context.workspace.log(f"{self._path.name}: {found.summary}")
        self._show_table()

    def _chosen(self) -> Dataset:
        assert self._found is not None
        items = map(self._columns.item, range(self._columns.count()))
        kept = [index for index, item in enumerate(items) if item.checkState() is Qt.CheckState.Checked]
        return self._found.table(kept, self._probabilities.isChecked())

    def _show_table(self) -> None:
        self._saved.clear()
        self._export.setEnabled(self._found is not None)
        if self._found is None:
            self._rows.show_rows([], 0, lambda _: ())
            return
        table = self._chosen()

        def texts(line: int) -> list[str]:
            values = table.cells(np.arange(len(table.attributes)), np.full(len(table.attributes), line)).tolist()
            return [one_line(each.text(value), 80) for each, value in zip(table.attributes, values, strict=True)]

        self._rows.show_rows([attribute.name for attribute in table.attributes], len(table), texts)
        fit_columns(self._table)

    def _save(self) -> None:
        name = f"{plain_name(self._path.name)}-predictions.csv"
        if path := ask_to_save(self, self._context, "Export predictions", name, CSV_FILES):
            self._saving = save_in_worker(self, self._context, save_predictions, self._chosen(), path), path
            self._saving[0].ended.connect(self._note_saved)

    def _note_saved(self) -> None:
        job, path = self._saving
        self._saved.setText(f"Saved {path.name}" if job.succeeded else "")
