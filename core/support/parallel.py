"""Sharing independent tasks, such as folds, among the cores. Each gives the same digits wherever it is done."""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from core.support import processes, progress
from core.support.memory import available_memory

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")
_Method = Literal["spawn", "fork"]

_WORTH_HELP = {"spawn": 1.5, "fork": 0.3}  # seconds of work still to do; a helper takes up to a third of that to start
_CAN_FORK = sys.platform == "linux"  # and only between tasks, when no import or compiler is under way
_LOOK_INTERVAL = 2.5 if _CAN_FORK else 0.3  # seconds between looks at whether a new process would pay
_LIKELY_SLOW = 80_000  # bytes of data, on which a fork pays for all but the quickest schemes
_SURELY_FITS = 1_000_000  # bytes of data; asking the system for its memory takes longer than a fork
_MOST_HELPERS = 7
_MEMORY_PER_BYTE = 8  # that a task may need, for each byte of its data


class Crew(Generic[_Task, _Answer]):
    """Works out `function` of each of `count` tasks. `size` is the bytes of data that the function holds.

        with Crew(function, tasks, count, size) as crew:
            ...  # any other work
            answers = crew.finish()

    This process does the tasks in `finish`. If they, or the other work, turn out slow, helper processes join in.
    """

    _is_busy = False
    """Tasks within tasks, such as a forest's trees within a fold, get no helpers of their own."""

    def __init__(self, function: Callable[[_Task], _Answer], tasks: Iterable[_Task], count: int, size: int) -> None:
        self._function, self._tasks, self._count, self._size = function, enumerate(tasks), count, size
        self._answers: dict[int, _Answer] = {}
        self._lent: dict[int, _Task] = {}
        self._at_work = 0
        self._helpers: list[BaseProcess] = []
        self._news, self._is_over = threading.Condition(), False
        self._started, self._has_hired = process_time(), False
        self._may_hire = processes.is_ours and count > 2 and not Crew._is_busy

    def __enter__(self) -> Self:
        if self._may_hire:
            Crew._is_busy = True
            if _CAN_FORK and self._size > _LIKELY_SLOW:
                self._hire("fork")
            threading.Thread(target=self._watch, daemon=True).start()
        return self

    def finish(self, label: Callable[[int], str] = lambda _: "") -> list[_Answer]:
        """The answers, in order. `label` says what is being done once so many are."""
        quickest = math.inf
        while numbered := self._next_task() or self._left_undone(quickest):
            if self._may_hire and _CAN_FORK:
                self._hire_if_slow("fork")
            done, started = len(self._answers), perf_counter()
            with progress.stage(done / self._count, (done + 1) / self._count, label(done)):
                self._answers[numbered[0]] = self._function(numbered[1])
            quickest = min(quickest, perf_counter() - started)
        return [self._answers[number] for number in range(self._count)]

    def __exit__(self, *_: object) -> None:
        with self._news:
            self._is_over = True
            self._news.notify_all()
        for helper in self._helpers:
            helper.kill()
            helper.join()
        Crew._is_busy &= not self._may_hire

    def _next_task(self) -> tuple[int, _Task] | None:
        with self._news:
            return next(self._tasks, None)

    def _left_undone(self, patience: float) -> tuple[int, _Task] | None:
        """What a helper fails at, or is slow with, is done here. So an error is raised as it would be without help."""
        with self._news:
            self._news.wait_for(lambda: not self._at_work, None if math.isinf(patience) else patience)
            return next(((number, task) for number, task in self._lent.items() if number not in self._answers), None)

    def _watch(self) -> None:
        """For work whose very first step is slow."""
        with self._news:
            while not self._news.wait_for(lambda: self._is_over, _LOOK_INTERVAL):
                self._hire_if_slow("spawn")

    def _hire_if_slow(self, method: _Method) -> None:
        with self._news:
            each = (process_time() - self._started) / (len(self._answers) + 1)  # at the least
            if not self._has_hired and each * (self._count - len(self._answers) - 1) > _WORTH_HELP[method]:
                self._hire(method)

    def _hire(self, method: _Method) -> None:
        import multiprocessing

        self._has_hired = True
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        room = _MOST_HELPERS if method == "fork" and self._size < _SURELY_FITS else self._room_for_helpers()
        context: Any = multiprocessing.get_context(method)
        inherited = self._function if method == "fork" else None  # else it is sent later, so that nothing waits here
        with suppress(OSError):  # the work goes on without help
            for _ in range(min(cores - 1, _MOST_HELPERS, room, self._count - len(self._answers) - 1)):
                pipe, far_end = context.Pipe()
                (helper := context.Process(target=_help, args=(far_end, inherited), daemon=True)).start()
                far_end.close()
                self._helpers.append(helper)
                threading.Thread(target=self._keep_busy, args=(pipe, inherited is None), daemon=True).start()

    def _room_for_helpers(self) -> int:
        return available_memory() // (2 * (_MEMORY_PER_BYTE * self._size + 100_000_000))

    def _keep_busy(self, pipe: "Connection", lacks_function: bool) -> None:
        with pipe, suppress(Exception):  # a helper that dies, for whatever reason, only stops helping
            if lacks_function:
                pipe.send(self._function)
            pipe.recv()  # it has imported what it needs
            while numbered := self._lend():
                try:
                    pipe.send(numbered[1])
                    self._answers[numbered[0]] = pipe.recv()
                finally:
                    self._take_back(numbered[0])

    def _lend(self) -> tuple[int, _Task] | None:
        with self._news:
            if numbered := next(self._tasks, None):
                self._lent[numbered[0]] = numbered[1]
                self._at_work += 1
            return numbered

    def _take_back(self, number: int) -> None:
        with self._news:
            if number in self._answers:
                del self._lent[number]
            self._at_work -= 1
            self._news.notify_all()


def _help(pipe: "Connection", inherited: Callable[[Any], Any] | None) -> None:
    processes.become_child()
    with suppress(Exception), progress.watched(lambda *_: None):  # a forked one would report as if it were its parent
        function = inherited or pipe.recv()
        pipe.send(None)
        while True:
            pipe.send(function(pipe.recv()))
