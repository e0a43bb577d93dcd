from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.explorer.test_visualize import at, click_row, seen

ITEM = "Visualize decision boundary"


def open_boundary(student, sample, classifier):
    student.open_sample(sample)
    student.run(classifier)
    window = student.visualize(ITEM)
    student.wait()
    return window


def test_the_regions_follow_the_chosen_attributes(student):
    window = open_boundary(student, "iris", "trees.J48")
    student.select("X", "X: petalwidth (Num)", window)
    student.wait()
    assert "J48 has learnt again from just these two attributes" in student.find("Method", window).text()
    pixels, spots = seen(student, window.plot), [at(window, x, 0.98) for x in (0.03, 0.5, 0.97)]
    assert len({pixels[spot.y(), spot.x()] for spot in spots}) == 3
    QTest.keyClick(window.plot, Qt.Key.Key_Left)
    assert "predicts Iris-versicolor" in student.find("Reading", window).text()
    assert click_row(student, window, 41)[1]["sepalwidth"] == "2.3"
    assert student.find("Save image", window).isEnabled()

    student.select("Y", "Y: petalwidth (Num)", window)
    assert student.find("X", window).currentText() == "X: sepalwidth (Num)"
    window.close()  # while it is still working
    student.settle()
    again = student.visualize(ITEM)
    assert student.find("Y", again).currentText() == "Y: petalwidth (Num)"


def test_the_model_of_the_report_can_be_sliced(student):
    window = open_boundary(student, "labor", "bayes.NaiveBayes")
    student.select("Other attributes", "Other attributes: hold at typical values", window)
    student.wait()
    assert "14 other attributes held at the mean" in student.find("Method", window).text()


def test_it_says_why_it_cannot_be_shown(student):
    student.open_sample("reviews")
    student.run("rules.ZeroR")
    item = {each.text(): each for each in student.result_menu().actions()}[ITEM]
    assert not item.isEnabled()
    assert "two numeric or nominal attributes" in item.toolTip()
