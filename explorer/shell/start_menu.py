"""Pukeko's shortcut in the Start menu of Windows. Qt knows how to write one."""

import os
from pathlib import Path

from PySide6.QtCore import QFile


def switch_shortcut(target: Path, install: bool, all_users: bool) -> Path:
    menu = Path(os.environ["PROGRAMDATA" if all_users else "APPDATA"]) / "Microsoft/Windows/Start Menu/Programs"
    shortcut = menu / "Pukeko.lnk"
    shortcut.unlink(missing_ok=True)
    if install and not (program := QFile(str(target))).link(str(shortcut)):
        raise OSError(0, program.errorString(), str(shortcut))
    return shortcut
