"""Drawing a tree for UserClassifier."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.formats.samples import SAMPLE_FOLDER
from tests.student import LEFT, Student


@pytest.fixture
def ready(student):
    student.context.set_installed("userClassifier", True)
    student.open_sample("iris")
    student.go_to("Classify")
    student.choose("trees.UserClassifier")
    return student


def start(student, x="petallength (Num)", y="petalwidth (Num)"):
    """A student at the drawing window's plot."""
    student.click("Start")
    drawer = Student(student.front, student.context)
    drawer.go_to("Data Visualizer")
    drawer.select("X", f"X: {x}")
    drawer.select("Y", f"Y: {y}")
    return drawer


def at(drawer, place):
    drawer.settle()
    return drawer.window.plot.position_of(place).toPoint()


def drag(drawer, first, second):
    QTest.mousePress(drawer.window.plot.viewport(), LEFT, pos=at(drawer, first))
    QTest.mouseRelease(drawer.window.plot.viewport(), LEFT, pos=at(drawer, second))


def trace(drawer, tool, *places):
    drawer.select("Tool", tool)
    for place in places:
        QTest.mouseClick(drawer.window.plot.viewport(), LEFT, pos=at(drawer, place))
    QTest.mouseClick(drawer.window.plot.viewport(), Qt.MouseButton.RightButton, pos=at(drawer, (0.5, 0.5)))


def split_off_setosa(drawer):
    drag(drawer, (0.01, 0.01), (0.3, 0.35))
    drawer.click("Submit")


def title(drawer):
    drawer.settle()
    return next(each for each in drawer.panel_titles(drawer.window) if each.startswith("Plot"))


def captions(drawer):
    return [item.box.caption for item in drawer.window.tree_page.canvas.nodes.values()]


def right_click_tree(drawer, node=None):
    drawer.go_to("Tree Visualizer")
    canvas = drawer.window.tree_page.canvas
    place = canvas.viewport().rect().topLeft() + canvas.viewport().rect().center() / 20
    drawer.right_click(
        canvas.viewport(), place if node is None else canvas.mapFromScene(canvas.nodes[node].body.center())
    )


def test_the_segment_lab(ready):
    ready.open_sample("segment-challenge")
    ready.supply_test_set(SAMPLE_FOLDER / "segment-test.arff")
    drawer = start(ready, "region-centroid-row (Num)", "intensity-mean (Num)")
    assert not drawer.notices()
    assert not drawer.find("Submit").isEnabled()
    drag(drawer, (0.02, 0.6), (0.6, 0.98))
    assert title(drawer) == "Plot (1500 of 1500 instances, 219 selected)"
    drawer.click("Submit")
    assert title(drawer) == "Plot (1281 of 1500 instances)"
    trace(drawer, "Polyline", (0.6, 0.05), (0.6, 0.8))
    drawer.click("Submit")
    right_click_tree(drawer)
    drawer.pick("Accept The Tree")
    assert "Split on region-centroid-row AND intensity-mean (In Set): N1 sky(219.0)" in ready.output
    assert "|   Split on region-centroid-row AND intensity-mean (In Set): N3 path(" in ready.output
    assert "Total Number of Instances              810" in ready.output
    assert len(ready.visualize("Visualize tree").canvas.nodes) == 5


def test_every_step_can_be_undone_and_redone(ready):
    drawer = start(ready)
    assert "too good" in drawer.notices()
    trace(drawer, "Polygon", (0, 0), (0.6, 0), (0, 0.6))
    drawer.select("X", "X: sepallength (Num)")
    assert title(drawer) == "Plot (150 of 150 instances)"
    drawer.click("Undo")
    assert drawer.find("X").currentText() == "X: petallength (Num)"
    drawer.find("Jitter").setValue(100)
    assert title(drawer) == "Plot (150 of 150 instances, 50 selected)"
    drawer.click("Submit")
    assert "get 100 of the 150 training instances right" in drawer.read()
    right_click_tree(drawer, 0)
    drawer.pick("Remove Child Nodes")
    assert captions(drawer) == ["N0 Iris-setosa (150.0/100.0)"]
    drawer.click("Undo")
    assert captions(drawer)[1] == "N1 Iris-setosa (50.0)"
    for _ in range(2):
        drawer.click("Undo")
    assert not drawer.find("Undo").isEnabled()
    for _ in range(2):
        drawer.click("Redo")
    assert len(captions(drawer)) == 3


def test_a_leaf_can_hold_a_classifier(ready):
    drawer = start(ready)
    split_off_setosa(drawer)
    right_click_tree(drawer, 2)
    drawer.pick("Use Classifier...")
    drawer.choose("trees.J48")
    drawer.click("OK")
    assert captions(drawer)[2] == "N2 by J48 (100.0)"
    drawer.click("Accept The Tree")
    assert "N2 Classified by weka.classifiers.trees.J48" in ready.output


def test_closing_asks_and_the_next_start_goes_on_with_the_tree(ready):
    drawer = start(ready)
    split_off_setosa(drawer)
    drawer.window.close()
    drawer.click("Keep drawing")
    assert drawer.window.isVisible()
    drawer.window.close()
    drawer.click("Accept The Tree")
    assert "N1 Iris-setosa(50.0)" in ready.output
    line = ready.find("Classifier configuration").text()

    drawer = start(ready)
    assert len(captions(drawer)) == 3
    split_off_setosa(drawer)
    assert captions(drawer)[1].startswith("N3 ")
    drawer.window.close()
    drawer.click("Discard")
    assert ready.find("Classifier configuration").text() == line
    assert len(ready.rows("Result list")) == 1

    ready.open_sample("weather.nominal")
    ready.go_to("Classify")
    drawer = start(ready, "outlook (Nom)", "windy (Nom)")
    assert "no such attribute. So this is a new tree." in drawer.notices()
    drag(drawer, (0.4, 0.02), (0.6, 0.98))
    drawer.click("Submit")
    assert captions(drawer)[1] == "N1 yes (4.0)"


def test_the_class_cannot_be_split_on(ready):
    drawer = start(ready, y="class (Nom)")
    drag(drawer, (0.01, 0.01), (0.3, 0.35))
    assert not drawer.find("Submit").isEnabled()
    assert "cannot split on the class" in drawer.read()
