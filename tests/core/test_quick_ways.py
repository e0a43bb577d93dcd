"""The short cuts for long work give what the plain ways give."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from hypothesis import example, given, strategies as st

import core
from core.algorithms.classifiers.bayes import estimators, naive_bayes
from core.algorithms.classifiers.rules import part
from core.algorithms.classifiers.rules.rule_list import Rule
from core.compat.arithmetic import totals
from core.compat.sorting import weka_order
from core.formats.arff_plain_rows import PlainRowReader
from core.formats.arff_reader import read_arff
from core.support import compiled


def both_ways(function):
    found = []
    for is_compiled in (False, True):
        with mock.patch.object(compiled, "forced", is_compiled):
            try:
                found.append(function())
            except core.PukekoError as error:
                found.append(str(error))
    return found


@given(st.integers(0, 10**6), st.integers(0, 300), st.sampled_from([1, 3, 40, 10**6]))
def test_the_two_sorts_leave_ties_alike(seed, count, distinct):
    random = np.random.default_rng(seed)
    values = np.where(random.random(count) < 0.1, np.nan, random.integers(0, distinct, count))
    order, edges = random.permutation(count), np.sort([0, count, *random.integers(0, count + 1, 2)])
    plain, quick = both_ways(lambda: weka_order(values, order, edges).tolist())
    assert plain == quick


HEADER = "@relation r\n@attribute x real\n@attribute y {a,-1,'b c',rather-long-label,'?'}\n@data\n"
NUMBERS = st.from_regex(r"\A-?[0-9]{0,9}\.?[0-9]{0,9}\Z") | st.text("-+.?e19na", max_size=5)
LABELS = st.sampled_from(["a", "-1", "b c", "rather-long-label", "rather-long-labels", "?", "+nan", "", "a,a", "a\n"])


@given(NUMBERS, LABELS)
@example("-0", "a")
@example("0.1234567890123456789", "?")
def test_the_scanner_reads_and_refuses_as_the_parser_does(number, label):
    text = HEADER + "1.5,a\n" * 60 + f"{number},{label}\n"
    plain, quick = both_ways(lambda: read_arff(text, "r.arff").data.columns.tobytes())
    assert plain == quick


def test_the_scanner_takes_usual_rows():
    reader = PlainRowReader(read_arff(HEADER, "r.arff").data.attributes)
    values = reader._scan("-12.375,rather-long-label\n?,?\n" * 30)
    assert np.array_equal(values[:, :2], [[-12.375, np.nan], [3, np.nan]], equal_nan=True)


def test_short_lines_are_added_from_the_left():
    table = np.random.default_rng(1).random((2000, 5))
    assert np.array_equal(totals(table), table.cumsum(axis=1)[:, -1])


@pytest.mark.parametrize(
    ("line", "module", "sample"),
    [("PART", part, "soybean"), ("PART", part, "labor"), ("NaiveBayes", naive_bayes, "segment-challenge")],
)
def test_leaving_out_the_sorts_changes_no_model_or_prediction(monkeypatch, line, module, sample):
    monkeypatch.setattr(compiled, "forced", True)
    data, found = core.load(sample), []
    for most in (0, 10**9):
        monkeypatch.setattr(module, "_MOST_ROWS_ALWAYS_SORTED", most)
        model = core.classifier(line).fit(data)
        found.append((str(model), model.distributions(data).argmax(axis=1).tolist()))
    assert found[0] == found[1]


def test_bayes_sorts_after_all_where_the_last_bit_could_show(monkeypatch):
    data = core.load("segment-challenge")
    times = replace(data, columns=data.columns + 1e9 * (np.arange(20) == 10)[:, np.newaxis])
    quick = core.classifier("NaiveBayes").fit(times).estimators
    monkeypatch.setattr(naive_bayes, "_MOST_ROWS_ALWAYS_SORTED", 10**9)
    assert quick == core.classifier("NaiveBayes").fit(times).estimators


@pytest.mark.parametrize(
    ("mean", "deviation", "hangs"), [(5.1, 0.7, False), (5.00625, 0.7, True), (5.1, 0.70005, True), (5.1, 0.3, True)]
)
def test_curves_that_hang_on_the_last_bit(mean, deviation, hangs):
    curves = [estimators.NormalCurve(4, 0.3, 800, 0.1), estimators.NormalCurve(mean, deviation, 800, 0.1)]
    assert estimators.hang_on_the_last_bit(curves) == hangs


@pytest.mark.parametrize(
    ("covered", "share", "hangs"), [(9.23, 0.9, False), (9.225, 0.9, True), (4.2, 0.5, True), (4.0, 0.5, False)]
)
def test_rules_that_hang_on_the_last_bit(covered, share, hangs):
    assert part._hangs_on_the_last_bit(Rule((), 0, covered, 2.0, np.array([share, 1 - share]))) == hangs
