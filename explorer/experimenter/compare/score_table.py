"""The table page of the compare window."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.documents.maths import Strong, plain
from core.formats.csv_writer import save_csv
from core.results.comparison.rows import BEST, POOREST, Row
from core.results.comparison.table import NAME_HEADINGS, SCHEME, TEXT_HEADINGS, VERDICT, Comparison
from core.support.errors import DataError, shortened
from core.support.writing import write_text
from explorer.state.context import Context
from explorer.state.theme import Theme
from explorer.widgets.basics import button, column, drop_down, label, named, row, tooltip
from explorer.widgets.clipboard import copy_cells
from explorer.widgets.data_menus import menu_button
from explorer.widgets.file_dialogs import ask_to_save, show_failure
from explorer.widgets.tables import Index, TextRows, plain_table

_FORMATS = {"CSV": ".csv", "Markdown": ".md", "LaTeX": ".tex"}
_VERDICTS = {BEST: f"▲ {BEST}", POOREST: f"▼ {POOREST}"}
_FIRST_FIGURE = len(NAME_HEADINGS)
_WIDEST_COLUMN, _NARROWEST_NAME, _PADDING = 340, 220, 22
_MOST_LABELS = 100
_MOST_VERDICTS = 6
_Role = Qt.ItemDataRole


class ScoreTable(QWidget):
    opened = Signal(object)
    """The run of a row that was double-clicked."""
    label_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._scores = context, _ScoreModel(context.theme)
        self._widths: list[int] = []
        self._view = plain_table("Comparison", self._scores)
        self._view.setItemDelegate(_VerdictDelegate(self._scores, context.theme))
        self._view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._view.activated.connect(lambda index: self.opened.emit(self._scores.comparison.rows[index.row()].run))
        self._significance = named("Significance", label(wrap=True))
        self._key, self._news = label(role="muted", wrap=True), label(role="muted")
        menu = QMenu("Copy", self)
        copy = menu.addAction("For a document or a spreadsheet", QKeySequence.StandardKey.Copy, self._copy_cells)
        self.addAction(copy)
        for name in _FORMATS:
            menu.addAction(f"As {name}", partial(self._copy_text, name))
        save = button("Save...", self._save, tip="Save the table as CSV, Markdown or LaTeX")
        self._labels: list[str | None] = [None, ""]
        self._rated = drop_down("Precision, recall and F", ["Not shown", "Weighted average"], letters=16)
        self._rated.currentIndexChanged.connect(self.label_changed)
        tools = row(label(self._rated.accessibleName()), self._rated, None, self._news, menu_button(menu), save)
        self.setLayout(column(self._view, self._significance, self._key, tools, grow=self._view))

    @property
    def label(self) -> str | None:
        """The class whose precision, recall and F are wanted, as `Comparison.of` takes it."""
        return self._labels[self._rated.currentIndex()]

    @property
    def current_row(self) -> Row | None:
        chosen = self._view.selectionModel().selectedIndexes()
        return self._scores.comparison.rows[chosen[0].row()] if chosen else None

    def show_comparison(self, comparison: Comparison) -> None:
        view, scrolled = self._view, self._view.verticalScrollBar().value()
        self._scores.show_comparison(comparison)
        view.clearSpans()
        for line, each in enumerate(comparison.rows):
            if each.reason:
                view.setSpan(line, _FIRST_FIGURE, 1, self._scores.columnCount() - _FIRST_FIGURE)
        self._widths = self._scores.widths()
        self._fit_columns()
        view.verticalScrollBar().setValue(scrolled)
        self._significance.setText("\n".join(comparison.significance[:_MOST_VERDICTS]))
        self._significance.setVisible(bool(self._significance.text()))
        self._key.setText(f"{comparison.key} Each data set's best figures are bold. Double-click a row to open it.")
        self._rated.setEnabled(True in comparison.kinds)
        targets = (group.target for group in comparison.groups if group.target and group.is_nominal)
        for text in dict.fromkeys(each for target in targets for each in target.labels[:_MOST_LABELS]):
            if text not in self._labels:
                self._labels.append(text)
                self._rated.addItem(f"Class {shortened(text, 40)}")
        self._news.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        """The scheme column shrinks first, so that the verdicts stay in sight."""
        over = sum(self._widths) + self._view.verticalScrollBar().sizeHint().width() - self.width()
        for place, width in enumerate(self._widths):
            is_squeezed = place == NAME_HEADINGS.index(SCHEME) and over > 0
            self._view.setColumnWidth(place, max(width - over, min(width, _NARROWEST_NAME)) if is_squeezed else width)

    def _copy_cells(self) -> None:
        copy_cells(self._scores.comparison.as_dataset())
        self._news.setText("Copied")

    def _copy_text(self, name: str) -> None:
        QGuiApplication.clipboard().setText(self._scores.comparison.text(name.lower()))
        self._news.setText(f"Copied as {name}")

    def _save(self) -> None:
        kinds = (f"{name} (*{extension})" for name, extension in _FORMATS.items())
        if not (path := ask_to_save(self, self._context, "Save comparison", "comparison", *kinds)):
            return
        name = next(name for name, extension in _FORMATS.items() if extension == path.suffix.lower())
        try:
            if name == "CSV":
                save_csv(self._scores.comparison.as_dataset(), path)
            else:
                write_text(path, [self._scores.comparison.text(name.lower())])
        except DataError as error:
            show_failure(self, self._context, str(error))
        else:
            self._context.workspace.log(f"Saved {path}")
            self._news.setText("Saved")


class _ScoreModel(TextRows):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._bold = theme, QFont()
        self._bold.setBold(True)
        self.show_comparison(Comparison([]))

    def show_comparison(self, comparison: Comparison) -> None:
        self.comparison, self._table = comparison, comparison.table()
        self._is_wide = len(comparison.kinds) > 1  # so that the verdicts may be out of sight
        self.show_rows([plain(each) for each in self._table.headings], len(self._table.rows), lambda _: ())

    def widths(self) -> list[int]:
        """Qt's own measuring is slow on a long table."""
        columns = list(zip(self._table.headings, *self._table.rows, strict=True))
        columns[-1] += (*_VERDICTS.values(),)
        measure = QFontMetrics(self._bold).horizontalAdvance
        return [min(max(measure(plain(cell)) for cell in set(cells)) + _PADDING, _WIDEST_COLUMN) for cells in columns]

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        is_text = self._table.headings[column] in TEXT_HEADINGS
        return Qt.AlignmentFlag.AlignVCenter | (Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignRight)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        heading = self._headings[section]
        if role == _Role.ToolTipRole:
            return next((each.meaning for each in self.comparison.measures if each.heading == heading), None)
        return {_Role.DisplayRole: heading, _Role.TextAlignmentRole: self._alignment(section)}.get(_Role(role))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        result, place = self.comparison.rows[index.row()], index.column()
        cell, explains = self._table.rows[index.row()][place], bool(result.reason) and place >= _FIRST_FIGURE
        match role:
            case _Role.DisplayRole if explains:
                return result.reason if place == _FIRST_FIGURE else ""
            case _Role.DisplayRole if self._table.headings[place] == SCHEME and self._is_wide:
                return f"{result.scheme} {_VERDICTS.get(result.verdict, '')[:1]}".rstrip()
            case _Role.DisplayRole:
                return _VERDICTS.get(result.verdict, "") if self._table.headings[place] == VERDICT else plain(cell)
            case _Role.ToolTipRole:
                return tooltip(result.reason if explains else f"{result.run.request.scheme}\n{result.run.setting}")
            case _Role.TextAlignmentRole if not explains:
                return self._alignment(place)
            case _Role.FontRole if isinstance(cell, Strong):
                return self._bold
            case _Role.ForegroundRole if explains:
                return QColor(self._theme.colours.muted)
        return None


class _VerdictDelegate(QStyledItemDelegate):
    """Tints the best and the poorest rows, and rules a line between data sets."""

    def __init__(self, scores: _ScoreModel, theme: Theme) -> None:
        super().__init__(scores)
        self._scores, self._theme = scores, theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows = self._scores.comparison.rows
        line = index.row()
        colours = self._theme.colours
        if verdict := rows[line].verdict:
            painter.fillRect(option.rect, QColor(colours.good_fill if verdict == BEST else colours.error_fill))
        super().paint(painter, option, index)
        if line and rows[line].data != rows[line - 1].data:
            painter.fillRect(option.rect.adjusted(0, 0, 0, 1 - option.rect.height()), QColor(colours.faint))
