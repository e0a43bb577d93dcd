import csv

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import core
from tests.student import LEFT
from tests.support import HIKES

DISCRETIZE, REMOVE = "unsupervised.attribute.Discretize", "unsupervised.attribute.Remove"


def steps(student):
    return [row[0] for row in student.rows("Applied steps")]


def test_steps_are_listed_and_can_be_undone_redone_and_changed(student):
    student.open_sample("iris")
    student.apply(DISCRETIZE, bins="3")
    assert student.find("Last change").text().startswith("Discretize: converted 4 attributes (sepallength")
    student.apply(REMOVE, attributeIndices="1")
    assert steps(student) == ["1. Discretize -B 3", "2. Remove -R sepallength"]
    student.click("Undo Remove")
    assert student.find("Attributes").text() == "5"
    student.click("Redo Remove")
    student.click_cell("Applied steps", 0, 0)
    student.pick("Change this step...")
    student.fill_in(bins="4")
    assert steps(student) == ["1. Discretize -B 4", "2. Remove -R sepallength"]
    assert (student.find("Attributes").text(), len(student.rows("Statistics"))) == ("4", 4)
    student.click_cell("Applied steps", 0, 0)
    student.pick("Undo from this step on")
    assert student.find("Relation").text() == "iris"
    student.open_sample("glass")
    assert not student.context.workspace.steps
    assert not student.find("Undo").isEnabled()


def test_a_change_that_would_break_a_later_step_is_refused_whole(student):
    student.open_sample("iris")
    student.apply(REMOVE, attributeIndices="1")
    student.apply(REMOVE, attributeIndices="3")
    student.click_cell("Applied steps", 0, 0)
    student.pick("Change this step...")
    student.fill_in(attributeIndices="1-4")
    assert "The later step Remove would then fail" in student.notices()
    assert steps(student) == ["1. Remove -R sepallength", "2. Remove -R petalwidth"]


def test_apply_says_when_nothing_changed_and_a_double_click_applies_once(student):
    student.open_sample("iris")
    student.apply(DISCRETIZE)
    QTest.mouseDClick(student.find("Apply"), LEFT)
    student.wait()
    assert len(steps(student)) == 1
    student.click("Apply")
    assert "Discretize: changed nothing. If the data is already filtered, Undo" in student.notices()


def test_filters_can_be_added_to_and_ordered_in_a_multi_filter(student):
    student.open_sample("labor")
    student.choose("MultiFilter")
    student.click("Filter configuration")
    student.choose("unsupervised.attribute.Center")
    student.click("Add")
    QTest.mouseClick([each for each in student.visible() if each.property("text") == "Up"][1], LEFT)
    assert (
        student.find("Configuration").text().startswith('MultiFilter -F "weka.filters.AllFilter " -F "weka.filters.uns')
    )


def test_a_test_set_in_another_order_is_matched_by_name(student, tmp_path):
    (training := tmp_path / "hikes.arff").write_text(HIKES)
    (tmp_path / "relabelled.arff").write_text(HIKES.replace("{Finished,Abandoned}", "{Abandoned,Finished}"))
    core.save(core.load(tmp_path / "relabelled.arff").select([3, 2, 1, 0]), test := tmp_path / "turned.arff")
    student.open_file(training)
    student.supply_test_set(test)
    assert "its attributes, and the labels of outcome in another order" in student.find("Test set").text()
    assert " 100      %" in student.run("trees.Id3")
    student.open_sample("iris")
    student.go_to("Classify")
    assert student.find("Test set").text() == "turned.arff, 10 instances. It does not fit."


def test_predictions_have_the_true_row_and_fold_and_sort_filter_and_export(student, tmp_path):
    student.open_sample("weather.nominal")
    student.run("bayes.NaiveBayes")
    student.go_to("Predictions")
    rows = student.rows("Predictions")
    assert [row[0] for row in rows] == [str(number) for number in range(1, 15)]
    assert rows[5] == ["6", "1", "no", "yes", "wrong", "0.926", "0.074", "rainy", "cool", "normal", "TRUE"]

    header = student.find("Predictions").horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(5) + 15, 8))
    assert [row[5] for row in student.rows("Predictions")][::13] == ["0.282", "0.926"]

    assert student.rows("Confusion matrix") == [["yes", "7", "2"], ["no", "4", "1"]]
    student.click_cell("Confusion matrix", 0, 2)
    assert student.find("Listed rows").text() == "2 rows of class yes, classified as no"
    with student.answering(tmp_path / "mistakes"):
        student.click("Export...")
    with (tmp_path / "mistakes.csv").open(encoding="utf-8-sig") as file:
        assert [row["Row"] for row in csv.DictReader(file)] == ["4", "11"]
    student.click("Copy table")
    assert QApplication.clipboard().text().startswith("Row\tFold\tActual")
    student.click("Show all")
    assert len(student.rows("Predictions")) == 14


def test_a_numeric_class_has_a_table_of_errors(student):
    student.open_sample("cpu")
    student.run("rules.ZeroR")
    student.go_to("Predictions")
    _, _, actual, predicted, error, *_ = map(float, student.rows("Predictions")[0])
    assert (actual, round(predicted - actual, 3)) == (198, error)
