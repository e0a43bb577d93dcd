"""What runs inside a worker process. It never imports Qt."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from contextlib import suppress
from enum import Enum, auto
from importlib import import_module
from typing import Protocol

from core import progress
from core.errors import failure_message

_PROGRESS_INTERVAL = 0.05  # seconds
_WARM_UP = ("bs4.dammit", "core.classifiers.trees.j48")  # what the first jobs would otherwise wait for


class Pipe(Protocol):
    def send_bytes(self, buf: bytes, /) -> None: ...
    def recv_bytes(self) -> bytes: ...
    def close(self) -> None: ...


class News(Enum):
    PROGRESS = auto()
    SUCCESS = auto()
    FAILURE = auto()


def send(pipe: Pipe, message: object) -> None:
    """Pickle is for this pipe between our own processes only, never for files. Protocol 5 keeps arrays read-only."""
    pipe.send_bytes(pickle.dumps(message, protocol=5))


def serve(pipe: Pipe) -> None:
    """Run the jobs that arrive, one after another, until the window goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the window to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for module in _WARM_UP:
        import_module(module)
    with suppress(EOFError, OSError):
        while True:
            _run(pipe, pipe.recv_bytes())


def _run(pipe: Pipe, request: bytes) -> None:
    last_sent = 0.0

    def watch(fraction: float, label: str) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent > _PROGRESS_INTERVAL:
            last_sent = time.monotonic()
            send(pipe, (News.PROGRESS, (fraction, label)))

    try:
        function, arguments = pickle.loads(request)
        with progress.watched(watch):
            send(pipe, (News.SUCCESS, function(*arguments)))
    except Exception as error:
        send(pipe, (News.FAILURE, failure_message(error)))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
