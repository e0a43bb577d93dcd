"""Filters that change how dates are written, or turn them into numbers and back."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, numeric_in_range, of_kind
from core.algorithms.filters.date_option import date_option
from core.compat.dates import ISO_PATTERN
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import single_index
from core.dataset.table import Column, Dataset
from core.scheme.options import attribute_position
from core.support.arrays import Floats, distinct
from core.support.errors import DataError, listed
from core.support.storable import storable


class ChangeDateFormat(ColumnFilter):
    """Writes a date attribute in another pattern, and forgets what that pattern leaves out.

    So yyyy-MM makes all the dates of one month equal, HH keeps only the hour, and EEE only the day of the week.
    NumericToNominal then makes a label of each.

    In a pattern, y is the year, M the month, d the day, E the weekday, H the hour, m the minute and s the second.
    """

    full_name = "weka.filters.unsupervised.attribute.ChangeDateFormat"

    attribute_index: str = attribute_position("-C", "last", common=True, help="The date attribute, counted from 1.")
    date_format: str = date_option(common=True, help="The new pattern, such as yyyy-MM-dd.")

    def chosen(self, data: Dataset) -> list[int]:
        index = single_index(self.attribute_index, data)
        if (attribute := data.attributes[index]).kind is Kind.DATE:
            return [index]
        dates = [f"'{each.name}'" for each in data.attributes if each.kind is Kind.DATE]
        advice = f"Set attributeIndex (-C) to a date: there is {listed(dates)}." if dates else "The data has no date."
        raise DataError(f"ChangeDateFormat needs a date, but '{attribute.name}' is {attribute.kind.value}. {advice}")

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(_rewritten, self.date_format)


@storable("rewrite dates")
def _rewritten(pattern: str, attribute: Attribute, values: Floats) -> list[Column]:
    changed = replace(attribute, date_format=pattern)
    moments = distinct(values)
    texts = [changed.text(moment) for moment in moments.tolist()]
    read_back = {}
    for text in dict.fromkeys(texts):
        try:
            read_back[text] = changed.encode(text)
        except DataError:
            raise DataError(
                f"The pattern {pattern} writes a value of '{attribute.name}' as {text}, which is then not a real date. "
                "Put more of the date in dateFormat (-F). Without a year, say, there is no 29 February."
            ) from None
    results = np.array([*map(read_back.get, texts), np.nan])
    return [(changed, results[moments.searchsorted(values)])]  # a missing value sorts last


class DateToNumeric(ColumnFilter):
    """Turns date attributes into numeric ones: the milliseconds since the start of 1970.

    To count in days, follow it with MathExpression and the formula A / 86400000.
    """

    full_name = "weka.filters.unsupervised.attribute.DateToNumeric"

    attribute_indices: str = shared.attribute_indices("dates")
    invert_selection: bool = shared.invert_selection()

    def chosen(self, data: Dataset) -> list[int]:
        return of_kind(data, Kind.DATE, self.attribute_indices, self.invert_selection)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(_retyped, Kind.NUMERIC, ISO_PATTERN)


class NumericToDate(ColumnFilter):
    """Turns numeric attributes into dates, taking each number as the milliseconds since the start of 1970.

    Timestamps are often in seconds. Multiply those by 1000 first, with MathExpression. A listed attribute that is a
    date already gets the new pattern.
    """

    full_name = "weka.filters.unsupervised.attribute.NumericToDate"

    attribute_indices: str = shared.attribute_indices("numeric")
    invert_selection: bool = shared.invert_selection()
    date_format: str = date_option(common=True, help="How the dates are written, such as yyyy-MM-dd.")

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=True)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(_retyped, Kind.DATE, self.date_format)


@storable("date or number")
def _retyped(kind: Kind, pattern: str, attribute: Attribute, values: Floats) -> list[Column]:
    return [(Attribute(attribute.name, kind, date_format=pattern, weight=attribute.weight), values)]
