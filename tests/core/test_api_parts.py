"""The parts of models, clusterers' files and experiments, from a script."""

import shlex

import numpy as np
import pukeko
import pytest

from core.cli.main import main
from core.evaluation.modes import SuppliedTestSet
from core.experiments.design import Design, Setup
from core.experiments.executors import InThisProcess
from core.formats.files import locate
from core.formats.reading import Origin
from core.results.recipes import Language, Recipe
from core.storage.files import read_model_as_run
from core.storage.setups import write_setup


def parts(line, sample, kind, **more):
    return pukeko.model_table(pukeko.classifier(line).fit(pukeko.load(sample)), kind, **more).to_pandas()


def test_rules_of_a_tree_and_of_a_list():
    first = parts("J48", "weather.nominal", "rules").iloc[0].tolist()
    assert first == ["outlook = sunny AND humidity = high", "no", 3, 0]
    assert parts("PART", "weather.nominal", "rules")["Rows"].tolist() == [4, 5, 5]


def test_the_formulas_are_those_that_the_model_prints():
    formulas = parts("M5P", "cpu", "formulas")
    text = str(pukeko.classifier("M5P").fit(pukeko.load("cpu")))
    assert len(formulas) == text.count("LM num")
    assert all(f"{abs(figure):.4f}".rstrip("0") in text for figure in formulas["Constant"])
    assert parts("LMT", "iris", "formulas")["Outcome"].nunique() == 3


def test_nodes_trials_measures_and_reachability():
    node = parts("BayesNet", "weather.nominal", "node", node="windy")
    assert np.allclose(node[["TRUE", "FALSE"]], [[3.5 / 10, 6.5 / 10], [3.5 / 6, 2.5 / 6]])
    assert len(parts('CVParameterSelection -P "M 1 3 3" -W J48', "iris", "trials")) == 3
    assert parts("J48", "iris", "measures").iloc[0].to_dict() == {"TreeSize": 9, "NumLeaves": 5, "NumRules": 5}
    optics = pukeko.cluster("OPTICS", pukeko.load("iris"))
    assert sorted(pukeko.model_table(optics, "reachability").column("Row")) == list(range(1, 151))
    assert "<img" in pukeko.plot(optics, "reachability")._repr_html_()


@pytest.mark.parametrize(
    ("line", "kind", "node", "cause"),
    [
        ("IBk", "rules", None, "neither a tree nor"),
        ("J48", "rule", None, "There are 'rules'"),
        ("J48", "rules", "a", "takes no 'node'"),
        ("BayesNet", "node", "wind", "Did you mean 'windy'"),
    ],
)
def test_refusals(line, kind, node, cause):
    with pytest.raises(pukeko.PukekoError, match=cause):
        parts(line, "weather.nominal", kind, node=node)


def test_clusters_are_saved_loaded_and_copied(tmp_path, capsys):
    iris, path = pukeko.load("iris"), tmp_path / "k.model"
    result = pukeko.cluster("SimpleKMeans -N 3", iris, ignore=["class"])
    pukeko.save_model(result, path)
    saved = pukeko.load_clusters(path)
    assert (str(saved), saved.count) == (str(result.model), 3)
    assert np.array_equal(saved.clusters(iris), result.clusters(iris))
    assert "61 ( 41%)" in pukeko.report(pukeko.reevaluate(saved, iris))
    with pytest.raises(pukeko.PukekoError, match="load_clusters"):
        pukeko.load_model(path)

    source, request = (
        read_model_as_run(path)[0].source,
        saved.request(path, SuppliedTestSet(iris, file=Origin(locate("iris")))),
    )
    exec(Recipe(Language.PYTHON, source, request).text(), {})
    assert main(shlex.split(Recipe(Language.COMMAND, source, request).text().replace("\\", "/"))[1:]) == 0
    assert capsys.readouterr().out.count("61 ( 41%)") == 2


def test_a_saved_setup_runs_and_its_analysis_takes_other_keys(tmp_path):
    schemes = tuple(map(pukeko.classifier, ("ZeroR", "OneR")))
    write_setup(
        Setup(schemes, (locate("iris"),), Design(2, repetitions=2, first_run=5)), path := tmp_path / "a.experiment"
    )
    results = pukeko.run_setup(path, executor=InThisProcess())
    assert set(results.to_pandas()["Key_Run"]) == {5, 6}
    assert len(pukeko.analyse(results, rows=["Key_Run"]).table()) == 4
    assert "(2)" not in str(pukeko.analyse(results, hide=[2])).partition("Key:")[0]
