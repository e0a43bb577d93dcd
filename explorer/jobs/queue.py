"""Running work in other processes, so that the window never freezes, Stop always works, and a crash costs one job."""

import multiprocessing
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from core.support.errors import failure_message
from explorer.jobs.messages import News, receive, send
from explorer.jobs.worker import serve

_Outcome = TypeVar("_Outcome")

_DIED = (
    "The process that was doing this ended without an answer, perhaps for lack of memory. "
    "Your data and results are safe, and you can try again."
)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # the only kind on Windows, and forking a Qt program is unsafe
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), name="pukeko worker", daemon=True)
        self.process.start()
        far_end.close()


class Job(QObject):
    """One call of a plain function in a worker. Exactly one of its two callbacks runs, unless it is stopped."""

    progressed = Signal()
    delivered = Signal(object)
    """Something that the function has yielded, if it is a generator."""
    ended = Signal()
    _arrived = Signal(object)

    def __init__(
        self, worker: _Worker, call: object, on_success: Callable[[Any], None], on_failure: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.worker, self._on_success, self._on_failure = worker, on_success, on_failure
        self.fraction, self.activity = 0.0, ""
        self.is_running, self.succeeded = True, False
        self.is_wanted = True
        """If not, it runs to its end unheard. That keeps its worker warm, which Stop would kill."""
        self._arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._converse, args=(call,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self.is_running:
            self.is_running = False
            self.worker.process.kill()
            self._thread.join()
            self.ended.emit()

    def abandon(self) -> None:
        """Stop, and tell only the runner: whoever else was listening is being destroyed."""
        self.ended.disconnect()
        self.stop()
        self.progressed.emit()

    def _converse(self, call: object) -> None:
        """On a thread of its own, since sending a large table or waiting for news blocks."""
        try:
            tables = send(self.worker.pipe, call)
            while (message := receive(self.worker.pipe.recv_bytes(), tables)[0])[0] in (News.PROGRESS, News.PART):
                self._arrived.emit(message)
        except (EOFError, OSError):
            message = News.FAILURE, _DIED
        except Exception as error:
            message = News.FAILURE, failure_message(error)
        self._arrived.emit(message)

    def _receive(self, message: tuple[News, Any]) -> None:
        news, content = message
        if not self.is_running:  # stopped meanwhile: a late answer must not show
            return
        if news is News.PROGRESS:
            self.fraction, self.activity = content
            self.progressed.emit()
            return
        if news is News.PART:
            self.delivered.emit(content)
            return
        self._thread.join()
        self.is_running, self.succeeded = False, news is News.SUCCESS
        self.ended.emit()
        if self.is_wanted:
            (self._on_success if self.succeeded else self._on_failure)(content)


class JobRunner(QObject):
    """Keeps one worker waiting, so that a job starts at once."""

    changed = Signal()
    """A job has started, made progress or ended."""

    def __init__(self) -> None:
        super().__init__()
        self.running: list[Job] = []
        self._spare: _Worker | None = None

    def warm_up(self) -> None:
        if self._spare is None or not self._spare.process.is_alive():
            self._spare = _Worker()

    def start(
        self,
        function: Callable[..., _Outcome],
        *arguments: object,
        on_success: Callable[[_Outcome], None],
        on_failure: Callable[[str], None],
        owner: QObject | None = None,
    ) -> Job:
        """The job is stopped if its `owner` goes away first."""
        self.warm_up()
        assert self._spare is not None
        job, self._spare = Job(self._spare, (function, arguments), on_success, on_failure), None
        job.progressed.connect(self._collect)
        job.ended.connect(self._collect)
        if owner:
            owner.destroyed.connect(job.abandon)
        self.running.append(job)
        self.changed.emit()
        return job

    def _collect(self) -> None:
        for job in [job for job in self.running if not job.is_running]:
            self.running.remove(job)
            if job.succeeded and self._spare is None:
                self._spare = job.worker
            else:
                job.worker.process.kill()
        self.warm_up()
        self.changed.emit()

    def shut_down(self) -> None:
        for job in list(self.running):
            job.stop()
        if self._spare is not None:
            self._spare.process.kill()
            self._spare.process.join()
            self._spare = None
