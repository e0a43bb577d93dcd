import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QHelpEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

import core
from core.figures.colours import class_colour
from tests.student import LEFT

RIGHT, Key = Qt.MouseButton.RightButton, Qt.Key
AWKWARD = r"""@relation '<b>odd</b>'
@attribute '<b>a&b</b> $\\frac{$' numeric
@attribute when date yyyy-MM-dd
@attribute note string
@attribute none numeric
@attribute '=1+1' {_a,<i>b}
@data
"""


def seen(student, view):
    """The view's pixels, once all its cells are drawn."""
    student.wait_until(lambda: getattr(view, "is_drawn", True))
    image = view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 0xFFFFFF


def class_pixels(student, view, code=0):
    return int((seen(student, view) == int(class_colour(code)[1:], 16)).sum())


def show_matrix(student, sample="iris"):
    student.open_sample(sample)
    student.go_to("Visualize")
    return student.find("Plot Matrix")


def open_cell(student, row, column):
    student.click_cell("Plot Matrix", row, column)
    return student.side_window()


def at(window, x, y):
    return window.plot.position_of((x, y)).toPoint()


def click_row(student, window, row):
    picture = window.plot.picture
    place = [places[picture.rows == row][0] for places in picture.places]
    QTest.mouseClick(window.plot.viewport(), LEFT, pos=at(window, *place))
    model = student.find("Instance info", window).model()
    values = {model.index(line, 0).data(): model.index(line, 1).data() for line in range(model.rowCount())}
    return model.headerData(1, Qt.Orientation.Horizontal), values


def title(student, window):
    student.settle()
    return next(each for each in student.panel_titles(window) if each.startswith("Plot"))


def open_text(student, tmp_path, text):
    (tmp_path / "data.arff").write_text(text, encoding="utf-8")
    student.open_file(tmp_path / "data.arff")


def test_the_matrix_is_the_last_tab_and_has_its_rows_reversed(student):
    tabs = student.window.tabs
    assert (tabs.tabText(tabs.count() - 1), tabs.isTabEnabled(tabs.count() - 1)) == ("Visualize", False)
    matrix = show_matrix(student)
    assert matrix.describe((0, 0)) == "X: sepallength\nY: class"
    assert matrix.heading(0, Qt.Orientation.Horizontal) == "sepallength\n4.3 to 7.9"
    assert "virginica" in student.find("Legend").text()
    assert all(class_pixels(student, matrix, code) > 500 for code in range(3))


def test_the_controls_are_live(student):
    matrix = show_matrix(student)
    small, still = class_pixels(student, matrix), seen(student, matrix)
    QTest.keyClick(student.find("Jitter"), Key.Key_End)
    assert (seen(student, matrix) != still).any()
    QTest.keyClick(student.find("Jitter"), Key.Key_Home)
    assert (seen(student, matrix) == still).all()
    QTest.keyClick(student.find("PointSize"), Key.Key_End)
    assert class_pixels(student, matrix) > 2 * small
    QTest.keyClick(student.find("PlotSize"), Key.Key_Home)
    assert matrix.columnWidth(0) == 50
    assert "PlotSize: [50]" in student.read()
    student.select("Colour", "Colour: petalwidth (Num)")
    assert "0.1\n2.5" in student.read()
    assert not class_pixels(student, matrix, 1)


def test_subsample_takes_a_percentage_and_a_seed(student):
    matrix = show_matrix(student)
    student.type("SubSample percentage", "10")
    assert "a sample of 15 of 150 instances" in student.read()
    first = seen(student, matrix)
    student.click("SubSample %")
    student.fill_in(Percentage="101")
    assert "up to 100" in student.notices()
    student.fill_in(**{"Percentage": "10", "Random seed": "2"})
    assert (seen(student, matrix) != first).any()
    student.type("SubSample percentage", "x")
    assert student.find("SubSample percentage").property("role") == "error"


def test_chosen_attributes_outlast_a_filter_but_not_other_data(student):
    matrix = show_matrix(student)
    student.click("Select Attributes")
    student.click("None")
    assert not student.find("OK").isEnabled()
    student.type("Search attributes", "PETAL")
    student.click("All")
    student.click("OK")
    student.apply("unsupervised.attribute.Normalize")
    student.go_to("Visualize")
    assert "2 of 5 attributes" in student.read()
    assert matrix.heading(0, Qt.Orientation.Horizontal) == "petallength\n0 to 1"
    show_matrix(student, "glass")
    assert matrix.model().columnCount() == 10


def test_only_cells_in_view_are_drawn_and_saved(student, tmp_path, monkeypatch):
    words = "".join(f"@attribute w{index} numeric\n" for index in range(2000))
    open_text(student, tmp_path, f"@relation wide\n{words}@data\n{{0 1}}\n{{1999 2}}\n")
    student.go_to("Visualize")
    matrix, drawn = student.find("Plot Matrix"), []
    seen(student, matrix)
    draw = matrix.draw
    monkeypatch.setattr(matrix, "draw", lambda cell, size: drawn.append(cell) or draw(cell, size))
    matrix.scrollTo(matrix.model().index(1999, 1999))
    seen(student, matrix)
    assert (1999, 1999) in drawn
    assert len(drawn) == len(matrix.exported().across) * len(matrix.exported().down) < 100


def test_a_cell_opens_once_by_mouse_or_keyboard(student):
    matrix = show_matrix(student)
    window = open_cell(student, 1, 2)
    lists = [student.find(name, window).currentText() for name in ("X", "Y", "Colour")]
    assert lists == ["X: petallength (Num)", "Y: petalwidth (Num)", "Colour: class (Nom)"]
    assert all(class_pixels(student, window.plot, code) > 200 for code in range(3))
    QTest.mouseDClick(matrix.viewport(), LEFT, pos=matrix.frame((1, 2)).center())
    QTest.mouseRelease(matrix.viewport(), LEFT, pos=matrix.frame((1, 2)).center())
    assert student.side_window() is window
    QTest.keyClick(matrix, Key.Key_Left)
    QTest.keyClick(matrix, Key.Key_Return)
    assert student.find("X", student.side_window()).currentText() == "X: sepalwidth (Num)"


def test_strips_choose_the_axes(student):
    show_matrix(student)
    window = open_cell(student, 1, 2)
    strips = student.find("Attribute strips", window)
    QTest.mouseClick(strips.viewport(), LEFT, pos=strips.frame((0, 0)).center())
    QTest.mouseClick(strips.viewport(), RIGHT, pos=strips.frame((1, 0)).center())
    student.settle()
    assert [window.plot.getAxis(side).labelText for side in ("bottom", "left")] == ["sepallength", "sepalwidth"]
    QTest.keyClick(strips, Key.Key_Down)
    QTest.keyClick(strips, Key.Key_X)
    assert student.find("X", window).currentText() == "X: petallength (Num)"


def test_a_rectangle_is_submitted_saved_and_reset(student, tmp_path):
    show_matrix(student)
    window = open_cell(student, 1, 2)
    assert not student.find("Submit", window).isEnabled()
    student.select("Tool", "Rectangle", window)
    QTest.mousePress(window.plot.viewport(), LEFT, pos=at(window, 0.3, 0.3))
    QTest.mouseRelease(window.plot.viewport(), LEFT, pos=at(window, 1, 1))
    assert title(student, window) == "Plot (150 instances, 100 selected)"
    student.click("Submit", window)
    assert title(student, window) == "Plot (100 of 150 instances)"
    assert not class_pixels(student, window.plot, 0)
    student.select("Tool", "Select Instance", window)
    heading, values = click_row(student, window, 118)
    assert (heading, values["petallength"], values["class"]) == ("Row 119", "6.9", "Iris-virginica")
    with student.answering(tmp_path / "part"):
        student.click("Save", window)
    assert core.load(tmp_path / "part.arff").columns.tolist() == core.load("iris").columns[:, 50:].tolist()
    student.click("Reset", window)
    assert title(student, window) == "Plot (150 instances)"
    assert len(student.window.context.workspace.data) == 150


def test_a_polygon_by_mouse_and_a_rectangle_by_keyboard(student):
    show_matrix(student)
    window = open_cell(student, 1, 2)
    student.select("Tool", "Polygon", window)
    for corner in ((0, 0), (0.6, 0), (0, 0.6)):
        QTest.mouseClick(window.plot.viewport(), LEFT, pos=at(window, *corner))
    QTest.mouseClick(window.plot.viewport(), RIGHT, pos=at(window, 0.3, 0.3))
    assert title(student, window) == "Plot (150 instances, 50 selected)"
    student.click("Clear", window)
    assert title(student, window) == "Plot (150 instances)"
    student.select("Tool", "Rectangle", window)
    for key in (Key.Key_Space, *[Key.Key_Right, Key.Key_Up] * 80, Key.Key_Space):
        QTest.keyClick(window.plot, key)
    assert title(student, window) == "Plot (150 instances, 100 selected)"
    student.select("X", "X: class (Nom)", window)
    assert title(student, window) == "Plot (150 instances)"


def test_zooming_gives_finer_ticks_until_reset(student):
    show_matrix(student)
    window = open_cell(student, 1, 2)
    axis = window.plot.getAxis("bottom")
    whole = axis.shown
    for _ in range(4):
        QTest.keyClick(window.plot, Key.Key_Plus)
    student.settle()
    assert "4.5" in dict(axis.shown).values()
    student.click("Reset", window)
    assert axis.shown == whole


def test_errors_and_margins_give_the_true_rows(student):
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    window = student.visualize("Visualize classifier errors")
    assert [student.find(name, window).currentText() for name in "XY"] == ["X: play (Nom)", "Y: predicted play (Nom)"]
    assert student.find("Shapes", window).text() == "× right (7)    □ wrong (7)"
    assert [click_row(student, window, row)[0] for row in range(14)] == [f"Row {row + 1}" for row in range(14)]
    window = student.visualize("Visualize margin curve")
    assert [student.find(name, window).currentText() for name in "XY"] == ["X: Margin (Num)", "Y: Cumulative (Num)"]
    assert click_row(student, window, 14)[1]["Cumulative"] == "14"


def test_a_numeric_class_has_errors_but_no_margins(student):
    student.open_sample("cpu")
    student.run("lazy.IBk")
    margins = {each.text(): each for each in student.result_menu().actions()}["Visualize margin curve"]
    assert not margins.isEnabled()
    assert "nominal class" in margins.toolTip()
    student.pick("Visualize classifier errors")
    assert "greater the error" in student.find("Shapes", student.side_window()).text()


def test_visualize_all_follows_the_class_and_explains_its_bars(student):
    student.open_sample("weather.nominal")
    student.click("Visualize All")
    window = student.side_window()
    grid = student.find("Histograms", window)
    assert window.windowTitle() == "All attributes"
    assert class_pixels(student, grid, 1) > class_pixels(student, grid, 2) == 0
    place = grid.frame((0, 0)).center()
    QApplication.sendEvent(grid.viewport(), QHelpEvent(QHelpEvent.Type.ToolTip, place, QPoint()))
    assert "overcast\nInstances: 4" in QToolTip.text()
    QToolTip.hideText()
    student.select("Class", "Class: outlook (Nom)")
    assert "sunny" in student.find("Legend", window).text()
    assert class_pixels(student, grid, 2) > 0


def test_every_plot_is_saved_or_copied(student, tmp_path):
    student.open_sample("iris")
    student.click("Visualize All")
    histograms = student.side_window()
    student.go_to("Visualize")
    plot = open_cell(student, 1, 2)
    for window, text in ((histograms, "sepalwidth"), (student.window, "sepallength"), (plot, "petalwidth")):
        with student.answering(tmp_path / "picture.svg"):
            student.click("Save image", window)
        assert text in (tmp_path / "picture.svg").read_text(encoding="utf-8")
    student.click("Copy image", plot)
    assert QGuiApplication.clipboard().image().width() > 800
    QGuiApplication.clipboard().clear()


@pytest.mark.parametrize("rows", ["", "?,?,?,?,?\n", "1,2020-01-05,'a\\nb',?,<i>b\nInfinity,2021-01-05,c,?,_a\n"])
def test_awkward_data_is_drawn_on_every_axis_with_its_names_as_text(student, tmp_path, rows):
    open_text(student, tmp_path, AWKWARD + rows)
    student.click("Visualize All")
    seen(student, student.find("Histograms", student.side_window()))
    student.go_to("Visualize")
    seen(student, student.find("Plot Matrix"))
    window = open_cell(student, 0, 0)
    assert window.plot.getAxis("bottom").label.toPlainText().strip() == r"<b>a&b</b> $\frac{$"
    for index in range(5):
        for name in ("X", "Y", "Colour"):
            student.find(name, window).setCurrentIndex(index)
        seen(student, window.plot)
        assert not rows or click_row(student, window, 0)[0] == "Row 1"
    student.menu("View", "Dark")
    assert seen(student, window.plot)[0, 0] == int(student.window.context.theme.colours.card[1:], 16)


def test_no_plotting_library_is_imported_at_start_up():
    script = "import sys, explorer.shell.window; print(sorted({'pyqtgraph', 'matplotlib'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_histogram_of_more_labels_than_pixels_fills_its_width(student, tmp_path):
    labels = [f"v{code}" for code in range(3000)]
    header = f"@relation ids\n@attribute id {{{','.join(labels)}}}\n@attribute c {{a}}\n@data\n"
    open_text(student, tmp_path, header + "".join(f"{label},a\n" for label in labels))
    student.click("Visualize All")
    grid = student.find("Histograms", student.side_window())
    frame = grid.frame((0, 0))
    line = seen(student, grid)[frame.center().y(), frame.left() : frame.right()]
    assert (line == int(class_colour(0)[1:], 16)).mean() > 0.8
