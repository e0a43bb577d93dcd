"""Progress of long work.

Code that takes long calls `report(fraction)`. Whoever wants to know wraps the call in `watched(callback)`, so a
learner needs no extra argument and costs nothing when nobody is watching.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

Watcher = Callable[[float, str], None]
"""Receives the fraction of the whole job that is done, and what is being done now."""


class _Stage(NamedTuple):
    watcher: Watcher
    start: float
    width: float
    label: str


_current: ContextVar[_Stage | None] = ContextVar("progress", default=None)


def report(fraction: float) -> None:
    """Say how much of the current stage is done."""
    if current := _current.get():
        current.watcher(current.start + current.width * fraction, current.label)


report_progress = report
"""Its name in `core.extend`."""


def is_watched() -> bool:
    return _current.get() is not None


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    with _entered(_Stage(watcher, 0.0, 1.0, "")):
        yield


@contextmanager
def stage(start: float, end: float, label: str = "") -> Iterator[None]:
    """Let the work inside count as the part of the current stage from `start` to `end`."""
    outer = _current.get()
    inner = outer and _Stage(
        outer.watcher, outer.start + outer.width * start, outer.width * (end - start), label or outer.label
    )
    with _entered(inner):
        report(0.0)
        yield


@contextmanager
def _entered(new: _Stage | None) -> Iterator[None]:
    token = _current.set(new)
    try:
        yield
    finally:
        _current.reset(token)
