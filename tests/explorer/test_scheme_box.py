import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from core.contract.examples import example, variations
from core.scheme.registry import Registry
from explorer.scheme_editor.options_editor import OptionsEditor

LINE = "Classifier configuration"


@pytest.fixture
def student(student):
    student.open_sample("iris")
    student.go_to("Classify")
    return student


def line_menu(student, *texts):
    student.right_click(student.find(LINE))
    student.pick(*texts)


def test_the_chooser_greys_unfit_schemes_with_the_reason_and_installs_with_one_click(student):
    student.click("Choose")
    schemes = student.schemes()
    assert schemes["trees.Id3"].text(1) == "Click to install simpleEducationalLearningSchemes"
    assert schemes["trees.Id3"].foreground(0) != schemes["trees.J48"].foreground(0)
    student.front.close()
    student.choose("lazy.IB1")
    assert student.find(LINE).text() == "IB1"
    student.click("Choose")
    assert student.schemes()["trees.Id3"].text(1).startswith("Id3 cannot use numeric attributes: sepallength")
    student.front.close()
    student.menu("Tools", "Package manager")
    student.click_cell("Packages", [row[2] for row in student.rows("Packages")].index("Installed"), 0)
    student.click("Uninstall")
    student.click("Close")
    assert "is in the package simpleEducationalLearningSchemes" in student.notices()
    student.click("Install")
    assert student.find("Start").isEnabled()


def test_search_shows_whole_paths_and_enter_picks(student):
    student.click("Choose")
    student.type("Search", "C4.5")
    assert list(student.schemes()) == ["trees.J48"]
    QTest.keyClick(student.find("Search"), Qt.Key.Key_Return)
    assert student.find(LINE, student.window).text() == "J48 -C 0.25 -M 2"


def test_the_editor_marks_a_bad_value_as_it_is_typed_and_ok_waits(student):
    student.choose("trees.J48")
    student.click(LINE)
    student.type("minNumObj", "forty")
    assert "Must be a whole number, 0 or more." in student.read()
    assert not student.find("OK").isEnabled()
    student.type("minNumObj", "40")
    assert [each.text() for each in student.visible(QLabel) if each.property("role") == "changed"] == ["minNumObj"]
    student.click("unpruned")
    student.click("reducedErrorPruning")
    assert "cannot be unpruned" in student.notices()
    assert not student.find("OK").isEnabled()
    student.click("Reset")
    assert student.find("Configuration").text() == "J48 -C 0.25 -M 2"
    student.click("binarySplits")
    student.click("Cancel")
    assert student.find(LINE).text() == "J48 -C 0.25 -M 2"


def test_more_and_capabilities_unfold_in_the_editor(student):
    student.choose("trees.J48")
    student.click(LINE)
    assert "Quinlan" not in student.read()
    student.click("More")
    student.click("Capabilities")
    assert "Quinlan" in student.read()
    assert "Attributes: nominal, numeric or date" in student.read()


def test_nested_options_unfold_in_place(student):
    student.choose("lazy.IBk")
    student.click(LINE)
    editor = student.front
    student.click("Neighbour search configuration")
    student.choose("ManhattanDistance", within=student.find("distanceFunction"))
    student.click("dontNormalize")
    assert student.front is editor
    assert r'-A \"weka.core.ManhattanDistance -D -R first-last\""' in student.find("Configuration").text()
    student.click("OK")
    assert "ManhattanDistance -D" in student.run()


def test_a_configuration_can_be_entered_copied_saved_and_recalled(student, tmp_path):
    line_menu(student, "Enter configuration...")
    student.type("Configuration", "J48 -C 2")
    assert "confidenceFactor" in student.notices()
    student.type("Configuration", "J48 -C 0.25 -M 1")
    student.click("OK")
    line_menu(student, "Copy configuration to clipboard")
    assert QApplication.clipboard().text() == "weka.classifiers.trees.J48 -C 0.25 -M 1"
    student.run()
    line_menu(student, "Show properties...")
    with student.answering(tmp_path / "mine.txt"):
        student.click("Save...")
        student.click("Reset")
        student.click("Open...")
    assert student.find("minNumObj").text() == "1"
    student.click("Cancel")
    student.choose("rules.OneR")
    line_menu(student, "History", "J48 -C 0.25 -M 1")
    assert student.find(LINE).text() == "J48 -C 0.25 -M 1"


def test_every_option_of_every_scheme_survives_the_editor(student):
    for entry in Registry().entries():
        for scheme in (entry.load()(), *variations(example(entry.load()))):
            editor = OptionsEditor(student.window, student.window.context, scheme)
            assert editor.scheme() == scheme
            editor.close()
        student.settle()  # which deletes them; thousands at once take a minute


def test_a_seed_that_the_outer_scheme_replaces_is_grey_and_says_so(student):
    student.choose("meta.FilteredClassifier")
    student.click(LINE)
    student.choose("unsupervised.instance.Randomize", within=student.find("filter"))
    assert not student.find("randomSeed").isEnabled()
    assert "follows from the seed of FilteredClassifier" in student.read()
    assert student.find("seed").isEnabled()
    student.click("Cancel")
