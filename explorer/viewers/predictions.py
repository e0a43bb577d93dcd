"""A result's predictions as a table, beside a confusion matrix whose cells pick out their rows."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QSplitter, QWidget

from core.compat.numbers import rounded
from core.dataset.editing import sort_keys
from core.dataset.table import Dataset
from core.evaluation.metrics import Metrics
from core.evaluation.predictions import Predictions
from core.formats.csv_writer import csv_text, save_csv
from core.support.arrays import Floats
from core.support.errors import counted, shortened
from explorer.state.context import Context
from explorer.widgets.attribute_picker import AttributePicker
from explorer.widgets.basics import ElidedLabel, button, column, holder, label, named, row
from explorer.widgets.file_dialogs import CSV_FILES, ask_to_save, save_in_worker
from explorer.widgets.tables import TextRows, fit_columns, plain_table

_MOST_COPIED = 20_000
_WIDEST_COLUMN = 420


class PredictionsView(QWidget):
    working_wanted = Signal(int)
    """For the test row at this position of its table."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._predictions: Predictions | None = None
        self._cells, self._rows = TextRows(), TextRows()
        self._matrix = plain_table("Confusion matrix", self._cells)
        self._matrix.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self._matrix.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._matrix.horizontalHeader().setStretchLastSection(False)
        self._matrix.selectionModel().selectionChanged.connect(self._refresh)
        advice = label("Columns are what rows were classified as. Click a cell to list its rows.", "muted", wrap=True)
        self._matrix_side = holder(column(self._matrix, advice))
        self._table = plain_table("Predictions", self._rows)
        header = self._table.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setMaximumSectionSize(_WIDEST_COLUMN)
        header.sortIndicatorChanged.connect(self._refresh)
        self._caption = named("Listed rows", ElidedLabel())
        self._show_all = button("Show all", self._matrix.clearSelection, "quiet")
        self._copy = button("Copy table", self._copy_table, "quiet", "Copy these rows, to paste into a spreadsheet")
        self._working = button("Show working", self._ask_for_working, "quiet", "How the chosen row got its prediction")
        self._table.activated.connect(self._ask_for_working)
        columns = button("Columns...", self._ask_for_columns, "quiet", "Choose the columns to show, copy and export")
        self._hidden: set[str] = set()
        export = button("Export...", self._export, "quiet", "Save these rows as CSV")
        self._halves = QSplitter(handleWidth=1)  # the style sheet adds the margins
        self._halves.setObjectName("divided")
        self._halves.addWidget(self._matrix_side)
        self._halves.addWidget(self._table)
        self._halves.setStretchFactor(1, 1)
        tools = row(self._caption, self._show_all, self._working, columns, self._copy, export, grow=self._caption)
        self.setLayout(column(tools, self._halves, grow=self._halves))

    def show_predictions(self, predictions: Predictions) -> None:
        if predictions is self._predictions:
            return
        self._predictions, self._all = predictions, predictions.table()
        metrics = Metrics(predictions)
        has_matrix = predictions.is_nominal and metrics.total > 0
        names = [shortened(name, 18) for name in predictions.data.class_attribute.labels] if has_matrix else []

        def cells(line: int) -> list[str]:
            return [names[line], *(rounded(cell, 2) for cell in metrics.matrix[line])]

        self._cells.show_rows(["Actual", *names], len(names), cells)
        self._matrix_side.setVisible(has_matrix)
        fit_columns(self._matrix)
        wanted = self._matrix.horizontalHeader().length() + 16
        width = min(max(wanted, 170), self.width() * 2 // 5)
        self._halves.setSizes([width, self.width() - width - self._halves.handleWidth()])
        self._table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self._refresh()
        fit_columns(self._table)

    def _refresh(self) -> None:
        if self._predictions is None:
            return
        table, cell = self._all, next(iter(self._matrix.selectedIndexes()), QModelIndex())
        chosen, caption = np.ones(len(table), dtype=bool), ""
        labels = self._predictions.data.class_attribute.labels
        if cell.isValid():
            chosen, caption = self._by_row(self._predictions.actual) == cell.row(), f" of class {labels[cell.row()]}"
        if cell.column() > 0:
            chosen &= self._by_row(self._predictions.predicted) == cell.column() - 1
            caption += f", classified as {labels[cell.column() - 1]}"
        self._order = self._sorted(np.flatnonzero(chosen))
        self._rows.show_rows([attribute.name for attribute in table.attributes], len(self._order), self._texts)
        shown = self._shown_columns
        for index in range(len(table.attributes)):
            self._table.setColumnHidden(index, index not in shown)
        self._caption.setText(counted(len(self._order), "row") + caption)
        self._show_all.setVisible(cell.isValid())
        self._working.setEnabled(len(self._order) > 0)
        self._copy.setVisible(len(self._order) <= _MOST_COPIED)

    def _by_row(self, values: Floats) -> Floats:
        """From the order of testing into that of the table. A column's name will not do: the data may have it too."""
        assert self._predictions is not None
        return values[self._predictions.rows.argsort()]

    @property
    def _shown_columns(self) -> list[int]:
        everything = list(range(len(self._all.attributes)))
        return [index for index in everything if self._all.attributes[index].name not in self._hidden] or everything

    def _ask_for_columns(self) -> None:
        attributes = self._all.attributes
        picker = AttributePicker(self, attributes, self._shown_columns, "Columns", "Columns to show")

        def use() -> None:
            self._hidden = {each.name for each in attributes} - {attributes[index].name for index in picker.ticked}
            self._refresh()

        picker.accepted.connect(use)
        picker.open()

    def _listed(self) -> Dataset:
        return self._all.select(self._shown_columns).take(self._order)

    def _sorted(self, rows: np.ndarray) -> np.ndarray:
        header = self._table.horizontalHeader()
        index = min(header.sortIndicatorSection(), len(self._all.attributes) - 1)
        keys = sort_keys(self._all.attributes[index], self._all.column(index)[rows])
        rising = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        return rows.take(np.argsort(keys if rising else -keys, kind="stable"))

    def _texts(self, line: int) -> list[str]:
        attributes = self._all.attributes
        values = self._all.cells(np.arange(len(attributes)), np.full(len(attributes), self._order[line])).tolist()
        return [" ".join(each.text(value, 3)[:300].split()) for each, value in zip(attributes, values, strict=True)]

    def _ask_for_working(self) -> None:
        line = max(0, self._table.currentIndex().row())
        self._table.selectRow(line)
        self.working_wanted.emit(int(self._all.column(0)[self._order[line]]) - 1)

    def _copy_table(self) -> None:
        QGuiApplication.clipboard().setText("".join(csv_text(self._listed(), "\t")))
        self._context.workspace.log(f"Copied {self._caption.text()}")

    def _export(self) -> None:
        if path := ask_to_save(self, self._context, "Export predictions", "predictions", CSV_FILES):
            save_in_worker(self, self._context, save_csv, self._listed(), path)
