from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.trees.grower import induction as growing
from core.algorithms.classifiers.trees.grower.choosing import GrowthSettings
from core.documents.text import document_text
from core.explain.classification import growth_of, result_working
from core.explain.prediction import case_working, row_working
from core.explain.tree.node import node_working
from core.figures.export import image_bytes
from core.figures.pictures import TreePicture
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import DotGraph, Tree
from core.support import progress
from core.support.errors import DataError, OptionError
from tests.core.test_working import assert_sums_hold, evaluated
from tests.support import squeezed

TREES = ["DecisionStump", "RandomTree", "RandomTree -N 3 -U", "REPTree", "REPTree -P -L 2"]


def labor(class_index):
    data = core.load("labor").with_class(class_index)
    return replace(data, weights=1 + np.arange(len(data)) % 3 / 2)


@pytest.mark.parametrize("class_index", [-1, 1])
@pytest.mark.parametrize("configuration", TREES)
def test_the_working_adds_up_with_weights_and_missing_values(configuration, class_index):
    result = evaluated(configuration, labor(class_index), core.CrossValidation(2))
    tree, growth = shape_of(result.model, Tree), growth_of(result.tested)
    assert np.array_equal(growth.tree.weights, tree.weights)
    document = result_working(result.model, result.tested)
    document += [block for node in range(len(tree)) for block in node_working(tree, growth, node)]
    assert assert_sums_hold(document + case_working(result.model, result.tested, [None] * 16)) > 3


@pytest.mark.parametrize("class_index", [-1, 1])
@pytest.mark.parametrize("configuration", ["RandomTree", "REPTree -P"])
def test_the_drawn_tree_is_the_one_that_predicts(configuration, class_index):
    model = core.classifier(configuration).fit(data := labor(class_index))
    assert np.allclose(shape_of(model, Tree).distributions(data), model.distributions(data))


def test_a_value_on_the_threshold_goes_right():
    model = core.classifier("REPTree").fit(core.load("iris"))
    assert "petallength < 2.5 : Iris-setosa" in str(model)
    assert [model.classify(5, 3, length, 1) for length in (2.4999999, 2.5)] == ["Iris-setosa", "Iris-versicolor"]


def test_the_root_of_a_stump_has_the_textbook_gain():
    result = evaluated("DecisionStump", "weather.nominal")
    text = squeezed(document_text(node_working(shape_of(result.model, Tree), growth_of(result.tested), 0)))
    assert "humidity = high 0.1518" in text
    assert "outlook has the highest gain, 0.2260" in text


def test_a_regression_tree_is_drawn_with_its_means():
    picture = TreePicture(shape_of(core.classifier("DecisionStump").fit(core.load("cpu")), Tree))
    assert picture.node_text(2).startswith("961.25 (4.0)\nInstances: 4\nMean: 961.25\nMean squared error: ")
    assert b"961.25" in image_bytes(picture, "svg")


@pytest.mark.parametrize("class_index", [-1, 1])
def test_the_vote_of_a_forest_adds_up(class_index):
    result = evaluated("RandomForest -I 5", labor(class_index), core.CrossValidation(2))
    document = row_working(result.model, result.tested, 3)
    assert assert_sums_hold(document) == 1
    assert "5. RandomTree" in document_text(document)


def test_members_show_through_a_filter():
    model = core.classifier("FilteredClassifier -W Bagging -- -I 3").fit(core.load("iris"))
    assert [member.name for member in model.members()] == ["REPTree"] * 3
    assert model.size().startswith("3 trees, ")


def test_growing_finds_room_when_rows_go_down_many_branches():
    data = core.load("soybean")
    columns = data.columns.copy()
    columns[:-1][np.random.default_rng(1).random(columns[:-1].shape) < 0.6] = np.nan
    grown = growing.grow(replace(data, columns=columns), GrowthSettings(3, 0.05, 0.001, -1), keeps_trials=True)
    assert len(grown.nodes) > 2 * len(data) + 1
    assert np.allclose(grown.lines[grown.nodes["branches"] == 0].sum(axis=0), grown.lines[0])


def test_a_forest_reports_progress_that_only_rises():
    seen, iris = [], core.load("iris")
    with progress.watched(lambda fraction, _: seen.append(fraction)):
        core.classifier("RandomForest -I 20").fit(iris)
    assert len(set(seen)) >= 20
    assert (np.diff(seen) > -1e-9).all()


def test_refusals_name_the_option():
    weather = core.load("weather.nominal")
    with pytest.raises(DataError, match=r"1% of 14 rows would be empty. Raise bagSizePercent"):
        core.classifier("Bagging -P 1").fit(weather)
    with pytest.raises(DataError, match=r"one of 20 parts \(numFolds\) of 14 rows"):
        core.classifier("REPTree -N 20").fit(weather)
    with pytest.raises(OptionError, match=r"numFolds \(-N\) cannot be 1"):
        core.classifier("RandomForest -N 1")
    with pytest.raises(DataError, match="J48 needs a nominal class"):
        core.classifier("Bagging -W J48").fit(core.load("cpu"))


@pytest.mark.parametrize(
    ("scheme", "title", "leaf"),
    [
        ("RandomTree", "RandomTree", '(3/0)" shape=box'),
        ("FilteredClassifier -F AllFilter -W RandomTree", "RandomTree", '(3/0)" shape=box'),
        ("REPTree", "Tree", '(2/0) [1/0]"shape=box'),
    ],
)
def test_a_graph_has_wekas_layout(scheme, title, leaf, tmp_path):
    (path := tmp_path / "made-up.csv").write_text("a%,class\n" + "1,it's\n2,no\n" * 3)
    assert shape_of(core.classifier(scheme).fit(core.load(path)), DotGraph).write().splitlines() == [
        f"digraph {title} {{",
        "edge [style=bold]",
        r'N0 [label="1: a\%"]',
        'N0->N1 [label=" < 1.5"]',
        rf'N1 [label="2 : it\'s {leaf}]',
        'N0->N2 [label=" >= 1.5"]',
        f'N2 [label="3 : no {leaf}]',
        "",
        "}",
    ]
