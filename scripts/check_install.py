"""Install Pukeko outside the checkout, from a wheel and from the git repository, and open a sample in its window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]

SMOKE_TEST = """
import sys
from PySide6.QtWidgets import QApplication
import core
from explorer.shell.app import create_window

assert core.__file__.startswith(sys.prefix), core.__file__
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


def check(source: str, folder: Path) -> None:
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PUKEKO_HOME": str(folder / "home")}
    for command in (
        ["uv", "venv", "--quiet", "--python", sys.executable, str(folder)],
        ["uv", "pip", "install", "--quiet", "--python", str(folder), source],
        [str(programs / "pukeko"), "run", "J48", "-t", "iris"],
        [str(programs / "python"), "-c", SMOKE_TEST],
    ):
        subprocess.run(command, cwd=folder.parent, env=environment, stdout=subprocess.DEVNULL, check=True, timeout=900)
    print(f"Installed from the {folder.name}, Pukeko opens its window and its samples.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        subprocess.run(["uv", "build", "--quiet", "--out-dir", str(scratch), str(PROJECT)], check=True)
        check(str(next(scratch.glob("*.whl"))), scratch / "wheel")
        check(f"git+{PROJECT.as_uri()}", scratch / "repository")


if __name__ == "__main__":
    main()
