"""SimpleCart, ThresholdSelector and GridSearch. The trees and figures that are quoted are Weka's."""

import pickle

import numpy as np
import pytest

import core
from core.documents.text import document_text
from core.explain.hooks import tree_growth
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from tests.support import squeezed, table


def fit(line, data):
    return core.classifier(line).fit(core.load(data) if isinstance(data, str) else data)


def refusal(line, data):
    with pytest.raises(core.PukekoError) as raised:
        fit(line, data)
    return str(raised.value)


# SimpleCart


def test_cart_prints_thresholds_and_sets_of_labels():
    model = fit("SimpleCart -A", "credit-g")
    assert str(model).splitlines()[2:6] == [
        "checking_status=(<0)|(0<=X<200)",
        "|  duration < 22.5",
        "|  |  credit_history=(all paid)|(no credits/all paid): bad(21.0/7.0)",
        "|  |  credit_history!=(all paid)|(no credits/all paid): good(193.0/85.0)",
    ]
    assert model.size() == "9 nodes, 5 leaves"
    assert shape_of(model, Measures).figures == {"TreeSize": 9}
    assert shape_of(model, Tree).conditions(3) == ["checking_status in {<0, 0<=X<200}", "duration < 22.5"]


def test_cart_shares_out_rows_that_lack_a_value():
    model = fit("SimpleCart", "vote")
    assert "democrat(249.66/3.74)\n\nNumber of Leaf Nodes: 6" in str(model)
    assert model.distributions(model.case([None] * 16))[0] == pytest.approx([267 / 435, 168 / 435])


@pytest.mark.parametrize(
    ("line", "data", "folds", "correct_and_error"),
    [
        ("SimpleCart", "labor", 10, (45, 0.2709)),
        ("SimpleCart -A", "glass", 5, (141, 0.1361)),
        ("SimpleCart -U", "breast-cancer", 3, (199, 0.3637)),
        ("SimpleCart -C 0.7 -S 3", "breast-cancer", 5, (194, 0.4126)),
        ("SimpleCart", "soybean", 2, (597, 0.0203)),
        ("SimpleCart -H -U", "soybean", 2, (597, 0.0161)),
        ("ThresholdSelector -C 1 -E 0 -X 4 -M ACCURACY -S 3 -W J48", "labor", 10, (42, 0.3144)),
        ("ThresholdSelector -C 4 -M PRECISION -R 1 -W J48", "vote", 3, (334, 0.1392)),
    ],
)
def test_cross_validation_gives_wekas_figures(line, data, folds, correct_and_error):
    metrics = core.evaluate(line, core.load(data), core.CrossValidation(folds)).metrics
    assert (metrics.correct, round(metrics.mean_absolute_error, 4)) == correct_and_error


def test_cart_works_out_the_gini_index_at_each_node():
    growth = pickle.loads(pickle.dumps(tree_growth(core.classifier("SimpleCart"), core.load("iris"))))
    root = squeezed(document_text(growth.write(0)))
    assert "petallength < 2.45 lowers the Gini index most, by 0.3333, so it is tested." in root
    assert "50/150 × 0.0000 + 100/150 × 0.5000" in root
    assert "all of one class" in document_text(growth.write(1))


def test_cart_says_why_a_node_is_a_leaf():
    def root(line):
        return squeezed(document_text(tree_growth(core.classifier(line), core.load("weather.nominal")).write(0)))

    assert "twice minNumObj" in root("SimpleCart -U -M 8")
    assert "fewer rows than minNumObj, 5" in root("SimpleCart -U -M 5")
    assert "pruning took it out" in root("SimpleCart")


def test_cart_explains_its_pruning_and_a_prediction():
    result = core.evaluate("SimpleCart -A", core.load("iris"), core.TrainingSet())
    assert "The smallest tree within that of the lowest is kept" in squeezed(str(core.working(result)))
    assert "petallength < 2.45" in str(core.working(result, row=1))


def test_cart_refuses_too_few_rows_and_too_many_labels():
    assert "only 3 rows in all. Lower numFoldsPruning" in refusal("SimpleCart -C 0.3", "weather.nominal")
    labels = [f"v{number}" for number in range(17)]
    rows = [f"{label},{'abc'[number % 3]}" for number, label in enumerate(labels)]
    data = table(f"code {{{','.join(labels)}}}; class {{a,b,c}}", rows * 2)
    assert "17 labels of 'code'" in refusal("SimpleCart -H", data)
    assert fit("SimpleCart -U", data).size() == "5 nodes, 3 leaves"


def test_cart_cuts_between_values_that_have_no_middle():
    data = table("x numeric; class {a,b,c}", ["-Infinity,a", "1,b", f"{float(np.nextafter(1, 2))},c"])
    assert fit("SimpleCart -U -M 1", data).predict(data) == ["a", "b", "c"]


# ThresholdSelector


def test_a_threshold_is_chosen_and_the_range_stretched():
    model = fit("ThresholdSelector -C 2 -E 0 -X 5 -R 1 -W J48", "breast-cancer")
    assert str(model).splitlines()[2:7] == [
        "Index of designated class: 1",
        "Evaluation mode: 5-fold cross-validation",
        "Threshold: 0.0",
        "Best value: 0.4582210242587601",
        "Expanding range [0.22240968638348554,0.857152857142857] to [0, 1]",
    ]
    trials = shape_of(model, Trials)
    assert trials.scores[trials.chosen] == trials.scores.max()
    assert shape_of(model, Tree) is not None


def test_a_manual_threshold_lands_on_one_half():
    data = core.load("diabetes")
    plain = fit("NaiveBayes", data).distributions(data)[:, 1]
    result = core.evaluate("ThresholdSelector -manual 0.2 -W NaiveBayes", data, core.TrainingSet())
    assert result.model.distributions(data)[:, 1] == pytest.approx(np.interp(plain, [0, 0.2, 1], [0, 0.5, 1]))
    assert "above the threshold of 0.2000" in squeezed(str(core.working(result, row=1)))


def test_a_probability_on_a_threshold_of_zero_still_gets_an_answer():
    data = core.load("weather.numeric")
    answers = fit("ThresholdSelector -E 2 -M RECALL -W J48", data).distributions(data)
    assert set(answers[:, 0]) == {0.5, 1}


def test_there_is_no_search_with_one_class_and_none_with_three():
    data = core.load("weather.numeric")
    assert "Threshold: 0.5\n" in str(fit("ThresholdSelector -W J48", data.take(data.classes == 1)))
    assert "just two labels" in refusal("ThresholdSelector", "iris")


# GridSearch


def grid(x="minNum 5 7", y="maxDepth 4 6", more="-E KAP", inner="REPTree"):
    axes = (
        "-{0}-property {1} -{0}-min {2} -{0}-max {3} -{0}-expression I".format(letter, *axis.split())
        for letter, axis in (("x", x), ("y", y))
    )
    return f"GridSearch {' '.join(axes)} {more} -W {inner}"


def test_the_grid_is_extended_while_the_best_is_on_its_edge():
    model = fit(grid(more="-E KAP -extend-grid -max-grid-extensions 2"), "glass")
    assert "Coordinates: [4.0, 4.0]\nGrid-Extensions: 2\nValues: 4.0 (X coordinate), 4.0 (Y" in str(model)
    assert shape_of(model, Measures).figures == {"X": 4, "Y": 4}
    trials = shape_of(model, Trials)
    assert (trials.options, trials.settings[trials.chosen].tolist()) == (("minNum", "maxDepth"), [4, 4])
    assert trials.scores[trials.chosen] == core.evaluate("REPTree -M 4 -L 4", core.load("glass")).metrics.kappa


@pytest.mark.parametrize(
    ("measure", "name"),
    [("CC", "correlation"), ("MAE", "mean_absolute_error"), ("RRSE", "root_relative_squared_error")],
)
def test_the_rough_scores_are_those_of_two_folds(measure, name):
    data = core.load("cpu")
    trials = shape_of(fit(grid("minNum 1 2", "maxDepth 1 2", f"-E {measure} -S 3"), data), Trials)
    lines = [f"REPTree -M {x:g} -L {y:g}" for x, y in trials.settings]
    scores = [getattr(core.evaluate(line, data, core.CrossValidation(2, 3)).metrics, name) for line in lines]
    assert trials.scores.tolist() == scores
    assert scores[trials.chosen] == (max if measure == "CC" else min)(scores)


def test_an_option_of_a_nested_scheme_is_set_and_the_search_is_logged(tmp_path):
    log = (tmp_path / "log.txt").as_posix()
    axes = "-x-property c -x-min -1 -x-max 1 -y-min -2 -y-max 0"
    line = f'GridSearch -E ACC {axes} -log-file "{log}" -W SMO -- -K RBFKernel'
    result = core.evaluate(line, core.load("weather.numeric"), core.TrainingSet())
    assert "Values: 10.0 (X coordinate), 1.0 (Y coordinate)" in str(result.model)
    assert "on the edge of the grid" in str(core.working(result))
    assert "c\tkernel.gamma\tFolds\tAccuracy\n0.1\t0.01\t2\t" in (tmp_path / "log.txt").read_text()


def test_an_extension_skips_values_that_the_option_does_not_take():
    line = grid("confidenceFactor 0.1 0.2", "minNumObj 1 2", "-x-step 0.1 -E MAE -extend-grid", "J48")
    trials = shape_of(fit(line, "iris"), Trials)
    assert (trials.settings[:, 0] > 0).all()
    assert np.isfinite(trials.scores).all()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (grid(more=""), "'class' is nominal. Set evaluation to Accuracy"),
        (grid(x="minimum 1 2"), "no numeric option 'minimum'. Those that it has are: minNum, "),
        (grid(y="kernel.gamma 1 2"), "REPTree has no numeric option 'kernel.gamma'"),
        (grid(x="minNum 3 3"), "XMin must be below XMax"),
        (grid(y="maxDepth 1 2.5"), "do not end on YMax"),
        (grid("minNum 1 200", "maxDepth 1 200"), "40,000 points"),
        (grid(x="minNum 1 1e300"), "over 5,000 points"),
        (grid(x="numFolds 0 3"), "numFolds (-N) must be"),
        (grid().replace("-x-expression I", "-x-expression J+"), "XExpression, 'J+', cannot be worked out"),
    ],
)
def test_a_grid_that_cannot_be_searched_is_refused(line, message):
    assert message in refusal(line, "iris")
