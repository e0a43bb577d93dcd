import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.compat import elementary
from core.compat.arithmetic import EPSILON, clear_winners
from core.compat.dates import DatePattern
from core.compat.numbers import aligned, fixed, java_double, parse_number, rounded
from core.compat.random import JavaRandom, swapped
from core.compat.sorting import weka_order


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.625, 2, "0.63"),
        (1.005, 2, "1"),
        (50.0, 4, "50"),
        (-1e-9, 6, "-0"),
        (0.0078125, 6, "0.007813"),
        (0.5000005, 6, "0.5"),
        (5e-7, 6, "0.000001"),
        (1e22, 6, "1" + "0" * 22),
        (123456789012.34567, 6, "123456789012.34567"),
        (math.nan, 2, "NaN"),
        (-math.inf, 2, "-Infinity"),
    ],
)
def test_rounding(value, decimals, text):
    assert rounded(value, decimals) == text


def test_other_number_formats():
    assert aligned(50, 12, 4) == "     50     "
    assert aligned(12345.5, 6, 2) == "12345.5"
    assert fixed(0.0625, 3) == "0.063"
    assert [java_double(each) for each in (3, 1e-4, 1.25e7, 0.001, -0.0)] == [
        "3.0",
        "1.0E-4",
        "1.25E7",
        "0.001",
        "-0.0",
    ]


@given(st.floats(allow_nan=False))
def test_a_number_reads_back(value):
    assert parse_number(java_double(value)) == value


def test_numbers_follow_javas_syntax():
    assert [parse_number(text) for text in ("+.5e1", "1d", "0x1p3")] == [5, 1, 8]
    for text in ("inf", "nan", "1_000", "", "1,5", "١"):  # noqa: RUF001
        with pytest.raises(ValueError, match="not a number"):
            parse_number(text)


def test_the_generator_gives_javas_draws():
    assert JavaRandom(1).integers(np.array([14, 13, 12, 8])).tolist() == [11, 0, 7, 3]


def test_draws_in_bulk_match_draws_one_by_one_even_when_some_are_rejected():
    bounds = np.full(300, 2**30 + 1)  # nearly half of all draws are rejected
    single = JavaRandom(-7)
    assert JavaRandom(-7).integers(bounds).tolist() == [single.integers(bounds[:1])[0] for _ in bounds]


@given(st.lists(st.sampled_from([0.0, 1.0, 2.5, -3.0, math.nan]), max_size=40))
def test_the_replayed_sort_sorts(values):
    order = weka_order(np.array(values))
    assert sorted(order) == list(range(len(values)))
    np.testing.assert_array_equal(np.array(values)[order], np.sort(values))


@given(st.lists(st.lists(st.integers(0, 12), min_size=1, max_size=15), min_size=1, max_size=5))
def test_clear_winners_are_those_of_a_reading_from_the_left(runs):
    scores, expected, start = np.array([step * 0.37 * EPSILON for run in runs for step in run]), [], 0
    for run in runs:
        leader, lead = -1, 0
        for position in range(start, start + len(run)):
            if scores[position] - lead > EPSILON:
                leader, lead = position, scores[position]
        expected.append(leader)
        start += len(run)
    assert clear_winners(scores, np.cumsum([0, *map(len, runs[:-1])])).tolist() == expected


@pytest.mark.parametrize(
    ("pattern", "text", "iso"),
    [
        ("dd/MM/yyyy", "29/02/2024", "2024-02-29 00:00"),
        ("yyyyMMddHHmm", "202103081630", "2021-03-08 16:30"),
        ("EEE, d MMM yy h:mm a", "Mon, 8 Mar 99 12:05 AM", "1999-03-08 00:05"),
        ("d MMMM yyyy 'at' HH:mmZ", "8 March 2021 at 04:30+0000", "2021-03-08 04:30"),
    ],
)
def test_dates_read_and_print(pattern, text, iso):
    moment = DatePattern(pattern).parse(text)
    assert DatePattern("yyyy-MM-dd HH:mm").format(moment) == iso
    assert DatePattern(pattern).format(moment) == text


def test_a_time_zone_in_a_date_counts():
    assert DatePattern("yyyy-MM-dd HH:mmX").parse("1970-01-01 12:00+12:00") == 0


@given(st.integers(500, 3000), st.integers(0, 99), st.none() | st.integers(0, 500))
def test_a_long_shuffle_is_the_same_as_swapping_one_by_one(count, seed, steps):
    items, positions = np.arange(count) * 7, np.arange(count)[::-1][: -1 if steps is None else steps]
    expected = swapped(items, positions, JavaRandom(seed).integers(positions + 1))
    assert np.array_equal(JavaRandom(seed).shuffled(items, steps), expected)


@given(st.integers(0, 999), st.sampled_from([1, 2, 7, 64, 1000, 2**30 + 1]))
def test_single_draws_are_those_of_a_batch(seed, bound):
    random = JavaRandom(seed)
    assert [random.integer(bound) for _ in range(9)] == JavaRandom(seed).integers(np.full(9, bound)).tolist()


@pytest.mark.parametrize("name", ["exp", "log"])
def test_elementary_functions_have_the_last_bit_of_the_maths_library(name):
    values = np.random.default_rng(1).uniform(0.01, 5, (40, 100))
    ours, expected = getattr(elementary, name), np.vectorize(getattr(math, name))(values)
    assert np.array_equal(ours(values), expected)
    assert np.array_equal(ours(values.T), expected.T)
    assert np.array_equal(ours(values[::-1, ::3]), expected[::-1, ::3])
    assert [ours(each) for each in values.flat] == expected.ravel().tolist()
    assert ours(values[:0]).shape == (0, 100)
    assert elementary.power(values[0], 1.7).tolist() == [each**1.7 for each in values[0].tolist()]
