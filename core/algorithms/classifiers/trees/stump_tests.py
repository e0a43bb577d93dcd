"""The best single test on each attribute, for DecisionStump.

A test's *table* is as in `grower.scoring`: it has a line for each of the two sides, and a third for missing values.
Ties are settled by the last bit, so each sum is made in Weka's order.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.grower.scoring import SQUARES, SUM, WEIGHT
from core.compat.arithmetic import EPSILON, LN2, ratio, totals
from core.compat.information import conditional_nats
from core.compat.sorting import LARGEST, weka_order
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import certain
from core.support import progress
from core.support.arrays import Floats, Ints, tally

_MOST_REMEMBERED = 2000  # rows in a sort


class StumpTest(NamedTuple):
    attribute: int
    cut: float
    impurity: float
    table: Floats
    overall: Floats
    """The table's line for all the rows."""


def best_tests(data: Dataset) -> list[StumpTest]:
    is_nominal = data.class_attribute.is_nominal
    terms = _terms(data)
    order = np.arange(len(data))
    tests = []
    for index in data.predictors:  # each sort starts from the order that the last one left
        progress.report(index / len(data.attributes))
        values = data.column(index)[order]
        overall = totals(terms) + 0.0
        if data.attributes[index].is_nominal:
            cut, least, table, known = _best_label(values, len(data.attributes[index].labels), terms, is_nominal)
        else:
            known, missing = overall, np.zeros(len(terms))
            if (is_missing := np.isnan(values)).any():
                known, missing = _sums_by_line(is_missing.astype(np.intp), terms, 2)
            places = _remembered_order(values.tobytes()) if len(data) <= _MOST_REMEMBERED else weka_order(values)
            order = order[places]
            terms = terms.take(places, axis=1)
            cut, least, table = _best_cut(values[places], terms, known, missing, is_nominal)
        tests.append(StumpTest(index, cut, least, table, known if is_nominal else overall))
    return tests


def impurities(tables: Floats, is_nominal: bool) -> Floats:
    """For each of some tables: the mean entropy of its branches, or the sum of their squared errors."""
    if is_nominal:
        weights = totals(totals(tables))
        return ratio(conditional_nats(tables), np.where(np.abs(weights) < EPSILON, 0, weights * LN2), otherwise=0)
    weights, sums, squares = (tables[..., column] for column in (WEIGHT, SUM, SQUARES))
    with np.errstate(divide="ignore", invalid="ignore"):
        by_branch = np.where(weights > 0, squares - sums * sums / weights, 0).T
    return np.asarray(sum(by_branch))


def _terms(data: Dataset) -> Floats:
    """What each row adds to the line of its branch. There is a line here for each column of a table."""
    if data.class_attribute.is_nominal:
        return np.ascontiguousarray(certain(data.classes, data.class_count).T * data.weights)
    targets = data.class_values
    return np.array([data.weights, targets * data.weights, targets * targets * data.weights])


def _sums_by_line(lines: Ints, terms: Floats, count: int) -> Floats:
    return np.array([tally(lines, each, count) for each in terms]).T


@lru_cache(maxsize=256)
def _remembered_order(values: bytes) -> Ints:
    """Boosting asks for the same sorts in every round, and they are most of the work."""
    return weka_order(np.frombuffer(values))


def _best_label(values: Floats, labels: int, terms: Floats, is_nominal: bool) -> tuple[float, float, Floats, Floats]:
    """The label, its impurity and its table; and the line for all the rows that have a label."""
    labels = max(1, labels)
    by_label = _sums_by_line(np.fmin(values, labels).astype(np.intp), terms, labels + 1)
    known = totals(by_label[:labels].T)
    tables = _tables(by_label[:labels], known - by_label[:labels], by_label[labels])
    scores = impurities(tables, is_nominal)
    best = int(scores.argmin())
    return best, float(scores[best]), tables[best], known


def _best_cut(
    values: Floats, terms: Floats, known: Floats, missing: Floats, is_nominal: bool
) -> tuple[float, float, Floats]:
    """The threshold, its impurity and its table. The sorted rows start on the right, and move left one by one."""
    cuts = (values[:-1] < values[1:]).nonzero()[0]
    left = terms.cumsum(axis=1).take(cuts, axis=1)
    right = np.concatenate([known[:, np.newaxis], -terms], axis=1).cumsum(axis=1).take(cuts + 1, axis=1)
    tables = _tables(left.T, right.T, missing)
    scores = np.fmin(impurities(tables, is_nominal) if len(cuts) else [], LARGEST)
    if not scores.min(initial=LARGEST) < LARGEST:
        return 0.0, LARGEST, np.array([np.zeros_like(known), known, missing])
    best = scores.argmin()
    cut = float(values[cuts[best]] + values[cuts[best] + 1]) / 2
    return 0.0 if math.isnan(cut) else cut, float(scores[best]), tables[best] + 0.0  # which turns -0 into 0


def _tables(left: Floats, right: Floats, missing: Floats) -> Floats:
    tables = np.empty((3, *left.T.shape)).transpose(2, 0, 1)  # stored so that arithmetic runs along the tables
    tables[:, 0] = left
    tables[:, 1] = right
    tables[:, 2] = missing
    return tables
