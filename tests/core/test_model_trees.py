"""Model trees and the boosters: what the recordings in tests/recorded/model_trees cannot show."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import core
from core.algorithms.classifiers.functions.perceptron import MultilayerPerceptron
from core.algorithms.classifiers.functions.simple_logistic import SimpleLogistic
from core.algorithms.classifiers.meta.additive_regression import AdditiveRegression
from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier
from core.algorithms.classifiers.meta.iterative_metrics import Metric
from core.algorithms.classifiers.meta.iterative_optimizer import IterativeClassifierOptimizer as Optimizer
from core.algorithms.classifiers.meta.logit_boost import LogitBoost
from core.algorithms.classifiers.rules.m5_rules import M5Rules
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.classifiers.trees.lmt import LMT
from core.algorithms.classifiers.trees.m5p import M5P
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.documents.text import document_text
from core.explain.classification import result_working
from core.explain.prediction import case_working
from core.figures.tree_layout import lay_out
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.trials import Trials
from core.storage.faults import Damaged
from core.storage.soundness import check
from core.support import compiled
from core.support.errors import DataError, OptionError
from tests.support import squeezed

MACHINE = [125, 256, 6000, 256, 16, 128]
FLOWER = [6, 2.9, 4.9, 1.6]


def working(model, values):
    return squeezed(document_text(case_working(model, None, values)))


def test_smoothing_step_by_step_ends_at_the_prediction():
    model = M5P().fit(core.load("cpu"))
    formula, smoothing = working(model, MACHINE).split("How smoothing made that formula")
    prediction = f"{model.classify(*MACHINE):.4f}"
    assert "It ends at the leaf LM3 (4/30.824%)" in formula
    assert f"= {prediction}" in formula
    assert "(4 × 150.7138 + 15 × 246.9955)/(4 + 15)" in smoothing
    assert smoothing.endswith(f"= {prediction}")


def test_m5_says_what_stands_in_for_a_missing_value():
    assert "For the missing CHMIN" in working(M5P().fit(core.load("cpu")), [125, 256, 6000, 256, None, 128])


def test_m5_rules_show_why_each_earlier_rule_fails():
    model = M5Rules().fit(core.load("cpu"))
    text = working(model, MACHINE)
    assert "CHMIN <= 7.5 No: CHMIN is 16" in text
    assert text.endswith(f"= {model.classify(*MACHINE):.4f}")
    assert "IF CHMIN <= 7.5 THEN class = 11.0971 − 0.0055 × MYCT" in squeezed(
        document_text(result_working(model, None))
    )


def test_the_place_of_the_class_makes_no_difference_to_m5():
    data = core.load("cpu")
    assert str(M5P().fit(data.select([6, 0, 1, 2, 3, 4, 5]))) == str(M5P().fit(data))


@pytest.mark.parametrize("scheme", [M5P(), M5Rules(), AdditiveRegression()], ids=str)
def test_a_date_can_be_predicted(scheme):
    days = np.arange(40.0)
    attributes = [Attribute("day"), Attribute("when", Kind.DATE)]
    data = Dataset.from_columns("made up", attributes, np.array([days, 86_400_000 * days])).with_class(1)
    assert scheme.fit(data).classify(20) / 86_400_000 == pytest.approx(20, abs=5)


@pytest.mark.parametrize(
    "scheme", [SimpleLogistic(use_aic=True), LMT(num_boosting_iterations=1), LogitBoost()], ids=str
)
def test_the_scores_in_the_working_give_the_probabilities(scheme):
    model = scheme.fit(core.load("iris"))
    table = working(model, FLOWER).partition("From scores to probabilities")[2]
    powers = np.exp([float(score) for score in re.findall(r"Iris-\w+ (-?[\d.]+) ", table)])
    assert powers / powers.sum() == pytest.approx(model.distributions(model.case(FLOWER))[0], abs=2e-4)


def test_additive_regression_adds_up_to_its_prediction():
    model = AdditiveRegression(shrinkage=0.5, num_iterations=3).fit(core.load("cpu"))
    text = working(model, MACHINE)
    assert "Initial prediction 105.6220" in text
    assert f"0.5 {model.classify(*MACHINE):.4f} Prediction" in text


def test_machine_code_finds_the_same_lines(monkeypatch):
    found = []
    for forced in (False, True):
        monkeypatch.setattr(compiled, "forced", forced)
        found.append(SimpleLogistic(heuristic_stop=5).fit(core.load("labor")).models)
    assert found[0].any()
    assert np.array_equal(*found)


def test_measures_are_those_of_weka():
    model = SimpleLogistic().fit(core.load("labor"))
    assert shape_of(model, Measures).figures == pytest.approx({"AttributesUsed": 23.076923, "NumIterations": 7})
    assert shape_of(model, Trials).scores.argmin() == 7


@pytest.mark.parametrize("scheme", [M5P(unpruned=True, min_num_instances=20), LMT(num_boosting_iterations=1)], ids=str)
def test_leaves_with_formulas_do_not_overlap(scheme):
    tree = scheme.fit(core.load("cpu" if isinstance(scheme, M5P) else "glass")).tree
    boxes = lay_out(tree, lambda text: 7 * len(text))
    assert all(bool(box.lines) == box.is_leaf for box in boxes)
    for one, other in combinations(boxes, 2):
        is_beside = abs(one.x - other.x) >= (one.width + other.width) / 2
        assert is_beside or one.top + one.height < other.condition_top


def test_a_tree_with_too_few_models_counts_as_damaged():
    tree = M5P().fit(core.load("cpu")).tree
    with pytest.raises(Damaged):
        check(replace(tree, constants=tree.constants[1:]))


def test_the_optimizer_stops_the_booster_at_its_best_round():
    data = core.load("iris")
    model = Optimizer().fit(data)
    assert str(model).startswith("Best value found: 0.167766")
    assert str(model).endswith(str(LogitBoost(num_iterations=4).fit(data)))
    assert shape_of(model, Trials).chosen == 4
    assert "RMSE was best after 4 rounds" in working(model, FLOWER)


@pytest.mark.parametrize(
    ("learner", "metric", "rounds"),
    [
        (MultilayerPerceptron(training_time=20), "RMSE", 19),
        (FilteredClassifier(classifier=LogitBoost(num_iterations=1)), "Kappa", 1),
        (LogitBoost(num_iterations=1), "KB information", 1),
    ],
    ids=["epochs", "filtered", "information is a good thing"],
)
def test_what_the_optimizer_can_tune(learner, metric, rounds):
    model = Optimizer(iterative_classifier=learner, evaluation_metric=Metric(metric)).fit(core.load("iris"))
    assert f"Best number of iterations found: {rounds}\n" in str(model)


def test_options_are_printed_in_the_order_of_weka():
    assert str(M5P(save_instances=True, unpruned=True)) == "M5P -N -M 4.0 -num-decimal-places 4 -L"
    assert str(Optimizer(use_average=True)).startswith(
        "IterativeClassifierOptimizer -A -W weka.classifiers.meta.LogitBoost -L 50 -P 1 -E 1 -I 1 -F 10 -R 1 "
        "-percentage 0.0 -metric RMSE -S 1 -- -P 100 -L -1.7976931348623157E308 -H 1.0"
    )


@pytest.mark.parametrize(
    ("scheme", "rows", "reason"),
    [
        (SimpleLogistic(), 4, "5 folds, but it has only 4 rows"),
        (LMT(), 4, "5 folds, but it has only 4 rows"),
        (LogitBoost(classifier=J48()), 150, "must predict numbers, and J48 cannot"),
        (Optimizer(evaluation_metric=Metric("Correlation")), 150, "needs a numeric class"),
        (Optimizer(evaluation_metric=Metric("Total cost")), 150, "needs a cost matrix"),
        (Optimizer(evaluation_metric=Metric("Recall"), class_value_index=3), 150, "the class has 3 labels"),
        (Optimizer(), 1, "needs two rows"),
    ],
)
def test_a_refusal_names_the_cause(scheme, rows, reason):
    with pytest.raises(DataError, match=reason):
        scheme.fit(core.load("iris").take(np.arange(rows)))


def test_options_that_make_no_sense_are_refused():
    with pytest.raises(OptionError, match="must learn in rounds, and J48 does not"):
        Optimizer(iterative_classifier=J48())
    with pytest.raises(OptionError, match="Use only one"):
        LogitBoost(use_resampling=True, weight_threshold=90)
