"""Association rules as a table that can be sorted, searched, copied and exported."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from core.associations.rules import COLUMNS, COUNT_COLUMNS
from core.dataset.editing import matches
from core.dataset.table import Dataset
from core.documents.maths import figure
from core.errors import counted
from core.formats.csv_writer import csv_text, save_csv
from explorer.context import Context
from explorer.widgets.basics import ElidedLabel, button, column, named, row
from explorer.widgets.file_dialogs import CSV_FILES, ask_to_save, save_in_worker
from explorer.widgets.tables import TextRows, plain_table

_MOST_COPIED = 5_000
_WIDEST_COLUMN = 480
_SIDES = (1, 2)  # the figures follow these columns
_SHOWN = COLUMNS[: -len(COUNT_COLUMNS)]  # the counts are in the working, and in what is exported


class RuleTable(QWidget):
    working_wanted = Signal(int)
    """For the rule at this position of its table."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._rows = context, TextRows()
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
        self._table.resizeColumnsToContents()
        for side in _SIDES:
            self._header.resizeSection(side, min(self._header.sectionSize(side), _WIDEST_COLUMN))

    def _sort(self, index: int, order: Qt.SortOrder) -> None:
        """A first click on a metric puts the best rules on top."""
        is_first_click, self._sorted_by = index != self._sorted_by, index
        if is_first_click and index > max(_SIDES) and order == Qt.SortOrder.AscendingOrder:
            self._header.setSortIndicator(index, Qt.SortOrder.DescendingOrder)
        else:
            self._refresh()

    def _refresh(self) -> None:
        rules, query = self._all, self._search.text().strip()
        lines = np.arange(len(rules))
        if query:
            lines = lines[np.any([matches(rules.attributes[i], rules.column(i), query) for i in _SIDES], axis=0)]
        keys = rules.column(self._sorted_by)[lines]  # the labels of the two sides are in alphabetical order
        rising = self._header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        self._order = lines[np.argsort(keys if rising else -keys, kind="stable")]
        self._rows.show_rows(_SHOWN, len(lines), self._texts)
        self._caption.setText(f"{len(lines)} of " * bool(query) + counted(len(rules), "rule"))
        self._working.setEnabled(len(lines) > 0)
        self._copy.setEnabled(fits := len(lines) <= _MOST_COPIED)
        self._copy.setToolTip(
            "Copy these rules, to paste into a spreadsheet" if fits else f"Export lists of over {_MOST_COPIED:,} rules"
        )

    def _texts(self, line: int) -> list[str]:
        return [
            figure(value, 3) if index > max(_SIDES) else " ".join(attribute.text(value).split())
            for index, attribute in enumerate(self._all.attributes[: len(_SHOWN)])
            for value in [self._all.column(index)[self._order[line]]]
        ]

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
