"""The state that all tabs share: the data, the steps that led to it, its class, the results and the log."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.dataset.table import Dataset
from explorer.classify_job import RunOutput

UNDO_LIMIT = 20


@dataclass(frozen=True)
class Step:
    name: str
    before: Dataset


class RunState(Enum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(eq=False)
class Run:
    """An entry of a result list."""

    title: str
    setting: str
    """Which data, and how it was tested."""
    configuration: str
    text: str
    state: RunState = RunState.RUNNING
    output: RunOutput | None = None

    @property
    def outcome(self) -> str:
        return self.output.headline if self.output else self.state.value


class Workspace(QObject):
    data_changed = Signal()
    """The data, or its class, is another."""
    packages_changed = Signal()
    logged = Signal(str)
    status_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.data: Dataset | None = None
        self.path: Path | None = None
        self.steps: list[Step] = []
        self.log_lines: list[str] = []

    def open(self, data: Dataset, path: Path) -> None:
        self.path, self.steps = path, []
        self._show(data)

    def apply(self, name: str, data: Dataset) -> None:
        """Replace the data by what a step made of it."""
        assert self.data is not None
        self.steps = [*self.steps, Step(name, self.data)][-UNDO_LIMIT:]
        self._show(self._with_current_class(data, otherwise=-1))

    def undo(self) -> Step:
        step = self.steps.pop()
        assert self.data is not None
        # If the step had removed the class, undoing it brings that class back.
        lost_class = step.before.class_index is not None and _position(self.data, step.before) is None
        self._show(step.before if lost_class else self._with_current_class(step.before, step.before.class_index))
        return step

    def set_class(self, index: int | None) -> None:
        if self.data is not None and index != self.data.class_index:
            self._show(self.data.with_class(index))

    def log(self, message: str, status: str | None = None) -> None:
        """Add a line to the log, and show it, or else `status`, in the status line."""
        self.log_lines.append(f"{clock_time()}: {message}")
        self.logged.emit(self.log_lines[-1])
        self.status_changed.emit(status or message)

    def _with_current_class(self, data: Dataset, otherwise: int | None) -> Dataset:
        if self.data is None or self.data.class_index is None:
            return data.with_class(None)
        position = _position(data, self.data)
        return data.with_class(otherwise if position is None else position)

    def _show(self, data: Dataset) -> None:
        self.data = data
        self.data_changed.emit()


def _position(data: Dataset, other: Dataset) -> int | None:
    """Where the other table's class is in this one. It is followed by name."""
    names = [attribute.name for attribute in data.attributes]
    return names.index(other.class_attribute.name) if other.class_attribute.name in names else None


def clock_time() -> str:
    return datetime.now().strftime("%H:%M:%S")
