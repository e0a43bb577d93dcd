"""Naive Bayes and k-NN exercises, on the weather data and made-up tables, against figures worked out here."""

import math
from statistics import NormalDist, mean, stdev

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest

from core.documents.blocks import Suggestion
from tests.explorer.test_working import shown

POINTS = {"A1": (1, 90, "a"), "A2": (2, 40, "a"), "B1": (9, 52, "b"), "B2": (8, 60, "b"), "B3": (6, 20, "b")}


def predict(student, typed=(), **chosen):
    window = student.visualize("Predict a new case...")
    for name, label in chosen.items():
        student.select(name, label, window)
    for name, text in dict(typed).items():
        (field := student.find(name, window)).selectAll()
        QTest.keyClicks(field, text)
    student.wait()
    return window


def follow(student, window, action):
    view = student.find("Working", window)
    blocks = enumerate(view.content.document)
    (place,) = [at for at, each in blocks if isinstance(each, Suggestion) and each.action == action]
    view.anchorClicked.emit(QUrl(f"change:{place}"))
    student.wait()
    window.close()


def test_plain_counts_are_one_click_away(student):
    student.open_sample("weather.nominal")
    student.run("bayes.NaiveBayes")
    follow(student, predict(student), "Use plain counts")
    text = shown(student, predict(student, temperature="cool", windy="TRUE"))
    assert "9/14 × 2/9 × 3/9 × 3/9 × 3/9 = 0.0053" in text
    assert "0.0206/(0.0053 + 0.0206) = 0.7954" in text


def test_plain_normal_curves(student):
    student.open_sample("weather.numeric")
    student.run("bayes.NaiveBayes")
    follow(student, predict(student), "Use plain counts and curves")
    text = shown(student, predict(student, {"temperature": "66", "humidity": "90"}, windy="TRUE"))

    def density(value, *values):
        return NormalDist(mean(values), stdev(values)).pdf(value)

    yes = 9 / 14 * 2 / 9 * 3 / 9 * density(66, 83, 70, 68, 64, 69, 75, 75, 72, 81)
    yes *= density(90, 86, 96, 80, 65, 70, 80, 70, 90, 75)
    no = 5 / 14 * 3 / 5 * 3 / 5 * density(66, 85, 80, 65, 72, 71) * density(90, 85, 90, 70, 95, 91)
    assert f"= {no / (yes + no):.4f}" in text
    assert "The normal densities" in text


def test_zero_counts_can_rule_every_class_out(student, tmp_path):
    (path := tmp_path / "fruit.csv").write_text("colour,size,kind\n" + "red,small,cherry\ngreen,big,melon\n" * 5)
    student.open_file(path)
    student.run("bayes.NaiveBayes")
    follow(student, predict(student), "Use plain counts")
    text = shown(student, predict(student, colour="red", size="big"))
    assert "Class melon is ruled out: it was never seen with" in text
    assert "the case is left unclassified" in text


@pytest.mark.parametrize("from_editor", [False, True])
def test_nearest_neighbours_scaled_and_unscaled(student, tmp_path, from_editor):
    rows = "".join(f"{name},{x},{y},{kind}\n" for name, (x, y, kind) in POINTS.items())
    (path := tmp_path / "points.csv").write_text("point,x,y,kind\n" + rows)
    student.open_file(path)
    student.apply("unsupervised.attribute.Remove", ticks=["rowNames"], attributeIndices="1")
    student.go_to("Classify")
    student.click("Use training set")
    student.choose("lazy.IBk")
    student.set_options(KNN="3", ticks=["dontNormalize"] * from_editor)
    student.click("Start")
    case = {"x": "3", "y": "50"}
    if not from_editor:
        window = predict(student, case)
        assert "(3 − 1)/(9 − 1) = 0.2500" in shown(student, window)
        follow(student, window, "Use unscaled distance")
    text = shown(student, predict(student, case))
    ranked = sorted((math.dist((3, 50), (x, y)), f"{name} {x} {y} {kind}") for name, (x, y, kind) in POINTS.items())
    assert " ".join(f"{row} {far:.4f} {rank}" for rank, (far, row) in enumerate(ranked, 1)) in text
    assert f"b 2/3 = 0.6667 {2.2 / 3.4:.4f}" in text
