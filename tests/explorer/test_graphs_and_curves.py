"""Networks, the settings that were tried, the cost curve and Evaluation metrics..."""

from PySide6.QtTest import QTest

from tests.student import LEFT, Student
from tests.support import squeezed


def test_a_click_on_a_node_of_a_bayesian_network_shows_its_probabilities(student):
    student.open_sample("weather.nominal")
    student.run("bayes.BayesNet")
    viewer = Student(student.visualize("Visualize graph"), student.context)
    canvas = viewer.find("Graph")
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(canvas.bodies[0].center()))
    assert viewer.find("Node").currentText() == "outlook"
    assert viewer.rows("Node table")[0] == ["yes", "0.2381", "0.4286", "0.3333"]  # (2.5, 4.5, 3.5) / 10.5


def test_a_perceptron_is_drawn_with_its_weights_and_a_tree_offers_no_graph(student):
    student.open_sample("weather.numeric")
    student.run("functions.MultilayerPerceptron")
    viewer = Student(student.visualize("Visualize graph"), student.context)
    weight = viewer.rows("Node table")[-1][-1]
    assert weight[:-1] in student.output
    student.run("trees.J48")
    assert "Visualize graph" not in [item.text() for item in student.result_menu().actions()]


def test_the_cost_curve_names_the_best_thresholds(student):
    student.open_sample("weather.numeric")
    student.run("trees.J48")
    view = student.find("Working", student.visualize("Visualize cost curve", "yes"))
    assert len(view.content.images) == 1
    assert "0.2045 0.6429 1.0000 0.2000 0.2222" in squeezed(view.text)


def test_evaluation_metrics_switches_lines_of_the_report(student):
    student.open_sample("iris")
    student.go_to("Classify")
    student.click("More options...")
    student.click("Evaluation metrics...")
    student.click("Invert")
    student.click("OK")
    student.click("OK")
    output = student.run("trees.J48")
    assert "Mean rel. region size (0.95 level)      33.7778 %" in output
    assert "Kappa" not in output
