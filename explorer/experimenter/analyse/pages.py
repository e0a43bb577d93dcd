"""The pages on which a test is shown: Weka's text, a table, the working, box plots and ranks."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTabWidget, QWidget

from core.documents.blocks import Mark
from core.experiments.output import Output, analysis_caption, short_names
from core.experiments.ranks import ranks_working
from core.experiments.spread import boxes_document
from core.experiments.working import cell_working
from core.results.saved import KeptTable
from core.support.direction import MARK
from explorer.state.context import Context
from explorer.state.theme import Theme
from explorer.viewers.document import ChosenDocument, DocumentView
from explorer.widgets.basics import button, column, drop_down, holder, label, row
from explorer.widgets.clipboard import copy_cells
from explorer.widgets.report_view import ReportView
from explorer.widgets.tables import Index, TextRows, fit_columns, plain_table

_TEXT_HINT = "v is significantly higher than the base, and * lower. Click one for its working."
_TABLE_HINT = "Green is better than the base, and red worse. Click a figure for its working."


class OutputPages(QTabWidget):
    """A page that takes work is filled only when it is shown."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("pages")
        self._context = context
        self._output: Output | None = None
        self._filled: set[QWidget] = set()
        self._text, self._model, self._tints = _MarkedText(), TextRows(), _MarkTints(context.theme)
        self._text.mark_clicked.connect(self._show_working)
        self._table = plain_table("Test table", self._model)
        self._table.setItemDelegate(self._tints)
        self._table.horizontalHeader().setStretchLastSection(False)
        self._table.setSelectionBehavior(self._table.SelectionBehavior.SelectItems)
        for signal in (self._table.clicked, self._table.activated):
            signal.connect(self._open_cell)
        self._hints = label(_TEXT_HINT, "muted", wrap=True), label(_TABLE_HINT, "muted", wrap=True)
        copy = button("Copy figures", self._copy, tip="Copy each mean, deviation, t and p, for a spreadsheet")
        report = button("To report", self._report, tip="Add the table to the lab report")
        self._line, self._column = drop_down("Dataset", letters=18), drop_down("Result set", letters=18)
        self._working, self._ranks = DocumentView(context), DocumentView(context, "Ranks")
        self._boxes = ChosenDocument(context, "Dataset", "Box plots")
        choices = row(label("Dataset"), self._line, label("Result set"), self._column, None)
        self._working_page = holder(column(choices, self._working, grow=self._working))
        self.addTab(holder(column(self._text, self._hints[0], grow=self._text)), "Test output")
        self.addTab(
            holder(column(self._table, row(self._hints[1], copy, report, grow=self._hints[1]), grow=self._table)),
            "Table",
        )
        self.addTab(self._working_page, "Working")
        self.addTab(self._boxes, "Box plots")
        self.addTab(self._ranks, "Ranks")
        self.currentChanged.connect(self._fill)
        for box in (self._line, self._column):
            box.currentIndexChanged.connect(self._work_out_cell)
        self.show_text("")

    def show_text(self, text: str) -> None:
        """One that is no test."""
        self._use(None, text)
        self.setCurrentIndex(0)

    def show_output(self, output: Output) -> None:
        self._use(output, output.text)
        table, self._tints.marks = KeptTable.of("", output.table), output.table.marks
        self._model.show_rows(table.headings, len(table.rows), table.rows.__getitem__)
        fit_columns(self._table)
        analysis = output.analysis
        for box, names in ((self._line, analysis.line_names), (self._column, analysis.column_names)):
            with QSignalBlocker(box):
                former = box.currentText()
                box.clear()
                box.addItems(short_names(names))
                box.setCurrentText(former)
        if self._column.currentIndex() == analysis.base_column:
            with QSignalBlocker(self._column):
                self._column.setCurrentIndex((analysis.base_column + 1) % self._column.count())
        self._fill()

    def _use(self, output: Output | None, text: str) -> None:
        self._output, self._filled = output, set()
        self._text.marks = output.marks if output else {}
        self._text.show_text(text)
        self._hints[0].setVisible(bool(self._text.marks))
        self._hints[1].setText(_TABLE_HINT if output and isinstance(output.analysis.base, int) else "")
        for page in range(1, self.count()):
            self.setTabEnabled(page, output is not None)

    def _fill(self) -> None:
        page = self.currentWidget()
        if self._output is None or page in self._filled:
            return
        self._filled.add(page)
        analysis = self._output.analysis
        if page is self._working_page:
            self._work_out_cell()
        elif page is self._boxes:
            self._boxes.offer(dict(enumerate(short_names(analysis.line_names))), partial(boxes_document, analysis))
        elif page is self._ranks:
            self._ranks.work_out(ranks_working, analysis)

    def _work_out_cell(self) -> None:
        if self._output:
            self._working.work_out(
                cell_working, self._output.analysis, self._line.currentIndex(), self._column.currentIndex()
            )

    def _show_working(self, line: int, column: int) -> None:
        with QSignalBlocker(self._line), QSignalBlocker(self._column):
            self._line.setCurrentIndex(line)
            self._column.setCurrentIndex(column)
        self._filled.discard(self._working_page)
        self.setCurrentWidget(self._working_page)

    def _open_cell(self, index: Index) -> None:
        assert self._output
        analysis = self._output.analysis
        if isinstance(analysis.base, int) and index.column() > 1 and index.row() < len(analysis.shown_lines):
            self._show_working(analysis.shown_lines[index.row()], analysis.shown_columns[index.column() - 1])

    def _copy(self) -> None:
        assert self._output
        copy_cells(self._output.analysis.as_dataset())
        self._hints[1].setText("Copied")

    def _report(self) -> None:
        assert self._output
        self._context.workspace.add_table(analysis_caption(self._output.analysis), self._output.table)
        self._hints[1].setText("The table is in the lab report: in the Explorer, see File, Lab report...")


class _MarkedText(ReportView):
    mark_clicked = Signal(int, int)

    def __init__(self) -> None:
        super().__init__("Test output")
        self.marks: dict[tuple[int, int], tuple[int, int]] = {}
        self.viewport().setMouseTracking(True)

    def _cell_at(self, point: QPoint) -> tuple[int, int] | None:
        """A cursor stands between two characters, and either may be the mark."""
        cursor = self.cursorForPosition(point)
        if (self.cursorRect(cursor).center() - point).manhattanLength() > self.fontMetrics().height() * 1.5:
            return None
        before = cursor.block().text()[: cursor.positionInBlock()].replace(MARK, "")
        return self.marks.get((cursor.blockNumber(), len(before))) or self.marks.get(
            (cursor.blockNumber(), len(before) - 1)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_on_mark = self._cell_at(event.position().toPoint())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_on_mark else Qt.CursorShape.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection() and (cell := self._cell_at(event.position().toPoint())):
            self.mark_clicked.emit(*cell)


class _MarkTints(QStyledItemDelegate):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.marks: Mapping[tuple[int, int], Mark] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = self._theme.colours
        if mark := self.marks.get((index.row(), index.column())):
            painter.fillRect(option.rect, QColor(colours.good_fill if mark is Mark.GOOD else colours.error_fill))
        super().paint(painter, option, index)
