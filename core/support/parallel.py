"""Sharing independent tasks, such as folds, among the cores. Each gives the same digits wherever it is done."""

import math
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from time import perf_counter, process_time
from typing import Generic, Self, TypeVar

from core import support
from core.support import compiled, processes, progress

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")

_WORTH_HELP = 1.0  # seconds of work still to do; a helper takes up to half of that to start
_FIRST_IMPORTS = 0.15  # seconds at the start that say nothing of the tasks to come
_LOOK_INTERVAL = 0.1  # seconds between looks at whether helpers would pay


class SharedTasks(Generic[_Task, _Answer]):
    """Works out `function` of each of `count` tasks. `size` is the bytes of data that the function holds.

        with SharedTasks(function, tasks, count, size) as shared:
            ...  # any other work
            answers = shared.finish()

    This process does the tasks in `finish`. If they, or the other work, turn out slow, helper processes join in.
    """

    _is_under_way = False
    """Tasks within tasks, such as a forest's trees within a fold, get no helpers of their own."""

    def __init__(self, function: Callable[[_Task], _Answer], tasks: Iterable[_Task], count: int, size: int) -> None:
        self._function = function
        self._tasks = enumerate(tasks)
        self._count = count
        self._size = size
        self._answers: dict[int, _Answer] = {}
        self._lent: dict[int, tuple[_Task, Future[_Answer]]] = {}
        self._lock = threading.RLock()
        self._is_over = threading.Event()
        self._may_share = processes.may_share.get() and count > 2 and not SharedTasks._is_under_way

    def __enter__(self) -> Self:
        self._repeated = compiled.repeated(self._count)
        self._repeated.__enter__()
        if self._may_share:
            SharedTasks._is_under_way = True
            self._manager = threading.Thread(target=self._manage_helpers, daemon=True)
            self._manager.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._repeated.__exit__(None, None, None)
        if self._may_share:
            self._is_over.set()
            self._manager.join()
            SharedTasks._is_under_way = False

    def finish(self, label: Callable[[int], str] = lambda _: "") -> list[_Answer]:
        """The answers, in order. `label` says what is being done once so many are."""
        patience = None
        while numbered := self._next_task() or self._left_undone(patience):
            done = len(self._answers)
            started = perf_counter()
            with progress.stage(done / self._count, (done + 1) / self._count, label(done)):
                self._answers[numbered[0]] = self._function(numbered[1])
            patience = min(patience or math.inf, perf_counter() - started)
        return [self._answers[number] for number in range(self._count)]

    def _next_task(self) -> tuple[int, _Task] | None:
        with self._lock:
            return next(self._tasks, None)

    def _left_undone(self, patience: float | None) -> tuple[int, _Task] | None:
        """What a helper fails at, or is slow with, is done here. So an error is raised as it would be without help."""
        with self._lock:
            lent = list(self._lent.items())
        for number, (task, future) in lent:
            if number not in self._answers:
                if not wait([future], patience).done or future.exception():
                    return number, task
                self._answers[number] = future.result()
        return None

    def _manage_helpers(self) -> None:
        started = process_time() + _FIRST_IMPORTS
        while not self._is_over.wait(_LOOK_INTERVAL):
            left = self._count - len(self._answers) - 1
            if (process_time() - started) / (len(self._answers) + 1) * left > _WORTH_HELP:
                with suppress(Exception), support.helpers.started(self._function, left, self._size, self._lend):
                    self._is_over.wait()
                return  # even if they could not be started: the work goes on without them

    def _lend(self, pool: Executor) -> None:
        """Tasks go out one at a time, so that none waits for a helper, and not all need be held in memory."""
        with self._lock:
            if self._is_over.is_set() or not (numbered := self._next_task()):
                return
            number, task = numbered
            try:
                future = pool.submit(support.helpers.do, task)
            except RuntimeError as error:  # a helper has died, which ends the pool
                (future := Future()).set_exception(error)
            self._lent[number] = task, future
        future.add_done_callback(lambda _: self._take_back(number, future, pool))

    def _take_back(self, number: int, future: Future[_Answer], pool: Executor) -> None:
        if not future.exception():
            with self._lock:
                self._answers[number] = future.result()
                del self._lent[number]
            self._lend(pool)
