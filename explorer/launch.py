"""The `pukeko` command. A worker process imports this module too, so Qt is imported only once a window is wanted."""

import atexit
import gc
import os
import sys

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # with the usual 700, importing takes a tenth longer


def main() -> int:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # which spares a last, slow look at every object
    from core import processes
    from core.cli import main as command_line

    processes.take_over()
    arguments = sys.argv[1:]
    if command_line.is_command(arguments):
        return command_line.main(arguments)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return _no_window("There is no display to open the Explorer on.")
    try:
        from explorer.app import run_explorer
    except ImportError as error:
        return _no_window(f"The Explorer cannot start: {error}. The README lists the system libraries that it needs.")
    return run_explorer(arguments[0] if arguments else None)


def _no_window(reason: str) -> int:
    print(reason, "The command line works without a window: see pukeko -h.", file=sys.stderr)
    return 1
