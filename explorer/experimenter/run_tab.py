"""The Run tab: three jobs in turn read the data, do the runs and write the results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.dataset.table import Dataset
from core.experiments.design import Setup
from core.experiments.engine import Plan, Report
from core.results.run import clock_time
from core.storage.experiment_folder import ExperimentFolder, Readiness
from core.support.errors import OptionError, counted
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.widgets.basics import MARGIN, ElidedLabel, button, column, named, panel, row
from explorer.widgets.notice import Notice
from explorer.widgets.question import ask
from explorer.widgets.report_view import ReportView

_IDLE, _WRITING = "Not running", "Writing the results"
_AFRESH_TIP = "Do every run again, also those that are finished"


class RunTab(QWidget):
    got_results = Signal(object, object)
    """The results, and their file."""
    ended = Signal()

    def __init__(self, context: Context, folder: ExperimentFolder, setup: Callable[[], Setup]) -> None:
        super().__init__()
        self._context, self._folder, self._setup = context, folder, setup
        self._job: Job | None = None
        self._plan: Plan | None = None
        """While its runs are under way."""
        self._errors = 0
        self._readiness = Readiness()
        self._written: set[Path] = set()
        self._start = button("Start", partial(self._confirm, afresh=False), "primary")
        self._stop = button("Stop", self.stop, tip="The runs that are finished are kept")
        self._afresh = button("Start afresh", partial(self._confirm, afresh=True), "quiet", _AFRESH_TIP)
        self._size, self._notice = ElidedLabel("muted"), Notice()
        self._log, self._status = ReportView("Log"), named("Status", ElidedLabel())
        self._log.setLineWrapMode(ReportView.LineWrapMode.WidgetWidth)
        self._bar = named("Progress", QProgressBar(textVisible=False))
        self._bar.setFixedWidth(360)
        log, status = panel("Log", column(self._log)), panel("Status", row(self._status, self._bar, grow=self._status))
        buttons = row(self._start, self._stop, self._afresh, self._size, grow=self._size)
        self.setLayout(column(buttons, self._notice, log, status, grow=log, margin=MARGIN))
        self._status.setText(_IDLE)
        self._refresh()

    def show_readiness(self, readiness: Readiness) -> None:
        self._readiness = readiness
        self._refresh()

    def stop(self) -> None:
        if self._job and self._stop.isEnabled():
            self._job.stop()
            self._say("User aborting experiment.")
            self._finish("Interrupted")

    def _refresh(self) -> None:
        ready, is_busy = self._readiness, self._job is not None
        self._start.setEnabled(not is_busy and ready.runs > 0)
        self._stop.setEnabled(is_busy and self._status.text() != _WRITING)
        self._afresh.setVisible(not is_busy and ready.finished > 0)
        self._bar.setVisible(is_busy)
        self._size.setText(ready.size)
        if is_busy:
            self._notice.tell("")
        elif not ready.runs:
            self._notice.tell(" ".join(["The Setup tab is not ready.", *ready.obstacles[:1]]), "warning")
        else:
            done = f"{ready.finished} of {counted(ready.runs, 'run')} finished. Start does not do those again."
            self._notice.tell(done if ready.finished else "")

    def _confirm(self, afresh: bool) -> None:
        try:
            setup = self._setup()
        except OptionError as error:
            self._notice.tell(str(error), "error")
            return
        begin, path = partial(self._begin, setup, afresh), setup.results_file
        if path and path.exists() and path not in self._written:
            detail = f"{path} has the results of an earlier experiment. To keep them, give another name in Setup."
            ask(self, f"Replace {path.name}?", detail, {"Replace": begin}, "Cancel")
        else:
            begin()

    def _begin(self, setup: Setup, afresh: bool) -> None:
        self._errors = 0
        self._say("Started")
        self._bar.reset()
        self._work("Reading the data", self._run, self._folder.prepare, setup, afresh)

    def _work(self, status: str, then: Callable[..., None], function: Callable[..., object], *arguments: object) -> Job:
        self._status.setText(status)
        self._job = self._context.jobs.start(function, *arguments, on_success=then, on_failure=self._fail, owner=self)
        self._refresh()
        return self._job

    def _run(self, plan: Plan) -> None:
        self._plan = plan
        for note in plan.notes:
            self._say(note)
        job = self._work("Starting the runs", lambda _: self._finish("Finished"), plan.run, self._folder.journal)
        job.delivered.connect(self._show_report)

    def _show_report(self, report: Report) -> None:
        self._errors += bool(report.error)
        if news := report.error or report.resumption:
            self._say(news)
        self._bar.setRange(0, report.total)
        self._bar.setValue(report.done)
        self._status.setText(str(report))

    def _fail(self, message: str) -> None:
        self._errors += 1
        self._say(message)
        self._finish("Interrupted")

    def _finish(self, how: str) -> None:
        plan, self._plan = self._plan, None
        if plan is None:
            self._end(how)
            return
        self._work(_WRITING, partial(self._saved, plan, how), self._folder.save_results, plan)

    def _saved(self, plan: Plan, how: str, results: Dataset | None) -> None:
        path = self._folder.results_file(plan.setup)
        if results is not None:
            self._written.add(path)
            if plan.setup.results_file:
                self._say(f"Wrote {counted(len(results), 'result')} to {path}")
            self.got_results.emit(results, path)
        self._end(how)

    def _end(self, how: str) -> None:
        self._job = None
        self._say(how)
        self._say(f"There {'was' if self._errors == 1 else 'were'} {counted(self._errors, 'error')}")
        self._status.setText(_IDLE)
        self._refresh()
        self.ended.emit()

    def _say(self, message: str) -> None:
        self._log.appendPlainText(f"{clock_time()}: {message}")
