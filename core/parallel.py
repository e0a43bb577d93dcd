"""Sharing independent tasks, such as folds, among the cores. Each gives the same digits wherever it is done."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from core import processes, progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")

_PATIENCE = 0.1  # seconds between looks at whether help would pay
_WORTH_HELP = 1.0  # seconds of work still to do; a helper takes about a third of that to start
_MOST_HELPERS = 7
_MEMORY_PER_BYTE = 8  # that a task may need, for each byte of its data


def shared_out(
    function: Callable[[_Task], _Answer], tasks: Iterable[_Task], count: int, label: Callable[[int], str], size: int
) -> list[_Answer]:
    """`function` of each of the `count` tasks, in order. `size` is the bytes of data that it holds.

    This process works through the tasks. If that turns out slow, helper processes join in.
    """
    crew = _Crew(function, tasks, count, size)
    try:
        while (numbered := crew.next_task()) or (numbered := crew.left_undone()):
            number, task = numbered
            done = len(crew.answers)
            with progress.stage(done / count, (done + 1) / count, label(done)):
                crew.answers[number] = function(task)
        return [crew.answers[number] for number in range(count)]
    finally:
        crew.disband()


class _Crew(Generic[_Task, _Answer]):
    _is_busy = False
    """Tasks within tasks, such as a forest's trees within a fold, get no helpers of their own."""

    def __init__(self, function: Callable[[_Task], _Answer], tasks: Iterable[_Task], count: int, size: int) -> None:
        self._function, self._tasks, self._count, self._size = function, enumerate(tasks), count, size
        self.answers: dict[int, _Answer] = {}
        self._lent: dict[int, _Task] = {}
        self._given_back: list[tuple[int, _Task]] = []
        self._helpers: list[BaseProcess] = []
        self._news, self._is_over = threading.Condition(), False
        self._may_hire = processes.is_ours and count > 2 and not _Crew._is_busy
        if self._may_hire:
            _Crew._is_busy = True
            threading.Thread(target=self._hire_if_slow, daemon=True).start()

    def next_task(self) -> tuple[int, _Task] | None:
        with self._news:
            return next(self._tasks, None)

    def left_undone(self) -> tuple[int, _Task] | None:
        """Wait for the helpers. What one fails at is done here, so any error is raised as it would be without them."""
        with self._news:
            self._news.wait_for(lambda: self._given_back or not self._lent)
            return self._given_back.pop() if self._given_back else None

    def disband(self) -> None:
        with self._news:
            self._is_over = True
            self._news.notify_all()
        for helper in self._helpers:
            helper.kill()
            helper.join()
        _Crew._is_busy &= not self._may_hire

    def _hire_if_slow(self) -> None:
        started = perf_counter()
        with self._news:
            while not self._news.wait_for(lambda: self._is_over, _PATIENCE):
                each = (perf_counter() - started) / (len(self.answers) + 1)  # at the least
                if each * (self._count - len(self.answers) - 1) > _WORTH_HELP:
                    with suppress(OSError):  # the work goes on without help
                        self._hire()
                    return

    def _hire(self) -> None:
        import multiprocessing

        from core.memory import available_memory

        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        room = available_memory() // (2 * (_MEMORY_PER_BYTE * self._size + 100_000_000))
        context = multiprocessing.get_context("spawn")
        for _ in range(min(cores - 1, _MOST_HELPERS, room, self._count - len(self.answers) - 1)):
            pipe, far_end = context.Pipe()
            (helper := context.Process(target=_help, args=(far_end,), daemon=True)).start()
            far_end.close()
            self._helpers.append(helper)
            threading.Thread(target=self._keep_busy, args=(pipe,), daemon=True).start()

    def _keep_busy(self, pipe: "Connection") -> None:
        with pipe, suppress(Exception):  # a helper that dies, for whatever reason, only stops helping
            pipe.send(self._function)
            pipe.recv()  # it has imported what it needs
            while numbered := self._lend():
                try:
                    pipe.send(numbered[1])
                    self.answers[numbered[0]] = pipe.recv()
                finally:
                    self._take_back(numbered[0])

    def _lend(self) -> tuple[int, _Task] | None:
        with self._news:
            if numbered := next(self._tasks, None):
                self._lent[numbered[0]] = numbered[1]
            return numbered

    def _take_back(self, number: int) -> None:
        with self._news:
            task = self._lent.pop(number)
            self._given_back += [(number, task)] * (number not in self.answers)
            self._news.notify_all()


def _help(pipe: "Connection") -> None:
    processes.become_child()
    with suppress(Exception):
        function: Callable[[Any], Any] = pipe.recv()
        pipe.send(None)
        while True:
            pipe.send(function(pipe.recv()))
