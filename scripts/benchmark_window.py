"""The window's part of `scripts.benchmark`, in a process of its own. It is given when it began, and a data file."""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from explorer.shell import launch

_FIRST_LOOK = 1000  # milliseconds before the first click


def drive(window: Any, began: float, path: str) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()
    is_up = time.time()
    from PySide6.QtTest import QTest

    from tests.student import Student

    def row(name: str, seconds: float, stall: float | None = None) -> None:
        print(f"| {name} | {seconds:.2f} | {'' if stall is None else f'{stall:.2f}'} |", flush=True)

    def timed(name: str, action: Callable[[], object]) -> None:
        """The longest gap between the ticks of a timer is the longest that a click would have waited."""
        ticks = [time.perf_counter()]
        (timer := QTimer(interval=5)).timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.start()
        action()
        student.wait()
        ticks.append(ended := time.perf_counter())
        student.wait_until(lambda: time.perf_counter() > ended + 0.5)  # for whatever is drawn afterwards
        timer.stop()
        row(name, ended - ticks[0], max(later - earlier for earlier, later in pairwise(ticks)))
        for side in [each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not window]:
            side.close()

    def view(*items: str) -> None:
        timed(items[0], lambda: student.visualize(*items))

    student = Student(window)
    student.settle()
    print("| Action | Seconds | Longest stall |\n|---|--:|--:|")
    row("The window is up", is_up - began)
    timed("Idle, while it imports ahead", lambda: QTest.qWait(_FIRST_LOOK))
    timed("Open weather.nominal", lambda: student.open_sample("weather.nominal"))
    timed("The Classify tab", lambda: student.go_to("Classify"))
    timed("Choose J48", lambda: student.choose("trees.J48"))
    timed("The first Start", lambda: student.click("Start"))
    timed("Open 200,000 rows", lambda: student.open_file(path))
    timed("Select an attribute", lambda: student.click_cell("Attribute list", 3, 2))
    timed("Edit...", lambda: student.click("Edit..."))
    timed("Visualize All", lambda: student.click("Visualize All"))
    timed("Apply Normalize", lambda: student.apply("unsupervised.attribute.Normalize"))
    timed("Undo", lambda: student.click("Undo"))
    timed("The Visualize tab", lambda: student.go_to("Visualize"))
    timed("Open a plot", lambda: student.click_cell("Plot Matrix", 1, 1))
    timed("NaiveBayes, ten folds", lambda: student.run("bayes.NaiveBayes"))
    view("Visualize threshold curve", "low")
    view("Cost/Benefit analysis", "low")
    view("Visualize classifier errors")
    student.click("Use training set")
    timed("J48 on the training set", lambda: student.run("trees.J48"))
    view("Visualize tree")
    timed("A node's working", lambda: student.click("Show working", student.visualize("Visualize tree")))
    for page in ("Predictions", "Rules", "Working", "Text"):
        timed(f"The {page} page", partial(student.go_to, page))
    for tab in ("Cluster", "Associate", "Select attributes"):
        timed(f"The {tab} tab", partial(student.go_to, tab))
    timed("Back to Classify", partial(student.go_to, "Classify"))
    timed("Compare", lambda: student.click("Compare"))
    timed("Switch to dark", lambda: student.menu("View", "Dark"))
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
