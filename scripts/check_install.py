"""Install Pukeko outside the checkout, from a wheel and from the git repository, and try it with no extras and with."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]

SMOKE_TEST = """
import sys
from importlib.util import find_spec
from PySide6.QtWidgets import QApplication
import core, pukeko
from explorer.shell.app import create_window

assert pukeko.__file__.startswith(sys.prefix) and core.__file__.startswith(sys.prefix), core.__file__
assert not find_spec("pandas") and not find_spec("sklearn")
assert "petalwidth" in pukeko.evaluate("J48", pukeko.load("iris"))._repr_html_()
application = QApplication([])
window = create_window(application)
window.show()
window.preprocess.open_file("iris")
while window.context.jobs.running:
    application.processEvents()
assert window.windowTitle().startswith("iris.arff"), window.context.workspace.log_lines
assert not window.windowIcon().pixmap(32).isNull()
assert core.classifier("Id3").fit(core.load("weather.nominal")).classify("sunny", "hot", "high", "TRUE") == "no"
from explorer.help.manual import MANUAL_FOLDER, manual_pages
assert MANUAL_FOLDER.is_relative_to(sys.prefix) and next(iter(manual_pages())) == "lab-1.md"
assert (MANUAL_FOLDER / "images" / "threshold-curve.png").exists()
window.close()
"""
TESTS_OF_THE_EXTRAS = [f"tests/core/test_{name}.py" for name in ("pandas", "estimators", "outsider", "notebook")]


def run_in(folder: Path, *commands: list[str]) -> None:
    """Run with that virtual environment's programs, as a new user, and away from the checkout."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "QT_QPA_PLATFORM": "offscreen",
        "PUKEKO_HOME": str(folder / "home"),
        "NUMBA_CACHE_DIR": str(folder / "cache"),
    }
    for program, *arguments in commands:
        command = [shutil.which(program, path=environment["PATH"]) or program, *arguments]
        done = subprocess.run(command, cwd=folder.parent, env=environment, stdout=subprocess.PIPE, timeout=900)
        if done.returncode:
            sys.exit(f"{done.stdout.decode()}\n{program} failed in the installation from the {folder.name}.")


def check(source: str, folder: Path) -> None:
    run_in(
        folder,
        ["uv", "venv", "--quiet", "--python", sys.executable, str(folder)],
        ["uv", "pip", "install", "--quiet", "--python", str(folder), source],
        ["pukeko", "run", "REPTree", "-t", "diabetes"],
        ["python", "-c", SMOKE_TEST],
    )
    if any((folder / "cache").rglob("*.nbc")):
        sys.exit(f"Installed from the {folder.name}, REPTree had to wait for the compiler.")
    print(f"Installed from the {folder.name}, Pukeko opens its window and its samples.")


def check_extras(wheel: Path, folder: Path) -> None:
    for part in ("tests", "scripts", "docs"):
        shutil.copytree(PROJECT / part, folder.parent / part)
    shutil.copy(PROJECT / "pyproject.toml", folder.parent)
    install = ["uv", "pip", "install", "--quiet", "--python", str(folder), f"pukeko[test] @ {wheel.as_uri()}"]
    run_in(folder, install, ["pytest", *TESTS_OF_THE_EXTRAS])
    print("With its extras, the wheel passes the tests of pandas, scikit-learn and notebooks.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        subprocess.run(["uv", "build", "--quiet", "--out-dir", str(scratch), str(PROJECT)], check=True)
        wheel = next(scratch.glob("*.whl"))
        check(str(wheel), scratch / "wheel")
        check(f"git+{PROJECT.as_uri()}", scratch / "repository")
        check_extras(wheel, scratch / "wheel")


if __name__ == "__main__":
    main()
