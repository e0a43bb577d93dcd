"""What the recorded outputs in tests/recorded/cluster do not show."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.clusterers.hierarchical.linkage import Link
from core.algorithms.distances.metrics import EuclideanDistance
from core.algorithms.packages.density import neighbours
from core.cli import main as command_line
from core.dataset.attribute import Attribute
from core.dataset.centres import LabelCounter, Members
from core.documents.blocks import Equation, Figure
from core.documents.maths import plain
from core.evaluation.clustering import match_classes
from core.figures.cluster_plots import dendrogram_of
from core.figures.export import image_bytes
from core.scheme.space import NearestCentreFinder, Space, each_to_each
from core.support import memory
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table

RAW = '-A "EuclideanDistance -D"'


def line(*values):
    return table("x numeric", map(str, values))


def cloud(rows, seed=1):
    return core.Dataset.from_columns("cloud", map(Attribute, "xyz"), np.random.default_rng(seed).random((3, rows)))


@pytest.mark.parametrize("scale", [1e-25, 1, 1e8, 1e25])
def test_the_short_cut_finds_the_same_centres_as_measuring(scale):
    values = np.random.default_rng(2).integers(0, 4, (3, 500)) * scale / 3 + scale * 1000  # full of ties
    space = Space.of(replace(cloud(500), columns=values), EuclideanDistance(dont_normalize=True))
    with np.errstate(all="ignore"):
        found = NearestCentreFinder(space, values).nearest(values[:, :9], space.sums)
    assert np.array_equal(found, each_to_each(space.sums, values, values[:, :9]).argmin(axis=1))


@pytest.mark.parametrize("weight", [1, 0.1])
def test_labels_are_counted_alike_when_only_the_moved_rows_are_visited(weight):
    data = core.load("labor")
    members = replace(Members.of(data), weights=np.full(len(data), float(weight)))
    counter = LabelCounter(members)
    random = np.random.default_rng(4)
    clusters = random.integers(0, 4, len(data))
    for count in (4, 4, 4, 3, 3, 3):
        clusters = np.where(random.random(len(data)) < 0.1, clusters + 1, clusters) % count
        tables = counter.tables(clusters, count)
        assert len(tables) == 9
        assert all(np.array_equal(tables[index], members.label_weights(index, clusters, count)) for index in tables)


def test_the_matching_is_the_first_of_the_best():
    random = np.random.default_rng(3)
    for _ in range(30):
        data = table("class {a,b,c}", random.choice(list("abc"), 9)).with_class(0)
        found = match_classes(random.integers(0, 4, 9), 4, data)
        right = {
            choice: sum(found.counts[cluster, code] for cluster, code in given)
            for choice in itertools.product(range(-1, 3), repeat=4)
            for given in [[(cluster, code) for cluster, code in enumerate(choice) if code >= 0]]
            if len({code for _, code in given}) == len(given)
        }
        assert tuple(found.classes) == max(right, key=right.get)


def test_a_split_is_rounded_down_and_has_a_model_of_its_own():
    result = core.cluster("SimpleKMeans", core.load("weather.numeric"), core.PercentageSplit(70), ignore=["play"])
    assert len(result.assignments) == 5
    assert result.text.count("kMeans\n===") == 2
    assert "Ignored:\n              play\nTest mode:    split 70% train, remainder test\n" in result.text


def test_dbscan_tells_core_border_and_noise_apart():
    data = line(0, 1, 2, 3, 10, 20, 21, 22)
    result = core.cluster(f"DBSCAN -E 1.5 -M 3 {RAW}", data)
    assert result.model.clusters(data).tolist() == [0, 0, 0, 0, -1, 1, 1, 1]
    assert result.model.clusters(line(22, 2.5, 4)).tolist() == [1, 0, -1]
    working = squeezed(core.working(result))
    assert all(row in working for row in ("1 1, 2 2 border 0", "2 1, 2, 3 3 core 0", "5 5 1 noise"))
    assert "Unclustered instances : 1" in result.text


@pytest.mark.parametrize("distance", ["EuclideanDistance", "ManhattanDistance -D", "ChebyshevDistance"])
@pytest.mark.parametrize("epsilon", [0.1, 0.25, 1.01])
def test_dbscan_finds_the_same_when_it_skips_far_boxes(monkeypatch, distance, epsilon):
    random = np.random.default_rng(4)
    rows = [f"{x / 20},{y / 20},{'abc'[x % 3]}" for x, y in random.integers(0, 21, (250, 2))]  # many lie on the edge
    data, scheme = table("x numeric; y numeric; z {a,b,c}", rows), f'DBSCAN -E {epsilon} -M 3 -A "{distance}"'
    monkeypatch.setattr(neighbours, "_BOX_ROWS", 1000)
    whole = core.cluster(scheme, data).model
    monkeypatch.setattr(neighbours, "_BOX_ROWS", 6)
    boxed = core.cluster(scheme, data).model
    assert np.array_equal(boxed.labels, whole.labels)
    assert np.array_equal(boxed.neighbours, whole.neighbours)


def test_farthest_first_starts_k_means_from_filled_in_rows():
    data = table("x numeric; y numeric", ["0,?", "9,2", "4,?", "5,4"])
    text = core.cluster("SimpleKMeans -N 4 -init 3 -M", data).text
    assert all(f": {row}\n" in text for row in ("0,3", "4,3"))


def test_em_restarts_as_weka_does():
    """Twelve fits fail on these made-up rows. The priors are those that Weka prints."""
    rows = (
        "1,0.83,v,{1} 2,0.78,v,{3} 3,-1.50,u,{3} 1,2.46,v,{0.5} 2,0.35,u,{0.5} 4,4.96,w,{2} "
        "1,0.15,v,{2} 0,-0.69,u,{3} 1,2.64,v,{0.5} 3,4.55,w,{1} 3,0.31,u,{0.5} 3,0.27,u,{2}"
    )
    result = core.cluster("EM -N 8 -S 80", table("a numeric; b numeric; c {u,v,w}", rows.split()))
    assert "(0.13) (0.16) (0.16) (0.08) (0.31) (0.16)" in squeezed(result.text)


def test_em_marks_only_whole_iterations():
    document = core.cluster("EM -N 2 -I 4", core.load("glass")).working()
    (chart,) = [each.picture for each in document if isinstance(each, Figure)]
    assert chart.x_ticks == ["0", "1", "2", "3"]


def test_a_job_that_would_outgrow_the_memory_is_refused_with_a_remedy(monkeypatch):
    monkeypatch.setattr(memory, "available_memory", lambda: 1e9)
    with pytest.raises(core.PukekoError, match=r"need about 5.0 GB .* 1.0 GB is free.* 39% .*SimpleKMeans"):
        core.cluster("HierarchicalClusterer -L COMPLETE", cloud(10_000))


@pytest.mark.parametrize(
    ("configuration", "data", "message"),
    [
        ("SimpleKMeans -init 2 -periodic-pruning 0", line(1), "must be 1 or more"),
        ("SimpleKMeans -A ChebyshevDistance", line(1), "Euclidean or Manhattan"),
        ("SimpleKMeans -init 3", line("1,{2}", 3), "cannot use row weights"),
        ("EM -N 0", line(1), "1 or more, or -1"),
        ("EM", line(1, "Infinity"), "infinite values, as in x"),
        ("FarthestFirst", line(), "at least one row"),
    ],
)
def test_refusals_say_why(configuration, data, message):
    with pytest.raises(core.PukekoError, match=message):
        core.cluster(configuration, data)


@pytest.mark.parametrize(
    "configuration",
    ["SimpleKMeans -N 3", "SimpleKMeans -M -A ManhattanDistance", "EM -N 2", "DBSCAN -M 2"]
    + [f"HierarchicalClusterer -L {each.value}" for each in Link],
)
def test_the_working_adds_up_with_weights_and_gaps(configuration):
    data = core.load("labor").select([0, 1, 2, 4, 5, 16])
    data = replace(data, weights=1 + np.arange(len(data)) % 3 / 2).take(np.arange(18))
    document = core.cluster(configuration, data, core.ClassesToClusters()).working()
    sums = [
        each for each in document if isinstance(each, Equation) and "^" not in plain(each.numbers).replace("^2", "")
    ]
    assert assert_sums_hold(sums) >= 2


def test_explain_prints_each_iteration(capsys):
    assert command_line.main(["explain", "SimpleKMeans", "-t", "weather.numeric"]) == 0
    out = capsys.readouterr().out
    assert all(text in out for text in ("Iteration 3", "No row moved", "16.2375"))


def test_the_finest_branches_of_a_dendrogram_are_faint():
    tree = dendrogram_of(core.cluster(f"HierarchicalClusterer -N 1 {RAW}", line(*np.arange(50) ** 2)).model)
    faint, full = tree.strokes(least_rows=2)
    assert (faint.is_faint, full.is_faint, len(faint.lines) + len(full.lines)) == (True, False, 3 * 49)
    assert set(faint.lines[:, :, 0].min(axis=1)) == {0}  # only arms that start at a single row


def test_a_dendrogram_has_a_bracket_for_each_merge():
    tree = dendrogram_of(core.cluster(f"HierarchicalClusterer {RAW}", line(0, 10, 1, 13)).model)
    assert (tree.order.tolist(), tree.cut) == ([0, 2, 1, 3], 6)
    assert tree.brackets[-1].tolist() == [[1, 0.5], [9, 0.5], [9, 2.5], [3, 2.5]]
    assert b"Link distance (SINGLE)" in image_bytes(tree, "svg")


@pytest.mark.parametrize("configuration", ["SimpleKMeans", "EM", "FarthestFirst", "HierarchicalClusterer -P", "DBSCAN"])
def test_one_row_is_enough(configuration):
    result = core.cluster(configuration, line(4))
    assert len(result.assignments) == 1
    assert core.working(result)
