"""The term project of docs/project.md, from a messy CSV file to predictions and a report."""

import csv
import re
from pathlib import Path

import docx
import pytest
from PySide6.QtCore import Qt

from core.formats.samples import SAMPLE_FOLDER

TEST_FILE = SAMPLE_FOLDER / "shelter-test.csv"
CLASSIFIERS = ["trees.J48", "bayes.NaiveBayes", "lazy.IBk"]


def wekas_predictions(classifier):
    """Those of its FilteredClassifier, as a label and a probability for each row: see scripts/record_project.py."""
    listing = (Path(__file__).parents[1] / "recorded" / "project" / f"{classifier}.txt").read_text(encoding="utf-8")
    return [(label, float(chance)) for label, chance in re.findall(r"1:\? +\d:(\d) +([\d.]+)", listing)]


def prepare(student):
    student.open_sample("shelter")
    student.pick("Make it the class", menu=student.attribute_menu("Adopted"))
    student.go_to("Classify")
    student.choose("trees.J48")
    student.click("Make it nominal")
    student.go_to("Preprocess")
    assert "PetId, Name and Chip look like IDs or names" in student.notices()
    student.click("Use as row names")
    student.click("Remove them")
    student.pick("Remove", menu=student.attribute_menu("Pen"))
    student.apply("unsupervised.attribute.ReplaceMissingValues")
    student.apply("unsupervised.attribute.Normalize")


def predict(student, row=-1):
    with student.answering(TEST_FILE):
        student.pick("Predict a file...", menu=student.result_menu(row))
    return student.side_window()


def export(student, window, path):
    with student.answering(path):
        student.click("Export...", window)
    window.close()
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))


def test_the_whole_project(student, tmp_path):
    prepare(student)
    assert [row[2] for row in student.rows("Attribute list")] == [
        "Adopted",
        "Size",
        "Species",
        "Age",
        "Weight",
        "Branch",
    ]
    student.click("To report")
    for classifier in CLASSIFIERS:
        student.run(classifier)

    student.click("Compare")
    compare = student.side_window()
    student.click("Add ZeroR baseline", compare)
    student.select("Precision, recall and F", "Class 1", compare)
    student.wait_until(lambda: student.find("Comparison", compare).model().rowCount() == 4)
    assert student.read(compare).count("Normalize") == 1
    compare.close()

    for row, classifier in enumerate(CLASSIFIERS):
        window = predict(student, row)
        assert "'Branch' has 'Island' in 12 rows" in student.read(window)
        student.click("Probability of each class", window)
        heading, *rows = export(student, window, tmp_path / "predictions.csv")
        assert heading == ["PetId", "Adopted", "P(0)", "P(1)"]
        assert [each[0] for each in rows] == [str(number) for number in range(501, 701)]
        labels, chances = zip(*wekas_predictions(classifier), strict=True)
        assert tuple(each[1] for each in rows) == labels
        assert [max(map(float, each[2:])) for each in rows] == pytest.approx(chances, abs=0.000501)

    student.pick("Rename...", menu=student.result_menu(0))
    student.fill_in(Name="My tree")
    student.menu("File", "Lab report...")
    report = student.side_window()
    student.find("Conclusion", report).setPlainText("The tree is the simplest to explain.")
    student.select("Class of the ROC curves", "1", report)
    with student.answering(tmp_path / "report.docx"):
        student.click("Save as Word...", report)
    word = docx.Document(tmp_path / "report.docx")
    paragraphs = [paragraph.text for paragraph in word.paragraphs]
    assert {"1. My tree on shelter", "For the class 1:", "The tree is the simplest to explain."} <= set(paragraphs)
    assert len(word.inline_shapes) == 3  # the added plot, the ROC curves and the tree
    report.close()

    student.click("Percentage split")
    with student.answering(tmp_path / "term.pukeko"):
        student.menu("File", "Save workspace")
    student.open_sample("iris")
    student.go_to("Classify")
    student.choose("rules.OneR")
    student.click("Use training set")
    with student.answering(tmp_path / "term.pukeko"):
        student.menu("File", "Open workspace...")
    student.go_to("Classify")
    assert student.window.windowTitle().startswith("term.pukeko – shelter.csv")
    assert student.find("Percentage split").isChecked()
    assert "IBk" in student.find("Classifier configuration").text()
    assert "My tree" in student.rows("Result list")[0][0]
    _, *rows = export(student, predict(student, 0), tmp_path / "again.csv")
    assert [each[1] for each in rows] == [label for label, _ in wekas_predictions("trees.J48")]


def test_a_saved_model_carries_its_steps(student, tmp_path):
    prepare(student)
    student.run("lazy.IBk")
    with student.answering(tmp_path / "near.model"):
        student.pick("Save model", menu=student.result_menu())
        student.open_sample("iris")
        student.go_to("Classify")
        student.pick("Load model", menu=student.result_menu())
    window = predict(student)
    student.find("Columns to keep", window).item(2).setCheckState(Qt.CheckState.Checked)
    heading, *rows = export(student, window, tmp_path / "predictions.csv")
    assert heading == ["PetId", "Name", "Adopted"]
    assert [each[2] for each in rows] == [label for label, _ in wekas_predictions("lazy.IBk")]


def test_a_file_that_lacks_a_column_is_refused_by_name(student):
    student.open_sample("iris")
    student.run("trees.J48")
    window = predict(student)
    assert "lacks 4 columns that the model needs: sepallength" in student.read(window)
    assert not student.find("Export...", window).isEnabled()


def test_it_is_always_said_whether_a_test_set_went_through_the_steps(student):
    student.open_sample("segment-challenge")
    student.apply("unsupervised.attribute.Normalize")
    student.supply_test_set(SAMPLE_FOLDER / "segment-test.arff")
    assert "used as it is, without Normalize" in student.find("Test set").text()
    as_it_is = student.run("lazy.IBk")
    assert "the test set is used as it is" in student.notices()
    (offer,) = [
        each
        for each in student.visible()
        if getattr(each, "text", str)() == "Put it through the steps" and not each.isCheckable()
    ]
    offer.click()
    student.wait()
    assert "was put through the steps of the training data first: Normalize" in student.notices()
    assert "95.8025 %" in student.output  # what Weka's FilteredClassifier gets
    student.click("Use it as it is")
    assert student.output.partition("=== Summary")[2] == as_it_is.partition("=== Summary")[2]
