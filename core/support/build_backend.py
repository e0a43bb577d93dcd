"""Setuptools' build, with the machine code made first, so that nothing waits for a compiler once it is installed."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403 (the hooks that stay as they are)

from core.support.machine_code import INSTALLED

_PROJECT = Path(__file__).parents[2]
_FOR_THE_WINDOW = ("matplotlib", "pyqtgraph", "PySide6", "python-docx")


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    needs = tomllib.loads((_PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return [each for each in needs if not each.startswith(_FOR_THE_WINDOW)]


get_requires_for_build_editable = get_requires_for_build_wheel


def build_wheel(*arguments: Any, **named: Any) -> str:
    _compile()
    return str(build_meta.build_wheel(*arguments, **named))


def build_editable(*arguments: Any, **named: Any) -> str:
    _compile()
    return str(build_meta.build_editable(*arguments, **named))


def _compile() -> None:
    """If this fails, Pukeko still installs, and compiles each loop at its first use."""
    if os.environ.get("PUKEKO_SKIP_COMPILING"):
        return
    with tempfile.TemporaryDirectory() as scratch:
        library = shutil.copytree(_PROJECT / "core", Path(scratch, "core"))
        shutil.copytree(_PROJECT / "data", library / "samples")  # as it is when installed
        program = "from core import cli; raise SystemExit(cli.main.main(['compile']))"
        if not subprocess.run([sys.executable, "-c", program], cwd=scratch, check=False).returncode:
            shutil.copytree(library / INSTALLED.name, INSTALLED, dirs_exist_ok=True)
