import os
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import core
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.formats.samples import SAMPLE_FOLDER
from core.support import progress
from explorer.scheme_editor.scheme_box import SchemeBox


class Endless(ZeroR):
    def _learn(self, data):
        while True:
            progress.report(0.5)
            time.sleep(0.01)


class Crashing(ZeroR):
    def _learn(self, data):
        os._exit(1)


@pytest.fixture
def student(student):
    student.open_sample("weather.numeric")
    student.go_to("Classify")
    return student


def use(student, scheme):
    student.window.tabs.classify.findChild(SchemeBox).set_scheme(scheme)


def outcomes(student):
    results = student.find("Result list")
    return [results.item(row).data(Qt.ItemDataRole.AccessibleDescriptionRole) for row in range(results.count())]


def test_the_four_test_options(student):
    student.open_sample("segment-challenge")
    student.go_to("Classify")
    student.type("Folds", "3")
    assert "3-fold cross-validation" in student.run("trees.J48")
    student.click("Percentage split")
    student.type("%", "80")
    assert "split 80.0% train" in student.run()
    student.click("Use training set")
    assert "=== Evaluation on training set ===" in student.run()
    student.click("Supplied test set")
    assert "no test set yet" in student.notices()
    student.click("Set...")
    with student.answering(SAMPLE_FOLDER / "iris.arff"):
        student.click("Open file...")
    assert "does not fit" in student.notices()
    with student.answering(SAMPLE_FOLDER / "segment-test.arff"):
        student.click("Open file...")
    student.click("Close")
    assert student.find("Test set").text() == "segment-test.arff, 810 instances. It fits."
    assert "96.1728 %" in student.run()


def test_every_choice_under_more_options_shows_in_the_output(student):
    student.click("Percentage split")
    usual = student.run("trees.J48")
    student.click("More options...")
    for name in (
        "Output model",
        "Output models for training splits",
        "Output entropy evaluation measures",
        "Output confusion matrix",
    ):
        student.click(name)
    student.click("Collect predictions for evaluation based on AUROC, etc.")
    student.click("Store test data and predictions for visualization")
    student.click("Preserve order for % Split")
    student.choose("CSV")
    student.click("OK")
    output = student.run()
    for gone in ("(full training set)", "Confusion Matrix"):
        assert gone in usual
        assert gone not in output
    for added in (
        "model for training split",
        "K&B Information Score",
        "?         ?         yes",
        "inst#,actual,predicted,error,prediction\n1,1:yes",
    ):
        assert added in output
        assert added not in usual
    items = {item.text(): item for item in student.result_menu().actions()}
    assert not items["Visualize threshold curve"].isEnabled()


def test_the_seed_changes_the_folds(student):
    student.click("More options...")
    student.type("Random seed for XVal / % Split", "one")
    assert not student.find("OK").isEnabled()
    student.type("Random seed for XVal / % Split", "5")
    student.click("Output per-class stats")
    student.click("OK")
    expected = core.evaluate(core.classifier("J48"), core.load("weather.numeric"), core.CrossValidation(seed=5))
    assert f"{expected.metrics.mean_absolute_error:.4f}" in student.run("trees.J48")
    assert "Detailed Accuracy" not in student.output


def test_a_run_that_cannot_work_is_caught_before_it_starts(student):
    for typed, reason in (("20", "20 folds need at least 20 rows"), ("ten", "Folds must be a whole number")):
        student.type("Folds", typed)
        assert reason in student.notices()
        assert not student.find("Start").isEnabled()


def test_the_line_beside_start_offers_the_fix(student):
    student.choose("trees.Id3")
    student.click("Apply supervised Discretize")
    assert student.notices() == ""
    assert "Relation:     weather-weka.filters.supervised.attribute.Discretize" in student.run()
    student.open_sample("labor")
    student.go_to("Classify")
    assert "1 more problem" in student.notices()
    student.click("Apply supervised Discretize")
    student.click("Apply ReplaceMissingValues")
    assert student.find("Start").isEnabled()
    student.open_sample("cpu.with.vendor")
    student.go_to("Classify")
    student.choose("trees.J48")
    student.click("Use 'vendor' as the class")
    assert student.find("Start").isEnabled()


def test_stop_ends_a_run_that_would_never_end_and_the_next_run_works(student):
    use(student, Endless())
    student.click("Start", wait=False)
    student.wait_until(lambda: student.find("Status").text() == "Building model on training data...")
    worker = student.window.context.jobs.running[0].worker.process
    student.click("Stop")
    worker.join(30)
    assert not worker.is_alive()
    assert "This run was stopped" in student.output
    student.run("trees.J48")
    assert outcomes(student) == ["weather.numeric · 10 folds, stopped", "weather.numeric · 10 folds, 64.29% correct"]


def test_a_failed_run_and_a_dead_worker_are_marked_and_cost_nothing_else(student):
    student.open_sample("glass")
    assert "cannot fit a normal curve" in student.run("bayes.NaiveBayesSimple")
    use(student, Crashing())
    assert "ended without an answer" in student.run()
    student.run("rules.ZeroR")
    assert [each.rpartition(", ")[2] for each in outcomes(student)] == ["failed", "failed", "35.51% correct"]


def test_results_outlive_the_data_and_can_be_viewed_saved_and_deleted(student, tmp_path):
    first = student.run("rules.OneR")
    student.open_sample("iris")
    second = student.run("trees.J48")
    assert student.rows("Result list")[0][0].endswith(" - rules.OneR")
    student.click_cell("Result list", 0, 0)
    assert student.output == first
    assert not {action.text(): action for action in student.result_menu(0).actions()}["Visualize tree"].isEnabled()
    with student.answering(tmp_path / "result"):
        student.pick("Save result buffer")
    assert (tmp_path / "result.txt").read_text() == first
    assert student.visualize("View in separate window").view.toPlainText() == second
    student.pick("Delete result buffer(s)", menu=student.result_menu(1))
    assert (len(outcomes(student)), student.output) == (1, first)
    student.result_menu(0).close()
    QTest.keyClick(student.find("Result list"), Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    student.pick("Delete result buffer(s)", menu=student.result_menu(0))
    assert (outcomes(student), student.output) == ([], "")


def test_the_log_lists_what_was_done(student):
    student.run("trees.J48")
    student.click("Log")
    log = student.side_window().view.toPlainText()
    assert "Opened weather.numeric.arff" in log
    assert "Started weka.classifiers.trees.J48 -C 0.25 -M 2" in log
