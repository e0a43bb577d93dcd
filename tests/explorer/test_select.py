import pytest
from PySide6.QtWidgets import QComboBox, QGroupBox

import core
from tests.explorer.test_copy_as import outputs  # noqa: F401
from tests.support import squeezed


def rank(student):
    student.open_sample("weather.nominal")
    student.go_to("Select attributes")
    (box,) = [each for each in student.visible(QGroupBox) if each.title() == "Attribute Evaluator"]
    student.choose("InfoGainAttributeEval", box)
    assert "The search is now Ranker" in student.notices()
    student.set_options("Search method configuration", numToSelect="2")
    student.click("Start")
    return student.find("Attribute selection output").toPlainText()


def test_a_ranking_with_its_chart_and_working(student):
    text = rank(student)
    assert " 0.247  1 outlook" in text
    student.go_to("Chart")
    student.wait()
    assert student.find("Chart").content.figures[0].picture.y_ticks[:2] == ["outlook", "humidity"]
    student.go_to("Working")
    student.select("The merit of", "windy")
    student.wait()
    assert "0.0481" in student.find("Working").text


@pytest.mark.parametrize("mode", ["Use full training set", "Cross-validation"])
def test_a_result_is_copied_as_a_script_and_as_a_command(student, outputs, mode):  # noqa: F811
    rank(student)
    student.select("Class", "(Nom) windy")
    student.click(mode)
    student.click("Start")
    text = student.find("Attribute selection output").toPlainText()
    script, command = outputs(student.result_menu)
    assert script.strip() == text.strip()
    assert squeezed(text[text.index("=== Attribute ") :]) in squeezed(command)


def test_reduced_data_is_saved_plotted_and_taken_to_preprocess(student, tmp_path):
    rank(student)
    with student.answering(tmp_path / "few.arff"):
        student.pick("Save reduced data...", menu=student.result_menu())
    assert [each.name for each in core.load(tmp_path / "few.arff").attributes] == ["outlook", "humidity", "play"]
    student.visualize("Visualize reduced data").close()
    student.pick("Take reduced data to Preprocess", menu=student.result_menu())
    assert student.find("Attributes").text() == "3"


def find_components(student):
    student.open_sample("weather.numeric")
    student.go_to("Select attributes")
    student.click("Cross-validation")
    (box,) = [each for each in student.visible(QGroupBox) if each.title() == "Attribute Evaluator"]
    student.choose("PrincipalComponents", box)
    student.set_options("Search method configuration", numToSelect="2")
    student.click("Start")


def test_components_are_explained_saved_and_taken_to_preprocess(student, tmp_path):
    find_components(student)
    assert not student.find("Cross-validation").isEnabled()
    assert "Correlation matrix" in student.find("Attribute selection output").toPlainText()
    student.go_to("Working")
    student.wait()
    assert "Component 1 is an eigenvector" in student.find("Working").text
    for kind, width in (("transformed", 6), ("reduced", 3)):
        with student.answering(tmp_path / f"{kind}.arff"):
            student.pick(f"Save {kind} data...", menu=student.result_menu())
        assert len(core.load(tmp_path / f"{kind}.arff").attributes) == width
    student.pick("Take reduced data to Preprocess", menu=student.result_menu())
    assert student.find("Attributes").text() == "3"


def test_components_are_plotted(student):
    find_components(student)
    for kind in ("reduced", "transformed"):
        window = student.visualize(f"Visualize {kind} data")
        assert any("0.578temperature" in each.currentText() for each in window.findChildren(QComboBox))
        window.close()
