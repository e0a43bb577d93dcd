"""Where machine code is kept: that made at install among the program's files, and any other in the user's cache."""

import os
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from core.support import libraries

INSTALLED = Path(__file__).parents[1] / "machine_code"

is_installing = False
"""If set, new machine code goes among the program's files, provided that they can be written to."""


def choose_processor() -> None:
    """Code for no processor in particular serves a whole classroom. A script that has started Numba has chosen."""
    if "numba" not in sys.modules:
        os.environ.setdefault("NUMBA_CPU_NAME", "generic")


def folder_with(name: str) -> Path | None:
    """The folder that has a function's machine code. Asking Numba would take as long as loading it."""
    folders = _folders()
    if is_installing and writable_folder() == folders[0]:  # what the installer's own cache has serves nobody else
        folders = folders[:1]
    return next((folder for folder in folders if any(folder.glob(f"*.{name}-*.nbi"))), None)


@cache
def writable_folder() -> Path | None:
    """Numba's own search never ends on Windows, if it meets a folder that cannot be written to."""
    for folder in _folders()[0 if is_installing else 1 :]:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (probe := folder / f"probe-{os.getpid()}").touch()
            probe.unlink()
            return folder
    return None


@cache
def _folders() -> list[Path]:
    choose_processor()
    users = os.environ.get("NUMBA_CACHE_DIR") or libraries.platformdirs.user_cache_path("pukeko", appauthor=False)
    processor = os.environ.get("NUMBA_CPU_NAME", "host")
    made_for = f"{sys.implementation.cache_tag}-{sys.platform}-{platform.machine()}-{processor}"
    return [Path(root, f"numba-{libraries.metadata.version('numba')}-{made_for}") for root in (INSTALLED, users)]


class Locator:
    """Tells Numba the folder. A function's name has its fingerprint, so its file's date and lines do not matter."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def from_function(cls, function: Callable[..., Any], _: str) -> Self | None:
        folder = folder_with(function.__qualname__) or writable_folder()
        return cls(folder) if folder else None

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        if not os.access(self._folder, os.W_OK):
            raise PermissionError(self._folder)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"
