"""Saying why the window cannot open, and what to do. It does without Qt, which may be what is broken."""

import ctypes
import os
import sys

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 fonts-dejavu-core libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)
_FIND_A_DISPLAY = "Start Pukeko from the desktop or, from another machine, connect with: ssh -X"
NO_DISPLAY = f"There is no display to open the Explorer on.\n{_FIND_A_DISPLAY}"


def unreachable(display: str) -> str:
    return (
        f"The Explorer cannot reach the display {display}. It may have closed, or belong to another user, "
        f"as after su or sudo.\n{_FIND_A_DISPLAY}"
    )


def missing_part(error: object) -> str:
    if sys.platform == "linux" and not isinstance(error, ModuleNotFoundError):
        advice = (
            "A system library is missing. Install the package that has it. On Debian or Ubuntu, this has them all:\n"
            f"  sudo apt-get install {DEBIAN_PACKAGES}"
        )
    else:
        advice = "A part of Pukeko is missing or damaged. Install it again, or copy its whole folder again."
    return f"The Explorer cannot start: {error}\n{advice}"


def unknown_platform(known: list[str]) -> str:
    return (
        f"The Explorer cannot start with QT_QPA_PLATFORM set to '{os.environ['QT_QPA_PLATFORM']}'.\n"
        f"Unset that variable, or set it to one of: {', '.join(known)}."
    )


def tell(reason: str) -> int:
    """Show the reason, and return the exit status."""
    message = f"{reason}\nThe command line works without a window: see pukeko -h."
    if sys.platform == "win32" and sys.stderr is None:  # started from an icon, with no console
        ctypes.windll.user32.MessageBoxW(None, message, "Pukeko", 0x10)  # MB_ICONERROR
    else:
        print(message, file=sys.stderr, flush=True)
    return 1


WINDOW_PROGRAM = "pukeko-explorer"
