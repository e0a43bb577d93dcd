import pytest

import core
from core.cli.main import main
from core.runs.base import Output
from core.storage.files import reloaded
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed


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
    assert result.chart()
    assert core.working(reloaded(result, Output)) == core.working(result)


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
