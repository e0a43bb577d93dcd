"""VotedPerceptron, SGD, SMOreg, GaussianProcesses and the classifiers that read strings.

Their agreement with Weka is under tests/recorded/more_functions.
"""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.functions import gaussian_processes, voted_perceptron
from core.algorithms.text.stopwords import WordsFromFile
from core.documents.text import document_text
from core.explain.hooks import model_working
from core.explain.prediction import case_working
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.densities import Densities
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import shape_of
from core.storage.files import reloaded
from core.support import progress
from core.support.errors import DataError
from tests.core.test_functions import XOR, accuracy, fit
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table


def working(model, data, row=1):
    return case_working(
        model, None, [data.attributes[index].text(data.column(index)[row]) for index in data.predictors]
    )


@pytest.mark.parametrize(
    ("line", "bends"),
    [
        ("SGD", False),
        ("VotedPerceptron -I 20", False),
        ("VotedPerceptron -I 20 -E 2", True),
        ("SMO -K Puk", True),
    ],
)
def test_only_a_boundary_that_bends_learns_exclusive_or(line, bends):
    assert (accuracy(line, XOR) == 1) == bends


def test_the_size_of_a_block_changes_no_perceptron(monkeypatch):
    data = core.load("labor")
    whole = fit("VotedPerceptron -I 3", data)
    monkeypatch.setattr(voted_perceptron, "_BLOCK", 7)
    assert np.array_equal(fit("VotedPerceptron -I 3", data).survivals, whole.survivals)
    assert whole.survivals.sum() == 3 * len(data)


@pytest.mark.parametrize("optimizer", ["RegSMO", "RegSMOImproved", '"RegSMOImproved -V"'])
def test_an_outlier_does_not_move_smoregs_line(optimizer):
    data = table("x numeric; y numeric", [f"{x},{2 * x + 1}" for x in range(9)] + ["4,40"])
    assert fit(f"SMOreg -N 2 -C 10 -I {optimizer}", data).classify(6) == pytest.approx(13, abs=0.01)


def test_both_optimizers_reach_the_same_machine():
    data = core.load("cpu")
    first, second = (fit(f"SMOreg -I {each}", data) for each in ("RegSMO", '"RegSMOImproved -T 1e-7"'))
    assert first.distributions(data) == pytest.approx(second.distributions(data), abs=0.05)


def test_smoreg_finds_the_same_machine_without_its_cache():
    data = core.load("segment-challenge").select([0, 1, 5, 9, 16]).with_class(3).take(np.arange(1100))
    direct, cached = (fit(f'SMOreg -K "PolyKernel -C {size}"', data).machine for size in (250_007, 400_009))
    assert direct.evaluations == direct.requests == cached.requests > cached.evaluations
    assert (*direct.coefficients, direct.bias) == (*cached.coefficients, cached.bias)


def test_smoreg_counts_its_kernel_values():
    assert shape_of(fit("SMOreg", "cpu"), Measures).figures == {"KernelEvaluations": 21945, "CacheHits": 295244}


def test_a_gaussian_process_gives_wekas_intervals_and_densities():
    data = core.load("cpu")
    shape = shape_of(fit("GaussianProcesses -N 1 -L 0.3", data), Densities)
    _, lower, upper = shape.intervals(data, 0.95)
    assert (lower[0], upper[0]) == pytest.approx((228.880278, 445.498969))
    assert shape.log_densities(data, data.class_values)[:2] == pytest.approx([-8.10311246, -5.19248639])


def test_a_gaussian_process_is_less_sure_far_from_its_rows_and_travels_light():
    data = table("x numeric; y numeric", [f"{x},{x % 7}" for x in range(300)])
    model = fit("GaussianProcesses -L 0.1 -K Puk", data)
    sent = pickle.dumps(model)
    near, far = pickle.loads(sent).deviations(data.with_rows([[150, None], [3000, None]]))
    assert far > 5 * near
    assert len(sent) < 8 * len(data) ** 2 / 10


def test_a_gaussian_process_predicts_a_class_that_never_varies():
    assert fit("GaussianProcesses", table("x numeric; y numeric", ["1,5", "2,5"])).classify(9) == 5


def test_a_gaussian_process_refuses_too_many_rows_before_it_starts():
    data = core.load("cpu").take(np.zeros(gaussian_processes.MOST_ROWS + 1, dtype=np.intp))
    [problem] = core.classifier("GaussianProcesses").problems(data)
    assert "up to 10,000 rows. Here there are 10,001" in problem.message


@pytest.mark.parametrize(
    ("line", "kind", "rows", "expected"),
    [
        *(
            (name, "{a,b,c}", ["1,a", "2,b"], "just two labels, and 'c' has 3. Put it inside MultiClassClassifier")
            for name in ("SGD", "SGDText", "VotedPerceptron")
        ),
        ("SGD", "numeric", ["1,2.5", "2,3.5"], "set lossFunction to one for regression"),
        ("SGD -F 2", "{a,b}", ["1,a", "2,b"], "set lossFunction to hinge loss or log loss"),
        ("SGD", "{a,b}", ["1,a,{2}", "2,b"], "cannot use row weights"),
        ("VotedPerceptron -E 0.5", "{a,b}", ["-3,a", "3,a"], "small whole exponent"),
        ("SMOreg", "numeric", ["1,2", "3,2"], "a class that varies"),
        ("SMOreg", "numeric", ["1,2", "3,Infinity"], "Infinity, which occurs in c"),
        ("GaussianProcesses -L 0", "numeric", ["1,2", "1,3", "2,4"], "Raise noise"),
        ("GaussianProcesses", "numeric", ["1,2,{0}"], "weight is above 0"),
    ],
)
def test_refusals_name_the_cause(line, kind, rows, expected):
    with pytest.raises(DataError, match=expected):
        fit(line, table(f"x numeric; c {kind}", rows))


def test_sgd_explains_weights_that_have_run_away():
    data = core.load("cpu")
    model = fit("SGD -F 2 -N", data)
    assert model.predict(data)[0] is None
    assert "Lower learningRate" in squeezed(document_text(model_working(model, data)))


@pytest.mark.parametrize("name", ["SGDText -E 20", "NaiveBayesMultinomialText"])
def test_a_saved_text_model_does_without_its_file_of_stop_words(name, tmp_path):
    (path := tmp_path / "stop.txt").write_text("the\nand\n")
    data = core.load("reviews")
    handler = WordsFromFile(stopwords=str(path))
    model = replace(core.classifier(f"{name} -normalize -M 1"), stopwords_handler=handler).fit(data)
    path.unlink()
    assert not {"the", "The", "and"} & set(model.dictionary.terms)
    assert np.array_equal(reloaded(model, Model).distributions(data), model.distributions(data))


def test_all_the_strings_of_a_row_are_one_document():
    split = table("a string; c {x,y}; b string", ["'red sky',x,night", "?,y,'grey sky'", "red,x,?"])
    joined = table("a string; c {x,y}", ["'red sky night',x", "'grey sky',y", "red,x"])
    first, second = (str(fit("SGDText -M 1 -E 3", data.with_class(1))) for data in (split, joined))
    assert first == second
    assert "night 1.0" in first


@pytest.mark.parametrize(
    ("line", "sample"),
    [("VotedPerceptron -I 2", "diabetes"), ("SGD", "labor"), ("SGDText", "reviews"), ("GaussianProcesses", "cpu")],
)
def test_progress_only_goes_forwards(line, sample):
    seen, data = [], core.load(sample)
    with progress.watched(lambda fraction, _: seen.append(fraction)):
        fit(line, data)
    assert seen == sorted(seen)
    assert 0 < seen[-1] <= 1


@pytest.mark.parametrize(
    ("line", "sample"),
    [
        ("VotedPerceptron", "weather.numeric"),
        ("VotedPerceptron -E 2", "weather.nominal"),
        ("SGD -F 1 -M", "weather.numeric"),
        ("SGD -F 2", "cpu"),
        ("SGDText -output-probs", "reviews"),
        ("SGDText -F 1 -normalize", "reviews"),
        ("NaiveBayesMultinomialText -W", "reviews"),
        ("SMOreg -N 1", "cpu"),
        ('SMOreg -K "Puk -O 2"', "cpu"),
        ('GaussianProcesses -K "NormalizedPolyKernel -E 2 -L"', "cpu"),
        ('SMO -M -K "PolyKernel -E 2"', "weather.numeric"),
    ],
)
def test_the_sums_of_the_working_hold(line, sample):
    data = awkward(sample)
    model = fit(line, replace(data, weights=np.ones(len(data))))
    assert assert_sums_hold(working(model, data)) >= 1
    assert model.size()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("SMO", "temperature 80 64 21 0.7619"),
        ("SMO -N 1", "temperature 80 73.5714 6.5717 0.9782"),
        ("SGD", "temperature 80 64 21 0.7619"),
        ("MLP -N 5", "temperature 80 74.5 10.5 0.5238"),
    ],
)
def test_the_working_shows_how_a_value_is_scaled(line, expected):
    data = core.load("weather.numeric")
    assert expected in squeezed(document_text(working(fit(line, data), data)))


def test_the_perceptrons_graph_has_the_weights_of_its_text():
    model = fit("MLP -N 5 -H 3,2", "iris")
    network = shape_of(model, Network)
    assert list(network.names[3:]) == [
        "petalwidth",
        *(f"Node {number}" for number in range(3, 8)),
        *(f"Node {number}: {label}" for number, label in enumerate(model.header.class_attribute.labels)),
    ]
    assert len(network.weights) == 4 * 3 + 3 * 2 + 2 * 3
    assert network.table(0) is None
    for source, target, weight in zip(network.sources, network.targets, network.weights, strict=True):
        listed = network.table(target)
        assert listed.figures[listed.row_names.index([network.names[source]]), 0] == weight
    assert f"Node 7\n    Inputs    Weights\n    Threshold    {network.table(8).figures[0, 0]}" in str(model)
