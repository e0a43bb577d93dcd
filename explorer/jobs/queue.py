"""Running work in other processes, so that the window never freezes, Stop always works, and a crash costs one job.

The window's thread only puts jobs in the queue and hears how they go. Starting a worker, sending it a table and waiting
for it all happen on other threads.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from core.support.errors import failure_message
from explorer.jobs.messages import News, held, receive, send
from explorer.jobs.worker import Worker

_Outcome = TypeVar("_Outcome")

MOST_AT_ONCE = 6
"""A long run in each of the four tabs and in a comparison still leaves a worker for saving and for the working."""
_WAITING = "Waiting for other work to finish"
_DIED = (
    "The process that was doing this ended without an answer, perhaps for lack of memory. "
    "Your data and results are safe, and you can try again."
)


class Job(QObject):
    """One call of a plain function in a worker. Exactly one of its two callbacks runs, unless it is stopped."""

    progressed = Signal()
    delivered = Signal(object)
    """Something that the function has yielded, if it is a generator."""
    ended = Signal()
    _arrived = Signal(object)

    def __init__(self, call: object, on_success: Callable[[Any], None], on_failure: Callable[[str], None]) -> None:
        super().__init__()
        self._call = call
        self._on_success = on_success
        self._on_failure = on_failure
        self.worker: Worker | None = None
        """None while it waits in the queue."""
        self.fraction = 0.0
        self.activity = ""
        self.is_running = True
        self.succeeded = False
        self.is_wanted = True
        """If not, it runs to its end unheard. That keeps its worker warm, which Stop would kill."""
        self._arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def begin(self, worker: Worker) -> None:
        self.worker = worker
        self.activity = ""
        threading.Thread(target=self._converse, args=(worker,), daemon=True).start()

    def stop(self) -> None:
        if self.is_running:
            self.is_running = False
            self.ended.emit()

    def abandon(self) -> None:
        """Stop, and tell only the queue: whoever else was listening is being destroyed."""
        self.ended.disconnect()
        self.stop()
        self.progressed.emit()

    def _converse(self, worker: Worker) -> None:
        try:
            tables = send(worker.connection(), self._call, worker.tables)
            worker.tables = held(tables)
            while (message := receive(worker.answer(), tables)[0])[0] in (News.PROGRESS, News.PART):
                self._tell(message)
        except (EOFError, OSError):
            message = News.FAILURE, _DIED
        except Exception as error:
            message = News.FAILURE, failure_message(error)
        self._call = None
        self._tell(message)

    def _tell(self, message: tuple[News, Any]) -> None:
        if self.is_running:
            with suppress(RuntimeError):  # the program is ending
                self._arrived.emit(message)

    def _receive(self, message: tuple[News, Any]) -> None:
        news, content = message
        if not self.is_running:  # stopped meanwhile: a late answer must not show
            return
        if news is News.PROGRESS:
            self.fraction, self.activity = content
            self.progressed.emit()
        elif news is News.PART:
            self.delivered.emit(content)
        else:
            self.succeeded = news is News.SUCCESS
            self.stop()
            if self.is_wanted:
                (self._on_success if self.succeeded else self._on_failure)(content)


class JobQueue(QObject):
    """First come, first served. While there is room, one worker stands ready, so that a job starts at once.

    The worker that finished last gets the next job, since it has already imported what such jobs need.
    """

    changed = Signal()
    """A job has started, made progress or ended."""

    def __init__(self) -> None:
        super().__init__()
        self.running: list[Job] = []
        """With those that still wait for a worker."""
        self._spare: Worker | None = None
        self._reserve: Worker | None = None
        """The spare before this one. It saves starting a new worker during every job."""
        self._is_shut = False

    def warm_up(self) -> None:
        if self._spare is None or self._spare.has_ended:
            reserve, self._reserve = self._reserve, None
            self._spare = reserve if reserve and not reserve.has_ended else Worker()

    def start(
        self,
        function: Callable[..., _Outcome],
        *arguments: object,
        on_success: Callable[[_Outcome], None],
        on_failure: Callable[[str], None],
        owner: QObject | None = None,
    ) -> Job:
        """The job is stopped if its `owner` goes away first."""
        job = Job((function, arguments), on_success, on_failure)
        job.activity = _WAITING
        job.progressed.connect(self._collect)
        job.ended.connect(self._collect)
        if owner:
            owner.destroyed.connect(job.abandon)
        self.running.append(job)
        self._hand_out()
        self.changed.emit()
        return job

    def _hand_out(self) -> None:
        for job in self.running[:MOST_AT_ONCE]:
            if job.worker is None and not self._is_shut:
                self.warm_up()
                assert self._spare is not None
                job.begin(self._spare)
                self._spare = None

    def _collect(self) -> None:
        for job in [job for job in self.running if not job.is_running]:
            self.running.remove(job)
            if job.succeeded:
                self._make_spare(job.worker)
            elif job.worker:
                job.worker.kill()
        self._hand_out()
        if len(self.running) < MOST_AT_ONCE and not self._is_shut:
            self.warm_up()
        self.changed.emit()

    def _make_spare(self, worker: Worker | None) -> None:
        if self._spare:
            if self._reserve:
                self._reserve.kill()
            self._reserve = self._spare
        self._spare = worker

    def shut_down(self) -> None:
        self._is_shut = True
        for job in list(self.running):
            job.stop()
        for worker in filter(None, (self._spare, self._reserve)):
            worker.kill()
        self._spare = self._reserve = None
