from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.selection.counting import DISCRETIZER, ContingencyTables
from core.cli.main import main
from core.results.base import Result
from core.storage.faults import StorageFault
from core.storage.files import reloaded
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table


def test_the_gains_of_lab_1():
    result = core.select_attributes("InfoGain", "Ranker -N 2", core.load("weather.nominal"))
    expected = {"outlook": 0.2467, "humidity": 0.1518, "windy": 0.0481, "temperature": 0.0292}
    assert result.merits == pytest.approx(expected, abs=5e-5)
    assert [each.name for each in result.reduced.attributes] == ["outlook", "humidity", "play"]
    assert "5/14 × 0.9710 + 4/14 × 0.0000 + 5/14 × 0.9710 = 0.6935" in squeezed(core.working(result))


@pytest.mark.parametrize("mode", [None, core.CrossValidation(3)])
@pytest.mark.parametrize(
    ("evaluator", "search", "sample"),
    [
        ("InfoGain -M", "Ranker", "iris"),
        ("GainRatio", "Ranker", "labor"),
        ("SymmetricalUncertAttributeEval", "Ranker", "iris"),
        ("Pearson", "Ranker", "weather.numeric"),
        ("CFS", "BestFirst", "labor"),
        ("CFS", "GreedyStepwise -R", "cpu"),
        ("Wrapper -F 2 -T -1 -B NaiveBayes", "GreedyStepwise -R", "weather.nominal"),
    ],
)
def test_the_working_adds_up_and_survives_saving(evaluator, search, sample, mode):
    result = core.select_attributes(evaluator, search, awkward(sample), mode)
    assert assert_sums_hold(result.working()) or (mode and search == "BestFirst")
    assert result.figures()
    assert core.working(reloaded(result, Result)) == core.working(result)


@pytest.mark.parametrize("weights", [[1], [1, 9, 0.5]])
def test_rare_words_get_the_cuts_that_they_would_get_alone(weights):
    random = np.random.default_rng(1)
    classes = random.choice([0, 1], 80, p=[0.9, 0.1])
    words = random.integers(1, 3, (80, 150)) * (random.random((80, 150)) < 0.01 + 0.25 * classes[:, np.newaxis])
    header = "".join(f"w{each} numeric;" for each in range(150)) + "class {0,1}"
    data = table(header, [",".join(map(str, row)) for row in np.column_stack([words, classes])]).with_class(-1)
    data = replace(data, weights=np.resize(np.array(weights, dtype=float), 80))
    counts = ContingencyTables(data, data.weights)
    cuts = [counts.cuts(each).tolist() for each in data.predictors]
    assert cuts == [DISCRETIZER.cuts(data, each).tolist() for each in data.predictors]
    assert [] in cuts
    assert [0.5] in cuts


def test_a_stored_selection_must_fit_its_data():
    data = core.load("iris")
    result, folds = (
        core.select_attributes("InfoGain", "Ranker", data, each) for each in (None, core.CrossValidation(2))
    )
    selection, found = result.outcome, result.outcome.found
    for damaged in (
        replace(selection, additions=(5,)),
        replace(selection, header=data.select([0, 1, 2, 3, 4]).with_class(0).header()),
        replace(selection, found=replace(found, ranking=found.ranking._replace(merits=np.zeros(1)))),
        replace(folds.outcome, ranks=np.zeros((5, 3))),
    ):
        with pytest.raises(StorageFault, match="parts of a selection do not fit"):
            reloaded(replace(result, outcome=damaged), Result)


def test_a_search_that_does_not_fit_is_refused(capsys):
    assert main(["run", "InfoGain", "-i", "iris", "-s", "BestFirst"]) == 1
    assert "Use Ranker" in capsys.readouterr().err
    assert main(["explain", "InfoGain", "-i", "iris"]) == 0
    assert "petallength: rank 1 of 4" in capsys.readouterr().out


def test_the_classifier_explains_its_tree_and_predictions():
    result = core.evaluate(core.classifier("AttributeSelectedClassifier"), core.load("iris"), core.TrainingSet())
    assert "Gain" in core.working(result)
    after = core.working(result, row=1).partition("With just the selected attributes")[2]
    assert "petalwidth" in after
    assert "sepal" not in after
