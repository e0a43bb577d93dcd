"""What a column seems to be for, whatever its type: a code, or an ID."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.support.arrays import Floats, distinct

_MOST_CODES = 12
_FEWEST_ROWS = 8  # with fewer, any column may happen to have no repeat
_FIRST_ROWS = 500  # which rule most columns out
_MOST_JUDGED = 200  # columns
_NEARLY_ALL = 0.9
_MOST_WORDS = 4.5  # in a name, on average: more is a text to learn from
_ID_NAME = re.compile(r"(?i:(?<![a-z])(id|no|nr|num|number|key|index|row))\W*$|[a-z](Id|ID|No)$|^(?i:id)(?![a-z])")


def codes_in(data: Dataset, index: int) -> list[str]:
    """The values of a numeric attribute that has only a few, all whole, such as 0 and 1. Otherwise none."""
    attribute, column = data.attributes[index], data.column(index)
    if attribute.kind is not Kind.NUMERIC or len(distinct(column[:_FIRST_ROWS])) > _MOST_CODES:
        return []
    values = distinct(column)
    is_coded = 1 < len(values) <= min(_MOST_CODES, len(data) - 1) and _are_whole(values)
    return [attribute.text(value) for value in values.tolist()] if is_coded else []


def identifiers(data: Dataset) -> list[int]:
    """The attributes that look like an ID or a name, with another value in nearly every row."""
    if len(data) < _FEWEST_ROWS:
        return []
    return [index for index in range(min(len(data.attributes), _MOST_JUDGED)) if _identifies(data, index)]


def could_name_rows(data: Dataset, index: int) -> bool:
    """Whether an attribute gives each row a short name, or an ID, of its own. The table may be very small."""
    attribute = data.attributes[index]
    labels = attribute.labels[:_FIRST_ROWS]
    if attribute.is_numeric:
        return bool(_ID_NAME.search(attribute.name)) and _identifies(data, index)
    is_short = sum(len(label.split()) for label in labels) <= _MOST_WORDS * len(labels)
    return is_short and 1 < len(data) <= len(attribute.labels) and len(distinct(data.column(index))) == len(data)


def named_by_any(data: Dataset, indices: Iterable[int]) -> Dataset:
    """If its rows have no names, they get those of the first of these attributes that could name them."""
    if data.row_names:
        return data
    index = next((index for index in sorted(indices)[:_MOST_JUDGED] if could_name_rows(data, index)), None)
    return data if index is None else replace(data, row_names=(data.attributes[index], data.column(index)))


def _identifies(data: Dataset, index: int) -> bool:
    attribute, column = data.attributes[index], data.column(index)
    if attribute.kind is Kind.NUMERIC and not _are_whole(distinct(column[:_FIRST_ROWS])):
        return False  # without sorting the whole column
    if not all(len(distinct(part)) >= _NEARLY_ALL * len(part) for part in (column[:_FIRST_ROWS], column)):
        return False
    if attribute.kind is Kind.NUMERIC:
        return _are_whole(distinct(column)) and bool(_ID_NAME.search(attribute.name) or (np.diff(column) == 1).all())
    labels = attribute.labels[:_FIRST_ROWS]
    return attribute.is_nominal and sum(len(label.split()) for label in labels) <= _MOST_WORDS * len(labels)


def _are_whole(values: Floats) -> bool:
    return bool((np.isfinite(values) & (values == np.rint(values))).all())
