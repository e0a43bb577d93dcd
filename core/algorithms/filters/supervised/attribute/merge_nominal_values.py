"""MergeNominalValues: join the labels that the class does not tell apart, as CHAID does."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, of_kind
from core.algorithms.filters.features import with_unit_weights, written_dense
from core.compat.arithmetic import EPSILON, ratio, totals
from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem, Remedy
from core.scheme.kinds.filter import Conversion
from core.scheme.limits import MANY_LABELS
from core.scheme.options import real, switch
from core.support import libraries
from core.support.arrays import Floats, cross_tally
from core.support.errors import DataError, OptionError, listed
from core.support.storable import storable


class PairTest(NamedTuple):
    """The test of the two groups of labels that are most alike."""

    first: list[int]
    second: list[int]
    chi_squared: float
    p: float


class Merging(NamedTuple):
    groups: list[list[int]]
    tests: list[PairTest]
    """All were merged, but for a last one that is significant."""
    corrected_p: float
    """Of the groups that those merges left. NaN if there was just one."""


class MergeNominalValues(ColumnFilter):
    """Merges the labels of a nominal attribute that have about the same mix of classes.

    The two labels or groups that a chi-squared test finds most alike are merged, until every pair differs
    significantly. The groups that are left are then tested together, allowing for the many ways in which they could
    have been formed. If that test fails, all the labels become one: the attribute says too little about the class.

    As in Weka, every row of the result has weight 1.

    After G. V. Kass (1980), "An exploratory technique for investigating large quantities of categorical data".
    """

    full_name = "weka.filters.supervised.attribute.MergeNominalValues"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)

    significance_level: float = real(
        "-L", 0.05, least=0, most=1, common=True, help="Merge while p is above this. Smaller values merge more."
    )
    attribute_indices: str = shared.attribute_indices("nominal")
    invert_selection: bool = shared.invert_selection()
    use_short_identifiers: bool = switch("-O", help="Name the groups 1, 2 and so on, not by their members.")

    def chosen(self, data: Dataset) -> list[int]:
        nominal = of_kind(data, Kind.NOMINAL, self.attribute_indices, self.invert_selection)
        return [index for index in nominal if index != data.class_index and len(data.attributes[index].labels) > 1]

    def problems(self, data: Dataset) -> list[Problem]:
        try:
            wide = tuple(index for index in self.chosen(data) if len(data.attributes[index].labels) > MANY_LABELS)
        except OptionError as error:
            return [Problem(str(error))]
        if not wide:
            return super().problems(data)
        message = (
            f"MergeNominalValues compares every pair of labels, and takes {MANY_LABELS:,} at most. There are more in "
            f"{listed([data.attributes[index].name for index in wide])}. Remove IDs and names."
        )
        return [*super().problems(data), Problem(message, Remedy.REMOVE_ATTRIBUTES, wide)]

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_densely, super()._learn(data))

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return with_unit_weights(conversion(data))

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._columns, merging(class_table(data, index), self.significance_level).groups)

    @storable("merge labels by class")
    def _columns(self, groups: list[list[int]], attribute: Attribute, values: Floats) -> list[Column]:
        if len(groups) == len(attribute.labels):
            return [(attribute, values)]
        codes = np.full(len(attribute.labels) + 1, np.nan)
        for code, group in enumerate(groups):
            codes[group] = code
        labels = tuple(
            str(number) if self.use_short_identifiers else group_name(attribute, group)
            for number, group in enumerate(groups, 1)
        )
        if len(set(labels)) < len(labels):
            raise DataError(f"Two groups of '{attribute.name}' would have one name. Turn on useShortIdentifiers (-O).")
        return [(replace(attribute, name=f"{attribute.name}_merged_values", labels=labels), codes[label_codes(values)])]


@storable("written dense")
def _densely(conversion: Conversion, data: Dataset) -> Dataset:
    return conversion(written_dense(data))


def group_name(attribute: Attribute, group: list[int]) -> str:
    return "_or_".join(attribute.labels[code] for code in group)


def class_table(data: Dataset, index: int) -> Floats:
    """The weight of each label of an attribute in each class."""
    codes = label_codes(data.column(index))
    known = (codes >= 0) & (data.classes >= 0)
    shape = len(data.attributes[index].labels), data.class_count
    return cross_tally(codes[known], data.classes[known], data.weights[known], shape)


def merging(table: Floats, level: float) -> Merging:
    """`table` has a line for each label, and a column for each class."""
    label_count, class_count = table.shape
    table = table.copy()
    groups = {label: [label] for label in range(label_count)}  # by first member
    scores = np.full((label_count, label_count), np.inf)  # of each pair of groups, with the earlier one first

    def score(firsts: list[int], seconds: list[int]) -> None:
        scores[firsts, seconds] = _chi_squared(np.stack(np.broadcast_arrays(table[firsts], table[seconds]), axis=1))

    for label in range(label_count - 1):
        score([label], list(range(label + 1, label_count)))
    tests = []
    while len(groups) > 1:
        first, second = divmod(int(scores.argmin()), label_count)
        least = float(scores[first, second])
        tests.append(PairTest(groups[first], groups[second], least, _tail(least, class_count - 1)))
        if tests[-1].p <= level:
            p = _corrected_p(table[list(groups)], label_count)
            return Merging(list(groups.values()) if p <= level else [list(range(label_count))], tests, p)
        groups[first] = sorted(groups[first] + groups.pop(second))
        table[first] += table[second]
        scores[second, :] = np.inf
        scores[:, second] = np.inf
        score([each for each in groups if each < first], [first])
        score([first], [each for each in groups if each > first])
    return Merging(list(groups.values()), tests, math.nan)


def _chi_squared(tables: Floats) -> Floats:
    """Pearson's statistic for each of some tables, with Yates's correction if they are 2 by 2."""
    count, lines, columns = tables.shape
    line_sums = totals(tables)[:, :, np.newaxis]
    column_sums = tables.sum(axis=1, keepdims=True)
    expected = ratio(line_sums * column_sums, line_sums.sum(axis=1, keepdims=True), otherwise=0)
    gaps = np.maximum(abs(tables - expected) - (0.5 if lines == columns == 2 else 0), 0)
    terms = ratio(gaps * gaps, expected * (expected >= EPSILON), otherwise=0)
    return totals(terms.reshape(count, lines * columns))


def _tail(chi_squared: float, degrees: int) -> float:
    return float(libraries.scipy.special.chdtrc(degrees, chi_squared))


def _corrected_p(table: Floats, label_count: int) -> float:
    """Bonferroni's correction: p times the number of ways to make so many groups of the labels, and 1 at most."""
    groups, classes = table.shape
    p = _tail(float(_chi_squared(table[np.newaxis])[0]), (groups - 1) * (classes - 1))
    onto = sum((-1) ** left * math.comb(groups, left) * (groups - left) ** label_count for left in range(groups))
    ways = onto // math.factorial(groups)  # which can be too large for a float
    return math.exp(min(0, math.log(p) + math.log(ways))) if p else 0.0
