"""Copy as Python, for what the window does beyond a single run. Each script is run, and gives the window's figures."""

import pytest
from PySide6.QtGui import QGuiApplication

from scripts.record_experiments import FOLDER
from tests.support import squeezed


@pytest.fixture
def copied(capsys):
    def run(user):
        user.click("Copy as Python")
        assert "on the clipboard" in user.notices()
        exec(QGuiApplication.clipboard().text(), {})
        return squeezed(capsys.readouterr().out)

    return run


def test_a_setup_with_filtered_data(student, copied):
    student.open_sample("iris")
    student.apply("unsupervised.attribute.Discretize")
    lab = student.open_tool("Experimenter")
    lab.click("Copy as Python")
    assert "Add a data set and an algorithm first" in lab.notices()
    lab.set_up_experiment(["iris"], ["rules.ZeroR", "rules.OneR"])
    lab.click("Add open data")
    printed = copied(lab)
    assert "iris (100) 33.33 | 92.53 v" in printed
    assert "iris-weka.filters" in printed


def test_an_analysis(student, copied):
    lab = student.open_tool("Experimenter")
    lab.go_to("Analyse")
    with lab.answering(FOLDER / "folds.arff.gz"):
        lab.click("File...")
    lab.click("Show std. deviations")
    lab.click("Swap")
    lab.select("Comparison field", "Mean_absolute_error")
    lab.select("Testing with", "Paired T-Tester")
    lab.wait()
    shown = squeezed(lab.find("Test output").toPlainText())
    assert copied(lab).partition("Date")[2].split()[3:] == shown.partition("Date")[2].split()[3:]


def test_a_sweep_and_a_learning_curve(student, copied):
    student.open_sample("iris")
    sweeper = student.open_tool("Sweep an option...")
    sweeper.type("Values", "1, 5")
    assert "1 100.0000 95.3333" in copied(sweeper)
    assert "Learning curve" in copied(student.open_tool("Learning curve..."))


def test_generated_data_is_generated_again(student, copied):
    student.click("Generate...")
    student.click("Generate")
    sweeper = student.open_tool("Sweep an option...")
    sweeper.type("Values", "1, 5")
    sweeper.click("Start")
    assert squeezed(sweeper.find("Sweep an option").text).partition("5 ")[2][:14] in copied(sweeper)
    assert "pukeko.generate('classifiers.classification.RDG1 -S 1" in QGuiApplication.clipboard().text()
