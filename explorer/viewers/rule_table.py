"""Association rules as a table that can be sorted, searched, copied and exported."""

from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.dataset.editing import matches
from core.dataset.table import Dataset
from core.documents.maths import figure
from core.formats.csv_writer import csv_text, save_csv
from core.scheme.shapes.association_rules import COLUMNS, COUNT_COLUMNS
from core.support.errors import counted
from explorer.state.context import Context
from explorer.widgets.basics import ElidedLabel, button, column, named, row, tooltip
from explorer.widgets.file_dialogs import CSV_FILES, ask_to_save, save_in_worker
from explorer.widgets.tables import Index, TextRows, plain_table

_MOST_COPIED = 5_000
_NARROWEST_SIDE, _PADDING = 150, 18  # pixels
_SIDES = (1, 2)  # the figures follow these columns
_SHOWN = COLUMNS[: -len(COUNT_COLUMNS)]  # the counts are in the working, and in what is exported


class _RuleRows(TextRows):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and index.column() in _SIDES:
            return tooltip(super().data(index))
        return super().data(index, role)


class RuleTable(QWidget):
    working_wanted = Signal(int)
    """For the rule at this position of its table."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._rows = context, _RuleRows()
        self._table = plain_table("Rules", self._rows)
        self._table.activated.connect(self._ask_for_working)
        self._header = self._table.horizontalHeader()
        self._header.setSectionsClickable(True)
        self._header.setSortIndicatorShown(True)
        self._header.setResizeContentsPrecision(40)
        self._header.sortIndicatorChanged.connect(self._sort)
        self._sorted_by = 0
        self._search = named("Find an item", QLineEdit(placeholderText="Find an item", clearButtonEnabled=True))
        self._search.setMaximumWidth(200)
        self._search.textChanged.connect(self._refresh)
        self._caption = named("Listed rules", ElidedLabel())
        self._working = button("Show working", self._ask_for_working, "quiet", "How the chosen rule got its figures")
        self._copy = button("Copy table", self._copy_table, "quiet")
        export = button("Export...", self._export, "quiet", "Save these rules as CSV")
        tools = row(self._search, self._caption, self._working, self._copy, export, grow=self._caption)
        self.setLayout(column(tools, self._table, grow=self._table))

    def show_rules(self, rules: Dataset) -> None:
        self._all, self._sorted_by = rules, 0
        with QSignalBlocker(self._search):
            self._search.clear()
        self._header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self._refresh()
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._rows.rowCount():
            self._fit_columns()

    def _fit_columns(self) -> None:
        """Long rules are cut short, so that their figures stay in view."""
        table = self._table
        text_width = self._header.fontMetrics().horizontalAdvance
        widths = [max(table.sizeHintForColumn(i), text_width(name) + _PADDING) for i, name in enumerate(_SHOWN)]
        with_arrow = self._header.sectionSizeHint(self._sorted_by)
        widths[self._sorted_by] = max(widths[self._sorted_by], with_arrow)
        shorter, longer = sorted(_SIDES, key=widths.__getitem__)
        figures = sum(widths) - widths[shorter] - widths[longer]
        room = table.width() - 2 * table.frameWidth() - table.verticalScrollBar().sizeHint().width() - figures
        widths[shorter] = min(widths[shorter], max(_NARROWEST_SIDE, room // 2))
        widths[longer] = min(widths[longer], max(_NARROWEST_SIDE, room - widths[shorter]))
        for index, width in enumerate(widths):
            self._header.resizeSection(index, width)

    def _sort(self, index: int, order: Qt.SortOrder) -> None:
        """A first click on a metric puts the best rules on top."""
        is_first_click, self._sorted_by = index != self._sorted_by, index
        if is_first_click and index > max(_SIDES) and order == Qt.SortOrder.AscendingOrder:
            self._header.setSortIndicator(index, Qt.SortOrder.DescendingOrder)
        else:
            self._refresh()
            self._fit_columns()

    def _refresh(self) -> None:
        rules, query = self._all, self._search.text().strip()
        lines = np.arange(len(rules))
        if query:
            lines = lines[np.any([matches(rules.attributes[i], rules.column(i), query) for i in _SIDES], axis=0)]
        keys = rules.column(self._sorted_by)[lines]  # the labels of the two sides are in alphabetical order
        rising = self._header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        self._order = lines[np.argsort(keys if rising else -keys, kind="stable")]
        self._rows.show_rows(_SHOWN, len(lines), self._texts)
        self._caption.setText((f"{len(lines)} of " if query else "") + counted(len(rules), "rule"))
        self._working.setEnabled(len(lines) > 0)
        self._copy.setEnabled(fits := len(lines) <= _MOST_COPIED)
        too_many = f"Export lists of over {_MOST_COPIED:,} rules"
        self._copy.setToolTip("Copy these rules, to paste into a spreadsheet" if fits else too_many)

    def _texts(self, line: int) -> list[str]:
        shown = self._all.attributes[: len(_SHOWN)]
        values = [self._all.column(index)[self._order[line]] for index in range(len(shown))]
        texts = [" ".join(shown[index].text(values[index]).split()) for index in range(max(_SIDES) + 1)]
        return texts + [figure(value, 3) for value in values[len(texts) :]]

    def _ask_for_working(self) -> None:
        line = max(0, self._table.currentIndex().row())
        self._table.selectRow(line)
        self.working_wanted.emit(int(self._order[line]))

    def _copy_table(self) -> None:
        QGuiApplication.clipboard().setText("".join(csv_text(self._all.take(self._order), "\t")))
        self._context.workspace.log(f"Copied {self._caption.text()}")

    def _export(self) -> None:
        if path := ask_to_save(self, self._context, "Export rules", "rules", CSV_FILES):
            save_in_worker(self, self._context, save_csv, self._all.take(self._order), path)
