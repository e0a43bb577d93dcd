"""What runs inside a worker process. It never imports Qt."""

import time
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module

from core.support import processes, progress
from core.support.errors import failure_message
from explorer.jobs.messages import News, Pipe, receive, send

_PROGRESS_INTERVAL = 0.05  # seconds
_WARM_UP = ("core.formats.opening", "bs4.dammit", "core.results.classify", "core.algorithms.classifiers.trees.j48")
"""What the first jobs would otherwise wait for."""


def serve(pipe: Pipe) -> None:
    """Run the jobs that arrive, one after another, until the window goes away."""
    processes.take_over()
    processes.become_child()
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
        (function, arguments), tables = receive(request)
        with progress.watched(watch):
            answer = function(*arguments)
            if isinstance(answer, Generator):
                for part in answer:
                    send(pipe, (News.PART, part), tables)
                answer = None
            send(pipe, (News.SUCCESS, answer), tables)
    except Exception as error:
        send(pipe, (News.FAILURE, failure_message(error)))
