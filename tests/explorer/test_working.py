import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.student import LEFT
from tests.support import squeezed

HOSTILE = """@relation '<b>'
@attribute '<b>' {'a&b','$x_1$'}
@attribute '$x_1$' numeric
@attribute '=1+1' {'<b>','=1+1'}
@data
""" + "".join(f"'a&b',{n},'<b>'\n'$x_1$',{n + 20},'=1+1'\n" for n in range(8))


def shown(student, window=None, name="Working"):
    """The text of the typeset document, as selecting all of it would copy it."""
    student.wait()
    view = student.find(name, window)
    view.selectAll()
    return squeezed(view.createMimeDataFromSelection().text())


def click_node(student, window, node):
    canvas = window.canvas
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(canvas.nodes[node].body.center()))
    return shown(student, window)


def test_a_node_of_a_wide_tree_is_readable_and_its_working_needs_no_sideways_scrolling(student):
    student.open_sample("soybean")
    student.go_to("Classify")
    student.click("Use training set")
    student.run("trees.J48")
    window = student.visualize("Visualize tree")
    window.resize(1300, 700)
    assert "+ … + 0.5392) / 35 = 0.4654" in click_node(student, window, 0)
    assert not student.find("Working", window).horizontalScrollBar().isVisible()
    assert window.canvas.zoom > 0.6


def test_the_working_of_lab_1(student):
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    window = student.visualize("Visualize tree")
    root = click_node(student, window, 0)
    for figures in ("= 0.9403 bits", "outlook 0.6935 0.2467 1.5774 0.1564", "0.0292 1.5567 0.0188", "0.1518 1.0000"):
        assert figures in root
    assert "0.0481 0.9852 0.0488" in root
    assert "5/14 × 0.9710 + 4/14 × 0.0000 + 5/14 × 0.9710 = 0.6935" in root
    QTest.keyClick(window.canvas, Qt.Key.Key_Down)
    assert re.search(r"outlook = sunny .* 0.5710 .* 0.9710 .* 0.0200", shown(student, window))
    window.close()

    student.go_to("Rules")
    assert "3 + 2 + 4 + 2 + 3 = 14" in shown(student, name="Rules")
    student.go_to("Working")
    assert "(9 × 8 + 5 × 6)/" in shown(student)
    assert "(0.5000 − 0.5204)/(1 − 0.5204) = -0.0426" in shown(student)
    student.select("Precision, recall and the rates of class", "no")
    assert "2/(2 + 4) = 0.3333" in shown(student)

    student.go_to("Text")
    student.run("bayes.NaiveBayes")
    window = student.visualize("Predict a new case...")
    student.select("temperature", "cool", window)
    student.select("windy", "TRUE", window)
    assert "10/16 × 3/12 × 4/12 × 4/11 × 4/11 = 0.0069" in shown(student, window)
    assert "0.0191/(0.0069 + 0.0191) = 0.7353" in shown(student, window)


def test_a_numeric_cut_a_prediction_and_a_mistyped_case(student):
    student.open_sample("weather.numeric")
    student.run("trees.J48")
    window = student.visualize("Visualize tree")
    assert "The best cut is 77.5, midway between 70 and 85. The tree shows 75" in click_node(student, window, 1)
    assert student.find("Working", window).content.figures[0].picture.x_title == "Cut in humidity"
    student.select("Work out in full", "windy", window)
    assert "Testing humidity" not in shown(student, window)

    student.go_to("Predictions")
    student.click_cell("Predictions", 2, 0)
    student.click("Show working")
    assert "Row 3 It was tested in fold 8" in shown(student, student.side_window())

    window = student.visualize("Predict a new case...")
    QTest.keyClicks(student.find("humidity", window), "x")
    assert "'85x' is not a number" in shown(student, window)


def test_the_cuts_of_discretize_open_at_the_selected_attribute(student):
    student.open_sample("iris")
    student.apply("supervised.attribute.Discretize")
    student.click_cell("Attribute list", 2, 2)
    student.click("Show working")
    window = student.side_window()
    assert "petallength: 2 cuts" in shown(student, window)
    assert "0.1676 is not more than 0.1690" in shown(student, window)
    assert student.find("Working", window).content.figures[0].picture.cuts.tolist() == [2.45, 4.75]


def test_costs_and_dragging_the_threshold(student):
    student.open_sample("credit-g")
    student.go_to("Classify")
    for control in ("More options...", "Cost-sensitive evaluation", "Set..."):
        student.click(control)
    student.find("Costs").item(1, 0).setText("five")
    assert "'five' is not" in student.notices()
    student.find("Costs").item(1, 0).setText("5")
    student.click("OK")
    student.click("OK")
    assert "Total Cost 850 Average Cost 0.85" in squeezed(student.run("bayes.NaiveBayes"))

    window = student.visualize("Visualize threshold curve", "bad")
    assert student.find("True Positives", window).text() == "149"
    QTest.keyClick(student.find("Threshold slider", window), Qt.Key.Key_Home)
    assert student.find("True Positives", window).text() == "300"

    window = student.visualize("Cost/Benefit analysis", "bad")
    student.find("Price of false negatives", window).setText("5")
    assert student.find("Total", window).text() == "Cost: 850"
    student.click("Minimize Cost/Benefit", window)
    misses, alarms = (int(student.find(name, window).text()) for name in ("False Negatives", "False Positives"))
    assert student.find("Total", window).text() == f"Cost: {5 * misses + alarms}"
    assert 5 * misses + alarms < 600


def test_a_regression_with_its_plot_and_its_terms(student):
    student.open_sample("cpu")
    assert "Correlation coefficient 0.9012" in squeezed(student.run("functions.LinearRegression"))
    student.go_to("Plot")
    assert "Predicted against actual" in shown(student, name="Plot")
    assert len(student.find("Plot").content.figures[0].picture.series[0].x) == 209
    assert "MYCT 0.0491 125" in shown(student, student.visualize("Predict a new case..."))
