"""The middle of the import dialog: the columns and their types, beside the first rows."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTabWidget, QWidget

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL
from core.formats.opening import PREVIEW_COLUMNS, PREVIEW_ROWS, Attempt
from core.support.errors import shortened
from explorer.widgets.basics import button, column, label, named, panel, row
from explorer.widgets.tables import TextRows, plain_table


class ImportPreview(QWidget):
    types_wanted = Signal(object)
    """The type of each column that has been given one, by name."""

    def __init__(self) -> None:
        super().__init__()
        self._attributes: tuple[Attribute, ...] = ()
        self._types: dict[str, str] = {}
        self._column_rows, self._read_rows, self._file_rows = TextRows(), TextRows(), TextRows()
        self._columns = plain_table("Columns", self._column_rows)
        self._columns.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._columns.selectionModel().selectionChanged.connect(self._refresh)
        self._buttons = [button(kind.value.capitalize(), partial(self._retype, kind)) for kind in Kind]
        self._buttons.append(button("Automatic", lambda: self._retype(None)))
        advice = label("Give the selected columns a type:", "muted", wrap=True)
        types = panel("Columns", column(self._columns, advice, row(*self._buttons[:3]), row(*self._buttons[3:])))
        types.setFixedWidth(24 * self.fontMetrics().horizontalAdvance("0") + 130)
        self._tables = plain_table("Rows as read", self._read_rows), plain_table("Rows in the file", self._file_rows)
        self._pages = named("Preview", QTabWidget())
        for table, title in zip(self._tables, ("As read", "In the file"), strict=True):
            table.horizontalHeader().setResizeContentsPrecision(0)  # from the rows in view
            self._pages.addTab(table, title)
        self.setLayout(row(types, self._pages, grow=self._pages))

    def show_attempt(self, found: Attempt, types: dict[str, str]) -> None:
        """If a type is at fault, the columns stay listed so that it can be taken back."""
        spans, earlier = self._selected_spans(), [each.name for each in self._attributes]
        scrolled = self._columns.verticalScrollBar().value()
        self._types = types
        self._attributes = found.reading.data.attributes if found.reading else self._attributes if types else ()
        self._column_rows.show_rows(("Name", "Type"), len(self._attributes), self._column_row)
        self._columns.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if earlier == [each.name for each in self._attributes]:
            flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
            for top, bottom in spans:
                span = QItemSelection(self._column_rows.index(top, 0), self._column_rows.index(bottom, 0))
                self._columns.selectionModel().select(span, flags)
            self._columns.doItemsLayout()
            self._columns.verticalScrollBar().setValue(scrolled)
        rows = found.first_rows
        width = max((len(cells) for _, cells in rows), default=0)
        headings = ["Row" if found.sheets else "Line", *(str(index + 1) for index in range(width))]
        lines = [[str(each.number), *each.cells, *[""] * (width - len(each.cells))] for each in rows]
        self._file_rows.show_rows(headings, len(lines), lambda at: [*map(_one_line, lines[at])])
        if found.reading:
            self._show_data(found.reading.data)
        if self._pages.isTabEnabled(0) != bool(found.reading):
            self._pages.setTabEnabled(0, bool(found.reading))
            self._pages.setCurrentIndex(0 if found.reading else 1)
        for table in self._tables:
            for index in range(min(table.model().columnCount(), 12)):
                table.resizeColumnToContents(index)
        self._refresh()

    def _show_data(self, data: Dataset) -> None:
        shown = data.attributes[:PREVIEW_COLUMNS]
        self._read_rows.show_rows(
            [_one_line(each.name) for each in shown],
            min(len(data), PREVIEW_ROWS),
            lambda at: [_one_line(each.text(data.column(i)[at], EVERY_DECIMAL)) for i, each in enumerate(shown)],
        )

    def _column_row(self, index: int) -> tuple[str, str]:
        name, kind = self._attributes[index].name, self._attributes[index].kind.value
        type_text = f"{self._types[name].capitalize()} (chosen)" if name in self._types else kind.capitalize()
        return _one_line(name), type_text

    def _selected_spans(self) -> list[tuple[int, int]]:
        selection = self._columns.selectionModel().selection()
        return [(span.top(), span.bottom()) for span in map(selection.at, range(selection.count()))]

    def _retype(self, kind: Kind | None) -> None:
        names = {each.name for top, bottom in self._selected_spans() for each in self._attributes[top : bottom + 1]}
        kept = {name: chosen for name, chosen in self._types.items() if name not in names}
        self._types = kept | (dict.fromkeys(names, kind.value) if kind else {})
        self.types_wanted.emit(self._types)

    def _refresh(self) -> None:
        for each in self._buttons:
            each.setEnabled(self._columns.selectionModel().hasSelection())


def _one_line(text: str) -> str:
    return " ".join(shortened(text, 40).split())
