"""Carrying out planned runs in a worker. Each joins the result list as it ends, so Stop keeps those that have."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from core.experiments.batch import Outcome, outcomes, settle
from core.results.run import Run, RunState
from core.support.errors import counted
from explorer.jobs.queue import Job
from explorer.state.context import Context


class BatchRunner(QObject):
    progressed = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, context: Context) -> None:
        super().__init__(parent)
        self._context, self._count, self._sent = context, 0, 0
        self._waiting: list[Run] = []
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def fraction(self) -> float:
        if self._job is None:
            return 0
        return 1 - min(len(self._waiting), self._sent * (1 - self._job.fraction)) / self._count

    @property
    def activity(self) -> str:
        if not self._waiting:
            return ""
        run, number = self._waiting[0], self._count - len(self._waiting) + 1
        return f"Run {number} of {self._count}: {run.request.scheme.short_name()} on {run.source.name}"

    def start(self, runs: Sequence[Run]) -> None:
        self._waiting, self._count = list(runs), len(runs)
        self._context.workspace.log(f"Started {counted(len(runs), 'run')} to compare")
        self._run_remaining()

    def stop(self) -> None:
        if self._job:
            self._job.stop()
            for run in self._waiting:
                run.state = RunState.STOPPED
            self._end(f"Stopped the comparison after {self._count - len(self._waiting)} of {self._count} runs")

    def _run_remaining(self) -> None:
        if not self._waiting:
            self._end(f"Finished {counted(self._count, 'run')} to compare")
            return
        self._sent = len(self._waiting)
        self._job = self._context.jobs.start(
            outcomes, tuple(self._waiting), on_success=lambda _: self._run_remaining(), on_failure=self._worker_died
        )
        self._job.progressed.connect(self.progressed)
        self._job.delivered.connect(self._record)

    def _record(self, outcome: Outcome) -> None:
        run, workspace = self._waiting.pop(0), self._context.workspace
        settle(run, outcome)
        workspace.log(f"{run.request.scheme} on {run.source.name}: {run.fault or run.outcome}")
        workspace.show_run(run)

    def _worker_died(self, message: str) -> None:
        """The worker died. The run that it was on fails, and a new worker takes the rest."""
        if self._waiting:
            self._record(message)
        self._run_remaining()

    def _end(self, news: str) -> None:
        self._job, self._waiting = None, []
        self._context.workspace.log(news)
        self.ended.emit()
