from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.student import LEFT


def tree_of(student, sample):
    student.open_sample(sample)
    student.run("trees.J48")
    return student.visualize("Visualize tree")


@pytest.mark.parametrize(("sample", "size"), [("segment-challenge", 67), ("soybean", 93)])
def test_a_large_tree_has_no_overlaps_and_fits_the_window(student, sample, size):
    window = tree_of(student, sample)
    shapes = [item.boundingRect() for item in window.canvas.nodes.values()]
    assert len(shapes) == size
    assert not any(first.intersects(second) for first, second in combinations(shapes, 2))
    student.click("Fit to Screen", window)
    in_view = window.canvas.mapToScene(window.canvas.viewport().rect()).boundingRect()
    assert all(map(in_view.contains, shapes))


def test_the_tree_zooms_pans_and_collapses(student):
    window = tree_of(student, "weather.nominal")
    canvas, still = window.canvas, Qt.KeyboardModifier.NoModifier
    root = canvas.mapFromScene(canvas.nodes[0].body.center())
    QApplication.sendEvent(
        canvas.viewport(), QHelpEvent(QEvent.Type.ToolTip, root, canvas.viewport().mapToGlobal(root))
    )
    assert "yes: 9 (64.3%)" in QToolTip.text()
    QToolTip.hideText()
    zoom, spot = canvas.zoom, QPointF(20, 20)
    wheel = QWheelEvent(
        spot, spot, QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, still, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(canvas.viewport(), wheel)
    assert canvas.zoom == pytest.approx(zoom / 1.25)

    root = canvas.mapFromScene(0, 0)
    QTest.mousePress(canvas.viewport(), LEFT, pos=QPoint(10, 10))
    QTest.mouseMove(canvas.viewport(), QPoint(70, 40))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=QPoint(70, 40))
    assert canvas.mapFromScene(0, 0) - root == QPoint(60, 30)

    student.click("Fit to Screen", window)
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(canvas.nodes[1].knob.center()))
    assert len(canvas.nodes) == 6
    student.click("Expand all", window)
    assert len(canvas.nodes) == 8


def test_hovering_over_the_curve_gives_the_threshold_and_its_matrix(student):
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    window = student.visualize("Visualize threshold curve", "yes")
    plot = window.plot.getPlotItem()
    assert student.find("Threshold", window).text() == "Threshold 0.66667"
    student.hover(window.plot.viewport(), window.plot.mapFromScene(plot.vb.mapViewToScene(QPointF(0.21, 0.55))))
    assert student.find("Threshold", window).text() == "Threshold 1"
    cells = ("True Positives", "False Negatives", "False Positives", "True Negatives")
    assert [student.find(cell, window).text() for cell in cells] == ["5", "4", "1", "4"]
    student.select("X", "X: Recall (Num)", window)
    student.select("Y", "Y: Precision (Num)", window)
    assert [plot.getAxis(side).labelText for side in ("bottom", "left")] == ["Recall", "Precision"]


def test_a_curve_with_nothing_to_draw_says_why(student):
    student.open_sample("glass")
    student.run("rules.ZeroR")
    assert "nothing to draw" in student.read(student.visualize("Visualize threshold curve", "vehic wind non-float"))


def test_every_plot_and_tree_can_be_copied_and_saved(student, tmp_path):
    windows = [tree_of(student, "iris"), student.visualize("Visualize threshold curve", "Iris-setosa"), student.window]
    student.go_to("Preprocess")
    for window, kind in zip(windows, ("svg", "pdf", "png"), strict=True):
        QApplication.clipboard().clear()
        student.click("Copy image", window)
        assert QApplication.clipboard().image().width() > 500
        with student.answering(tmp_path / "picture", f"{kind.upper()} image (*.{kind})"):
            student.click("Save image", window)
        assert (tmp_path / f"picture.{kind}").stat().st_size > 2000


def test_dark_applies_at_once_to_open_windows_and_is_remembered(student):
    window = tree_of(student, "weather.nominal")

    def lightness():
        return window.canvas.grab().toImage().pixelColor(5, 5).lightness()

    assert lightness() > 200
    student.menu("View", "Dark")
    assert lightness() < 60
    assert student.window.context.settings.text("appearance") == "DARK"
