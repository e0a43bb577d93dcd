import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.cli import main as command_line
from core.documents.blocks import Equation
from core.documents.maths import Fraction, Sub, Sup, plain
from core.documents.text import document_text
from core.explain.classification import growth_of, result_working
from core.explain.hooks import whole_step_working
from core.explain.prediction import row_working
from core.explain.tree.node import node_working
from core.formats.arff_reader import read_arff
from core.formats.cost_matrix import CostMatrix
from tests.support import HIKES, squeezed, table


def evaluated(configuration, data, mode=None):
    return core.evaluate(core.classifier(configuration), core.load(data) if isinstance(data, str) else data, mode)


def as_python(rich):
    match rich:
        case tuple():
            return "".join(map(as_python, rich))
        case Fraction(top, bottom):
            return f"[({as_python(top)})/({as_python(bottom)})]"
        case Sup(text):
            return f"**{text}"
        case Sub(text):
            return text
    return plain(rich)


def calculated(rich):
    """What a student with a calculator would get from the numbers as printed. None if some are left out."""
    text = re.sub(r"^.* = ", "", as_python(rich)).removesuffix(" bits")
    if not text or "…" in text or "?" in text or "⌊" in text:
        return None
    text = re.sub(r"log2 (\[[^]]*\]|\(3[^)]*\)|\d+)", r"log2(\1)", text).replace("] log2", "] * log2")
    for old, new in {"−": "-", "×": "*", "√": "sqrt", "[": "(", "]": ")", ")(": ")*(", "%": "/100"}.items():
        text = text.replace(old, new)
    try:
        return eval(text, {"log2": math.log2, "sqrt": math.sqrt, "e": math.e})
    except ZeroDivisionError:
        return None


def assert_sums_hold(document):
    equations = [(each, calculated(each.numbers)) for each in document if isinstance(each, Equation)]
    checked = [(each, value) for each, value in equations if value is not None and calculated(each.result) is not None]
    for each, value in checked:
        assert value == pytest.approx(calculated(each.result), rel=0.03, abs=0.004), document_text([each])
    return len(checked)


def awkward(sample, seed=1):
    """With uneven weights and more missing values."""
    data, random = core.load(sample), np.random.default_rng(seed)
    columns = np.where(random.random(data.columns.shape) < 0.1, np.nan, data.columns)
    return replace(data, columns=columns, weights=random.choice([0.5, 1, 2.25], len(data)))


@pytest.mark.parametrize("scheme", ["J48", "Id3"])
def test_the_figures_of_lab_1(scheme):
    text = squeezed(core.working(evaluated(scheme, "weather.nominal")))
    for expected in (
        "− 9/14 log2 9/14 − 5/14 log2 5/14 = 0.9403 bits",
        "outlook 0.6935 0.2467 1.5774 0.1564 chosen",
        "temperature 0.9111 0.0292 1.5567 0.0188",
        "humidity 0.7885 0.1518 1.0000 0.1518",
        "windy 0.8922 0.0481 0.9852 0.0488",
        "5/14 × 0.9710 + 4/14 × 0.0000 + 5/14 × 0.9710 = 0.6935",
        "temperature 0.4000 0.5710",
        "humidity 0.0000 0.9710",
        "windy 0.9510 0.0200",
        "IF outlook = sunny AND humidity = high THEN play = no 3 0",
        "3 + 2 + 4 + 2 + 3 = 14",
    ):
        assert expected in text
    assert text.index("The root") < text.index("=== Rules") < text.index("Kappa =")


def test_the_command_prints_the_steps_of_kappa(capsys):
    assert command_line.main(["explain", "trees.J48", "-t", "weather.nominal"]) == 0
    text = squeezed(capsys.readouterr().out)
    assert "7/14 = 0.5000" in text
    assert "(9 × 8 + 5 × 6)/14^2 = 0.5204" in text
    assert "(0.5000 − 0.5204)/(1 − 0.5204) = -0.0426" in text


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        ("NaiveBayes -t weather.nominal -case sunny,cool,high,TRUE", 0, "0.0191/(0.0069 + 0.0191) = 0.7353"),
        ("IBk -t weather.numeric -row 3", 0, "It was tested in fold 8"),
        ("supervised.attribute.Discretize -t iris -R 3", 0, "0.1676 is not more than 0.1690"),
        ("J48 -t iris -row 151", 1, "Row 151 is not among the 150 rows"),
        ("J48 -t iris -case 1,2", 1, "but 2 were given"),
        ("J48 -t iris -row 1 -case 1,2,3,4", 1, "Choose one"),
        ("supervised.attribute.Discretize -t iris -x 5", 1, "-x"),
        ("Randomize -t iris", 1, "has no working"),
        ("J48", 1, "Name the data with -t"),
    ],
)
def test_other_uses_of_the_command(capsys, line, status, expected):
    assert command_line.main(["explain", *line.split()]) == status
    assert expected in squeezed("".join(capsys.readouterr()))


def test_the_factors_of_naive_bayes():
    text = core.working(evaluated("NaiveBayes", "weather.nominal"), case=["sunny", "cool", "high", "TRUE"])
    assert "10/16 = 0.6250" in text
    assert "10/16 × 3/12 × 4/12 × 4/11 × 4/11 = 0.0069" in text
    assert "6/16 × 4/8 × 2/8 × 5/7 × 4/7 = 0.0191" in text


def test_why_the_threshold_is_75():
    text = squeezed(core.working(evaluated("J48", "weather.numeric")))
    assert "70 and 85 77.5 0.9710 yes" in text
    assert "The best cut is 77.5, midway between 70 and 85. The tree shows 75" in text


@pytest.mark.parametrize("options", ["", "-B", "-U -J", "-R", "-M 5 -C 0.1 -S"])
@pytest.mark.parametrize("sample", ["labor", "glass", "breast-cancer"])
def test_every_sum_in_a_trees_working_holds_with_weights_and_missing_values(sample, options):
    result = evaluated(f"J48 {options}", awkward(sample), core.TrainingSet())
    growth, tree = growth_of(result.tested), result.model.tree
    assert np.array_equal(growth.tree.class_weights, tree.class_weights)
    for node in range(min(len(tree), 8)):
        document = node_working(tree, growth, node)
        assert assert_sums_hold(document) or not tree.weights[node]
        if tree.children(node):
            assert re.search(rf"Of those, {tree.tested_name(node)} has", squeezed(document_text(document)))


def test_pruning_shows_what_it_removed_and_both_estimates():
    result = evaluated("J48", "labor", core.TrainingSet())
    text = squeezed(document_text(node_working(result.model.tree, growth_of(result.tested), 1)))
    assert "This subtree was grown here: education-allowance = yes" in text
    as_leaf, with_test = (float(re.search(rf"{name} =.*? = ([\d.]+) [A-Z]", text)[1]) for name in ("leaf", "the test"))
    assert as_leaf < with_test + 0.1
    assert "grown to 22 nodes and 13 leaves, and pruned to 5 nodes and 3 leaves" in squeezed(core.working(result))


def test_an_attribute_of_less_than_average_gain_is_out_of_the_running():
    rows = ["a,p,x"] * 5 + ["b,p,y"] * 5 + ["c,p,x"] * 4 + ["c,p,y"] * 4 + ["d,q,x"] * 3
    data = table("wide {a,b,c,d,e}; narrow {p,q}; class {x,y}", rows + ["e,p,y"] * 1)
    text = squeezed(core.working(evaluated("J48 -U", data, core.TrainingSet())))
    assert re.search(r"narrow [\d. ]+ gain below average", text)


@pytest.mark.parametrize(
    "scheme",
    [
        "J48",
        "NaiveBayes",
        "NaiveBayes -K",
        "NaiveBayes -D",
        "IBk -K 3",
        "IBk -K 4 -I",
        'IBk -F -K 2 -A "LinearNNSearch -A ManhattanDistance"',
        "FilteredClassifier -W IBk",
    ],
)
def test_a_row_is_explained_by_its_own_folds_model(scheme):
    result = evaluated(scheme, awkward("iris"))
    for row, answer in list(zip(result.predictions.rows, result.predictions.distributions, strict=True))[::13]:
        document = row_working(result.model, result.tested, row)
        assert re.search(rf"Probability \S+ {answer.max():.4f}", squeezed(document_text(document)))
        assert assert_sums_hold(document) or scheme == "J48"


def test_neighbours_have_their_true_row_numbers():
    text = squeezed(core.working(evaluated("IBk", "weather.numeric"), row=3))
    assert "13 overcast 81 75 FALSE yes 0.3674 1" in text


@pytest.mark.parametrize(
    ("scheme", "sample", "expected"),
    [
        ("ZeroR", "cpu", "predicts the mean"),
        ("OneR", "iris", "OneR looks only at petal"),
        ("Prism", "contact-lenses", "The first rule that covers it"),
        ("IB1", "iris", "decides alone"),
        ("IBk -K 2", "cpu", "Σ vote × value"),
        ("NaiveBayesSimple", "iris", "normal curve"),
        ("FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial", "reviews", "Score of yes"),
        ("FilteredClassifier -F StringToWordVector -W NaiveBayes", "reviews", "less telling values"),
        ("FilteredClassifier -F StringToWordVector -W IBk", "reviews", "Nearest neighbours"),
    ],
)
def test_other_classifiers_give_their_reasons(scheme, sample, expected):
    assert expected in squeezed(core.working(evaluated(scheme, sample), row=1))


def test_the_sums_of_the_summary_and_the_costs_hold():
    result = evaluated("NaiveBayes", awkward("iris"))
    assert (
        assert_sums_hold(result_working(result.model, result.tested, costs=CostMatrix.parse("[0 1 2; 3 0 4; 5 6 -1]")))
        > 20
    )
    result = evaluated("IBk", "cpu")
    assert assert_sums_hold(result_working(result.model, result.tested)) == 5


@pytest.mark.parametrize(
    "line",
    [
        "supervised.attribute.Discretize",
        "supervised.attribute.Discretize -E",
        "PKIDiscretize",
        "unsupervised.attribute.Discretize -B 3",
    ],
)
def test_the_working_of_discretize_has_the_filters_own_cuts(line):
    scheme, data = core.data_filter(line), awkward("iris")
    assert assert_sums_hold(whole_step_working(scheme, data)) >= 4
    text = core.filter_working(scheme, data)
    for attribute in scheme.apply(data).attributes[:4]:
        assert f"{attribute.name}: {len(attribute.labels) - 1} cut" in text
        assert f"up to {attribute.labels[0][7:-2]}" in text


CELLS = st.tuples(
    st.sampled_from(["p", "q", "r", "?"]),
    st.sampled_from(["0", "1", "2.5", "7", "?"]),
    st.sampled_from(["x", "y", "?"]),
)


@given(st.lists(CELLS, min_size=1, max_size=25), st.sampled_from(["J48 -M 1", "J48 -B -M 0", "NaiveBayes", "IBk -K 2"]))
def test_any_small_table_has_a_working_whose_sums_hold(rows, scheme):
    data = table("a {p,q,r}; b numeric; class {x,y}", [",".join(row) for row in rows])
    result = evaluated(scheme, data, core.TrainingSet())
    document = result_working(result.model, result.tested) + row_working(result.model, result.tested, 0)
    document += whole_step_working(core.data_filter("supervised.attribute.Discretize"), data)
    assert_sums_hold(document)
    assert "nan" not in document_text(document).lower()


def test_the_gains_of_a_table_like_that_of_lab_2():
    text = squeezed(core.working(evaluated("Id3", read_arff(HIKES, "hikes.arff").data.with_class(-1))))
    # Five of ten finish. By track, only the four in the forest are mixed; by guide, every group is half and half.
    for name, gain in (("track", "0.6000"), ("guide", "0.0000"), ("season", "0.0390")):
        assert re.search(rf"{name} [\d.]+ {gain}", text)
