"""What the recorded outputs in tests/recorded/attribute_filters do not show."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.filters.unsupervised.attribute import principal_components
from core.api.schemes import data_filter
from core.formats.arff_writer import row_texts
from core.support.errors import DataError, OptionError
from tests.support import table

HEADER = "x numeric; note string; y {a,b}"
TRAINING = table(HEADER, ["0,p,a", "2,q,a", "4,p,b"])
LATER = table(HEADER, ["8,q,b", "2,new,?", "?,p,a"])


def lines(data):
    return "".join(row_texts(data, 6)).splitlines()


def names(data):
    return [attribute.name for attribute in data.attributes]


@pytest.mark.parametrize(
    ("line", "column", "expected"),
    [
        ("Normalize", "x", "2 0.5 ?"),
        ("Standardize", "x", "3 0 ?"),
        ("Center", "x", "6 0 ?"),
        ("ReplaceMissingValues", "x", "8 2 2"),
        ("ReplaceMissingValues -unset-class-temporarily", "y", "b ? a"),
        ("unsupervised.attribute.Discretize -B 2", "x", "'(2-inf)' '(-inf-2]' ?"),
        ("NumericToNominal", "x", "? 2 ?"),
        ("StringToNominal -R 2", "note", "q ? p"),
        ("AddID", "ID", "4 5 6"),
        ("InterquartileRange -O 0.1 -E 9", "Outlier", "yes no no"),
    ],
)
def test_later_data_is_converted_with_what_was_learnt(line, column, expected):
    later = data_filter(line).fit(TRAINING).apply(LATER)
    attribute = later.attributes[names(later).index(column)]
    assert " ".join(map(attribute.text, later.column(column))) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Normalize",
        "Standardize",
        "Center",
        "ReplaceMissingValues",
        "NumericToBinary",
        "MathExpression",
        "PKIDiscretize",
    ],
)
def test_the_class_is_spared_unless_asked_for(line):
    data = table("x numeric; y numeric", ["1,5", "2,?", "3,9", "4,9", "5,7"])
    np.testing.assert_equal(data_filter(line).apply(data).class_values, data.class_values)
    converted = data_filter(f"{line} -unset-class-temporarily").apply(data)
    assert not np.array_equal(converted.class_values, data.class_values, equal_nan=True)


@pytest.mark.parametrize(
    ("line", "class_name"),
    [
        ("Reorder -R last-first", "y"),
        ("AddID", "y"),
        ("Add", "y"),
        ("RemoveType -T nominal", "y"),
        ("Remove -R 3", None),
    ],
)
def test_the_class_follows_its_column(line, class_name):
    data = data_filter(line).apply(TRAINING)
    assert (None if data.class_index is None else data.class_attribute.name) == class_name


def test_weights_count_in_means_and_modes_and_stay_with_their_rows():
    data = table("x numeric; k {a,b}; y {a}", ["0,a,a", "0,a,a", "10,b,a,{3}", "?,?,a,{2}"])
    assert lines(data_filter("ReplaceMissingValues").apply(data))[-1] == "6,b,a,{2}"
    assert data_filter("InterquartileRange").apply(data).weights.tolist() == [1, 1, 3, 2]


@pytest.mark.parametrize("line", ["Normalize", "NumericToBinary", "Remove -R 2", "AddID", "ReplaceMissingValues"])
def test_word_vectors_stay_sparse(line):
    data = data_filter(line).apply(data_filter("StringToWordVector").apply(core.load("reviews")))
    assert data.sparse_rows.all()
    assert data.columns.nnz < len(data) * len(data.attributes) / 4


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Normalize -T 5", ["0,?,a"] * 3),
        ("Standardize", ["0,?,a"] * 3),
        ("ReplaceMissingValues", ["0.1,0,a"] * 3),
        ("RemoveUseless", ["a"] * 3),
        ("unsupervised.attribute.Discretize", [r"'\'All\'',?,a"] * 3),
    ],
)
def test_constant_and_empty_attributes(line, expected):
    data = table("same numeric; empty numeric; y {a}", ["0.1,?,a"] * 3)
    assert [each.removeprefix("-") for each in lines(data_filter(line).apply(data))] == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Remove -R first-last", "every attribute"),
        ("Reorder -R 3,3", "listed more than once"),
        ("MakeIndicator -C 1", "'x' is numeric"),
        ("AddID -N x", "same name: x"),
        ("PrincipalComponents", "note"),
        ("unsupervised.attribute.Discretize -B 40 -precision 0", "Raise binRangePrecision"),
        ("unsupervised.attribute.Discretize -F -O", "only works for equal widths"),
        ("InterquartileRange -O 7 -E 6", "must be below"),
        ("Add -L a,a", "repeated"),
        ("Add -T DAT -F qq", "letter q"),
    ],
)
def test_a_refusal_names_the_cause(line, cause):
    with pytest.raises((DataError, OptionError), match=cause):
        data_filter(line).apply(TRAINING)


@pytest.mark.parametrize("line", ["Normalize", "unsupervised.attribute.Discretize"])
def test_infinity_cannot_be_scaled_or_cut_evenly(line):
    with pytest.raises(DataError, match=r"'x' .*[Ii]nfinit"):
        data_filter(line).apply(table("x numeric; y {a}", ["1,a", "Infinity,a"]))


def test_a_formula_may_push_a_date_past_the_year_9999():
    """The last day is that of Java's longest integer, as in Weka."""
    data = table("day date yyyy-MM-dd; y {a}", ["1970-01-01,a", "2020-01-01,a"])
    assert lines(data_filter("MathExpression -E A*A").apply(data)) == ["1970-01-01,a", "292278994-08-17,a"]


def test_outlier_marks_take_their_attributes_weight():
    data = replace(TRAINING, attributes=(replace(TRAINING.attributes[0], weight=2.0), *TRAINING.attributes[1:]))
    assert [each.weight for each in data_filter("InterquartileRange -M").apply(data).attributes[3:]] == [2, 2, 2]


def test_principal_components_are_uncorrelated_and_keep_the_variance():
    glass = core.load("glass")
    scores = (result := data_filter("PrincipalComponents -R 1").apply(glass)).block(result.predictors)
    covariances = np.cov(scores)
    np.testing.assert_allclose(covariances, np.diag(np.sort(covariances.diagonal())[::-1]), atol=1e-9)
    assert covariances.trace() == pytest.approx(len(glass.predictors))


def test_principal_components_refuse_too_many_attributes(monkeypatch):
    monkeypatch.setattr(principal_components, "MOST_INPUTS", 3)
    with pytest.raises(DataError, match="at most 3 attributes"):
        data_filter("PrincipalComponents").apply(core.load("iris"))
