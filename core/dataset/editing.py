"""Edits by hand. Each gives a new table, or raises DataError and changes nothing."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.compat.dates import date_pattern
from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.preparation import Renaming
from core.dataset.table import Column, Dataset, bare_header
from core.support.arrays import Floats, Ints
from core.support.errors import DataError


def declared_attribute(name: str, kind: Kind, details: str) -> Attribute:
    """`details` are a nominal attribute's labels, with commas between them, or a date's pattern."""
    if not name.strip():
        raise DataError("An attribute needs a name.")
    name = name.strip()
    if kind is Kind.NOMINAL:
        labels = [label.strip() for label in details.strip().strip("{}").split(",") if label.strip()]
        if not labels or len(set(labels)) < len(labels):
            raise DataError(f"List the labels of '{name}', each once, with commas between them.")
        return Attribute(name, kind, tuple(labels))
    if kind is Kind.DATE:
        try:
            date_pattern(pattern := details.strip() or "yyyy-MM-dd")
        except ValueError as error:
            raise DataError(f"Attribute '{name}': {error}.") from None
        return Attribute(name, kind, date_format=pattern)
    return Attribute(name, kind)


def blank_table(relation: str, attributes: Sequence[Attribute], rows: int) -> Dataset:
    if not attributes:
        raise DataError("Name at least one attribute.")
    empty = Dataset.from_columns(relation.strip() or "untitled", (), np.empty((0, rows)))
    return empty.with_columns((attribute, np.full(rows, math.nan)) for attribute in attributes).with_class(-1)


def is_blank(data: Dataset, row: int) -> bool:
    count = len(data.attributes)
    return bool(np.isnan(data.cells(np.arange(count), np.full(count, row))).all())


def without_blank_rows(data: Dataset) -> Dataset:
    return without_rows(data, np.flatnonzero(np.isnan(data.block(range(len(data.attributes)))).all(axis=0)))


def typed_value(attribute: Attribute, text: str) -> tuple[Attribute, float]:
    """The stored value of what was typed, and the attribute: a string attribute gains the text if it is new."""
    text = text if text in attribute.labels else text.strip()
    if text in ("", "?"):
        return attribute, math.nan
    if attribute.kind is Kind.STRING and text not in attribute.labels:
        attribute = replace(attribute, labels=(*attribute.labels, text))
    return attribute, attribute.encode(text)


def with_value(data: Dataset, index: int, rows: Ints, text: str) -> Dataset:
    """The same value in these rows of one attribute."""
    attribute, value = typed_value(data.attributes[index], text)
    values = data.column(index).copy()
    values[rows] = value
    return _with_columns(data, {index: (attribute, values)})


def emptied(data: Dataset, cells: Mapping[int, Ints]) -> Dataset:
    """With a missing value in these rows of these attributes."""
    columns = {index: (data.attributes[index], data.column(index).copy()) for index in cells}
    for index, rows in cells.items():
        columns[index][1][rows] = math.nan
    return _with_columns(data, columns)


def rows_holding(data: Dataset, index: int, text: str) -> Ints:
    value, column = typed_value(data.attributes[index], text)[1], data.column(index)
    return np.flatnonzero(np.isnan(column) if math.isnan(value) else column == value)


def with_pasted(data: Dataset, top: int, left: int, block: Sequence[Sequence[str]], declare: bool = False) -> Dataset:
    """Rows of texts written over the cells from (top, left) on. Rows are added if they run past the end.

    A text that is no label of its attribute is refused, unless it is to `declare` them.
    """
    width = max(map(len, block))
    if left + width > len(data.attributes):
        raise DataError(f"That is {width} columns, but there is room for {len(data.attributes) - left} from here.")
    if [text.strip() for text in block[0]] == [attribute.name for attribute in data.attributes[left : left + width]]:
        block = block[1:]  # the spreadsheet's own heading
    data = with_new_rows(data, len(data), max(0, top + len(block) - len(data)))
    columns = {}
    for offset in range(width):
        attribute, values = data.attributes[left + offset], data.column(left + offset).copy()
        texts = [line[offset] if offset < len(line) else "" for line in block]
        if attribute.kind is Kind.STRING:  # all at once: one by one, each would copy the list
            attribute = replace(attribute, labels=tuple(dict.fromkeys([*attribute.labels, *texts])))
        elif attribute.is_nominal and declare:
            attribute = replace(attribute, labels=(*attribute.labels, *undeclared(attribute, texts)))
        stored = {}
        for text in dict.fromkeys(texts):
            try:
                is_text = attribute.kind is Kind.STRING and text.strip() not in ("", "?")
                stored[text] = attribute.encode(text) if is_text else typed_value(attribute, text)[1]
            except DataError as error:
                raise DataError(f"Nothing was pasted. Row {top + texts.index(text) + 1}: {error}") from None
        values[top : top + len(texts)] = [stored[text] for text in texts]
        columns[left + offset] = attribute, values
    return _with_columns(data, columns)


def with_new_rows(data: Dataset, position: int, count: int = 1) -> Dataset:
    """Rows of missing values, the first at this position."""
    if not count:
        return data

    def widened(array: Floats, filler: float) -> Floats:
        return np.insert(array, position, np.full(count, filler))

    is_sparse = np.insert(data.sparse_rows, position, np.full(count, bool(len(data)) and data.sparse_rows.all()))
    names = data.row_names and (data.row_names[0], widened(data.row_names[1], math.nan))
    longer = replace(data, weights=widened(data.weights, 1), sparse_rows=is_sparse, row_names=names)
    columns = (widened(data.column(index), math.nan) for index in range(len(data.attributes)))
    return longer.with_columns(zip(data.attributes, columns, strict=True))


def without_rows(data: Dataset, rows: Ints) -> Dataset:
    return data.take(np.delete(np.arange(len(data)), rows))


def without_attributes(data: Dataset, indices: Sequence[int]) -> Dataset:
    if not (kept := sorted(set(range(len(data.attributes))) - set(indices))):
        raise DataError("At least one attribute must stay.")
    return data.select(kept)


def renamed(data: Dataset, index: int, name: str) -> Dataset:
    name = name.strip()
    if name == data.attributes[index].name:
        return data
    _check_name(data, name)
    return _renamed(data, index, replace(data.attributes[index], name=name))


def _check_name(data: Dataset, name: str) -> None:
    if not name:
        raise DataError("An attribute needs a name.")
    if any(each.name == name for each in data.attributes):
        raise DataError(f"There is already an attribute '{name}'.")


def _renamed(data: Dataset, index: int, attribute: Attribute, codes: Sequence[int] = ()) -> Dataset:
    """A file that is to be predicted has the old names, so the change goes into the history."""
    renaming = Renaming("a renaming", bare_header(data), index, attribute, tuple(codes))
    return renaming.apply(data).after(renaming)


def with_new_attribute(data: Dataset, position: int, attribute: Attribute) -> Dataset:
    """A column of missing values."""
    _check_name(data, attribute.name)
    return data.with_inserted(position, [(attribute, np.full(len(data), math.nan))])


def with_labels(data: Dataset, index: int, labels: Iterable[str]) -> Dataset:
    """With more labels, at the end of those that the attribute has."""
    attribute = data.attributes[index]
    if not (new := undeclared(attribute, map(_checked_label, labels))):
        raise DataError(f"'{attribute.name}' has that label already.")
    return _with_attribute(data, index, replace(attribute, labels=(*attribute.labels, *new)))


def undeclared(attribute: Attribute, texts: Iterable[str]) -> list[str]:
    """Those of the texts that a nominal attribute would need as new labels."""
    known = {*attribute.labels, "", "?"}
    return list(dict.fromkeys(text.strip() for text in texts if text not in known and text.strip() not in known))


def with_label_renamed(data: Dataset, index: int, code: int, label: str) -> Dataset:
    """A label that gets the name of another is merged with it."""
    attribute = data.attributes[index]
    names = [*attribute.labels[:code], _checked_label(label), *attribute.labels[code + 1 :]]
    codes = {name: place for place, name in enumerate(dict.fromkeys(names))}
    return _renamed(data, index, replace(attribute, labels=tuple(codes)), [codes[name] for name in names])


def without_label(data: Dataset, index: int, code: int) -> Dataset:
    """The rows that had it get a missing value."""
    attribute, values = data.attributes[index], data.column(index)
    if len(attribute.labels) == 1:
        raise DataError("At least one label must stay.")
    shorter = replace(attribute, labels=attribute.labels[:code] + attribute.labels[code + 1 :])
    return _with_columns(data, {index: (shorter, np.where(values == code, math.nan, values - (values > code)))})


def _checked_label(text: str) -> str:
    if text.strip() in ("", "?"):
        raise DataError("A label cannot be empty or ?, which stand for a missing value.")
    return text.strip()


def with_attribute_weight(data: Dataset, index: int, text: str) -> Dataset:
    return _with_attribute(data, index, replace(data.attributes[index], weight=_weight(text)))


def with_row_weight(data: Dataset, rows: Ints, text: str) -> Dataset:
    weights = data.weights.copy()
    weights[rows] = _weight(text)
    return replace(data, weights=weights)


def with_class_last(data: Dataset, index: int) -> Dataset:
    return data.select([*(other for other in range(len(data.attributes)) if other != index), index]).with_class(-1)


def sort_keys(attribute: Attribute, values: Floats) -> Floats:
    """Numbers by size, labels in their declared order, strings alphabetically. Missing values stay NaN."""
    if attribute.kind is not Kind.STRING:
        return values
    ranks: Floats = np.append(np.argsort(np.argsort(np.array(attribute.labels, dtype=object))), np.nan)
    return ranks[label_codes(values)]


def sorted_by(data: Dataset, index: int, rising: bool = True) -> Dataset:
    keys = sort_keys(data.attributes[index], data.column(index))
    return data.take(np.argsort(keys if rising else -keys, kind="stable"))


def matches(attribute: Attribute, values: Floats, query: str) -> np.ndarray:
    """Which values a search finds: labels and strings that hold the text, and numbers and dates equal to it."""
    if not attribute.is_numeric:
        codes = [code for code, text in enumerate(attribute.labels) if query.casefold() in text.casefold()]
        return np.isin(values, codes)
    try:
        return np.asarray(values == attribute.encode(query))
    except DataError:
        return np.zeros(len(values), dtype=bool)


def _weight(text: str) -> float:
    try:
        weight = Attribute("weight").encode(text)
    except DataError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise DataError("A weight must be a number, 0 or more.")
    return weight


def _with_attribute(data: Dataset, index: int, attribute: Attribute) -> Dataset:
    return replace(data, attributes=(*data.attributes[:index], attribute, *data.attributes[index + 1 :]))


def _with_columns(data: Dataset, columns: dict[int, Column]) -> Dataset:
    return data.with_replaced(columns, lambda index: [columns[index]])
