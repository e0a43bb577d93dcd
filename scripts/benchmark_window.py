"""The window's part of `scripts.benchmark`, in a process of its own. It is given when it began, and a data file."""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from explorer.shell import launch

_FIRST_LOOK = 1000  # milliseconds before the first click


def _longest(ticks: list[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(ticks))


def drive(window: Any, began: float, path: str) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()
    is_up = time.time()
    from PySide6.QtTest import QTest

    from tests.student import Student

    def timed(name: str, action: Callable[[], object], closes: bool = True) -> None:
        """The longest gap between the ticks of a timer is the longest that a click would have waited.

        It is also given in this thread's own CPU time, which other work on the machine changes less.
        """
        ticks: list[float] = []
        cpu_ticks: list[float] = []

        def tick() -> None:
            ticks.append(time.perf_counter())
            cpu_ticks.append(time.thread_time())

        (timer := QTimer(interval=5)).timeout.connect(tick)
        timer.start()
        tick()
        action()
        student.wait()
        tick()
        ended = ticks[-1]
        student.wait_until(lambda: time.perf_counter() > ended + 0.5)  # for whatever is drawn afterwards
        timer.stop()
        print(f"| {name} | {ended - ticks[0]:.2f} | {_longest(ticks):.2f} | {_longest(cpu_ticks):.2f} |", flush=True)
        for side in [each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not window]:
            if closes:
                side.close()

    def sort_rows() -> None:
        student.right_click(student.find("Data").horizontalHeader().viewport())
        student.pick("Sort data (ascending)")

    def nodes(scheme: str) -> None:
        timed(f"{scheme} on the training set", lambda: student.run(f"trees.{scheme}"))
        timed("Visualize tree, and the root's working", open_working, closes=False)
        canvas = student.side_window().canvas
        timed("A child's working", lambda: canvas.choose(1), closes=False)
        timed("The deepest node's working", lambda: canvas.choose(len(canvas.picture.tree) - 1), closes=False)
        timed("The root's working again", lambda: canvas.choose(0))

    def open_working() -> None:
        student.click("Show working", student.visualize("Visualize tree"))

    def view(*items: str) -> None:
        timed(items[0], lambda: student.visualize(*items))

    student = Student(window)
    student.settle()
    print("| Action | Seconds | Longest stall | In CPU time |\n|---|--:|--:|--:|")
    print(f"| The window is up | {is_up - began:.2f} | | |")
    timed("Idle, while it imports ahead", lambda: QTest.qWait(_FIRST_LOOK))
    timed("Open weather.nominal", lambda: student.open_sample("weather.nominal"))
    timed("The Classify tab", lambda: student.go_to("Classify"))
    timed("Choose J48", lambda: student.choose("trees.J48"))
    timed("The first Start", lambda: student.click("Start"))
    timed("Open 200,000 rows", lambda: student.open_file(path))
    timed("Select an attribute", lambda: student.click_cell("Attribute list", 3, 2))
    timed("Edit...", lambda: student.click("Edit..."), closes=False)
    timed("Sort the rows", sort_rows, closes=False)
    timed("Keep the edit", lambda: student.click("OK"))
    student.click("Undo")
    timed("Visualize All", lambda: student.click("Visualize All"))
    timed("Apply Normalize", lambda: student.apply("unsupervised.attribute.Normalize"))
    timed("Undo", lambda: student.click("Undo"))
    timed("The Visualize tab", lambda: student.go_to("Visualize"))
    timed("Open a plot", lambda: student.click_cell("Plot Matrix", 1, 1))
    timed("NaiveBayes, ten folds", lambda: student.run("bayes.NaiveBayes"))
    view("Visualize threshold curve", "low")
    view("Cost/Benefit analysis", "low")
    view("Visualize cost curve", "low")
    view("Visualize classifier errors")
    student.click("Use training set")
    nodes("J48")
    nodes("RandomTree")
    for page in ("Predictions", "Rules", "Working", "Text"):
        timed(f"The {page} page", partial(student.go_to, page))
    for tab in ("Cluster", "Associate", "Select attributes"):
        timed(f"The {tab} tab", partial(student.go_to, tab))
    timed("Back to Classify", partial(student.go_to, "Classify"))
    timed("Compare", lambda: student.click("Compare"))
    timed("Switch to dark", lambda: student.menu("View", "Dark"))
    timed("Larger text", lambda: student.menu("View", "Larger text"))
    timed("Normal text size", lambda: student.menu("View", "Normal text size"))
    timed("The Experimenter", lambda: student.menu("Tools", "Experimenter"))
    with student.answering(Path(path).with_suffix(".pukeko")):
        timed("Save the workspace", lambda: student.menu("File", "Save workspace as..."))
        timed("Open the workspace", lambda: student.menu("File", "Open workspace..."))
    window.close_without_asking()


def main() -> None:
    """Start as the `pukeko` command does, but take the place of Qt's loop."""
    began, path = float(sys.argv[1]), sys.argv[2]
    del sys.argv[1:]
    launch._import_qt()
    from PySide6.QtWidgets import QApplication

    def instead_of_loop(application: QApplication) -> None:
        drive(next(each for each in application.topLevelWidgets() if each.inherits("QMainWindow")), began, path)

    QApplication.exec = instead_of_loop  # type: ignore[assignment, method-assign]
    launch.main()


if __name__ == "__main__":
    main()
