"""`pukeko desktop`: putting Pukeko among the system's applications."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib import resources
from pathlib import Path
from string import Template

from explorer import shell
from explorer.shell.no_window import WINDOW_PROGRAM

_RESOURCES = resources.files("explorer.resources")
_USAGE = "Usage: pukeko desktop install|uninstall [--all-users]"


def main(arguments: list[str]) -> int:
    match arguments:
        case ["install" | "uninstall" as action, *flags] if flags in ([], ["--all-users"]):
            switch = {"win32": _start_menu, "darwin": _applications_folder}.get(sys.platform, _desktop_entry)
        case _:
            is_asked = not {"-h", "--help"}.isdisjoint(arguments)
            print(_USAGE, file=sys.stdout if is_asked else sys.stderr)
            return 0 if is_asked else 1
    try:
        place = switch(action == "install", bool(flags))
    except OSError as error:
        advice = " That needs an administrator." if flags else ""
        print(f"Cannot change {error.filename}: {error.strerror}.{advice}", file=sys.stderr)
        return 1
    print(f"{action.capitalize()}ed {place}")
    return 0


def _program() -> Path:
    folder = Path(sys.executable).parent if getattr(sys, "frozen", False) else Path(sysconfig.get_path("scripts"))
    return folder / (WINDOW_PROGRAM + (".exe" if sys.platform == "win32" else ""))


def _desktop_entry(install: bool, all_users: bool) -> Path:
    own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    share = Path("/usr/local/share" if all_users else own)
    entry = share / "applications/pukeko.desktop"
    template = Template((_RESOURCES / "pukeko.desktop").read_text(encoding="utf-8"))
    files = {
        entry: template.substitute(command=_quoted(_program())).encode(),
        share / "icons/hicolor/scalable/apps/pukeko.svg": (_RESOURCES / "pukeko.svg").read_bytes(),
        share / "mime/packages/pukeko.xml": (_RESOURCES / "file-types.xml").read_bytes(),
    }
    _place(files, install)
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        with suppress(FileNotFoundError):  # only a double click on a file needs them
            subprocess.run([tool, share / folder], capture_output=True, check=False)
    return entry


def _quoted(program: Path) -> str:
    """A desktop entry's reader undoes backslashes twice: once for any value, and once for a command."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", str(program))
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _applications_folder(install: bool, all_users: bool) -> Path:
    application = (Path("/") if all_users else Path.home()) / "Applications/Pukeko.app"
    starter = application / "Contents/MacOS/Pukeko"
    details = {"CFBundleName": "Pukeko", "CFBundleExecutable": starter.name, "CFBundlePackageType": "APPL"}
    if install:
        script = f"#!/bin/sh\nexec {shlex.quote(str(_program()))}\n"
        _place({starter: script.encode(), application / "Contents/Info.plist": plistlib.dumps(details)}, install)
        starter.chmod(0o755)
    elif starter.exists():
        shutil.rmtree(application)
    return application


def _place(files: dict[Path, bytes], install: bool) -> None:
    for path, content in files.items():
        if install:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        else:
            path.unlink(missing_ok=True)


def _start_menu(install: bool, all_users: bool) -> Path:
    return shell.switch_shortcut(_program(), install, all_users)
