"""Setting up a process that is Pukeko's own: the command line, the window, a worker or a helper."""

import os
import signal
import sys
import threading
from importlib.util import find_spec, module_from_spec

is_ours = False
"""A script that imports `core` owns its process. Pukeko then changes nothing about it, and starts no other."""


def take_over() -> None:
    global is_ours
    is_ours = True
    # Of Beautiful Soup we use one module, which decodes bytes. The package's own start-up would load all its parsers.
    if soup := find_spec("bs4"):
        sys.modules.setdefault("bs4", module_from_spec(soup))


def become_child() -> None:
    """For a worker or a helper: it must not outlive its parent, even one that is killed."""
    import multiprocessing  # the command line seldom needs it

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the parent to handle
    threading.Thread(target=exit_with_parent, daemon=True).start()
    multiprocessing.current_process().daemon = False  # so that it may start helpers, which end with it in turn
