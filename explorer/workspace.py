"""The state that all tabs share: the data, the steps that led to it, its class, the results and the log."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.dataset.table import Dataset
from core.filters.steps import Step, has_class_of, with_class_of
from core.runs.base import Run, clock_time
from core.runs.lab_report import Cover
from core.runs.source import Source


class Workspace(QObject):
    data_changed = Signal()
    """The data, its steps or its class are others."""
    runs_changed = Signal(object)
    """A result was added, finished or deleted. It comes with the one to show, if any."""
    annotated = Signal()
    """The cover of the lab report, or a result's note or cases, have changed."""
    packages_changed = Signal()
    logged = Signal(str)
    status_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.data: Dataset | None = None
        self.path: Path | None = None
        self.steps: list[Step] = []
        self.undone: list[Step] = []
        """The steps that Redo would bring back, in order."""
        self.runs: list[Run] = []
        """Of all tabs, oldest first."""
        self.cover = Cover()
        self.log_lines: list[str] = []

    @property
    def source(self) -> Source:
        """Only once some data is open."""
        assert self.path is not None
        assert self.data is not None
        return Source(self.path, self.data, tuple(self.steps))

    def open(self, data: Dataset, path: Path) -> None:
        self.path, self.steps, self.undone = path, [], []
        self._show(data)

    def set_steps(self, start: int, steps: list[Step]) -> None:
        """Put these steps in place of those from position `start` on, if there are any."""
        self.steps, self.undone = self.steps[:start] + steps, []
        self._show(steps[-1].after)

    def undo(self) -> Step:
        step = self.steps.pop()
        self.undone.insert(0, step)
        self._move(step.after, step.before)
        return step

    def redo(self) -> Step:
        step = self.undone.pop(0)
        self.steps.append(step)
        self._move(step.before, step.after)
        return step

    def set_class(self, index: int | None) -> None:
        if self.data is not None and index != self.data.class_index:
            self._show(self.data.with_class(index))

    def show_run(self, run: Run) -> None:
        """Add a result, or say that it has changed."""
        self.runs += [run] * (run not in self.runs)
        self.runs_changed.emit(run)

    def remove_runs(self, runs: list[Run]) -> None:
        self.runs = [run for run in self.runs if run not in runs]
        self.runs_changed.emit(None)

    def log(self, message: str, status: str | None = None) -> None:
        """Add a line to the log, and show it, or else `status`, in the status line."""
        self.log_lines.append(f"{clock_time()}: {message}")
        self.logged.emit(self.log_lines[-1])
        self.status_changed.emit(status or message)

    def _move(self, left: Dataset, reached: Dataset) -> None:
        """Keep the class that is chosen now; but a class that the step had removed comes back with it."""
        assert self.data is not None
        returns = reached.class_index is not None and not has_class_of(reached, left)
        self._show(reached if returns else with_class_of(self.data, reached))

    def _show(self, data: Dataset) -> None:
        self.data = data
        self.data_changed.emit()
