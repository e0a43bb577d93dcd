"""The `pukeko` command. A worker process imports this module too, so Qt is imported only once a window is wanted."""

import atexit
import builtins
import gc
import os
import sys
from importlib import import_module

from core import cli
from core.support import processes
from core.support.errors import failure_message
from explorer import shell
from explorer.shell import no_window


def main() -> int:
    _set_up_process()
    arguments = sys.argv[1:]
    if arguments[:1] == ["experimenter"] and len(arguments) <= 2 and not arguments[-1].startswith("-"):
        return _open_window(arguments[1:], with_experimenter=True)
    if arguments[:1] == ["desktop"]:
        return shell.desktop.main(arguments[1:])
    return cli.main.main(arguments) if cli.main.is_command(arguments) else _open_window(arguments)


def window() -> int:
    """What a desktop entry starts. On Windows it has no console, so it takes a file but no command."""
    _set_up_process()
    return _open_window(sys.argv[1:])


def _set_up_process() -> None:
    atexit.register(gc.freeze)  # which spares a last, slow look at every object
    # The cores go to folds. Threads inside NumPy's matrix products would mostly spin, and take that time away.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    processes.take_over()


def _open_window(files: list[str], with_experimenter: bool = False) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return no_window.tell(no_window.NO_DISPLAY)
    try:
        _import_qt()
        run_explorer = shell.run_explorer
    except ImportError as error:
        return no_window.tell(no_window.missing_part(error))
    try:
        return run_explorer(files[0] if files else None, with_experimenter)
    except Exception as error:  # while the window is being built, before it can report faults itself
        return no_window.tell(f"The Explorer cannot start. {failure_message(error)}")


def _import_qt() -> None:
    """PySide would go on to read the source of every module that is imported, for a feature that we do not use."""
    usual = builtins.__import__
    import_module("PySide6.QtWidgets")
    builtins.__import__ = usual
