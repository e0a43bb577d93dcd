"""The controls that start a comparison: a button on the result list, its menu, and Tools."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QGroupBox, QMenu

from core import experiments
from core.results.run import Run
from explorer import experimenter
from explorer.state.context import Context
from explorer.tabs.common.result_list import ResultList
from explorer.widgets.basics import add_item, button, tooltip

_TITLE_ROOM = 16  # around the panel's title


class CompareControls(QObject):
    """The button sits on the title line of the list's panel, where it takes no height from the list."""

    wants_attention = Signal()

    def __init__(self, context: Context, results: ResultList, panel: QGroupBox) -> None:
        super().__init__(results)
        self._context, self._results = context, results
        self._last: experiments.Batch | None = None
        self._panel = panel
        self._button = button("Compare", self._compare, "quiet")
        self._button.setParent(self._panel)
        self._panel.installEventFilter(self)
        results.itemSelectionChanged.connect(self._describe)
        results.shown_changed.connect(self._describe)
        self._describe()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._button.adjustSize()
            self._button.move(self._panel.width() - self._button.width() - 4, 4)
            title = self._panel.fontMetrics().horizontalAdvance(self._panel.title())
            self._panel.setMinimumWidth(title + _TITLE_ROOM + self._button.width())
        return False

    def add_to(self, menu: QMenu) -> None:
        which = "selected" if len(self._results.selected_runs) > 1 else "all"
        why_not = "That takes two results or more." if len(self._results.runs) < 2 else ""
        add_item(menu, f"Compare {which} results", self._compare, why_not)

    def ask_for_batch(self, window: "experimenter.CompareWindow | None" = None) -> None:
        """The new results join those of `window`, or else get a window of their own."""
        if window:
            batch = experiments.Batch.like(window.runs)
        else:
            batch = self._last or experiments.Batch.usual(self._context.registry)
        parent = window or self._results.window()
        dialog = experimenter.BatchDialog(parent, self._context, batch, tick_open_data=window is None)
        dialog.planned.connect(partial(self._start_runs, window))
        dialog.open()

    def _chosen(self) -> list[Run]:
        selected = self._results.selected_runs
        return selected if len(selected) > 1 else self._results.runs

    def _describe(self) -> None:
        count = len(self._chosen())
        tip = f"One table and one plot of the {count} selected results"
        if count < 2:
            tip = "Run several schemes over several data sets, and compare them"
        elif len(self._results.selected_runs) < 2:
            tip = f"One table and one plot of all {count} results. To compare only some, Ctrl+click them first."
        self._button.setToolTip(tooltip(tip))

    def _compare(self) -> None:
        if len(runs := self._chosen()) > 1:
            self._new_window(runs).show()
        else:
            self.ask_for_batch()

    def _new_window(self, runs: Sequence[Run] = ()) -> "experimenter.CompareWindow":
        window = experimenter.CompareWindow(self._results, self._context, runs)
        window.more_wanted.connect(partial(self.ask_for_batch, window))
        window.opened.connect(self._show_in_explorer)
        return window

    def _start_runs(
        self, window: "experimenter.CompareWindow | None", batch: "experiments.Batch", runs: list[Run]
    ) -> None:
        self._last, workspace = batch, self._context.workspace
        if workspace.data is None:  # the Classify tab, where the results go, is shut until some data is open
            first = runs[0].source
            workspace.open(first.steps[0].before if first.steps else first.data, first.path, first.settings)
        window = window or self._new_window()
        window.start_runs(runs)
        window.show()

    def _show_in_explorer(self, run: Run) -> None:
        if run.result or run.fault:
            self._context.workspace.show_run(run)
            self.wants_attention.emit()
            self._results.window().raise_()
            self._results.window().activateWindow()
