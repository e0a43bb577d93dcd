"""The quick ways to a hierarchical clustering give the merges of the plain one, in which every link enters a heap."""

import tracemalloc

import numpy as np
import pytest

import core
from core.algorithms.clusterers import hierarchical
from core.algorithms.clusterers.hierarchical.heap import merges_by_heap
from core.algorithms.clusterers.hierarchical.linkage import Link
from core.algorithms.distances.metrics import EuclideanDistance
from core.dataset.attribute import Attribute, Kind
from core.scheme.space import Space, each_to_each
from core.support import compiled, memory

NUMBERS = {
    "all ties": lambda random, shape: random.integers(0, 3, shape),
    "ties but for rounding": lambda random, shape: random.integers(0, 12, shape) / 10,
    "no ties": lambda random, shape: random.normal(size=shape),
    "far from zero": lambda random, shape: random.normal(size=shape) ** 3 + 1e9,
}


def made_up(kind, rows, gaps=0.0):
    random = np.random.default_rng(rows)
    values = np.vstack([NUMBERS[kind](random, (3, rows)), random.integers(0, 3, (1, rows))]).astype(float)
    values[random.random(values.shape) < gaps] = np.nan
    attributes = [*map(Attribute, "xyz"), Attribute("kind", Kind.NOMINAL, tuple("abc"))]
    return core.Dataset.from_columns("made up", attributes, values).with_class(None)


def merges_of(model):
    return [(*pair, link) for pair, link in zip(model.merges.pairs.tolist(), model.merges.links.tolist(), strict=True)]


@pytest.mark.parametrize("link", [each.value for each in Link if each is not Link.NEIGHBOR_JOINING])
@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize(("gaps", "flags"), [(0, ""), (0.03, ""), (0.03, "-D")])
def test_the_merges_are_those_of_the_heap_to_the_last_bit(monkeypatch, link, kind, gaps, flags):
    scheme = f'HierarchicalClusterer -L {link} -A "EuclideanDistance {flags}"'
    monkeypatch.setattr(compiled, "forced", True)
    model = core.cluster(scheme, made_up(kind, 70, gaps)).model
    monkeypatch.setattr(compiled, "forced", False)
    assert merges_of(model) == list(merges_by_heap(lambda: model.scheme.linkage(model.stored, model.space)))


def test_the_bounds_on_ward_lie_just_below_its_links(monkeypatch):
    monkeypatch.setattr(compiled, "forced", True)
    model = core.cluster("HierarchicalClusterer -L WARD", made_up("no ties", 300, 0.02)).model
    linkage = model.scheme.linkage(model.stored, model.space)
    shortfalls = []
    for lower, higher in model.merges.pairs[:-1].tolist():
        others, bounds, is_bound = linkage.merge_roughly(lower, higher)
        shortfalls += (linkage.links(lower, others) - bounds)[is_bound].tolist()
    assert len(shortfalls) > 100
    assert 0 < min(shortfalls) < np.median(shortfalls) < 0.2


def test_single_linkage_keeps_no_table_of_pairs():
    data = made_up("no ties", 1500)
    tracemalloc.start()
    hierarchical.HierarchicalClusterer().fit(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1500**2


def test_past_the_limit_single_linkage_keeps_its_heights_and_clusters_despite_ties(monkeypatch):
    data = made_up("ties but for rounding", 80)
    within = core.cluster("HierarchicalClusterer", data).model.merges
    monkeypatch.setattr(hierarchical, "MOST_FOR_ALL_PAIRS", 79)
    past = core.cluster("HierarchicalClusterer", data).model.merges
    assert np.array_equal(past.links, within.links)
    assert not np.array_equal(past.pairs, within.pairs)
    for count in 79 - np.flatnonzero(np.diff(past.links)):
        assert np.array_equal(past.cut(count), within.cut(count))


def test_the_other_links_refuse_past_the_limit():
    with pytest.raises(core.PukekoError, match=r"WARD .* up to 10,000 rows, and there are 10,001.*Resample.*SINGLE"):
        core.cluster("HierarchicalClusterer -L WARD", made_up("no ties", 10_001))


def test_ties_that_would_outgrow_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr(memory, "available_memory", lambda: 1e7)
    with pytest.raises(core.PukekoError, match=r"1,500 rows are equal.* 56 MB .* 10 MB is free"):
        core.cluster("HierarchicalClusterer", made_up("all ties", 1500))


@pytest.mark.parametrize("gaps", [0, 0.1, 0.9])
def test_the_nearest_row_is_the_first_of_equals_with_missing_values_too(gaps):
    data = made_up("all ties", 200, gaps)
    space = Space.of(data, EuclideanDistance())
    points = space.points_of(data)
    measured = each_to_each(space.distances, points, points[:, :40])
    assert np.array_equal(space.nearest(points, points[:, :40]), measured.argmin(axis=1))
