"""A worker process, and what runs inside it. It never imports Qt."""

import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from importlib import import_module
from multiprocessing.connection import wait

from core.dataset.table import Dataset
from core.support import processes, progress
from core.support.errors import failure_message
from core.support.helpers import CONTEXT, become_child
from explorer.jobs.messages import News, Pipe, held, receive, send

_PROGRESS_INTERVAL = 0.05  # seconds
_WARM_UP = (
    "core.formats.opening",
    "bs4.dammit",
    "core.results.classify",
    "core.explain.classification",
    "core.algorithms.classifiers.trees.j48.working",
)
"""What the first jobs would otherwise wait for."""


class Worker:
    """The window's handle on a worker. Only `connection` and `answer` ever wait."""

    def __init__(self) -> None:
        self._pipe, far_end = CONTEXT.Pipe()
        self.process = CONTEXT.Process(target=serve, args=(far_end,), name="pukeko worker", daemon=True)
        self.tables: list[Dataset] = []
        """What it still has from its last job."""
        self._is_killed = False
        self._starting = threading.Thread(target=self._start, args=(far_end,), daemon=True)
        self._starting.start()

    def _start(self, far_end: Pipe) -> None:
        with closing(far_end), suppress(OSError):  # a job then finds the pipe closed, and says so
            self.process.start()
            if self._is_killed:
                self.process.kill()

    def connection(self) -> Pipe:
        self._starting.join()
        return self._pipe

    def answer(self) -> bytes:
        """On Windows, the pipe of a worker killed while it starts is never broken. So its end is watched too."""
        if self._pipe not in wait([self._pipe, self.process.sentinel]):
            raise EOFError
        return self._pipe.recv_bytes()

    @property
    def has_ended(self) -> bool:
        return not self._starting.is_alive() and not self.process.is_alive()

    def kill(self) -> None:
        self._is_killed = True
        if self.process.pid:
            self.process.kill()


def serve(pipe: Pipe) -> None:
    """Run the jobs that arrive, one after another, until the window goes away."""
    processes.take_over()
    become_child()
    for module in _WARM_UP:
        import_module(module)
    tables: list[Dataset] = []
    with suppress(EOFError, OSError):
        while True:
            tables = held(_run(pipe, pipe.recv_bytes(), tables))


def _run(pipe: Pipe, request: bytes, tables: list[Dataset]) -> list[Dataset]:
    """Given the tables of the last job, and returns those of this one."""
    last_sent = 0.0

    def watch(fraction: float, label: str) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent > _PROGRESS_INTERVAL:
            last_sent = time.monotonic()
            send(pipe, (News.PROGRESS, (fraction, label)))

    try:
        (function, arguments), tables = receive(request, tables)
        with progress.watched(watch):
            answer = function(*arguments)
            if isinstance(answer, Generator):
                for part in answer:
                    send(pipe, (News.PART, part), tables)
                answer = None
            send(pipe, (News.SUCCESS, answer), tables)
    except Exception as error:
        send(pipe, (News.FAILURE, failure_message(error)))
    return tables
