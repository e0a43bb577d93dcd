"""Logistic, SMO and MultilayerPerceptron. Their agreement with Weka is under tests/recorded/functions."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.functions import inputs
from core.explain.prediction import case_working
from core.support import progress
from core.support.errors import DataError, OptionError
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import table

XOR = table("a numeric; b numeric; c {same,other}", ["0,0,same", "0,1,other", "1,0,other", "1,1,same"] * 5)


def fit(line, data):
    return core.classifier(line).fit(core.load(data) if isinstance(data, str) else data)


def accuracy(line, data):
    return (fit(line, data).distributions(data).argmax(axis=1) == data.classes).mean()


@pytest.mark.parametrize("options", ["", "-C", "-S"])
def test_logistic_finds_the_odds_of_a_two_by_two_table(options):
    data = table("x {no,yes}; c {ill,well}", ["no,ill"] + ["no,well"] * 4 + ["yes,ill"] * 6 + ["yes,well"] * 2)
    model = fit(f"Logistic {options}", data)
    assert np.exp([model.intercepts[0], model.coefficients[0, 0]]) == pytest.approx([1 / 4, 12], rel=1e-3)


@pytest.mark.parametrize(
    ("line", "bends"),
    [
        ("Logistic", False),
        ("SMO -C 100", False),
        ('SMO -C 100 -K "PolyKernel -E 2 -L"', True),
        ('SMO -C 100 -K "RBFKernel -G 1"', True),
        ("MLP -H 0", False),
        ("MLP -H 4", True),
    ],
)
def test_only_a_boundary_that_bends_learns_exclusive_or(line, bends):
    assert (accuracy(line, XOR) == 1) == bends


def test_smo_finds_the_widest_margin():
    data = table("x numeric; c {low,high}", ["0,low", "1,low", "3,high", "7,high"])
    machine = fit("SMO -N 2 -C 100", data).pairs[0].machine
    assert (machine.coefficients[0], machine.bias) == pytest.approx((1, 2), abs=1e-3)


def test_the_cache_changes_no_prediction():
    data = core.load("labor")
    texts = [str(fit(f'SMO -K "PolyKernel -E 2 -C {size}"', data)) for size in (-1, 0, 7, 250007)]
    assert len({text.partition("Number of kernel")[0] for text in texts}) == 1


def test_the_perceptrons_weights_are_wekas():
    threshold, weight = fit("MLP -N 1", "iris").layers[-1][:2, 0]
    assert (threshold, weight) == pytest.approx((-0.47457549929014486, -0.20869057831053306), abs=1e-9)


def test_a_network_that_runs_away_starts_again_or_says_why():
    line = "MLP -H 0 -I -N 20"
    assert np.isfinite(fit(line, table("x numeric; y numeric", ["90,1", "-70,2", "50,4"] * 9)).layers[0]).all()
    with pytest.raises(DataError, match="Lower learningRate"):
        fit(f"{line} -R", "cpu")


@pytest.mark.parametrize("layers", ["x", "3,0", "-1", "2.5", "3,,2", '""'])
def test_bad_hidden_layers_are_refused(layers):
    with pytest.raises(OptionError, match="hiddenLayers"):
        core.classifier(f"MLP -H {layers}")


@pytest.mark.parametrize(
    ("line", "rows", "expected"),
    [
        *((name, ["1,a", "Infinity,b"], "Infinity, which occurs in x") for name in ("Logistic", "SMO", "MLP")),
        ("Logistic", ["1e200,a", "1,b"], "too large"),
        ("Logistic", ["1,a,{0.2}", "2,b,{0.2}"], "add up to more than 1"),
        ('SMO -N 2 -K "PolyKernel -E 400"', ["100,a", "1,b"], "too large"),
        ('SMO -N 2 -K "PolyKernel -E 1.5"', ["-1,a", "1,b"], "no negative values"),
        ("MLP -H 900000000,900000000", ["1,a", "2,b"], "This network would have"),
    ],
)
def test_refusals_name_the_cause(line, rows, expected):
    with pytest.raises(DataError, match=expected):
        fit(line, table("x numeric; c {a,b}", rows))


@pytest.mark.parametrize("line", ["SMO", 'SMO -K "RBFKernel -G 1"', "MLP -N 3"])
def test_predicting_in_parts_changes_nothing(line, monkeypatch):
    model, data = fit(line, "iris"), core.load("iris")
    whole = model.distributions(data)
    monkeypatch.setattr(inputs, "_CELLS_AT_ONCE", 200)
    assert np.array_equal(model.distributions(data), whole)


@pytest.mark.parametrize("line", ["Logistic", "SMO", "MLP -N 5 -D"])
def test_progress_only_goes_forwards(line):
    seen, data = [], core.load("iris")
    with progress.watched(lambda fraction, _: seen.append(fraction)):
        fit(line, data)
    assert seen == sorted(seen)
    assert 0 < seen[-1] <= 1


@pytest.mark.parametrize(
    ("line", "sample"),
    [
        ("Logistic -R 1", "iris"),
        ("SMO", "iris"),
        ("SMO -M", "iris"),
        ('SMO -K "RBFKernel -G 1"', "weather.numeric"),
        ("MLP -N 9 -H 3,2", "weather.numeric"),
        ("MLP -N 9", "cpu"),
    ],
)
def test_the_sums_of_the_working_hold(line, sample):
    data = awkward(sample)
    model = fit(line, replace(data, weights=np.ones(len(data))) if sample == "cpu" else data)
    values = [None, *(data.attributes[index].text(data.column(index)[1]) for index in data.predictors[1:])]
    assert assert_sums_hold(case_working(model, None, values)) >= 1
    assert model.size()
