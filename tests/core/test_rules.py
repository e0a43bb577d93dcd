"""PART, JRip, boosting, voting, costs and SMOTE. Weka's own output for them is under recorded/rules."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.meta.cost_sensitive import CostSensitiveClassifier
from core.compat.random import JavaRandom
from core.documents.text import document_text
from core.explain.prediction import case_working, row_working
from core.explain.rules import rule_list_working
from core.formats.arff_writer import WEKA_DECIMALS, row_texts
from core.formats.cost_matrix import CostMatrix
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.rule_list import RuleList
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table

COSTS = 'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]"'
MEMBERS = "-B J48 -B NaiveBayes -B OneR"


def fitted(line, sample):
    return core.classifier(line).fit(core.load(sample))


@pytest.mark.parametrize(("sample", "rules", "correct"), [("iris", 5, 141), ("labor", 3, 46)])
def test_part_with_reduced_error_pruning_follows_weka_3_8(sample, rules, correct):
    result = core.evaluate(core.classifier("PART -R"), core.load(sample))
    assert (result.model.size(), result.metrics.correct) == (f"{rules} rules", correct)


@pytest.mark.parametrize("line", ["PART", "PART -U -M 1", "JRip", "JRip -P"])
def test_the_rules_share_out_all_the_training_weight(line):
    data = awkward("labor")
    covered = sum(rule.covered for rule in shape_of(core.classifier(line).fit(data), RuleList).lines)
    assert covered == pytest.approx(data.labelled().weights.sum(), abs=1e-3)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("PART", "1 IF outlook = overcast THEN play = yes 4 0"),
        ("PART", "OTHERWISE play = yes 5 1"),
        ("JRip -P", "IF humidity = high AND outlook = sunny THEN play = no 3 0"),
        ("OneR", "IF outlook = sunny THEN play = no"),
        ("Prism", "IF outlook = overcast THEN play = yes"),
        ("FilteredClassifier -W PART", "IF outlook = overcast THEN play = yes"),
        ("AttributeSelectedClassifier -W OneR", "IF outlook = sunny THEN play = no"),
        (f"{COSTS} -M -W PART", "IF outlook = overcast THEN play = yes"),
    ],
)
def test_a_rule_learner_lists_its_rules(line, expected):
    assert expected in squeezed(document_text(rule_list_working(shape_of(fitted(line, "weather.nominal"), RuleList))))


@pytest.mark.parametrize(
    ("line", "outlook", "expected"),
    [
        ("PART", "sunny", "No: outlook is sunny"),
        ("PART", None, "In part: outlook is missing. It takes 0.2857"),
        ("JRip -P", None, "No: outlook is missing"),
        (f"{COSTS} -M -W ZeroR", "sunny", "0.6250 × 0 + 0.3750 × 5 = 1.8750"),
        (f"{COSTS} -W J48", "sunny", "no 2.0588"),
        ("AdaBoostM1 -W J48", "sunny", "stopped in round 1, whose member made no mistake"),
        (f"Vote -R MAJ {MEMBERS}", "sunny", "likeliest class: no 3, yes 0"),
    ],
)
def test_the_working_of_a_prediction(line, outlook, expected):
    document = case_working(fitted(line, "weather.nominal"), None, [outlook, "cool", "high", "TRUE"])
    assert expected in squeezed(document_text(document))


@pytest.mark.parametrize("line", ["PART", "JRip", f"{COSTS} -M -W PART", f"Vote {MEMBERS}"])
def test_its_sums_hold_with_weights_and_missing_values(line):
    result = core.evaluate(core.classifier(line), awkward("labor").labelled(), core.TrainingSet())
    assert sum(assert_sums_hold(row_working(result.model, result.tested, row)) for row in range(12)) >= 12


@pytest.mark.parametrize(
    ("line", "sample", "expected"),
    [
        ("JRip -F 20", "weather.nominal", "cannot divide 14 rows into 20 parts"),
        ("Vote -R MED", "iris", "Median when the class is nominal"),
        ("Vote -R MAJ", "cpu", "Majority Voting when the class is numeric"),
        ("Vote -B J48 -B Id3", "iris", "Id3 cannot use numeric attributes"),
        ("AdaBoostM1 -W Id3", "iris", "Id3 cannot use numeric attributes"),
        ("CostSensitiveClassifier", "iris", "needs a cost matrix"),
        (COSTS, "iris", "2 by 2, but 'class' has 3 labels"),
        ('CostSensitiveClassifier -cost-matrix "[2 1; 1 0]"', "labor", "costs less than the right answer"),
        ('CostSensitiveClassifier -cost-matrix "[0 0; 0 0]"', "labor", "no mistake on the training rows costs"),
        ('CostSensitiveClassifier -cost-matrix "[0 1; 5]"', "labor", "Row 2 has 1"),
        ('FilteredClassifier -F "SMOTE -C 4"', "iris", "has only 3 labels"),
        ('FilteredClassifier -F "SMOTE -P 1e12"', "iris", "Pukeko's limit"),
    ],
)
def test_refusals_name_the_cause(line, sample, expected):
    with pytest.raises(core.PukekoError, match=expected):
        fitted(line, sample)


def test_part_gives_up_on_ever_smaller_parts_of_rows():
    with pytest.raises(core.PukekoError, match="Set minNumObj"):
        core.classifier("PART -U -M 0").fit(awkward("labor").take(np.arange(40)))


def test_costs_come_from_text_a_file_or_a_folder(tmp_path):
    data, costs = replace(core.load("labor"), relation="pay"), CostMatrix.parse("[0 1; 5 0]")
    costs.save(path := tmp_path / "pay.cost")
    explicit = core.classifier(COSTS)
    assert CostSensitiveClassifier(cost_matrix=[[0, 1], [5, 0]]) == explicit
    assert core.classifier(f'CostSensitiveClassifier -C "{path.as_posix()}"') == explicit
    assert str(CostSensitiveClassifier(on_demand_directory=str(tmp_path)).fit(data)) == str(explicit.fit(data))


def test_smote_makes_the_rows_that_weka_does():
    data = core.data_filter("SMOTE -P 150").apply(core.load("weather.numeric"))
    assert "".join(row_texts(data, WEKA_DECIMALS)).split()[14:] == [
        "sunny,84.818823,88.294336,TRUE,no",
        "sunny,79.951063,94.818524,TRUE,no",
        "sunny,68.878506,92.773762,TRUE,no",
        "sunny,70.957615,76.950361,TRUE,no",
        "sunny,74.95202,90.677685,TRUE,no",
        "sunny,82.016966,88.401073,TRUE,no",
        "sunny,71.761675,93.49589,TRUE,no",
    ]


def test_smote_needs_two_rows_and_leaves_test_data_alone():
    data = table("x numeric; c {a,b}", ["1,a", "2,a", "3,a", "9,b"]).with_class(-1)
    with pytest.raises(core.PukekoError, match="'b' has 1"):
        core.data_filter("SMOTE").apply(data)
    smote, grown = core.data_filter("SMOTE -C 1 -P 200").fit_and_apply(data)
    assert (len(grown), len(smote.apply(data))) == (10, 4)
    assert ((grown.column("x")[4:] >= 1) & (grown.column("x")[4:] <= 3)).all()


@pytest.mark.parametrize("bound", [5, 8, 2**30 + 1])  # with the last, half of all draws are rejected
def test_mixed_draws_at_once_are_those_made_one_by_one(bound):
    random = JavaRandom(3)
    expected = [[*random.integers(np.array([bound])), *random.fractions(2)] for _ in range(50)]
    assert np.column_stack(JavaRandom(3).picks_with_fractions(bound, 2, 50)).tolist() == expected
