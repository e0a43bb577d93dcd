import re

import numpy as np
import pytest

import core
from core.dataset.summary import histogram, summarize
from core.evaluation.statistics_text import matrix_text
from core.formats.arff_writer import WEKA_DECIMALS, row_texts
from core.support import progress
from core.support.errors import DataError
from tests.core.test_recorded import RECORDED
from tests.support import stable_lines, table


def test_the_folds_are_wekas_and_predictions_know_their_true_row():
    predictions = core.evaluate(core.classifier("ZeroR"), core.load("weather.nominal")).predictions
    assert (predictions.rows + 1).tolist() == [6, 9, 14, 13, 2, 4, 8, 12, 1, 11, 7, 3, 10, 5]
    assert predictions.folds.tolist() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9]


def test_the_threshold_curve_ends_as_wekas_does():
    curve = core.evaluate(core.classifier("J48"), core.load("weather.numeric")).threshold_curve("yes")
    assert "".join(row_texts(curve.as_dataset(), WEKA_DECIMALS)).splitlines()[-2:] == [
        "7,2,1,4,0.2,0.777778,0.875,0.777778,0.125,0.823529,0.571429,1.361111,1",
        "0,9,0,5,0,0,?,0,?,?,0,?,1.00001",
    ]


@pytest.mark.parametrize(
    ("mode", "message"),
    [
        (core.CrossValidation(20), "20 folds need at least 20 rows, but the data has 14"),
        (core.CrossValidation(1), "at least 2 folds"),
        (core.PercentageSplit(99), "leaves none to test on"),
        (core.PercentageSplit(100), "below 100"),
        (
            core.SuppliedTestSet(core.load("weather.numeric")),
            "'temperature' is nominal in the training data but numeric",
        ),
        (core.SuppliedTestSet(core.load("iris")), "lacks 4 attributes: outlook"),
    ],
)
def test_a_test_that_cannot_work_is_refused_beforehand(mode, message):
    with pytest.raises(DataError, match=message):
        core.evaluate(core.classifier("J48"), core.load("weather.nominal"), mode)


def test_unlabelled_test_rows_get_predictions_and_no_score():
    weather = core.load("weather.nominal")
    mode = core.SuppliedTestSet(weather.with_rows([["sunny", "cool", "high", "TRUE", "?"]]))
    text = core.report(core.evaluate(core.classifier("NaiveBayes"), weather, mode), predictions="PlainText")
    assert "        1        1:?       2:no       0.735 \n" in text
    assert "Correctly" not in text
    assert "Ignored Class Unknown Instances                  1" in text


def test_a_matrix_of_weights_has_decimals():
    assert matrix_text(np.array([[2.3, 0], [1, 10]]), "pq").splitlines()[2:] == [
        "  a     b      <-- classified as",
        "  2.3   0    |     a = p",
        "  1    10    |     b = q",
    ]


def test_progress_rises_through_the_folds():
    seen, iris = [], core.load("iris")
    with progress.watched(lambda fraction, label: seen.append((fraction, label))):
        core.evaluate(core.classifier("NaiveBayes"), iris)
    fractions = [round(fraction, 9) for fraction, _ in seen]
    assert fractions == sorted(fractions)
    assert 0.9 < fractions[-1] <= 1
    assert seen[-1][1] == "Fold 10 of 10"


def test_attribute_statistics_and_histograms_are_wekas():
    iris = core.load("iris")
    summary = summarize(iris, 2)
    assert (summary.distinct, summary.unique, summary.percent(summary.unique)) == (43, 10, 7)
    assert (round(summary.spread.mean, 3), round(summary.spread.deviation, 3)) == (3.759, 1.764)
    assert [histogram(iris, index).heights.sum(axis=1).tolist() for index in range(4)] == [
        [16, 30, 34, 28, 25, 10, 7],
        [8, 16, 33, 51, 24, 12, 4, 2],
        [50, 3, 34, 47, 16],
        [49, 8, 41, 29, 23],
    ]


def test_a_histogram_counts_weights_and_keeps_rows_with_no_class_apart():
    data = table("x {a,b}; y {p,q}", ["a,p,{2}", "a,?", "b,q", "?,q"])
    assert histogram(data, 0).heights.tolist() == [[2, 0, 1], [0, 1, 0]]


PANE = """=== Run information ===

Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 2
Relation:     weather.symbolic
Instances:    14
Attributes:   5
              outlook
              temperature
              humidity
              windy
              play
Test mode:    {mode}

=== Classifier model (full training set) ===

{model}


{heading}
=== Summary ===

{figures}"""


@pytest.mark.parametrize(
    ("name", "mode", "mode_line", "heading"),
    [
        ("folds", None, "10-fold cross-validation", "=== Stratified cross-validation ==="),
        ("training", core.TrainingSet(), "evaluate on training data", "=== Evaluation on training set ===\n\n"),
        ("split", core.PercentageSplit(), "split 66.0% train, remainder test", "=== Evaluation on test split ===\n\n"),
        (
            "test-set",
            core.SuppliedTestSet(core.load("weather.nominal")),
            "user supplied test set:  size unknown (reading incrementally)",
            "=== Evaluation on test set ===\n\n",
        ),
    ],
)
def test_the_output_pane_frames_what_weka_prints(name, mode, mode_line, heading):
    printed = (RECORDED / "pane" / f"{name}.txt").read_text(encoding="utf-8")
    model = re.search(r"J48 pruned.*Size of the tree.*?\n", printed, re.DOTALL)[0]
    figures = printed[printed.rindex("Correctly Classified") :].replace("\n\n\n", "\n\n")
    expected = PANE.format(mode=mode_line, model=model, heading=heading, figures=figures)
    assert stable_lines(core.report(core.evaluate("J48", core.load("weather.nominal"), mode))) == stable_lines(expected)
