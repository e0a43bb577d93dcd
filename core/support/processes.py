"""Setting up a process that is Pukeko's own: the command line, the window or a worker."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec, module_from_spec

is_ours = False
"""A script that imports `core` owns its process. Pukeko then changes nothing about it, and starts no other unasked."""

may_share = ContextVar("may_share", default=False)
"""Whether slow folds may go to helper processes."""


@contextmanager
def every_core() -> Iterator[None]:
    """Within `with every_core():`, slow folds, trees and files are shared among the cores. The digits are the same."""
    token = may_share.set(True)
    try:
        yield
    finally:
        may_share.reset(token)


def collect_garbage_rarely() -> None:
    gc.set_threshold(100_000)  # allocations; with the usual 700, importing takes a tenth longer


def take_over() -> None:
    global is_ours
    is_ours = True
    may_share.set(True)
    collect_garbage_rarely()
    # Stop kills a worker, pool and all. Python then tidies up after the pool, and need not warn about that.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    # Of Beautiful Soup we use one module, which decodes bytes. The package's own start-up would load all its parsers.
    if soup := find_spec("bs4"):
        sys.modules.setdefault("bs4", module_from_spec(soup))
