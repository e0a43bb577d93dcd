"""DecisionTable. Weka's own output for it is under recorded/lazy."""

import numpy as np
import pytest

import core
from core.algorithms.classifiers.rules.decision_table.cells import cells_of
from core.documents.text import document_text
from core.explain.prediction import case_working
from core.explain.rules import rule_list_working
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.rule_list import RuleList
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table

# Made up: the colour decides, and no row is blue.
ROWS = ["red,x,yes", "red,y,yes", "green,x,no", "green,y,no"] * 3 + ["?,x,no"]
COLOURS = table("colour {red,green,blue}; noise {x,y}; class {yes,no}", ROWS)


def fitted(options="", data=COLOURS):
    return core.classifier(f"DecisionTable {options}").fit(data)


def test_its_rules_count_the_training_rows():
    model = fitted()
    text = squeezed(document_text(rule_list_working(shape_of(model, RuleList))))
    assert "IF colour = green THEN class = no 6 0" in text
    assert "IF colour = ? THEN class = yes 1 1" in text  # a cell of one row is a tie, as in Weka
    assert "OTHERWISE class = no" in text
    assert (model.size(), shape_of(model, Measures).figures) == ("3 rules", {"NumRules": 3})


def test_the_rules_of_a_numeric_class_give_means():
    text = squeezed(document_text(rule_list_working(shape_of(fitted("-I", core.load("cpu")), RuleList))))
    assert "IF MYCT = '(-inf-165.3]' AND MMAX = '(57606.4-inf)' THEN class = 961.25" in text
    assert "OTHERWISE class = that of the nearest rows" in text


@pytest.mark.parametrize(
    ("options", "colour", "expected"),
    [("", "red", "yes 6 no 1"), ("", "blue", "all the training rows decide"), ("-I", "blue", "Nearest neighbours")],
)
def test_the_working_of_a_case_names_what_decides(options, colour, expected):
    document = case_working(fitted(options), None, [colour, "x"])
    assert_sums_hold(document)
    assert expected in squeezed(document_text(document))


def test_the_working_shows_the_search():
    text = squeezed(str(core.working(core.evaluate("DecisionTable", core.load("iris"), core.TrainingSet()))))
    assert "Start with no attribute" in text
    assert "Add petalwidth 96.0000" in text


def test_folds_work_with_a_numeric_class():
    data = table("group {a,b}; noise {x,y}; y numeric", ["a,x,1", "a,y,3", "b,x,10", "b,y,12"] * 4)
    assert fitted("-X 4", data).classify("b", "y") == 12


def test_a_hundred_attributes_keep_their_cells_apart():
    columns = [np.array([0, 1, 1])] + [np.array([3, 3, 3])] * 99
    assert cells_of(columns, 3).of_rows.tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("options", "sample", "message"),
    [
        ("-S Ranker", "iris", "which Ranker cannot"),
        ("-E auc", "cpu", "does not suit the numeric class"),
        ("-X 20", "weather.nominal", "20 folds need at least 20 rows"),
        ('-S "BestFirst -P 9"', "iris", "startSet does not fit"),
    ],
)
def test_a_refusal_names_its_cause(options, sample, message):
    with pytest.raises(core.PukekoError, match=message):
        fitted(options, core.load(sample))
