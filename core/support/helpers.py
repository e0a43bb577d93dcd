"""Pukeko's other processes. They start in the same way on every system: afresh, not by a fork."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from core.support.memory import available_memory

CONTEXT = multiprocessing.get_context("spawn")

_MOST_HELPERS = 7
_MEMORY_PER_BYTE = 8  # that a task may need, for each byte of its data
_MEMORY_PER_HELPER = 100_000_000

_function: Callable[[Any], Any]
"""In a helper, what it does with each task."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def started(
    function: Callable[[Any], Any], most: int, size: int, on_ready: Callable[[Executor], None]
) -> Iterator[None]:
    """A pool with as many helpers as the cores and the memory allow. `on_ready` is called as each has started."""
    room = available_memory() // (2 * (_MEMORY_PER_BYTE * size + _MEMORY_PER_HELPER))
    if (count := min(usable_cores() - 1, _MOST_HELPERS, room, most)) < 1:
        yield
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, CONTEXT, _become_helper, (function,)) as pool:
        try:
            for _ in range(count):
                pool.submit(int).add_done_callback(lambda ready: None if ready.exception() else on_ready(pool))
            yield
        finally:  # one that is still starting, or at a task that is no longer wanted, is not waited for
            for helper in set(multiprocessing.active_children()) - others:
                helper.kill()


def do(task: object) -> Any:
    return _function(task)


def _become_helper(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    become_child()


def become_child() -> None:
    """For a worker or a helper: it must not outlive its parent, even one that is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the parent to handle
    threading.Thread(target=exit_with_parent, daemon=True).start()
    multiprocessing.current_process().daemon = False  # so that it may start helpers, which end with it in turn
