from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.selection import principal_components, relief
from core.cli.main import main
from core.contract.examples import as_sparse, binary_table
from core.dataset.attribute import Attribute
from core.results.base import Result
from core.storage.files import reloaded
from core.support.errors import DataError, OptionError
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table


def ranked(evaluator, data, search="Ranker"):
    return core.select_attributes(evaluator, search, data)


@pytest.mark.parametrize(
    ("evaluator", "search", "sample"),
    [
        ("ReliefF", "Ranker", "iris"),
        ("ReliefF -W -M 20", "Ranker", "cpu.with.vendor"),
        ("OneRAttributeEval -F 3", "Ranker", "weather.numeric"),
        ("PCA", "Ranker -N 2", "labor"),
        ("PCA -O", "Ranker", "iris"),
        ("PCA -O -C", "Ranker", "iris"),
        ("ClassifierAttributeEval -F 2 -L -E RMSE -B NaiveBayes", "Ranker", "weather.nominal"),
        ("ClassifierSubsetEval -percentage-split -B NaiveBayes", "BestFirst", "iris"),
    ],
)
def test_the_working_adds_up_and_survives_saving(evaluator, search, sample):
    data = awkward(sample)
    result = ranked(evaluator, replace(data, weights=np.ones(len(data))), search)
    assert assert_sums_hold(result.working())
    assert result.figures()
    reopened = reloaded(result, Result)
    assert core.working(reopened) == core.working(result)
    assert np.array_equal(reopened.reduced.columns, result.reduced.columns, equal_nan=True)


def test_relief_finds_attributes_that_only_matter_together():
    columns = np.random.default_rng(1).integers(0, 2, (6, 200))
    columns[5] = columns[1] ^ columns[3]
    assert set(ranked("ReliefF", binary_table(columns).with_class(5)).selected[:2]) == {"attribute1", "attribute3"}


def test_relief_scores_rare_words_as_it_does_their_opposites():
    random = np.random.default_rng(1)
    columns = random.random((30, 40)) < 0.08
    columns[-1] = np.arange(40) % 2
    sparse = ranked("ReliefF -K 3", as_sparse(binary_table(columns).with_class(-1))).merits
    assert sparse == ranked("ReliefF -K 3", binary_table(~columns).with_class(-1)).merits
    assert any(sparse.values())


def test_relief_scores_nothing_against_a_constant_class():
    result = ranked("ReliefF", table("a numeric; class numeric", ["1,5", "2,5", "4,5"]).with_class(-1))
    assert result.merits == {"a": 0}
    assert "never differs" in core.working(result)


def test_components_need_no_class_and_have_the_variance_of_their_eigenvalues():
    result = ranked("PCA", core.load("iris").select([0, 1, 2, 3]), "Ranker -N 1")
    assert result.transformed.columns.var(axis=1, ddof=1) == pytest.approx([2.91082, 0.92122], abs=1e-5)
    assert [each.name for each in reloaded(result, Result).reduced.attributes] == result.selected
    assert "1 − (0.7277 + 0.2303) = 0.0420" in squeezed(core.working(result))


def test_all_the_components_give_the_data_back():
    iris = core.load("iris")
    rebuilt = ranked("PCA -O -R 1", iris).transformed
    assert rebuilt.attributes == iris.attributes
    assert rebuilt.columns == pytest.approx(iris.columns)


def test_a_model_on_components_is_saved_and_explains_itself(tmp_path):
    iris = core.load("iris")
    scheme = core.classifier('AttributeSelectedClassifier -E PrincipalComponents -S "Ranker -N 1"')
    result = core.evaluate(scheme, iris, core.TrainingSet())
    assert "-0.581petallength" in core.working(result, row=1)
    assert np.array_equal(reloaded(result, Result).model.distributions(iris), result.model.distributions(iris))


def test_the_component_filter_is_saved_and_is_not_supervised():
    iris = core.load("iris")
    scheme = core.data_filter('AttributeSelection -E "PrincipalComponents -O" -S Ranker')
    fitted = scheme.fit(iris)
    assert np.array_equal(reloaded(fitted, type(fitted)).apply(iris).columns, fitted.apply(iris).columns)
    assert not scheme.is_supervised


def test_a_wide_report_leaves_out_its_matrices():
    values = np.random.default_rng(1).random((principal_components.MOST_PRINTED + 1, 4))
    data = core.Dataset.from_columns("wide", [Attribute(f"a{each}") for each in range(len(values))], values)
    report = core.report(ranked("PCA", data))
    assert "are left out" in report
    assert "Correlation matrix" not in report


def test_subsets_are_tested_on_a_file(tmp_path):
    header = "a {x,y}; b {x,y}; class {x,y}"
    core.save(table(header, ["x,y,y", "y,x,x"]), tmp_path / "test.arff")
    training = table(header, ["x,x,x", "x,x,x", "y,y,y", "y,y,y", "y,x,y"]).with_class(-1)
    file = (tmp_path / "test.arff").as_posix()
    assert ranked(f'ClassifierSubsetEval -H "{file}" -B OneR', training, "GreedyStepwise").selected == ["b"]
    assert ranked(f'ClassifierSubsetEval -H "{file}" -T -B OneR', training, "GreedyStepwise").selected == ["a"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("weka.attributeSelection.PrincipalComponents -i iris -x 3", "cannot be cross-validated"),
        ("ClassifierSubsetEval -i iris", "Turn on useTraining"),
        ("ClassifierSubsetEval -i iris -H labor", "The holdOutFile labor cannot be used"),
        ("ClassifierSubsetEval -i weather.nominal -percentage-split -P 5", "leaves none to learn from"),
        ("OneRAttributeEval -i weather.nominal -F 20", "cross-validates each attribute. 20 folds need"),
        ("OneRAttributeEval -i cpu", "needs a nominal class"),
        ("ReliefF -i iris -M 0", "or -1 for every row"),
    ],
)
def test_a_refusal_names_its_cause(arguments, reason, capsys):
    assert main(["run", *arguments.split()]) != 0
    assert reason in capsys.readouterr().err


def test_ranker_ignores_components_and_not_attributes():
    with pytest.raises((DataError, OptionError), match="startSet does not fit"):
        ranked("PCA", core.load("iris"), "Ranker -P 4")


def test_relief_refuses_what_it_cannot_scale_or_hold(monkeypatch):
    with pytest.raises(DataError, match="'a' has an infinite range"):
        ranked("ReliefF", table("a numeric; class {x,y}", ["1,x", "Infinity,y"]).with_class(-1))
    monkeypatch.setattr(relief, "MOST_PAIRS", 1000)
    with pytest.raises(DataError, match="Lower sampleSize"):
        ranked("ReliefF", core.load("iris"))
    assert ranked("ReliefF -M 30", core.load("iris")).selected[0].startswith("petal")
