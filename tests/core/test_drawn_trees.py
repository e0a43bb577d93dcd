"""UserClassifier with a tree that is given as text, and the regions that it is made of."""

import numpy as np
import pytest

import core
from core.scheme.shapes.regions import Outline, OutlineKind
from tests.support import squeezed, table

SETOSA = "N0 split petallength petalwidth into N1 N2 rectangle 0,0 2.5,1"


def user(tree):
    return core.classifier(f'UserClassifier -tree "{tree}"')


def test_the_text_names_the_splits_and_numbers_the_leaves():
    assert str(user(SETOSA).fit(core.load("iris"))).splitlines()[1:] == [
        "Split on petallength AND petalwidth (In Set): N1 Iris-setosa(50.0)",
        "Split on petallength AND petalwidth (Not in Set): N2 Iris-versicolor(100.0/50.0)",
    ]


def test_a_tree_with_a_learner_runs_in_folds_and_comes_back_from_a_file(tmp_path):
    scheme = user(f"{SETOSA}; N2 use 'J48 -M 5'")
    data = core.load("iris")
    result = core.evaluate(scheme, data)
    assert "N2 Classified by weka.classifiers.trees.J48\n\nN2 {\nJ48 pruned tree" in str(result.model)
    assert result.metrics.accuracy > 90
    assert set(result.model.distributions(data).ravel()) == {0, 1}
    assert "outside the region of N0" in squeezed(str(core.working(result, row=100)))
    assert core.classifier(scheme.line) == scheme
    core.save_model(result, tmp_path / "drawn.model")
    assert core.load_model(tmp_path / "drawn.model").predict(data) == result.model.predict(data)


def test_a_row_that_lacks_a_value_trains_neither_side_and_is_predicted_by_both():
    data = table("x numeric; y numeric; class {a,b}", ["1,1,a", "2,2,a", "2,1,a", "5,5,b", "?,1,b"])
    model = user("N0 split x y into N1 N2 rectangle 1,1 2,2").fit(data)
    assert "N1 a(3.0)" in str(model)
    assert "N2 b(1.0)" in str(model)
    assert model.distributions(data)[-1].tolist() == [0.75, 0.25]


def test_an_empty_leaf_gives_no_answer():
    model = user("N0 split petallength petalwidth into N1 N2 rectangle 20,20 30,30").fit(core.load("iris"))
    assert model.classify(1, 1, 25, 25) is None


def test_a_numeric_class_gets_a_regression_on_the_plotted_attributes():
    rows = [f"{x},{x % 3},{x % 2},{2 * x if x < 10 else 100 - x}" for x in range(20)]
    data = table("x numeric; y numeric; other numeric; target numeric", rows)
    model = user("N0 split x y into N1 N2 polyline 9.5,1 9.5,0").fit(data)
    assert model.predict(data) == pytest.approx(data.class_values.tolist(), abs=1e-5)
    assert "N1 Standard Deviation = 5.744563\n" in str(model)
    assert model.predict(data.with_rows([[None, 1, 1, None]])) != [None]


@pytest.mark.parametrize("name", ["two words", "it's", ";", "a;b", "#1", "größe", 'say "so"', "into"])
def test_any_name_survives_the_command_line(name):
    scheme = core.classifier("UserClassifier")
    outline = Outline(OutlineKind.POLYGON, ((-1e-9, 0.0), (1e22, 1.5), (0.1, 3.0)))
    drawing = scheme.tree.with_split(0, name, "y", (outline,)).with_split(2, "x", name, (outline, outline))
    assert core.classifier(type(scheme)(tree=drawing).line).tree == drawing


@pytest.mark.parametrize(
    ("points", "inside", "outside"),
    [
        ([(0, 0), (1, 0)], [(0.5, -1), (-500, -0.1), (900, -900)], [(0.5, 1), (500, 0.1)]),
        ([(1, 0), (0, 0)], [(0.5, 1), (500, 0.1)], [(0.5, -1)]),
        ([(0, 1), (1, 0), (2, 1)], [(1, -1), (50, 0)], [(1, 0.5), (1, 50)]),
        ([(0, 9), (0, 0), (2, 0), (1.9, 9)], [(-1, 5), (1, -1)], [(1, 5)]),
        ([(1.9, 9), (2, 0), (2, 0), (0, 0), (0, 9)], [(1, 5)], [(-1, 5), (1, -1)]),
    ],
)
def test_a_polyline_holds_its_right_hand_side(points, inside, outside):
    held = Outline(OutlineKind.POLYLINE, tuple(points)).holds(*np.array(inside + outside, dtype=float).T)
    assert held.tolist() == [True] * len(inside) + [False] * len(outside)


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("a big tree", "'a big tree' is like neither N0 split X Y"),
        (SETOSA.replace("N0", "N7"), "N7 is made by no earlier split"),
        (SETOSA.replace("N2", "N1"), "two new nodes"),
        (f"{SETOSA}; N0 use J48", "N0 has two steps"),
        (f"{SETOSA} 3,3", "A rectangle takes two points"),
        (f"{SETOSA} polygon 1,1 2,2 nan,1", "all finite"),
        (f"{SETOSA} circle", "'circle' does not fit"),
        (f"{SETOSA}; N1 use 'J48", "must be a drawn tree"),
        (f"{SETOSA}; N1 use J49", "no classifier named 'J49'"),
        (f"{SETOSA}; N1 use Id3", "Id3 cannot use numeric attributes"),
        (SETOSA.replace("petalwidth", "class"), "cannot split on the class"),
        (SETOSA.replace("petalwidth", "height"), "'height'. This data has no such attribute"),
    ],
)
def test_a_faulty_tree_is_refused(tree, message):
    with pytest.raises(core.PukekoError) as raised:
        user(tree).fit(core.load("iris"))
    assert message in str(raised.value)
