"""What the recorded outputs in tests/recorded/instance_filters do not show."""

import numpy as np
import pytest

from core.api.schemes import data_filter
from core.compat.random import JavaRandom, text_hash
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset, sparse_columns
from core.formats.arff_writer import row_texts
from core.support.errors import DataError, OptionError
from tests.support import table

CHOOSERS = [
    "Randomize",
    "unsupervised.instance.Resample -Z 50",
    "RemovePercentage",
    "RemoveRange -R 1",
    "RemoveDuplicates",
    "supervised.instance.Resample -B 1",
    "SpreadSubsample -M 1",
    "ClassBalancer",
    "StratifiedRemoveFolds -N 2",
]


def numbered(classes="aaaabaab"):
    """Each row's weight is its number."""
    rows = [f"{number},{label},{{{number}}}" for number, label in enumerate(classes, 1)]
    return table("n numeric; y {a,b,unused}", rows).with_class(-1)


def lines(data):
    return "".join(row_texts(data, 6)).splitlines()


@pytest.mark.parametrize("line", CHOOSERS)
def test_later_data_passes_through_whole(line):
    later = numbered("abba")
    assert lines(data_filter(line).fit(numbered()).apply(later)) == lines(later)


@pytest.mark.parametrize("line", [line for line in CHOOSERS if line != "ClassBalancer"])
def test_weights_travel_with_their_rows(line):
    filtered = data_filter(line).apply(numbered())
    assert len(filtered)
    assert filtered.weights.tolist() == filtered.column("n").tolist()


@pytest.mark.parametrize("line", [*CHOOSERS, "RemoveWithValues -L 1"])
def test_a_table_too_large_to_be_dense_stays_sparse(line):
    size = 100_000  # squared, that is 80 GB
    attributes = (*(Attribute(f"word{number}") for number in range(size - 1)), numbered().class_attribute)
    rows = np.arange(size)
    columns = sparse_columns(rows % 500 + size - 500, rows, np.ones(size), (size, size))
    filtered = data_filter(line).apply(Dataset("wide", attributes, columns, np.ones(size), rows >= 0, size - 1))
    assert not isinstance(filtered.columns, np.ndarray)
    assert filtered.sparse_rows.all()


def test_a_sample_and_its_inverse_split_the_rows():
    line = "unsupervised.instance.Resample -Z 40 -no-replacement"
    drawn, left = (data_filter(line + flag).apply(numbered()).column("n").tolist() for flag in ("", " -V"))
    assert len(drawn) == 3
    assert sorted(drawn + left) == list(range(1, 9))


@pytest.mark.parametrize("name", ["unsupervised.instance.Resample", "supervised.instance.Resample"])
@pytest.mark.parametrize("percent", ["1e12", "1e308"])
def test_a_sample_that_would_fill_the_memory_is_refused(name, percent):
    with pytest.raises(DataError, match=r"50,000,000 values.*312500000 at most"):
        data_filter(f"{name} -Z {percent}").apply(numbered())


def test_remove_with_values_also_filters_later_data_unless_told_not_to():
    later = numbered("abba")
    assert data_filter("RemoveWithValues -L 1").fit(numbered()).apply(later).column("n").tolist() == [2, 3]
    assert len(data_filter("RemoveWithValues -L 1 -F").fit(numbered()).apply(later)) == 4


def test_a_label_that_left_the_header_is_missing_in_later_data():
    fitted = data_filter("RemoveWithValues -L 1 -H -F").fit(numbered())
    assert lines(fitted.apply(numbered("ab"))) == ["1,?", "2,b,{2}"]


@pytest.mark.parametrize(("flags", "kept"), [("", [1, 3]), ("-V", [2, 3]), ("-M", [1]), ("-M -V", [2])])
def test_missing_values_are_removed_only_when_matched(flags, kept):
    assert data_filter(f"RemoveWithValues -L 2 {flags}").apply(numbered("ab?")).column("n").tolist() == kept


@pytest.mark.parametrize(
    "rows",
    [
        ["0,0", "?,1", "-0,0", "1,0", "?,1,{2}", "0,1"],
        ["{}", "{0 ?,1 1}", "{0 -0}", "{0 1}", "{0 ?,1 1},{2}", "{1 1}"],
    ],
)
def test_duplicates_agree_in_missing_values_and_zeros_but_need_not_in_weight(rows):
    data = table("a numeric; b numeric", rows)
    assert lines(data_filter("RemoveDuplicates").apply(data)) == lines(data.take(np.array([0, 1, 3, 5])))


def test_balancing_shares_the_weight_among_the_declared_labels():
    balanced = data_filter("ClassBalancer").apply(numbered())
    assert np.bincount(balanced.classes, balanced.weights) == pytest.approx([36 / 3, 36 / 3])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("unsupervised.instance.Resample -V", "only works together with noReplacement"),
        ("supervised.instance.Resample -no-replacement -Z 101", "100 at most"),
        ("RemovePercentage -P 101", "at most 100"),
        ("RemoveRange -R top", "a list of numbers"),
        ("RemoveRange -R 5-9", "only 8"),
        ("RemoveWithValues -L 4", "'y' has only 3 labels"),
        ("StratifiedRemoveFolds -N 3 -F 4", "no fold 4 among 3"),
        ("StratifiedRemoveFolds", "8 rows cannot fill 10 folds"),
    ],
)
def test_a_refusal_names_the_cause(line, advice):
    with pytest.raises((OptionError, DataError), match=advice):
        data_filter(line).apply(numbered())


def test_a_string_cannot_be_tested_for_its_value():
    with pytest.raises(DataError, match="'note', which is a string"):
        data_filter("RemoveWithValues").apply(table("note string", ["hello"]))


def test_the_generator_gives_javas_other_draws():
    assert JavaRandom(1).any_integer() == -1155869325
    assert JavaRandom(1).fractions(1).tolist() == [0.7308781907032909]
    assert text_hash("overcast,mild,high,TRUE,yes") == -575924428


@pytest.mark.parametrize(("bound", "count"), [(1, 1), (7, 0), (8, 8), (5000, 4999)])
def test_distinct_draws_use_up_no_more_of_the_generator_than_they_need(bound, count):
    draws = JavaRandom(3).integers(np.full(100_000, bound)).tolist()
    expected = list(dict.fromkeys(draws))[:count]
    used = draws.index(expected[-1]) + 1 if count else 0
    random = JavaRandom(3)
    assert random.distinct(bound, count).tolist() == expected
    assert random.integers(np.full(5, bound)).tolist() == draws[used : used + 5]
