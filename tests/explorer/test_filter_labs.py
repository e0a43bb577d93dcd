"""The discretization lab and the text lab, click for click, with the handout's figures."""

import re

from core.formats.samples import SAMPLE_FOLDER

DISCRETIZE, SUPERVISED = "unsupervised.attribute.Discretize", "supervised.attribute.Discretize"
WORDS = "unsupervised.attribute.StringToWordVector"


def accuracy(output):
    return float(re.search(r"Correctly Classified Instances +\S+ +(\S+)", output)[1])


def accuracy_and_nodes(output):
    return round(accuracy(output), 1), int(re.search(r"Size of the tree : \t(\d+)", output)[1])


def wrap(student, path):
    """Choose FilteredClassifier, with this filter inside it, and leave its editor open."""
    student.go_to("Classify")
    student.choose("meta.FilteredClassifier")
    student.click("Classifier configuration")
    student.choose(path, within=student.find("filter"))


def test_lab_3_discretization(student):
    student.open_file(SAMPLE_FOLDER / "ionosphere.arff")
    assert accuracy_and_nodes(student.run("trees.J48")) == (91.5, 35)

    # Equal width, with Undo between the filters, as the handout has it
    for bins, expected in {"40": (87.7, 81), "10": (86.6, 51), "5": (90.6, 46), "2": (90.9, 13)}.items():
        student.apply(DISCRETIZE, bins=bins)
        assert len(student.find("Histogram").accessibleDescription().split()) == int(bins)
        assert accuracy_and_nodes(student.run()) == expected
        student.go_to("Preprocess")
        student.click("Undo Discretize")

    # Equal frequency, by changing the one step
    student.apply(DISCRETIZE, ticks=["useEqualFrequency"], bins="40")
    assert accuracy_and_nodes(student.run()) == (87.2, 61)
    for bins, expected in {"10": (89.5, 48), "5": (90.6, 28), "2": (82.9, 47)}.items():
        student.go_to("Preprocess")
        student.click_cell("Applied steps", 0, 0)
        student.pick("Change this step...")
        student.fill_in(bins=bins)
        assert accuracy_and_nodes(student.run()) == expected

    student.go_to("Preprocess")
    student.click("Undo Discretize")
    student.apply("unsupervised.attribute.PKIDiscretize")
    student.click_cell("Attribute list", 3, 2)
    assert len(student.rows("Statistics")) == 18  # the root of 351 rows
    student.click("Undo PKIDiscretize")

    # Supervised, inside each fold
    wrap(student, SUPERVISED)
    student.click("More")
    assert "fold" in student.read()
    student.click("OK")
    assert accuracy_and_nodes(student.run()) == (91.2, 27)
    assert len(student.visualize("Visualize tree").canvas.nodes) == 27
    student.set_options(ticks=["makeBinary"])
    assert accuracy_and_nodes(student.run()) == (92.6, 17)
    assert student.notices() == ""

    # The cheat
    student.apply(SUPERVISED, ticks=["makeBinary"])
    assert accuracy_and_nodes(student.run("trees.J48")) == (94.0, 17)
    assert "too good" in student.notices()
    assert "too good" not in student.output
    student.click("Run it honestly")
    assert accuracy_and_nodes(student.output) == (92.6, 17)
    assert student.notices() == ""


def first_steps_of_lab_4(student, training, test):
    """How many words there are, and the prediction for each test sentence."""
    student.open_file(training)
    class_name = student.find("Class").currentText()
    student.apply(WORDS)
    assert student.find("Class").currentText() == class_name
    words = int(student.find("Attributes").text()) - 1
    student.go_to("Classify")
    student.click("Use training set")
    student.run("trees.J48")
    assert len(student.visualize("Visualize tree").canvas.nodes) >= 3

    student.supply_test_set(test)
    assert "does not fit" in student.find("Test set").text()
    assert "The test set lacks" in student.notices()
    student.click("Run as a FilteredClassifier")
    assert "nothing to score" in student.notices()
    offered = [row[2] for row in student.rows("Predictions")]

    # The same by hand
    student.go_to("Preprocess")
    student.click("Undo StringToWordVector")
    wrap(student, WORDS)
    student.click("OK")
    student.click("More options...")
    student.click("Output predictions")
    student.click("OK")
    student.click("Start")
    student.go_to("Text")
    assert re.findall(r"1:\? +\d:(\w+)", student.output) == offered
    return words, offered


def test_lab_4_text_on_our_own_sample(student):
    words, predicted = first_steps_of_lab_4(
        student, SAMPLE_FOLDER / "reviews.arff", SAMPLE_FOLDER / "reviews-test.arff"
    )
    assert words > 50
    assert len(set(predicted)) == 2
