"""What only Windows shows, tried on an installed Pukeko. scripts/check_windows runs this under Wine."""

import os
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import core
from core.scheme.shell_text import shell_line
from explorer.shell.app import create_window
from tests.student import Student

PROGRAM = str(Path(sysconfig.get_path("scripts")) / "pukeko")


def pukeko(*arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, **variables}
    return subprocess.run([PROGRAM, *arguments], capture_output=True, encoding="utf-8", env=environment, timeout=300)


def command_line() -> None:
    assert "Correctly Classified Instances         144" in pukeko("run", "J48", "-t", "iris").stdout
    assert pukeko("run", "Normalize", "-i", "iris", "-o", "NUL").returncode == 0
    assert "named 花.csv" in pukeko("run", "J48", "-t", "花.csv").stderr
    squaring = shell_line([PROGRAM, "run", "MathExpression", "-i", "iris", "-E", "ifelse(A>5,A^2,A)"])
    assert "26.01,3.5" in subprocess.run(squaring, shell=True, capture_output=True, text=True).stdout


def no_folder_for_machine_code() -> None:
    """A file in the way of a folder is as good as a lock."""
    Path("taken").touch()
    assert "RandomTree" in pukeko("run", "RandomTree", "-t", "iris", NUMBA_CACHE_DIR="taken").stdout


def a_file_in_use() -> None:
    core.save(iris := core.load("iris"), "open.csv")
    message = ""
    with Path("open.csv").open("rb"):
        try:
            core.save(iris, "open.csv")
        except core.PukekoError as error:
            message = str(error)
    assert "such as Excel" in message


def the_window() -> None:
    application = QApplication([])
    application.setStyle("Fusion")
    window = create_window(application)
    window.show()
    student = Student(window)
    student.open_sample("soybean")
    student.go_to("Classify")
    student.choose("functions.MultilayerPerceptron")
    for _ in range(4):
        for name in ("Start", "Stop"):
            started = time.monotonic()
            student.click(name, wait=False)
            assert time.monotonic() - started < 2, f"{name} kept the window waiting"
            QTest.qWait(300)
    assert "91.5081 %" in student.run("trees.J48")
    assert student.visualize("Visualize tree").isVisible()
    window.close_without_asking()


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["PUKEKO_HOME"] = folder
        os.chdir(folder)
        for trial in (command_line, no_folder_for_machine_code, a_file_in_use, the_window):
            trial()
            print(f"Windows: {trial.__name__.replace('_', ' ')} passed", flush=True)


if __name__ == "__main__":
    main()
