import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import core
from tests.student import LEFT, Student


def tick(student, *names):
    for name in names:
        student.click_cell("Data sets", [line[0] for line in student.rows("Data sets")].index(name), 0)


def at(window):
    """A student who looks at this window, not the main one."""
    window.context = window.parentWidget().context
    return Student(window)


def add_file(student, path):
    with student.answering(path):
        student.click("Add file...")


@pytest.fixture
def compared(student):
    """Three results on the weather, in the compare window."""
    student.open_sample("weather.nominal")
    for row in core.compare(["J48", "NaiveBayes", "IBk"], ["weather.nominal"]).rows:
        student.window.context.workspace.show_run(row.run)
    student.go_to("Classify")
    student.click("Compare")
    return at(student.side_window())


def test_step_9_of_lab_1(student):
    student.window.context.set_installed("simpleEducationalLearningSchemes", True)
    student.menu("Tools", "Compare schemes...")
    assert not student.find("Start").isEnabled()
    tick(student, "weather.nominal", "student", "employee", "labor")
    assert "4 schemes × 4 data sets = 16 runs" in student.read()
    student.click("Start")
    there = at(student.side_window())
    rows = {tuple(line[:2]): line[3:] for line in there.rows("Comparison")}
    assert rows["weather.nominal", "J48"][:4] == ["50.0000", "-0.0426", "0.6333", "8 nodes, 5 leaves"]
    assert [rows["labor", name][0] for name in ("J48", "NaiveBayes", "IBk")] == ["73.6842", "89.4737", "82.4561"]
    assert rows["labor", "Id3"][0].startswith("Id3 cannot handle missing values")
    assert [key for key, line in rows.items() if line[-1] == "▲ best"] == [
        ("employee", "IBk"),
        ("labor", "NaiveBayes"),
        ("student", "J48"),
        ("weather.nominal", "Id3"),
    ]
    assert rows["labor", "J48"][-1] == "▼ poorest"
    assert "likely to be too good" in there.notices()

    there.click_cell("Comparison", 5, 1)
    QTest.keyClick(there.find("Comparison"), Qt.Key.Key_Return)
    student.settle()
    assert len(student.rows("Result list")) == 16
    assert "73.6842 %" in student.output
    student.pick("Visualize tree", menu=student.result_menu(5))
    assert "trees.J48 (labor" in student.side_window().windowTitle()


def test_selected_results_are_compared_and_unlike_tests_warned_of(student):
    student.open_sample("iris")
    student.run("rules.OneR")
    student.run("trees.J48")
    student.click("Use training set")
    student.run()
    results = student.find("Result list")
    first = results.visualItemRect(results.item(0)).center()
    QTest.mouseClick(results.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, first)
    there = at(student.visualize("Compare selected results"))
    assert [line[1:3] for line in there.rows("Comparison")] == [["OneR", "10 folds"], ["J48", "training set"]]
    assert "The test modes differ on iris (10 folds; training set)" in there.notices()


def test_the_table_is_copied_and_saved(compared, tmp_path):
    menu, clipboard = compared.find("Copy").menu(), QGuiApplication.clipboard()
    compared.pick("As LaTeX", menu=menu)
    assert r"J48 & 10 folds & 50.0000 & $-$0.0426 & \textbf{0.6333}" in clipboard.text()
    compared.pick("For a document or a spreadsheet", menu=menu)
    assert "\t50\t-0.0426\t" in clipboard.text()
    assert "<td>-0.0426</td>" in clipboard.mimeData().html()
    clipboard.clear()
    for kind, name, text in (("CSV (*.csv)", "t.csv", ",50,-0.0426,"), ("Markdown (*.md)", "t.md", "| J48 |")):
        with compared.answering(tmp_path / "t", kind):
            compared.click("Save...")
        assert text in (tmp_path / name).read_text(encoding="utf-8")


def test_the_curves_share_a_plot_that_gives_each_threshold_s_matrix(compared, tmp_path):
    compared.go_to("Curves")
    compared.wait()
    assert compared.rows("Legend") == [["J48", "0.6333"], ["NaiveBayes", "0.5778"], ["IBk", "0.5000"]]
    plot = compared.find("Curves")
    compared.hover(plot.viewport(), plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(0.8, 1))))
    assert "NaiveBayes" in compared.read()
    cells = ("True Positives", "False Negatives", "False Positives", "True Negatives")
    assert [compared.find(name).text() for name in cells] == ["9", "0", "4", "1"]
    QTest.keyClick(plot, Qt.Key.Key_Down)
    assert "IBk" in compared.read()

    compared.click_cell("Legend", 2, 0)
    compared.select("Class", "no")
    compared.select("Curve", "Precision-recall")
    compared.wait()
    with compared.answering(tmp_path / "plot.svg"):
        compared.click("Save image")
    saved = (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert [text in saved for text in ("class no", "Precision", "J48", "IBk")] == [True, True, True, False]


def test_more_runs_join_the_table_and_hostile_names_stay_text(compared, tmp_path):
    path = tmp_path / "=a&b $x_1$.csv"
    path.write_text("x,c\n" + "1,<b>\n2,a&b\n" * 6)
    compared.click("Run more...")
    add_file(compared, path)
    tick(compared, "cpu")
    compared.click("Start")
    rows = compared.rows("Comparison")
    assert [line[0] for line in rows[::3]] == ["weather.nominal", "=a&b $x_1$", "cpu"]
    assert rows[6][3].startswith("J48 needs a nominal class")
    assert rows[8][6] == "0.9257"
    compared.pick("For a document or a spreadsheet", menu=compared.find("Copy").menu())
    assert "<td>&#x27;=a&amp;b $x_1$</td>" in QGuiApplication.clipboard().mimeData().html()
    QGuiApplication.clipboard().clear()

    compared.click_cell("Comparison", 3, 0)
    compared.go_to("Curves")
    compared.wait()
    assert "probability of <b> is" in compared.read()
    compared.select("Data", "cpu")
    assert "curves need a nominal class" in compared.notices()
    assert not compared.find("Save image").isEnabled()


def test_a_file_that_cannot_be_read_is_named_and_the_choices_stay(student, tmp_path):
    (tmp_path / "broken.arff").write_text("@relation r\n@attribute x numeric\n@data\nword\n")
    student.menu("Tools", "Compare schemes...")
    add_file(student, tmp_path / "broken.arff")
    student.click("Start")
    assert "broken.arff" in student.notices()
    assert "3 schemes × 1 data set" in student.read()
    student.type("Folds", "1")
    assert not student.find("Start").isEnabled()
    student.click("Cancel")


@pytest.mark.parametrize("ending", ["Stop", "crash"])
def test_an_interrupted_batch_keeps_what_has_finished(student, tmp_path, ending):
    iris = core.load("iris")
    core.save(iris.take(np.arange(6000) % 150), tmp_path / "long.arff")
    student.open_sample("iris")
    student.menu("Tools", "Compare schemes...")
    add_file(student, tmp_path / "long.arff")
    for _ in range(2):
        next(each for each in student.visible() if getattr(each, "text", str)() == "Remove").click()
        student.settle()
    tick(student, "labor")
    student.type("Folds", "6000")  # too many for the samples, which are over at once; and slow for the file
    student.click("Start", wait=False)
    context = student.window.context
    student.wait_until(lambda: context.workspace.runs)
    there = at(student.side_window())
    there.wait_until(lambda: "Run 2 of 3: IBk on long" in there.read())
    if ending == "Stop":
        there.click("Stop")
        assert [line[3] for line in there.rows("Comparison")][1] == "Stopped."
        assert len(context.workspace.runs) == 1
    else:
        context.jobs.running[0].worker.process.kill()
        there.wait()
        assert "ended without an answer" in there.rows("Comparison")[1][3]
        assert len(context.workspace.runs) == 3
    assert "6000 folds need" in there.rows("Comparison")[0][3]
    assert there.find("Run more...").isEnabled()
