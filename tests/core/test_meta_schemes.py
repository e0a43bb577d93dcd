"""Stacking, tuning and the other wrappers. Their agreement with Weka is tested in tests/recorded/meta."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.meta.cv_parameter import Parameter
from core.compat.random import JavaRandom
from core.evaluation.density import HistogramEstimator, KernelEstimator, NormalEstimator
from core.scheme.shapes.densities import Densities
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from core.storage.files import read_model
from core.support.errors import DataError, OptionError
from tests.support import squeezed, table


def fitted(configuration, data):
    return core.classifier(configuration).fit(core.load(data) if isinstance(data, str) else data)


def working(configuration, sample, row=None):
    result = core.evaluate(configuration, core.load(sample), core.TrainingSet())
    return squeezed(str(core.working(result, row=row)))


@pytest.mark.parametrize(
    ("configuration", "message"),
    [
        ('CVParameterSelection -P "C 0.1 0.5" -W J48', r"CVParameters \(-P\) must be a flag, .* such as C 0.1 0.5 5"),
        ('CVParameterSelection -P "C 0.1 NaN 5" -W J48', "must be a flag"),
        ('CVParameterSelection -P "C 0.1 0.5 0.1" -W J48', "not with the size of a step"),
        ('CVParameterSelection -P "C 0.5 0.1 5" -W J48', "Put the lower first"),
        ('CVParameterSelection -P "C 0.1 0.5 5"', "ZeroR has no option -C .* Choose the classifier"),
        ('CVParameterSelection -P "K 1 5 5" -W J48', r"It has .*C \(confidenceFactor\)"),
        ('CVParameterSelection -P "M 1 10 5" -W J48', "gives 3.25, but minNumObj .* Put R"),
        ('CVParameterSelection -P "C 0.1 1 10" -W J48', "gives 1, but confidenceFactor .* below 1"),
        ('CVParameterSelection -P "M 1 2 2" -P "M 3 4 2" -W J48', "has -M twice"),
        ('CVParameterSelection -P "M 1 500 500" -P "C 0.1 0.5 500" -W J48', "250,000 combinations"),
        ("RandomCommittee -W J48", "cannot seed J48"),
        ("RandomizableFilteredClassifier -F AllFilter", "Neither AllFilter nor IBk"),
        ("ClassificationViaRegression -W J48", "J48 cannot predict a numeric class"),
        ("RegressionByDiscretization -W LinearRegression", "cannot predict a nominal class"),
        ("MultiClassClassifierUpdateable -W J48", "J48 is not updateable"),
    ],
)
def test_options_that_cannot_work_are_refused_with_the_reason(configuration, message):
    with pytest.raises(OptionError, match=message):
        core.classifier(configuration)


@pytest.mark.parametrize(
    ("configuration", "sample", "message"),
    [
        ("Stacking -X 20", "weather.nominal", "20 folds, but it has only 14 rows"),
        ("Stacking -M LinearRegression", "iris", "metaClassifier LinearRegression cannot learn .* such as Logistic"),
        ("MultiScheme -B J48", "cpu", "J48 needs a nominal class"),
        ('CVParameterSelection -P "K 9 A 2" -W IBk', "iris", "from 9 down to 5"),
        ("MultiClassClassifier -M 2", "soybean", "19 classes.* more than 5,000 members"),
        ("MultiClassClassifier -M 1 -R 1e300", "iris", "Lower randomWidthFactor"),
        ('RandomizableFilteredClassifier -F "RandomProjection -N 9000000"', "iris", "100,000 at most"),
        ('RandomizableFilteredClassifier -F "RandomProjection -P 10"', "iris", "less than one"),
    ],
)
def test_data_that_does_not_suit_is_refused_before_the_run(configuration, sample, message):
    [problem] = core.classifier(configuration).problems(core.load(sample))
    assert re.search(message, problem.message)


def test_a_constant_class_cannot_be_cut_into_ranges():
    with pytest.raises(DataError, match="'y' is the same in every training row"):
        fitted("RegressionByDiscretization", table("x numeric; y numeric", ["1,5", "2,5"]).with_class(-1))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("C 0.1 0.5 5", [0.1, 0.2, 0.30000000000000004, 0.4, 0.5]),
        ("-K  1 4 3 R", [1, 2, 4]),
        ("K 1 A 3", [1, 3, 5]),
        ("K 3 9 1", [3]),
        ("K 3 3 5", [3]),
    ],
)
def test_the_values_of_a_parameter(text, values):
    assert Parameter.read(text).values({"A": 5}) == values


def test_a_tuned_model_offers_what_it_tried_and_its_tree():
    model = fitted('CVParameterSelection -P "M 60 100 2" -P "C 0.1 0.2 2" -X 3 -W J48', "diabetes")
    trials = shape_of(model, Trials)
    assert trials.options == ["minNumObj (-M)", "confidenceFactor (-C)"]
    assert trials.settings.tolist() == [[60, 0.1], [60, 0.2], [100, 0.1], [100, 0.2]]
    assert trials.scores[trials.chosen] == trials.scores.min()
    assert f"Classifier Options: -M {trials.settings[trials.chosen, 0]:.0f} " in str(model)
    assert shape_of(model, Tree) is not None


def test_without_parameters_nothing_is_tried():
    model = fitted("CVParameterSelection -W OneR", "iris")
    assert shape_of(model, Trials) is None
    assert str(model).endswith(str(fitted("OneR", "iris")))


def test_the_working_of_a_tuned_tree_is_that_of_the_winner():
    tuning = 'CVParameterSelection -P "M 1 2 2" -X 2 -W J48'
    assert "Gain ratio" in working(tuning, "weather.nominal")
    assert "Path through the tree" in working(tuning, "weather.nominal", row=1)


def test_multi_scheme_shows_its_contest_and_warns_of_the_training_error():
    text = working("MultiScheme -B OneR -B IBk", "iris")
    assert "OneR 4.0000 IBk 0.0000" in text
    assert "favours one which memorises" in text


def test_stacking_shows_the_members_answers_and_then_the_meta_classifier():
    text = working("Stacking -M NaiveBayes -B J48 -B OneR", "weather.nominal", row=1)
    assert "1. J48 no 0.0000 1.0000 2. OneR no 0.0000 1.0000" in text
    assert "OneR-2:yes = 0" in text
    assert "weka." not in text


def test_stacking_shows_the_table_that_the_meta_classifier_learnt_from():
    text = working("Stacking -M J48 -B OneR", "weather.nominal")
    assert "14 rows and 3 columns" in text
    assert "OneR-1:yes OneR-1:no play" in text


def test_stacking_says_that_the_default_ignores_the_members():
    assert "the members play no part" in working("Stacking -B J48", "iris", row=1)
    assert [each.name for each in fitted("Stacking -B J48", "iris").members()] == ["J48", "ZeroR (meta)"]


@pytest.mark.parametrize(
    ("configuration", "sample", "expected"),
    [
        ("AdaBoostM1 -I 3", "iris", "Member Error Weight Predicts 1. DecisionStump 0.3333 0.6931 Iris-versicolor"),
        ("MultiClassClassifier -M 3 -W J48", "iris", "= 2/(0 + 2 + 1) = 0.6667"),
        ("MultiClassClassifier -M 3 -P -W J48", "iris", "Iris-versicolor Iris-virginica 0.9792 Coupling looks for"),
        ("MultiClassClassifier -M 2 -W NaiveBayes", "iris", "2. NaiveBayes Iris-setosa and Iris-virginica 0.0305"),
        ("MultiClassClassifier -W J48", "diabetes", "Path through the tree"),
        ("ClassificationViaRegression -W LinearRegression", "iris", "The model for Iris-versicolor"),
        ("RegressionByDiscretization -B 4", "cpu", "0.9945 × 67.3594 + 0.0055 × 407.4615 = 69.2281"),
        ("RegressionByDiscretization -B 20 -W IBk", "cpu", "a range without rows counts as 0"),
        ("RandomSubSpace -I 2", "iris", "2. REPTree"),
    ],
)
def test_the_working_of_a_prediction(configuration, sample, expected):
    assert expected in working(configuration, sample, row=70)


def test_a_pair_without_rows_is_skipped_and_never_wins():
    data = table("x numeric; y {a,b,c,d}", ["1,a", "2,a", "8,b", "9,b"]).with_class(-1)
    model = fitted("MultiClassClassifier -M 3 -W IBk", data)
    assert "Classifier 6 Skipped (no training examples)" in str(model)
    assert model.predict(data) == ["a", "a", "b", "b"]


@pytest.mark.parametrize("scheme", ["MultiClassClassifier -W OneR", "RandomSubSpace -W OneR"])
def test_a_member_that_ignores_weights_gets_a_sample_by_weight(scheme):
    data = table("x {p}; y {a,b,c}", ["p,a"] * 8 + ["p,b"] * 2).with_class(-1)
    assert fitted(scheme, data).classify("p") == "a"
    assert fitted(scheme, replace(data, weights=np.array([1.0] * 8 + [99.0] * 2))).classify("p") == "b"


def test_the_predicted_density_is_high_where_the_intervals_are():
    data = core.load("cpu").take(np.arange(40))
    densities = shape_of(fitted("RegressionByDiscretization -B 4", "cpu"), Densities)
    rows, lower, upper = densities.intervals(data, 0.95)
    assert set(rows) == set(range(40))
    inside = densities.log_densities(data.take(rows), (lower + upper) / 2)
    assert (inside > densities.log_densities(data.take(rows), np.full(len(rows), 5000.0))).all()


VALUES, WEIGHTS = np.array([1.0, 2, 4, 9]), np.array([1.0, 3, 2, 0.5])


@pytest.mark.parametrize(
    "estimator",
    [
        KernelEstimator(VALUES, WEIGHTS),
        NormalEstimator(VALUES, WEIGHTS),
        HistogramEstimator(VALUES, WEIGHTS, np.array([3.0])),
    ],
)
def test_a_density_has_an_area_of_one_and_is_never_quite_zero(estimator):
    assert np.exp(estimator.log_densities(np.arange(-30, 40, 0.001))).sum() * 0.001 == pytest.approx(1, abs=0.002)
    assert math.isfinite(estimator.log_densities(np.array([1e6]))[0])


def test_gaussian_draws_are_javas():
    assert JavaRandom(42).gaussians(3) == pytest.approx([1.1419053154730547, 0.9194079489827879, -0.9498666368908959])


def test_a_projection_is_dense_and_converts_later_rows_alike():
    data = table("a numeric; b numeric; y {p,q}", ["{0 1}", "{1 2,2 q}", "{0 1,1 2}", "{0 ?}"]).with_class(-1)
    projection, projected = core.data_filter("RandomProjection -N 1 -D Sparse2").fit_and_apply(data)
    first, second, both, missing = projected.column("K1")
    assert (abs(first), abs(second), both, missing) == (1, 2, first + second, 0)
    assert not projected.sparse_rows.any()
    assert projection.apply(data.take(np.array([1]))).column("K1") == [second]


@pytest.fixture
def saved(tmp_path):
    """A J48 model of the weather, in a file."""
    core.save_model(core.evaluate("J48", core.load("weather.numeric"), core.TrainingSet()), tmp_path / "tree.model")
    return tmp_path / "tree.model"


def vote(saved, options=""):
    return replace(core.classifier(f"Vote {options}"), pre_built_classifiers=[str(saved)])


def test_a_saved_model_votes_without_learning_again(saved):
    weather = core.load("weather.numeric")
    model = vote(saved).fit(weather.take(np.arange(2)))
    assert [each.name for each in model.members()] == ["J48"]
    assert model.predict(weather) == fitted("J48", weather).predict(weather)
    assert "learners:\n\tweka.classifiers.trees.J48 -C 0.25 -M 2\nusing" in str(model)
    assert [each.name for each in vote(saved, "-B OneR").fit(weather).members()] == ["OneR", "J48"]


def test_a_saved_model_of_other_data_cannot_vote(saved):
    with pytest.raises(DataError, match="does not fit this data"):
        vote(saved).fit(core.load("iris"))


def test_a_saved_vote_needs_its_files_no_more_and_does_not_name_them(saved, tmp_path):
    result = core.evaluate(vote(saved, "-B OneR"), core.load("weather.numeric"), core.TrainingSet())
    core.save_model(result, tmp_path / "vote.model")
    saved.unlink()
    opened, [note] = read_model(tmp_path / "vote.model")
    assert str(opened.model) == str(result.model)
    assert opened.scheme.pre_built_classifiers == ()
    assert "They are left blank" in note
