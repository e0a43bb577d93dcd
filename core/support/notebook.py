"""What a notebook needs of the lower layers: objects that draw themselves, a progress bar, and warnings in the cell."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from time import monotonic
from typing import Any

from core.support import progress

_DELAY, _INTERVAL = 0.5, 0.2  # seconds: short work shows no bar


class DrawsItself:
    """Drawing needs the layers above, so they are imported only when a notebook asks."""

    def _repr_html_(self) -> str:
        return str(import_module("core.api.display").html_of(self))


@contextmanager
def progress_bar() -> Iterator[None]:
    """Under the cell, unless the work is a part of other work. It also serves as a decorator."""
    if not _is_in_a_notebook() or progress.is_watched():
        yield
        return
    bar = _Bar(import_module("IPython.display").display)
    try:
        with progress.watched(bar.show):
            yield
    finally:
        bar.clear()


def _is_in_a_notebook() -> bool:
    """A script may have imported IPython without running in it, and IPython in a terminal has no kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _Bar:
    def __init__(self, display: Callable[..., Any]) -> None:
        self._display = display
        self._handle: Any = None
        self._due = monotonic() + _DELAY

    def show(self, fraction: float, label: str) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + _INTERVAL
        bar = f'<progress value="{fraction:.3f}"></progress> {import_module("html").escape(label)}'
        content = {"text/html": bar, "text/plain": f"{fraction:.0%} {label}"}
        if self._handle:
            self._handle.update(content, raw=True)
        else:
            self._handle = self._display(content, raw=True, display_id=True)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)


def warn(*notes: str) -> None:
    """Each as a warning about the script's own line, however deep in Pukeko it arose."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in ("core", "contextlib"):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, stacklevel=level)
