"""XMeans, OPTICS and ChiSquaredAttributeEval. The figures that are quoted are Weka's."""

import numpy as np
import pytest

import core
from core.algorithms.packages.chi_squared.chi_squared import ChiSquaredAttributeEval
from core.documents.text import document_text
from core.explain.hooks import merit_working
from core.explain.reachability import reachability_chart, reachability_working
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.reachability import Reachability
from tests.support import squeezed, table


def clustered(line, data):
    """A sample's class is left out, if it is nominal."""
    if isinstance(data, str):
        data = core.load(data)
        data = data.select(data.predictors) if data.class_attribute.is_nominal else data
    return core.cluster(line, data)


def working(result):
    return squeezed(core.working(result))


# XMeans


@pytest.mark.parametrize(
    ("line", "data", "count", "distortion", "bic"),
    [
        ("XMeans", "iris", 2, "37.234831", "88.948959"),
        ("XMeans -I 5 -H 10 -C 0.5", "glass", 5, "52.451994", "666.530739"),
        ("XMeans -L 3 -H 8 -I 3 -S 1", "cpu", 6, "38.711387", "665.756671"),
        ("XMeans -M 2 -J 1 -L 3 -H 6", "cpu", 3, "52.344853", "574.536427"),
    ],
)
def test_x_means_finds_wekas_clusters(line, data, count, distortion, bic):
    model = clustered(line, data).model
    assert model.count == count
    assert str(model).endswith(f"Distortion: {distortion}\nBIC-Value : {bic}\n")


def test_x_means_counts_the_runs_that_were_cut_short():
    assert "stopped by max-loops 4 times" in str(clustered("XMeans -M 2 -J 1 -L 3 -H 6", "cpu").model)
    assert "did not converge" not in str(clustered("XMeans", "cpu").model)


def test_x_means_starts_from_the_centres_that_it_wrote(tmp_path):
    file = (tmp_path / "centres.arff").as_posix()
    first = clustered(f'XMeans -L 3 -H 3 -O "{file}"', "cpu").model
    assert len(core.load(file)) == 3
    assert str(clustered(f'XMeans -H 3 -S 99 -N "{file}"', "cpu").model) == str(first)
    with pytest.raises(core.PukekoError, match="inputCenterFile, must have just the 4 attributes"):
        clustered(f'XMeans -N "{file}"', "iris")


def test_x_means_says_why_it_refuses():
    with pytest.raises(core.PukekoError, match=r"maxNumClusters \(-H\) must be at least that, not 4"):
        clustered("XMeans -L 5", "iris")
    with pytest.raises(core.PukekoError, match="nominal"):
        clustered("XMeans", "weather.nominal")


def test_the_working_of_x_means_follows_each_split():
    text = working(clustered("XMeans -I 5 -H 10 -C 0.5", "glass"))
    for words in ("Iteration 3", "split for cutOffFactor", "the splitting is undone", "5 × 11 − 1", "666.5307"):
        assert words in text


def test_x_means_copes_with_more_centres_than_rows():
    result = clustered("XMeans -L 3", table("x numeric", ["1", "5"]))
    assert "too few rows" in working(result)


# OPTICS


def order_of(line, data):
    return shape_of(clustered(line, data).model, Reachability)


def test_optics_lists_the_rows_in_wekas_order():
    result = clustered("OPTICS -E 1.5 -M 3", core.load("weather.nominal"))
    assert shape_of(result, Reachability).rows.tolist() == [0, 1, 7, 13, 3, 5, 9, 4, 8, 12, 10, 2, 11, 6]
    assert "( 1.) sunny,hot,high,TRUE,no                    -->  c_dist: 1.414        r_dist: 1\n" in str(result.model)
    assert "max(1.0000, 1.0000)" in working(result)


def test_a_row_at_exactly_epsilon_is_a_neighbour():
    order = order_of('OPTICS -E 2 -M 2 -A "EuclideanDistance -D"', table("x numeric", ["0", "2", "3", "9"]))
    assert order.core_distances.tolist() == [2, 1, 1, np.inf]
    assert order.reachabilities.tolist() == [np.inf, 2, 1, np.inf]


def test_the_table_under_the_plot_agrees_with_dbscan():
    cuts = reachability_working(order_of("OPTICS -E 0.3", "diabetes"))[-1].rows
    assert len(cuts) > 3
    for height, clusters, _ in cuts:
        assert clustered(f"DBSCAN -E {height}", "diabetes").model.count == int(clusters)


def test_the_plot_has_a_bar_for_each_row():
    reached, undefined, _ = reachability_chart(order_of("OPTICS -E 0.4", "iris")).series
    assert np.flatnonzero(undefined.y).tolist() == [0, 50]
    assert np.count_nonzero(reached.y) == 148
    assert "Try a larger epsilon" in working(clustered("OPTICS -E 0.001", "iris"))


def test_optics_writes_its_list_only_when_asked(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    clustered("OPTICS", "iris")
    assert not list(folder.iterdir())
    model = clustered("OPTICS -F -db-output order.csv", "iris").model
    (written,) = folder.glob("OPTICS_*.TXT")
    assert written.read_text(encoding="utf-8") in str(model)
    assert np.allclose(core.load("order.csv").column("r_dist")[1:], model.order.reachabilities[1:])


# ChiSquaredAttributeEval


@pytest.mark.parametrize(
    ("data", "merits"),
    [("weather.nominal", [3.547, 0.57, 2.8, 0.933]), ("iris", [126.413, 70.64, 268.419, 266.908])],
)
def test_chi_squared_gives_wekas_merits(data, merits):
    assert scorer_of(core.load(data)).merits()[:-1].round(3).tolist() == merits


def scorer_of(data, **options):
    return ChiSquaredAttributeEval(**options).fit(data)


def test_the_working_of_chi_squared_goes_cell_by_cell():
    scorer = scorer_of(core.load("weather.nominal"))
    text = squeezed(document_text(merit_working(scorer, 0, scorer.merits()[0])))
    for words in ("4 × 5 / 14", "(0 − 1.4286)² / 1.4286", "3.5467", "2 × 1"):
        assert words in text


def test_chi_squared_shares_missing_values_or_counts_them_apart():
    data = table("x {a,b}; class {p,q}", ["a,p", "a,p", "b,q", "?,q"])
    assert scorer_of(data).merits()[0] == pytest.approx(2)
    assert scorer_of(data, missing_merge=False).merits()[0] == pytest.approx(4)
