"""Filters for series of values, which run along a row or down a column."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import ClassVar

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, in_range
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Data, Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.options import Configurable, attribute_range, integer, switch
from core.support.arrays import Floats
from core.support.errors import DataError, listed
from core.support.storable import storable

_NUMBERS = frozenset({Kind.NUMERIC, Kind.DATE})


def _series_in(scheme: Filter, data: Dataset, text: str, invert: bool, kinds: frozenset[Kind]) -> list[int]:
    """The attributes that a range picks, less the class. Raises DataError if any is of another kind."""
    chosen = in_range(data, text, invert, with_class=False)
    if unfit := [data.attributes[index] for index in chosen if data.attributes[index].kind not in kinds]:
        wanted = "numeric or nominal" if Kind.NOMINAL in kinds else "numeric"
        raise DataError(
            f"{scheme.short_name()} can convert only {wanted} attributes, and so not "
            f"{listed([each.name for each in unfit])}. Change attributeIndices (-R)."
        )
    return chosen


class FirstOrder(Filter):
    """Replaces a series of numeric attributes by the differences between neighbours.

    Use it where a row holds measurements in order, such as the sales of each month, and the changes say more than
    the levels. The values 10, 12, 11 become 2, -1, so there is one attribute fewer. A difference is named after the
    earlier of its two attributes, and is missing if either is. The class is left out of the series.
    """

    full_name = "weka.filters.unsupervised.attribute.FirstOrder"
    capabilities = Capabilities()

    attribute_indices: str = attribute_range("-R", common=True, help="The series: two numeric attributes or more.")

    def _learn(self, data: Dataset) -> Conversion:
        series = _series_in(self, data, self.attribute_indices, False, _NUMBERS)
        if self.attribute_indices and len(series) < 2:
            raise DataError("A difference needs two attributes besides the class. List more in attributeIndices (-R).")
        return partial(_differenced, tuple(series))


@storable("differences along a row")
def _differenced(series: tuple[int, ...], data: Dataset) -> Dataset:
    earlier = {second: first for first, second in pairwise(series)}

    def difference(index: int) -> list[Column]:
        if index not in earlier:
            return []
        name = data.attributes[earlier[index]].name.replace("'", " ").strip()
        return [(Attribute(f"'FO {name}'"), data.column(index) - data.column(earlier[index]))]

    with np.errstate(all="ignore"):  # Infinity less Infinity is missing
        return data.with_replaced(set(series), difference)


class _LagOptions(Configurable):
    attribute_indices: str = attribute_range("-R", common=True, help="The attributes to convert. The class never is.")
    invert_selection: bool = shared.invert_selection()
    instance_range: int = integer(
        "-I", -1, common=True, help="Where the other row is: -1 is the row before, and 2 is two rows on."
    )
    fill_with_missing: bool = switch(
        "-M", True, help="Keep a row whose other row lies past an end, with missing values. If not, remove it."
    )


class _TimeSeries(ColumnFilter, _LagOptions, ABC):
    """Each table is a series of its own, so a test set does not carry on from the training data."""

    _kinds: ClassVar[frozenset[Kind]]

    @abstractmethod
    def _lagged(self, attribute: Attribute, values: Floats) -> list[Column]: ...

    def problems(self, data: Dataset) -> list[Problem]:
        if self.fill_with_missing or not data.class_index:  # Weka lets a class in the first column pass
            return super().problems(data)
        fault = f"With fillWithMissing off (-M), {self.short_name()} would remove rows that have a class to predict"
        return [Problem(f"{fault}. Turn fillWithMissing on, or choose No class.")]

    def chosen(self, data: Dataset) -> list[int]:
        return _series_in(self, data, self.attribute_indices, self.invert_selection, self._kinds)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._lagged)

    def fit(self, data: Data) -> FittedFilter:
        fitted = super().fit(data)
        return fitted if self.fill_with_missing else TrimmingFilter(**vars(fitted), offset=self.instance_range)

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return conversion(data) if self.fill_with_missing else _trimmed(conversion(data), self.instance_range)


@dataclass(frozen=True, eq=False)
class TrimmingFilter(FittedFilter):
    """Removes the rows at one end after the conversion, and not in it: a file to be predicted keeps all its rows."""

    offset: int = 0

    def apply(self, data: Data) -> Dataset:
        return _trimmed(super().apply(data), self.offset)


def _trimmed(data: Dataset, offset: int) -> Dataset:
    """The rows that have another row so far from them."""
    others = np.arange(len(data)) + offset
    return data.take((others >= 0) & (others < len(data)))


def _shifted(values: Floats, offset: int) -> Floats:
    """For each row, the value so many rows on. Past either end it is missing."""
    return np.pad(values, 1, constant_values=np.nan).take(np.arange(len(values)) + offset + 1, mode="clip")


class TimeSeriesTranslate(_TimeSeries):
    """Replaces each value by that of an earlier or a later row.

    It is for rows that are in order of time. With instanceRange -1 each row gets the value of the row before, so a
    classifier can predict today from yesterday. To keep today's value as well, apply Copy first and convert the copy.

    A test set is taken as a series of its own. Cross-validation shuffles the rows, so apply this filter beforehand
    and not inside a FilteredClassifier.
    """

    full_name = "weka.filters.unsupervised.attribute.TimeSeriesTranslate"
    _kinds = ALL_BUT_STRINGS

    @storable("value of another row")
    def _lagged(self, attribute: Attribute, values: Floats) -> list[Column]:
        renamed = replace(attribute, name=f"{attribute.name}{self.instance_range:+}")
        return [(renamed, _shifted(values, self.instance_range))]


class TimeSeriesDelta(_TimeSeries):
    """Replaces each number by its difference from that of an earlier or a later row.

    It is for rows that are in order of time. With instanceRange -1 each row gets its change since the row before,
    which takes a steady trend out of a series.

    A test set is taken as a series of its own. Cross-validation shuffles the rows, so apply this filter beforehand
    and not inside a FilteredClassifier.
    """

    full_name = "weka.filters.unsupervised.attribute.TimeSeriesDelta"
    _kinds = _NUMBERS

    @storable("change from another row")
    def _lagged(self, attribute: Attribute, values: Floats) -> list[Column]:
        renamed = replace(attribute, name=f"{attribute.name} d{self.instance_range:+}")
        return [(renamed, values - _shifted(values, self.instance_range))]
