"""What the recorded outputs in tests/recorded/label_filters do not show."""

import numpy as np
import pytest

import core
from core.algorithms.filters.unsupervised.attribute import noise
from core.api.schemes import data_filter
from core.formats.arff_writer import row_texts
from tests.support import table

HEADER = "size {s,M,l}; note string; shade {dark,pale}; x numeric; y {a,b}"
TRAINING = table(HEADER, ["s,p,dark,1,a", "s,q,pale,2,a", "M,p,dark,3,b", "l,r,pale,4,b"]).with_class("y")
LATER = table(HEADER, ["l,new,dark,5,b", "M,p,?,6,?", "?,?,pale,7,a"]).with_class("y")


def texts(data, name):
    return " ".join(map(data.attributes[data.index_of(name)].text, data.column(name)))


@pytest.mark.parametrize(
    ("line", "column", "expected"),
    [
        ("AddNoise -C 1 -P 100", "size", "l M ?"),
        ("ReplaceWithMissingValue -P 1", "x", "5 6 7"),
        ("Copy -R note", "Copy of note", "new p ?"),
        ("CartesianProduct -R first-last", "size_x_shade", "l_x_dark ? ?"),
        ("Obfuscate", "A1", "V3 V2 ?"),
        ("Obfuscate", "note", "new p ?"),
        ("RenameNominalValues -R shade -V -N l:M,M:l", "size", "M l ?"),
        ("AddValues -C 1 -L xl -S", "note", "new p ?"),
        ("SortLabels", "size", "l M ?"),
        ("SwapValues -C size", "size", "l M ?"),
        ("OrdinalToNumeric", "size", "2 1 ?"),
        ("MergeTwoValues -C 1", "size", "s_l M ?"),
        ("MergeManyValues -C 1 -R 3 -L m", "size", "m m ?"),
        ("MergeInfrequentNominalValues -R 1", "size_merged_infrequent_values", "M_or_l M_or_l ?"),
    ],
)
def test_later_data_is_converted_with_what_was_learnt(line, column, expected):
    assert texts(data_filter(line).fit(TRAINING).apply(LATER), column) == expected


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "line",
    [
        "Copy -R 1,3",
        "CartesianProduct -R 1,4",
        "RandomSubset -N 2",
        "RemoveByName -E .*y",
        "Obfuscate",
        "RenameRelation",
        "RenameNominalValues -R first-last -N rainy:overcast,yes:play",
        "AddValues -C 1 -L foggy -S",
        "SortLabels",
        "SwapValues",
        "OrdinalToNumeric",
        "MergeTwoValues -C 1",
        "MergeManyValues -C 1",
        "MergeInfrequentNominalValues -R first-last -N 6",
    ],
)
def test_a_saved_model_predicts_raw_rows_with_no_class_through_the_step(line, tmp_path):
    weather = core.load("weather.nominal")
    filtered = data_filter(line).apply(weather)
    result = core.evaluate("NaiveBayes", filtered, core.TrainingSet())
    core.save_model(result, tmp_path / "step.model")
    predicted = core.predict(tmp_path / "step.model", weather.select([3, 2, 1, 0]), probabilities=True)
    assert np.allclose(predicted.column(-1), result.model.distributions(filtered)[:, -1])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("SortLabels", ("M", "l", "s")),
        ("SortLabels -S non-case", ("l", "M", "s")),
        (r'AddValues -C 1 -L "\"x,y\",, z,s"', ("s", "M", "l", "x,y", " z")),
    ],
)
def test_the_declared_labels(line, expected):
    assert data_filter(line).apply(TRAINING).attributes[0].labels == expected


def test_merged_ranges_keep_one_pair_of_apostrophes():
    ranges = data_filter("unsupervised.attribute.Discretize -B 3").apply(TRAINING)
    merged = data_filter("MergeTwoValues -C x -S 2").apply(ranges)
    assert merged.attributes[3].labels == ("'(-inf-2]_(2-3]'", "'(3-inf)'")


@pytest.mark.parametrize(("line", "expected"), [("SwapValues -C 1", "{0 b,1 2},{3}"), ("SortLabels", "b,2,{3}")])
def test_a_sparse_row_keeps_its_meaning_and_its_weight(line, expected):
    data = table("k {b,a}; x numeric", ["{1 2},{3}"])
    row = "".join(row_texts(data_filter(line).apply(data), 6)).strip()
    assert row == expected


def test_noise_changes_the_same_share_of_each_label():
    iris = core.load("iris")
    noisy = data_filter("AddNoise -P 20").apply(iris)
    assert np.bincount(iris.classes[noisy.classes != iris.classes]).tolist() == [10, 10, 10]


def test_a_subset_of_more_attributes_than_there_are_is_all_of_them():
    assert data_filter("RandomSubset -N 9").apply(TRAINING).attributes == TRAINING.attributes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("AddNoise -C x", "'x' is numeric, not nominal. Set attributeIndex .* to one of size, shade and y"),
        ("AddNoise -P 101", "from 0 to 100"),
        ("AddNoise -P Infinity", "from 0 to 100"),
        ("ReplaceWithMissingValue -P 10", "at most 1"),
        ("MergeTwoValues", "'y' is the class.*No class"),
        ("MergeTwoValues -C 1 -F 3 -S 2", "must be greater than firstValueIndex"),
        ("MergeTwoValues -C 1 -F small", "one label's number"),
        ("MergeManyValues -C 1 -R 2-4", "past the labels of 'size', which are 1 s, 2 M and 3 l"),
        ("RenameNominalValues -N s=small", "'s=small' .* old:new"),
        ("RemoveByName -E *id", "not a regular expression"),
        ("Copy -R 1,1", "same name: Copy of size"),
        ("CartesianProduct -R size,y", "two nominal attributes or more"),
    ],
)
def test_a_refusal_says_why(line, message):
    with pytest.raises(core.PukekoError, match=message):
        data_filter(line).apply(TRAINING)


@pytest.mark.parametrize(
    ("line", "header", "message"),
    [
        ("AddNoise", "k {a}", "2 or more labels, and 'k' has 1"),
        ("MergeTwoValues -S 2", "k {a,b,a_b}", "'a_b', which 'k' has already"),
        ("CartesianProduct -R 1-2", "j {a,a_x_a}; k {a,a_x_a}", "same name"),
        ("CartesianProduct -R first-last", ";".join(f"k{n} {{a,b}}" for n in range(17)), "100,000 combinations"),
    ],
)
def test_labels_that_will_not_do(line, header, message):
    data = table(header, ["{}"]).with_class(None)
    with pytest.raises(core.PukekoError, match=message):
        data_filter(line).apply(data)


def test_gaps_in_a_huge_sparse_table_are_refused(monkeypatch):
    monkeypatch.setattr(noise, "MOST_VALUES", 3)
    data = table("x numeric; y numeric", ["{}", "{}"]).with_class(None)
    with pytest.raises(core.PukekoError, match="more than 3 values"):
        data_filter("ReplaceWithMissingValue").apply(data)
