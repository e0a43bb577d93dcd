"""J48 and PART give the same models, to the last bit, in NumPy and in machine code."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.algorithms.classifiers.trees.j48.compiled import arrays
from core.support import compiled
from tests.support import table

OPTIONS = ["", "-B", "-U -M 1", "-J -C 0.05", "-M 0 -C 0.6", "-M 7 -doNotMakeSplitPointActualValue"]
LINES = [f"{name} {options}" for name in ("J48", "PART") for options in OPTIONS] + ["J48 -S -O -A"]


def assert_agree(line, data):
    outcomes = []
    for is_compiled in (False, True):
        with mock.patch.object(compiled, "forced", is_compiled):
            try:
                model = core.classifier(line).fit(data)
                outcomes.append((str(model), model.distributions(data).tolist()))
            except core.PukekoError as error:
                outcomes.append(str(error))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("name", ["labor", "glass", "breast-cancer"])
def test_on_the_samples(name, line):
    assert_agree(line, core.load(name))


@given(st.integers(0, 10**6), st.integers(1, 60), st.sampled_from([0, 0.2, 0.9]), st.booleans(), st.sampled_from(LINES))
def test_on_made_up_tables(seed, count, missing, is_weighted, line):
    random = np.random.default_rng(seed)
    cells = random.integers(0, [[3], [40], [2], [5], [3]], (5, count)).astype(float)
    cells[random.random(cells.shape) < np.array([[missing]] * 4 + [[0.05]])] = np.nan
    data = table("a real; b real; c {p,q}; d {p,q,r,s,t,u}; class {x,y,z}", ["?,?,?,?,?"] * count)
    weights = random.integers(0, 30, count) / 7 if is_weighted else np.ones(count)
    assert_agree(line, replace(data, columns=cells, weights=weights))


def test_a_tree_that_runs_out_of_room_is_grown_again(monkeypatch):
    data = core.load("glass")
    monkeypatch.setattr(arrays, "_FIRST_CAPACITY", 3 - len(data))
    monkeypatch.setattr(arrays, "_LONG_WORK", 1)
    for line in ("J48", "PART"):
        assert_agree(line, data)
