"""What the recorded Weka output does not cover."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.algorithms.associations import item_sets, limits, rules
from core.algorithms.associations.items import Items, labels_of
from core.cli.main import main
from core.dataset.attribute import Attribute, Kind
from core.explain.association_rule import rule_working
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table


def flags(columns):
    attributes = [Attribute(f"a{number}", Kind.NOMINAL, ("f", "t")) for number in range(len(columns))]
    return core.Dataset.from_columns("flags", attributes, np.array(columns, dtype=float))


@given(st.integers(0, 1000), st.integers(1, 140), st.integers(1, 30))
def test_the_levels_hold_every_large_set_in_order(seed, count, needed):
    data = flags(np.random.default_rng(seed).choice([0, 1, 1, np.nan], (4, count)))
    items = Items(data, labels_of(data, range(4)))
    held = np.array([items.rows_with(item) for item in items.members])
    every = [
        (list(each), held[list(each)].all(axis=0).sum()) for k in range(1, 5) for each in combinations(range(8), k)
    ]
    levels = item_sets.large_item_sets(items, needed)
    found = [pair for level in levels for pair in zip(level.sets.tolist(), level.counts, strict=True)]
    assert found == [pair for pair in every if pair[1] >= needed]


@pytest.mark.parametrize("line", ["Apriori -N 40 -C 0.5 -I", "Apriori -T 1 -N 7", "FPGrowth -N 60 -C 0.6"])
def test_the_size_of_a_batch_changes_nothing(line, monkeypatch):
    expected = core.associate(line, data := core.load("baskets")).text
    monkeypatch.setattr(item_sets, "_BATCH_WORDS", 1)
    monkeypatch.setattr(rules, "_BATCH", 4)
    assert core.associate(line, data).text == expected


def test_a_metric_brings_its_own_minimum_unless_one_is_given():
    data = core.load("weather.nominal")
    for line, expected in {"-T 1": "<lift>: 1.1", "-T 2": "<leverage>: 0.1", "-C 0.9 -T 1": "<lift>: 0.9"}.items():
        assert f"{expected}\n" in core.associate(f"Apriori {line}", data).text


@pytest.mark.parametrize(
    ("line", "sample", "reason"),
    [
        ("Apriori", "cpu", "numeric attributes.*and 3 more.*Discretize"),
        ("Apriori", "reviews", "string attributes: text"),
        ("FPGrowth", "weather.nominal", "multi-valued nominal attributes: outlook and temperature"),
        ("Apriori -A -T 1", "vote", "ranked by confidence"),
        ("Apriori -A -c 6", "weather.nominal", "only 5 attributes"),
        ("Apriori -D 1e-9", "baskets", "delta is so small"),
        ("Apriori -S 0", "baskets", "significanceLevel"),
    ],
)
def test_refusals_name_the_cause(line, sample, reason):
    with pytest.raises(core.PukekoError, match=reason):
        core.associate(line, core.load(sample))


def test_weights_and_an_empty_table_are_refused():
    data = core.load("baskets")
    for unfit, reason in ((replace(data, weights=data.weights * 2), "row weights"), (data.header(), "one row")):
        with pytest.raises(core.PukekoError, match=reason):
            core.associate("Apriori", unfit)


def test_things_that_nobody_buys_are_blamed_for_an_explosion():
    data = flags(np.vstack([np.zeros((60, 20)), np.tile([0, 1], (3, 10))]))
    with pytest.raises(core.PukekoError, match=r"1,000,000 large item sets\. Nearly every row has a0=f.*treatZeroAs"):
        core.associate("Apriori", data)
    assert len(core.associate("Apriori -Z", data).rules) == 10


@pytest.mark.parametrize(
    ("module", "limit", "what"),
    [
        (item_sets, "MOST_ITEM_SETS", "large item sets"),
        (item_sets, "MOST_CANDIDATES", "candidate item sets"),
        (rules, "MOST_SPLITS", "rules to try"),
        (rules, "MOST_RULES", "rules to list"),
    ],
)
def test_each_limit_says_where_to_stop(module, limit, what, monkeypatch):
    monkeypatch.setattr(module, limit, 200)
    with pytest.raises(core.PukekoError, match=f"more than 200 {what}.*The cycle before.*lowerBoundMinSupport"):
        core.associate("Apriori -N 5000", core.load("vote"))


def test_a_search_that_would_outgrow_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "_ASSUMED_FREE", 0)
    monkeypatch.setattr(limits, "available_memory", lambda: 100)
    with pytest.raises(core.PukekoError, match="of memory"):
        core.associate("Apriori", core.load("vote"))


def test_the_working_of_the_weather():
    text = squeezed(core.working(core.associate("Apriori", core.load("weather.nominal"))))
    for expected in (
        "17 0.15 2 58",
        "57 candidates: 0 pruned, 57 counted, 47 large.",
        "pruned: {humidity=normal, play=no} is not large",
        "outlook=overcast ⇒ play=yes 4 1.0000 kept",
        "play=yes ⇒ outlook=overcast 9 0.4444 dropped",
        "(4 / 4)/(9 / 14) = 1.5556",
    ):
        assert expected in text


@pytest.mark.parametrize("line", ["Apriori -T 2", "Apriori -A -C 0.5", "Apriori -S 0.05", "FPGrowth -T 3 -P 1"])
def test_the_sums_of_a_rule_hold_with_missing_values(line):
    result = core.associate(line, data := core.load("vote"))
    assert all(assert_sums_hold(rule_working(result.rules, len(data), rule)) == 5 for rule in range(10))
    assert "Rule 1" in core.working(result)


def test_the_working_of_class_rules_counts_within_each_class():
    data = table("a {x,y}; b {x,y}; c {p,q}", ["x,x,p", "x,x,p", "x,y,q", "y,x,?"])
    text = squeezed(core.working(core.associate("Apriori -A -M 0.5 -C 0.6", data)))
    assert "Level 1, rows with c=p" in text
    assert "c=q" not in text
    assert "{a=x} 2 0.5000 large {a=y} 0 0.0000 too few rows" in text


def test_explaining_one_rule(capsys):
    assert main(["explain", "FPGrowth", "-t", "baskets", "-rule", "2"]) == 0
    assert capsys.readouterr().out.startswith("=== Rule 2 ===")
    assert main(["explain", "FPGrowth", "-t", "baskets", "-rule", "99"]) == 1
    assert "There is no rule 99" in capsys.readouterr().err
