"""The dialog in which a cost matrix is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSpinBox, QTableWidget, QTableWidgetItem, QWidget

from core.compat.numbers import java_double
from core.formats.cost_matrix import CostMatrix, read_costs
from core.support.errors import DataError, shortened
from explorer.state.context import Context
from explorer.widgets.basics import Dialog, button, column, default_button, label, named, row
from explorer.widgets.file_dialogs import ask_to_open, ask_to_save, save_in_worker
from explorer.widgets.notice import Notice
from explorer.widgets.tables import fit_columns

_MOST_CLASSES = 100
_FILES = "Cost files (*.cost)"


class CostEditor(Dialog):
    """`costs` is the last valid matrix. It starts with the size that the open data needs, unless one is given."""

    def __init__(self, parent: QWidget, context: Context, costs: CostMatrix | None) -> None:
        super().__init__(parent, "Cost matrix")
        data = context.workspace.data
        self._context = context
        self._labels: Sequence[str] = () if data is None or data.class_index is None else data.class_attribute.labels
        self._table, self._notice = named("Costs", QTableWidget()), Notice()
        self._table.itemChanged.connect(self._read)
        self._size = named("Classes", QSpinBox(minimum=1, maximum=_MOST_CLASSES))
        self._ok = default_button("OK", self.accept)
        self._save = button("Save...", self._save_file)
        defaults = button("Defaults", lambda: self._show(CostMatrix.plain(len(self.costs))))
        load = button("Open...", self._open_file)
        resize = button("Resize", lambda: self._show(CostMatrix.plain(self._size.value())))
        tools = row(defaults, load, self._save, None, label("Classes:"), self._size, resize)
        advice = label("A row is the actual class, and a column is what it is classified as.", "muted", wrap=True)
        ending = row(None, self._ok, button("Cancel", self.reject))
        self.setLayout(column(tools, advice, self._table, self._notice, ending, grow=self._table, margin=14))
        self.resize(600, 360)
        self._show(costs or CostMatrix.plain(min(len(self._labels) or 2, _MOST_CLASSES)))

    def _show(self, costs: CostMatrix) -> None:
        self.costs, size = costs, len(costs)
        labels = self._labels if len(self._labels) == size else [str(n + 1) for n in range(size)]
        names = [shortened(each, 18) for each in labels]
        with QSignalBlocker(self._table):
            self._table.setRowCount(size)
            self._table.setColumnCount(size)
            self._table.setHorizontalHeaderLabels([f"as {name}" for name in names])
            self._table.setVerticalHeaderLabels([f"is {name}" for name in names])
            for line, cells in enumerate(costs.cells):
                for place, cell in enumerate(cells):
                    self._table.setItem(line, place, item := QTableWidgetItem(java_double(cell)))
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self._table.horizontalHeader().setMinimumSectionSize(80)
        fit_columns(self._table)
        self._size.setValue(size)
        self._read()

    def _read(self) -> None:
        lines, fault = range(self._table.rowCount()), ""
        try:
            self.costs = CostMatrix.of([self._table.model().index(a, b).data().strip() for b in lines] for a in lines)
        except DataError as error:
            fault = str(error)
        self._notice.tell(fault, "error")
        for control in (self._ok, self._save):
            control.setEnabled(not fault)

    def accept(self) -> None:
        self._table.setCurrentCell(-1, -1)  # which takes in a cell that is still being typed
        if self._ok.isEnabled():
            super().accept()

    def _open_file(self) -> None:
        if path := ask_to_open(self, self._context, "Open cost matrix", _FILES):
            try:
                self._show(read_costs(path))
            except DataError as error:
                self._notice.tell(str(error), "error")

    def _save_file(self) -> None:
        if path := ask_to_save(self, self._context, "Save cost matrix", "costs", _FILES):
            save_in_worker(self, self._context, CostMatrix.save, self.costs, path)
