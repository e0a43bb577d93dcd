"""Pukeko's other processes. They start in the same way on every system: afresh, not by a fork."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from core.support import compiled, libraries, processes
from core.support.memory import available_memory

CONTEXT = multiprocessing.get_context("spawn")

_MOST_HELPERS = 7
_MEMORY_PER_BYTE = 8  # that a task may need, for each byte of its data
_MEMORY_PER_HELPER = 100_000_000

_function: Callable[[Any], Any]
"""In a helper, what it does with each task."""
_task_count: int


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
    with pool(count, partial(_take_function, function, most)) as helpers:
        for _ in range(count):
            helpers.submit(int).add_done_callback(lambda ready: None if ready.exception() else on_ready(helpers))
        yield


@contextmanager
def pool(workers: int, prepare: Callable[[], object] = int) -> Iterator[Executor]:
    """In a script, loky's own way of starting workers is used, which does not run the script again in each."""
    executor = libraries.loky.ProcessPoolExecutor(
        workers,
        context=CONTEXT if processes.is_ours else None,
        initializer=_become_helper,
        initargs=(os.getpid(), prepare),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield executor
    finally:  # one that is still starting, or at a task that is no longer wanted, is not waited for
        executor.shutdown(kill_workers=True)


def do(task: object) -> Any:
    with compiled.repeated(_task_count):
        return _function(task)


def _take_function(function: Callable[[Any], Any], task_count: int) -> None:
    global _function, _task_count
    _function, _task_count = function, task_count


def _become_helper(parent: int, prepare: Callable[[], object]) -> None:
    """Stop is a kill, and no helper may outlive it."""

    def watch() -> None:
        with suppress(libraries.psutil.NoSuchProcess):
            while libraries.psutil.Process(parent).status() != libraries.psutil.STATUS_ZOMBIE:
                threading.Event().wait(0.2)
        os._exit(1)

    processes.take_over()
    processes.may_share.set(False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the parent to handle
    threading.Thread(target=watch, daemon=True).start()
    prepare()


def become_child() -> None:
    """For the window's worker: it must not outlive its parent, even one that is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the parent to handle
    threading.Thread(target=exit_with_parent, daemon=True).start()
    multiprocessing.current_process().daemon = False  # so that it may start helpers, which end with it in turn
