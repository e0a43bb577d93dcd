"""The result list, with the menu items that every tab's list starts with."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from core.results.comparison.names import run_names
from core.results.run import Run, RunState
from core.scheme.base import Family
from explorer.report.window import show_report_window
from explorer.state.context import Context
from explorer.viewers.copy_as import add_copy_items
from explorer.widgets.basics import tooltip
from explorer.widgets.file_dialogs import save_text
from explorer.widgets.prompt import prompt
from explorer.widgets.report_view import TextWindow
from explorer.widgets.tables import Index


class ResultList(QListWidget):
    shown_changed = Signal()
    """Another entry is current, or the current one has changed."""

    def __init__(
        self,
        context: Context,
        family: Family,
        add_model_items: Callable[[QMenu, Run | None], None],
        add_views: Callable[[QMenu, Run], None],
    ) -> None:
        """It lists the results of one family of schemes. The two functions append the tab's own items to the menu."""
        super().__init__()
        self._context, self._family, self._add_views = context, family, add_views
        self._add_model_items = add_model_items
        self.runs: list[Run] = []
        self.names: dict[Run, str] = {}
        self.setAccessibleName("Result list")
        self.setItemDelegate(_TwoLineDelegate(self))
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumHeight(44)
        self.customContextMenuRequested.connect(self._show_menu)
        self.currentRowChanged.connect(self.shown_changed)
        self._delete = self.addAction("Delete result buffer(s)", self._delete_selected)
        self._delete.setShortcut(QKeySequence.StandardKey.Delete)
        self._delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._rename = self.addAction("Rename...", self._ask_for_name)
        self._rename.setShortcut(QKeySequence("F2"))
        self._rename.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        context.workspace.runs_changed.connect(self.follow_workspace)

    @property
    def current_run(self) -> Run | None:
        return self.runs[self.currentRow()] if self.currentRow() >= 0 else None

    @property
    def selected_runs(self) -> list[Run]:
        return [self.runs[line] for line in sorted(index.row() for index in self.selectedIndexes())]

    def follow_workspace(self, wanted: Run | None = None) -> None:
        runs = [run for run in self._context.workspace.runs if run.family is self._family]
        if wanted not in runs and runs == self.runs:  # the news is for another tab
            return
        shown, line = wanted if wanted in runs else self.current_run, self.currentRow()
        self.blockSignals(True)  # the entries and the runs are out of step until the end
        self.clear()
        self.runs = runs
        self.names = run_names(runs)
        for run in runs:
            self.addItem(item := QListWidgetItem(run.title))
            item.setToolTip(tooltip(_description(run)))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, f"{run.setting}, {run.outcome}")
        nearest = min(line, len(runs) - 1) if line >= 0 else len(runs) - 1
        self.setCurrentRow(runs.index(shown) if shown in runs else nearest)
        self.blockSignals(False)
        self.shown_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())  # a notice above takes room from the list

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (item := self.itemAt(position)) is None:
            self._add_model_items(menu, None)
            menu.deleteLater() if menu.isEmpty() else menu.popup(self.viewport().mapToGlobal(position))
            return
        run = self.runs[self.row(item)]
        if not item.isSelected():
            self.follow_workspace(run)
        menu.addAction("View in main window", lambda: self.follow_workspace(run))
        menu.addAction("View in separate window", lambda: TextWindow(self, run.title, run.text).show())
        name = run.name or run.request.scheme.short_name()
        menu.addAction(
            "Save result buffer", lambda: save_text(self, self._context, "Save result buffer", name, run.text)
        )
        menu.addAction(self._delete)
        menu.addAction(self._rename)
        menu.addSeparator()
        self._add_model_items(menu, run)
        self._add_views(menu, run)
        menu.addSeparator()
        add_copy_items(menu, self, self._context, run.source, run.request)
        menu.addAction("Lab report...", lambda: show_report_window(self, self._context, self.selected_runs))
        menu.popup(self.viewport().mapToGlobal(position))

    def _ask_for_name(self) -> None:
        if (run := self.current_run) is None:
            return

        def rename(name: str) -> None:
            run.name = " ".join(name.split())
            self._context.workspace.show_run(run)

        hint = "It has this name in the list, in Compare and in the lab report. Leave it empty for the scheme's own."
        prompt(self, "Rename result", {"Name": run.name}, rename, hint)

    def _delete_selected(self) -> None:
        self._context.workspace.remove_runs([run for run in self.selected_runs if run.state is not RunState.RUNNING])


def _description(run: Run) -> str:
    test_set = run.request.test_set
    steps = [f"After {step.title if step.filter else 'an edit'}" for step in run.source.steps]
    tested = [f"Tested on {test_set.file.path.name}"] if test_set and test_set.file else []
    return "\n".join([str(run.request.scheme), run.setting, *steps, *tested, run.outcome])


class _TwoLineDelegate(QStyledItemDelegate):
    """The time, scheme and score; below them, the data and the test."""

    def __init__(self, results: ResultList) -> None:
        super().__init__(results)
        self._results = results

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * self._results.fontMetrics().height() + 10)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""  # the style draws just the background

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        run = self._results.runs[index.row()]
        palette = self._results.palette()
        metrics = self._results.fontMetrics()
        space, align = option.rect.adjusted(6, 4, -6, -4), Qt.AlignmentFlag
        ink = palette.brightText() if run.state in (RunState.FAILED, RunState.STOPPED) else palette.text()
        beside_outcome = space.width() - metrics.horizontalAdvance(run.outcome) - 8
        details = "" if run.name else self._results.names[run].removeprefix(run.request.scheme.short_name())
        painter.save()
        for text, width, place, brush in (
            (f"{run.title} {details.lstrip()}", space.width(), align.AlignTop, ink),
            (run.setting, beside_outcome, align.AlignBottom, palette.placeholderText()),
            (run.outcome, space.width(), align.AlignBottom | align.AlignRight, ink),
        ):
            painter.setPen(brush.color())
            painter.drawText(space, place, metrics.elidedText(text, Qt.TextElideMode.ElideRight, width))
        painter.restore()
