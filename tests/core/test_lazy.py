"""KStar, LWL, Minkowski distance and the tree searches. Weka's own output for them is under recorded/lazy."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.lazy import kstar
from core.algorithms.classifiers.lazy.lwl.ordering import nearest_first
from core.algorithms.distances.tree_searches import KDTree
from core.documents.text import document_text
from core.explain.prediction import case_working, row_working
from core.support import compiled
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table


def fitted(line, sample):
    return core.classifier(line).fit(core.load(sample))


def minkowski(order):
    return f'IBk -K 3 -A "LinearNNSearch -A \\"MinkowskiDistance -P {order}\\""'


@pytest.mark.parametrize("order", [0.3, 1, 2, 5, 400])
def test_minkowski_distance_rules_out_no_neighbour(order):
    data = core.load("glass")
    model = fitted(minkowski(order), "glass")
    found = next(model.neighbours(data, 3))
    for query, sums in enumerate(model.search.all_sums(model, data)):
        assert set(found.rows[found.queries == query]) == set(np.flatnonzero(sums <= np.sort(sums)[2]))


def test_the_working_has_minkowskis_formula():
    text = document_text(case_working(fitted(minkowski(3), "iris"), None, [5, 3, 4, 1]))
    assert "(Σ difference^3)^1/3" in text


@pytest.mark.parametrize("search", ["KDTree", "CoverTree"])
def test_a_tree_search_refuses_missing_values_in_training_and_in_a_case(search):
    with pytest.raises(core.PukekoError, match=f"{search} cannot handle missing values, which occur in duration"):
        fitted(f"LWL -A {search}", "labor")
    with pytest.raises(core.PukekoError, match=r"sepalwidth\. Choose LinearNNSearch"):
        fitted(f"IBk -A {search}", "iris").classify(5, None, 4, 1)


def test_a_ball_tree_takes_missing_values():
    data = core.load("vote")
    assert fitted("IBk -A BallTree", "vote").predict(data) == fitted("IBk", "vote").predict(data)


def test_a_tree_search_prints_wekas_options():
    assert str(KDTree.as_chosen()) == (
        'KDTree -A "weka.core.EuclideanDistance -R first-last" '
        "-S weka.core.neighboursearch.kdtrees.SlidingMidPointOfWidestSide -W 0.01 -L 40 -N"
    )


@pytest.mark.parametrize(
    ("line", "sample", "message"),
    [
        ('IBk -A "KDTree -A ManhattanDistance"', "iris", "KDTree needs EuclideanDistance"),
        ('IBk -A "BallTree -C Sideways"', "iris", "must start with one of TopDownConstructor"),
        (minkowski(0), "iris", "must be a number above 0"),
        ("KStar -E", "cpu", "needs a nominal class, but 'class' is numeric"),
        ("LWL -W OneR", "iris", "OneR cannot use row weights"),
        ("LWL -W LinearRegression", "iris", "LinearRegression needs a numeric"),
        ("LWL -W Vote -- -B CostSensitiveClassifier", "iris", "needs its costs given as costMatrix"),
    ],
)
def test_a_refusal_names_its_cause(line, sample, message):
    with pytest.raises(core.PukekoError, match=message):
        fitted(line, sample)


def test_a_saved_lwl_model_never_looks_for_a_cost_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "iris.cost").write_text("3 3\n0 1 1\n1 0 1\n1 1 0\n")
    altered = replace(fitted("LWL", "iris"), options=core.classifier("LWL -W CostSensitiveClassifier"))
    with pytest.raises(core.PukekoError, match="needs its costs given"):
        altered.classify(5, 3, 4, 1)


def test_kstar_passes_over_dates():
    data = table("day date yyyy; x numeric; class {a,b}", ["2001,1,a", "2002,2,a", "2003,8,b", "2004,9,b"])
    with_dates, without = (
        core.classifier("KStar").fit(each).distributions(each) for each in (data, data.select([1, 2]))
    )
    assert np.array_equal(with_dates, without)


def test_kstar_gives_the_same_digits_in_batches_and_in_machine_code(monkeypatch):
    data = core.load("labor")
    model = fitted("KStar", "labor")
    monkeypatch.setattr(compiled, "forced", False)
    whole = model.distributions(data)
    monkeypatch.setattr(compiled, "forced", True)
    monkeypatch.setattr(kstar, "_BATCH_PAIRS", 500)
    assert np.array_equal(model.distributions(data), whole)


@pytest.mark.parametrize("count", [1, 7, 60])
def test_neighbours_come_nearest_first_with_their_ties_in_python_and_in_machine_code(count, monkeypatch):
    sums = np.append(np.random.default_rng(1).integers(0, 9, 50), np.inf)
    orders = []
    for way in (False, True):
        monkeypatch.setattr(compiled, "forced", way)
        orders.append(nearest_first(sums, count).tolist())
    assert orders[0] == orders[1]
    assert sorted(orders[0]) == np.flatnonzero(sums <= np.sort(sums)[min(count, 50) - 1]).tolist()
    assert (np.diff(sums[orders[0]]) >= 0).all()


@pytest.mark.parametrize(
    ("sample", "target"), [("iris", -1), ("labor", -1), ("labor", 1), ("cpu.with.vendor", -1), ("contact-lenses", 0)]
)
def test_the_short_cut_for_stumps_changes_no_digit(sample, target):
    data = core.load(sample).with_class(target)
    model = core.classifier("LWL").fit(data)
    cases = data.take(np.arange(0, len(data), 4))
    in_full = [
        model.local_model(near).distributions(cases)[row] for row, near in enumerate(model.neighbourhoods(cases))
    ]
    assert np.array_equal(model.distributions(cases), in_full)


def test_lwl_with_no_neighbour_left_answers_as_zero_r():
    data = table("x numeric; class {a,b}", ["1,a", "1,b", "1,b"])
    model = core.classifier('LWL -A "LinearNNSearch -S"').fit(data)
    assert model.distributions(data)[0].tolist() == [0.4, 0.6]
    assert "that of ZeroR" in document_text(case_working(model, None, [1]))


def test_lwl_shows_the_weights_and_the_model_of_one_case():
    result = core.evaluate("LWL -K 5", core.load("weather.numeric"), core.TrainingSet())
    text = squeezed(document_text(row_working(result.model, result.evaluation, 0)))
    assert "multiplied by 1.0001 − u" in text
    assert "1 sunny 85 85 FALSE no 0.0000" in text
    assert "What DecisionStump learns from them" in text


@pytest.mark.parametrize(("line", "sample"), [("KStar", "labor"), ("KStar -E", "weather.nominal"), ("KStar", "cpu")])
def test_kstars_working_adds_up(line, sample):
    result = core.evaluate(line, core.load(sample), core.TrainingSet())
    document = row_working(result.model, result.evaluation, 0)
    assert_sums_hold(document)
    assert "The vote of row 1" in document_text(document)
