"""The Viewer's grid: typing into cells, copy and paste, and columns that fit their values."""

import csv
import io
from functools import partial

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from core.dataset import editing
from core.formats.csv_writer import csv_text
from core.support.arrays import Ints
from core.support.errors import DataError, shortened
from explorer.data_editor.sheet import DatasetModel
from explorer.widgets.basics import named, set_role
from explorer.widgets.notice import Offer
from explorer.widgets.tables import Index

_WIDEST, _PADDING, _SAMPLE = 520, 22, 60
_MOST_COPIED = 200_000  # cells
_COMMIT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class Grid(QTableView):
    fault_changed = Signal(str, object)
    """What is wrong with what was typed or pasted, and perhaps an offer to put it right. Empty once nothing is."""

    def __init__(self, sheet: DatasetModel) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.sheet = sheet
        self._fitted: set[int] = set()
        self.has_grown = False
        """Whether Tab has added a row."""
        self.setAccessibleName("Data")
        self.setModel(sheet)
        self.setItemDelegate(_CellEditor(self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setStyleSheet(
            "QTableView { gridline-color: palette(mid); }"
            "QTableCornerButton::section { background: palette(base); border: 0 }"
        )
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        # To paint a heading, Qt asks whether its whole column is selected, which visits every row.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(sheet, header))
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalScrollBar().valueChanged.connect(self._fit_columns_in_view)
        sheet.edited.connect(self.fit_all_columns)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab in the last cell goes on to a new row. Qt would go back to the first, where typing overwrites."""
        here = self.currentIndex()
        last = self.sheet.rowCount() - 1, self.sheet.columnCount() - 1
        if action is QTableView.CursorAction.MovePrevious and (here.row(), here.column()) == (0, 0):
            return here
        if action is not QTableView.CursorAction.MoveNext or (here.row(), here.column()) != last:
            return super().moveCursor(action, modifiers)
        if not editing.is_blank(self.sheet.table, last[0]):
            self.has_grown = True
            self.sheet.edit(editing.with_new_rows(self.sheet.table, last[0] + 1))
        return self.sheet.index(self.sheet.rowCount() - 1, 0)

    def empty_cells(self) -> None:
        cells: dict[int, Ints] = {}
        for span in self._selected_spans():
            for index in range(span.left(), span.right() + 1):
                cells[index] = np.append(cells.get(index, np.arange(0)), np.arange(span.top(), span.bottom() + 1))
        if cells:
            self.sheet.edit(editing.emptied(self.sheet.table, cells))

    def offer_label(self, index: Index, text: str) -> Offer | None:
        """To declare what was typed into a nominal cell, and enter it."""
        if not self.sheet.table.attributes[index.column()].is_nominal:
            return None
        row, place = index.row(), index.column()

        def add() -> None:
            self.reset()  # which closes the cell's editor
            declared = editing.with_labels(self.sheet.table, place, [text])
            self.sheet.edit(editing.with_value(declared, place, np.array([row]), text))
            self.setCurrentIndex(self.sheet.index(row, place))
            self.setFocus()

        return f"Add the label '{shortened(text.strip(), 24)}'", add

    def _selected_spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(position) for position in range(selection.count())]

    def selected_rows(self) -> Ints:
        spans = [np.arange(span.top(), span.bottom() + 1) for span in self._selected_spans()]
        return np.unique(np.concatenate([np.empty(0, dtype=np.intp), *spans]))

    def copy(self) -> None:
        rows = self.selected_rows().tolist()
        spans = self._selected_spans()
        columns = sorted({column for span in spans for column in range(span.left(), span.right() + 1)})
        if len(rows) * len(columns) > _MOST_COPIED:
            self.fault_changed.emit(f"That is over {_MOST_COPIED} cells. To move so much, save the data as CSV.", None)
        elif rows:
            chosen = self.sheet.table.select(columns).take(np.array(rows))
            _, *body = csv_text(chosen, "\t")
            QGuiApplication.clipboard().setText("".join(body))

    def paste(self) -> None:
        """Cells from a spreadsheet, which puts tabs between them; or lines of values with commas between them."""
        text, corner = QGuiApplication.clipboard().text(), self.currentIndex()
        is_line_of_values = "\t" not in text and text.partition("\n")[0].count(",") == self.sheet.columnCount() - 1
        top = int(self.selected_rows().min(initial=corner.row())) if corner.isValid() else self.sheet.rowCount()
        left = min((span.left() for span in self._selected_spans()), default=0)
        lines = io.StringIO(text.rstrip("\r\n"), newline="")
        try:
            block = list(csv.reader(lines, delimiter="," if is_line_of_values else "\t"))
            declared = editing.with_pasted(self.sheet.table, top, left, block, declare=True) if any(block) else None
        except (DataError, csv.Error) as error:
            self.fault_changed.emit(str(error), None)
            return
        if declared is not None:
            try:
                self.sheet.edit(editing.with_pasted(self.sheet.table, top, left, block))
            except DataError as error:
                self.fault_changed.emit(str(error), ("Add the new labels", partial(self.sheet.edit, declared)))

    def fit_column(self, column: int) -> None:
        """Measure the extremes and a sample of the rows, so that the size of the data does not matter."""
        values = self.sheet.column_values(column)
        rows = np.linspace(0, len(values) - 1, min(len(values), _SAMPLE)).astype(int).tolist()
        if not np.isnan(values).all():
            rows += [int(np.nanargmin(values)), int(np.nanargmax(values))]
        attribute = self.sheet.table.attributes[column]
        labels = attribute.labels[:_SAMPLE] if attribute.is_nominal else ()
        texts = {self.sheet.text(row, column)[:120] for row in rows} | set(labels)
        texts |= set(self.sheet.headerData(column, Qt.Orientation.Horizontal).splitlines())
        self.setColumnWidth(column, min(max(map(self.fontMetrics().horizontalAdvance, texts)) + _PADDING, _WIDEST))
        self._fitted.add(column)

    def fit_all_columns(self) -> None:
        """Each column is measured when it comes into view."""
        self._fitted.clear()
        self._fit_columns_in_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns_in_view()

    def _fit_columns_in_view(self) -> None:
        column = max(self.columnAt(0), 0)
        while column < self.sheet.columnCount() and self.columnViewportPosition(column) < self.viewport().width():
            if column not in self._fitted:
                self.fit_column(column)
            column += 1


class _CellEditor(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if mark := index.data(Qt.ItemDataRole.BackgroundRole):  # the style sheet would leave it out
            painter.fillRect(option.rect, mark)
        super().paint(painter, option, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        attribute, field = self._grid.sheet.table.attributes[index.column()], named("Cell", QLineEdit(parent))
        field.setMaxLength(2**31 - 1)  # the usual limit would cut a long text short
        field.setStyleSheet("border-radius: 0; padding: 0 3px;")
        if attribute.is_nominal:
            completer = QCompleter(list(attribute.labels), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            field.setCompleter(completer)

        place = QPersistentModelIndex(index)

        def check(text: str) -> None:
            try:
                editing.typed_value(attribute, text)
                fault = ""
            except DataError as error:
                fault = str(error)
            set_role(field, "error" if fault else "")
            self._grid.fault_changed.emit(fault, self._grid.offer_label(place, text) if fault else None)

        field.textChanged.connect(check)
        return field

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter and Tab wait for a valid value. Escape gives up."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self._grid.fault_changed.emit("", None)
            elif event.key() in _COMMIT_KEYS and editor.property("role"):
                return True
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        sheet = self._grid.sheet
        text: str = editor.property("text")
        if text == index.data(Qt.ItemDataRole.EditRole):
            return
        try:
            sheet.edit(editing.with_value(sheet.table, index.column(), np.array([index.row()]), text))
        except DataError as error:
            fault = f"Row {index.row() + 1} was not changed. {error}"
            self._grid.fault_changed.emit(fault, self._grid.offer_label(index, text))
