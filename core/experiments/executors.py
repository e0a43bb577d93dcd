"""Carrying out many independent tasks through a `concurrent.futures.Executor`. One that fails costs only itself."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from typing import Any, TypeVar

from core.support import helpers
from core.support.errors import OptionError, failure_message
from core.support.helpers import usable_cores

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")

_QUEUED_PER_WORKER = 3  # so that none waits, and yet not all the tasks are in memory
_QUEUED_ELSEWHERE = 256  # for an executor whose size is not known
_DIED = "Its process ended without an answer, perhaps for lack of memory."
_CONNECTION_SECONDS = 10


@dataclass(frozen=True)
class Failure:
    message: str


class InThisProcess(Executor):
    """Does each task as it is submitted."""

    def submit(self, function: Callable[..., _Answer], /, *arguments: Any, **named: Any) -> Future[_Answer]:
        future: Future[_Answer] = Future()
        try:
            future.set_result(function(*arguments, **named))
        except Exception as error:
            future.set_exception(error)
        return future


def completed(
    function: Callable[[_Task], _Answer], tasks: Iterable[_Task], executor: Executor | int | None = None
) -> Iterator[tuple[_Task, _Answer | Failure]]:
    """Each task with its answer, as they are done. `executor` may be a number of workers: by default, all cores."""
    remaining = iter(tasks)
    if isinstance(executor, Executor):
        most = 1 if isinstance(executor, InThisProcess) else _QUEUED_ELSEWHERE
        yield from ((task, _outcome(future)) for task, future in _as_done(function, remaining, executor, most))
        return
    workers = executor or usable_cores()
    while True:
        suspects = []
        with helpers.pool(workers) as pool:
            for task, future in _as_done(function, remaining, pool, workers * _QUEUED_PER_WORKER):
                if isinstance(future.exception(), BrokenExecutor):
                    suspects.append(task)
                else:
                    yield task, _outcome(future)
        if not suspects:
            return
        for task in suspects:  # a worker's death ends its whole pool, so each is tried alone to find the cause
            with helpers.pool(1) as pool:
                yield task, _outcome(pool.submit(function, task))


def _as_done(
    function: Callable[[_Task], _Answer], tasks: Iterator[_Task], executor: Executor, most: int
) -> Iterator[tuple[_Task, Future[_Answer]]]:
    """Once the executor has broken, no more tasks are taken."""
    pending: dict[Future[_Answer], _Task] = {}
    is_broken = False
    try:
        while True:
            for task in islice(tasks, 0 if is_broken else most - len(pending)):
                pending[_submitted(executor, function, task)] = task
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                is_broken = is_broken or (not future.cancelled() and isinstance(future.exception(), BrokenExecutor))
                yield pending.pop(future), future
    finally:
        for future in pending:
            future.cancel()


def _submitted(executor: Executor, function: Callable[[_Task], _Answer], task: _Task) -> Future[_Answer]:
    try:
        return executor.submit(function, task)
    except BrokenExecutor as error:
        failed: Future[_Answer] = Future()
        failed.set_exception(error)
        return failed


def _outcome(future: Future[_Answer]) -> _Answer | Failure:
    try:
        return future.result()
    except BrokenExecutor:
        return Failure(_DIED)
    except Exception as error:
        return Failure(_DIED if type(error).__name__ == "KilledWorker" else failure_message(error))  # that is Dask's


@contextmanager
def on_scheduler(address: str) -> Iterator[Executor]:
    """The workers of a Dask cluster. Each needs the same Pukeko installed, but no data files."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise OptionError('A scheduler needs Dask, which is not installed. Install "pukeko[dask]".') from None
    try:
        client = distributed.Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
