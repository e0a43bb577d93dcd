"""What the recorded outputs in tests/recorded/more_clusterers do not show."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.clusterers.cobweb import Cobweb
from core.cli import main as command_line
from core.documents.blocks import Equation
from core.documents.maths import plain
from core.scheme.shapes.concept_tree import ConceptTree
from core.scheme.shapes.offering import shape_of
from core.support import compiled
from core.support.errors import DataError
from tests.core.test_working import assert_sums_hold
from tests.support import table


@pytest.fixture
def run(capsys):
    def printed(*arguments):
        command_line.main(["run", *map(str, arguments)])
        return capsys.readouterr()

    return printed


def test_category_utility_of_two_pure_clusters():
    result = core.cluster("Cobweb -S -1", table("x {a,b}", "abab"))
    equations = {plain(each.name): plain(each.result) for each in result.working() if isinstance(each, Equation)}
    assert float(equations["Category utility"]) == 0.25  # (½ × (1 − ½) + ½ × (1 − ½)) / 2


@pytest.mark.parametrize(
    "scheme",
    ["Cobweb", "Canopy -N 5", "SimpleKMeans -init 2 -C", "MakeDensityBasedClusterer", "FilteredClusterer -F Normalize"],
)
def test_the_sums_of_the_working_hold(scheme):
    assert_sums_hold(core.cluster(scheme, core.load("weather.numeric")).working())


def test_machine_code_grows_the_same_tree(monkeypatch):
    data = core.load("labor")
    found = []
    for forced in (False, True):
        monkeypatch.setattr(compiled, "forced", forced)
        model = Cobweb().fit(data)
        found.append((str(model), model.statistics.tolist(), model.clusters(data).tolist()))
    assert found[0] == found[1]


def test_the_tree_is_coloured_by_a_class_that_was_left_out():
    result = core.cluster("Cobweb", core.load("weather.nominal"), core.ClassesToClusters())
    tree = shape_of(result, ConceptTree)
    assert (tree.caption(0), tree.class_weights[0].tolist()) == ("node 0 (14)", [9, 5])


def test_a_damaged_tree_is_refused():
    model = Cobweb().fit(core.load("weather.nominal"))
    with pytest.raises(DataError, match="do not fit"):
        replace(model, statistics=np.zeros((model.count, 2)))


def test_the_graph_is_written(run, tmp_path):
    run("Cobweb", "-t", "weather.nominal", "-g", tmp_path / "tree.dot")
    assert (tmp_path / "tree.dot").read_text().startswith('digraph CobwebTree {\nN0 [label="node 0  (14)" ]\nN0->N1\n')


@pytest.mark.parametrize("scheme", ["SimpleKMeans", "Cobweb", "Canopy", "FilteredClusterer"])
def test_a_saved_model_gives_the_same_clusters(run, tmp_path, scheme):
    file = tmp_path / "iris.model"
    listing = run(scheme, "-t", "iris", "-c", "last", "-d", file, "-p", 0).out
    assert run(scheme, "-l", file, "-T", "iris", "-p", 0).out == listing
    rows = run("AddCluster", "-serialized", file, "-i", "iris", "-c", "last").out.split()[-150:]
    assert [int(row.rpartition("cluster")[2]) - 1 for row in rows] == list(map(int, listing.split()[1::2]))


def test_a_saved_model_that_does_not_suit_is_refused(run, tmp_path):
    file = tmp_path / "iris.model"
    run("SimpleKMeans", "-t", "iris", "-d", file)
    assert "holds a model of SimpleKMeans, not EM" in run("EM", "-l", file, "-T", "iris").err
    assert "which is the class here" in run("AddCluster", "-serialized", file, "-i", "iris", "-c", "last").err


@pytest.mark.parametrize(
    ("scheme", "reason"),
    [
        ("MakeDensityBasedClusterer -W Canopy -- -t2 0.01", "Canopy leaves out 14 rows"),
        ("FilteredClusterer -F supervised.attribute.Discretize", "needs a class"),
    ],
)
def test_refusals_say_why(scheme, reason):
    with pytest.raises(DataError, match=reason):
        core.cluster(scheme, core.load("weather.numeric"))
