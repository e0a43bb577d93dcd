"""The compare window: a table and a plot of some results, which may still be coming in."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QTabWidget, QWidget

from core.experiments.batch import baselines
from core.results.comparison.table import Comparison
from core.results.run import Run, RunState
from explorer import experimenter
from explorer.experimenter.compare.batch_runner import BatchRunner
from explorer.experimenter.compare.score_table import ScoreTable
from explorer.state.context import Context
from explorer.widgets.basics import MARGIN, ElidedLabel, SideWindow, button, column, holder, named, panel, row
from explorer.widgets.notice import Notice

_STEPS = 1000
_BASELINE_TIP = "Test ZeroR, which always gives the commonest class or the mean, in the same way"
_REFRESH_DELAY = 150  # milliseconds: quick runs arrive faster than a long table can be laid out


class CompareWindow(SideWindow):
    more_wanted = Signal()
    opened = Signal(object)
    """A run to show in the Explorer."""

    def __init__(self, parent: QWidget, context: Context, runs: Sequence[Run] = ()) -> None:
        super().__init__(parent, "Compare results", QSize(1180, 720))
        self._context, self.runs = context, list(runs)
        self._comparison, self._states = Comparison([]), self._states_now()
        self._drawn: Comparison | None = None
        self._curves: experimenter.CurvesPage | None = None
        self._runner = BatchRunner(self, context)
        self._runner.progressed.connect(self._show_progress)
        self._runner.ended.connect(self._refresh)
        self._warnings, self._table = Notice(), ScoreTable(context)
        self._table.opened.connect(self.opened)
        self._curves_slot = column()
        self._pages = QTabWidget()
        self._pages.setObjectName("pages")
        self._pages.addTab(self._table, "Table")
        self._pages.addTab(holder(self._curves_slot), "Curves")
        self._pages.currentChanged.connect(self._turn_page)
        self._more = button("Run more...", self.more_wanted.emit, "quiet", "Run several schemes over several data sets")
        self._baseline = button("Add ZeroR baseline", self._add_baselines, "quiet", _BASELINE_TIP)
        self._pages.setCornerWidget(holder(row(self._baseline, self._more)))
        self._table.label_changed.connect(self._refresh)
        self._activity = named("Activity", ElidedLabel())
        self._bar = named("Progress", QProgressBar(maximum=_STEPS, textVisible=False))
        self._bar.setFixedWidth(360)
        self._busy = holder(row(self._activity, self._bar, button("Stop", self._runner.stop), grow=self._activity))
        frame = panel("", column(self._pages), "untitled")
        self.setLayout(column(self._busy, self._warnings, frame, grow=frame, margin=MARGIN))
        self._refresh_soon = QTimer(self, singleShot=True, interval=_REFRESH_DELAY)
        self._refresh_soon.timeout.connect(self._refresh)
        context.workspace.runs_changed.connect(self._follow_results)
        self._refresh()

    def start_runs(self, runs: Sequence[Run]) -> None:
        """Add planned runs to the table, and start them."""
        self.runs += runs
        self._runner.start(runs)
        self._refresh()

    def _add_baselines(self) -> None:
        self.start_runs(baselines(self.runs))

    def _states_now(self) -> list[tuple[RunState, str]]:
        return [(run.state, run.name) for run in self.runs]

    def _follow_results(self) -> None:
        if self._states != self._states_now() and not self._refresh_soon.isActive():
            self._refresh_soon.start()

    def _refresh(self) -> None:
        self._refresh_soon.stop()
        self._comparison, self._states = Comparison.of(self.runs, self._table.label), self._states_now()
        self._warnings.tell("\n".join(self._comparison.warnings), "warning")
        self._table.show_comparison(self._comparison)
        self._show_progress()
        if not self._runner.is_busy:  # drawing after every run would slow them all
            self._draw_curves()

    def _show_progress(self) -> None:
        self._busy.setVisible(self._runner.is_busy)
        self._more.setEnabled(not self._runner.is_busy)
        self._baseline.setEnabled(not self._runner.is_busy and bool(baselines(self.runs)))
        self._activity.setText(self._runner.activity)
        self._bar.setValue(round(self._runner.fraction * _STEPS))

    def _turn_page(self) -> None:
        """The curves are of the data set whose row is selected, if one is."""
        chosen = self._table.current_row
        self._draw_curves(chosen.data if chosen else "")

    def _draw_curves(self, data: str = "") -> None:
        if self._pages.currentWidget() is self._table or (self._drawn is self._comparison and not data):
            return
        if self._curves is None:
            self._curves = experimenter.CurvesPage(self._context)
            self._curves_slot.addWidget(self._curves)
        self._drawn = self._comparison
        self._curves.show_groups(self._comparison.groups, data)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._pages.setCurrentWidget(self._table)  # so that stopping draws nothing
        self._runner.stop()
        super().closeEvent(event)
