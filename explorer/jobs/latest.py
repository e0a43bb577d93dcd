"""A job that follows what the student chooses."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from explorer.jobs.queue import Job, JobQueue


class LatestJob(QObject):
    """Of requests that pile up, only the last is carried out, and only its answer is heard."""

    def __init__(
        self, owner: QObject, jobs: JobQueue, on_success: Callable[[Any], None], on_failure: Callable[[str], None]
    ) -> None:
        super().__init__(owner)
        self._jobs, self._on_success, self._on_failure = jobs, on_success, on_failure
        self._job: Job | None = None
        self._next: Callable[[], Job] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def ask(self, function: Callable[..., Any], *arguments: object) -> None:
        self.cancel()
        self._next = lambda: self._jobs.start(
            function, *arguments, on_success=self._on_success, on_failure=self._on_failure, owner=self
        )
        if self._job is None:
            self._start_next()

    def cancel(self) -> None:
        self._next = None
        if self._job:
            self._job.is_wanted = False

    def _start_next(self) -> None:
        start, self._next = self._next, None
        self._job = start() if start else None
        if self._job:
            self._job.ended.connect(self._start_next)
