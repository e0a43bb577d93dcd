"""Rows of text under declared attributes, to a table and back. XRFF, JSON and C4.5 differ only in their wrapping."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.compat.dates import ISO_PATTERN, date_pattern
from core.compat.numbers import parse_number
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset, needs_storing, sparse_columns
from core.formats.arff_tokens import LineError, Tokens
from core.formats.arff_writer import CellWriter, row_batches, sparse_texts
from core.formats.grid import MOST_COLUMNS
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, counted, did_you_mean, listed, shortened

Text = str | None
"""None is a missing value."""

_KINDS = {kind.value: kind for kind in Kind}


def declared(name: str, type_name: str, labels: Sequence[str] = (), pattern: str = "", weight: str = "1") -> Attribute:
    """The attribute that a header describes in these words."""
    shown = f"Attribute '{shortened(name)}'"
    if type_name == "relational":
        raise DataError(
            f"{shown} is relational, which Pukeko does not support. Flatten the data into one row per case."
        )
    if (kind := _KINDS.get(type_name.lower())) is None:
        advice = f"Use numeric, nominal, string or date.{did_you_mean(type_name, _KINDS)}"
        raise DataError(f"{shown} has the unknown type '{shortened(type_name)}'. {advice}")
    if repeated := _repeated(labels):
        raise DataError(f"{shown} declares the label '{shortened(repeated[0])}' twice.")
    pattern = pattern if pattern and kind is Kind.DATE else ISO_PATTERN
    try:
        date_pattern(pattern)
    except ValueError as error:
        raise DataError(f"{shown}: {error}. A pattern looks like yyyy-MM-dd HH:mm.") from None
    return Attribute(name, kind, tuple(labels) if kind is Kind.NOMINAL else (), pattern, _weight(weight, shown))


def _repeated(texts: Sequence[str]) -> list[str]:
    return [text for text, count in Counter(texts).items() if count > 1]


def _weight(text: str, owner: str) -> float:
    with suppress(ValueError, OverflowError):
        if 0 <= (weight := parse_number(text)) < math.inf:
            return weight
    raise DataError(f"{owner} has the weight '{shortened(text)}', which must be a number, 0 or more.")


class RowCollector:
    """Gathers rows, and then reads them a column at a time. A row's `place` is its number in any LineError."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        if not 0 < len(attributes) <= MOST_COLUMNS:
            raise DataError(f"It declares {len(attributes):,} attributes. Pukeko reads from 1 to {MOST_COLUMNS:,}.")
        if repeated := _repeated([each.name for each in attributes]):
            raise DataError(f"Attribute '{shortened(repeated[0])}' is declared twice. Rename one.")
        self._attributes = attributes
        self._everyone = list(range(len(attributes)))
        self._owners: list[int] = []
        self._texts: list[Text] = []
        self._lengths: list[int] = []
        self._places: list[int] = []
        self._weights: list[float] = []
        self._is_sparse: list[bool] = []

    def add(self, place: int, texts: Sequence[Text], weight: str = "1") -> None:
        if len(texts) != len(self._attributes):
            names = listed([each.name for each in self._attributes], 8)
            wanted = counted(len(self._attributes), "attribute is", "attributes are")
            raise LineError(place, f"This row has {counted(len(texts), 'value')}, but {wanted} declared ({names}).")
        self._add(place, self._everyone, texts, weight, is_sparse=False)

    def add_sparse(self, place: int, numbers: Sequence[str], first: int, texts: Sequence[Text], weight: str) -> None:
        """`numbers` say whose the values are, counting the attributes from `first`."""
        owners = [int(each) - first if each.isdecimal() and len(each) < 10 else -1 for each in numbers]
        if owners and (min(owners) < 0 or max(owners) >= len(self._attributes) or len(set(owners)) < len(owners)):
            last = len(self._attributes) - 1 + first
            raise LineError(place, f"Each value of a sparse row needs an index of its own, from {first} to {last}.")
        self._add(place, owners, texts, weight, is_sparse=True)

    def _add(self, place: int, owners: list[int], texts: Sequence[Text], weight: str, is_sparse: bool) -> None:
        try:
            self._weights.append(1.0 if weight in ("1", "1.0") else _weight(weight, "This row"))
        except DataError as error:
            raise LineError(place, str(error)) from None
        self._owners += owners
        self._texts += texts
        self._lengths.append(len(texts))
        self._places.append(place)
        self._is_sparse.append(is_sparse)

    def table(self, relation: str, meaning: Callable[[Attribute, str], Text] = lambda _, text: text) -> Dataset:
        """`meaning` undoes a format's quoting. It is asked once about each different text of a column."""
        shape = len(self._attributes), len(self._lengths)
        is_sparse = np.array(self._is_sparse, dtype=bool)
        owners = np.array(self._owners, dtype=np.intp)
        order = owners.argsort(kind="stable")
        owners = owners[order]
        rows = np.arange(shape[1]).repeat(self._lengths)[order]
        texts = np.array(self._texts, dtype=object)[order]
        values = np.empty(len(texts))
        attributes = []
        spans = pairwise(owners.searchsorted(np.arange(shape[0] + 1)).tolist())
        for attribute, (start, end) in zip(self._attributes, spans, strict=True):
            found, values[start:end] = self._column(attribute, texts[start:end].tolist(), rows[start:end], meaning)
            lacks_first = found.kind is Kind.STRING and not found.labels and end - start < shape[1]
            attributes.append(replace(found, labels=("",)) if lacks_first else found)  # which an omitted string means
        stored = needs_storing(values, is_sparse[rows])
        cells = owners[stored], rows[stored], values[stored]
        columns = sparse_columns(*cells, shape) if is_sparse.any() else values.reshape(shape)
        return Dataset(relation, tuple(attributes), columns, np.array(self._weights), is_sparse)

    def _column(
        self, attribute: Attribute, texts: list[Text], rows: Ints, meaning: Callable[[Attribute, str], Text]
    ) -> tuple[Attribute, Floats]:
        meant = {text: None if text is None else meaning(attribute, text) for text in dict.fromkeys(texts)}
        if attribute.kind is Kind.STRING:
            attribute = replace(attribute, labels=tuple({each: 0 for each in meant.values() if each is not None}))
        codes = {}
        for text, plain in meant.items():
            is_missing = plain == "?" and plain not in attribute.labels
            try:
                codes[text] = math.nan if plain is None or is_missing else attribute.encode(plain)
            except DataError as error:
                raise LineError(self._places[rows[texts.index(text)]], str(error)) from None
        return attribute, np.fromiter(map(codes.__getitem__, texts), np.float64, len(texts))


class WrittenRow(NamedTuple):
    texts: Sequence[str]
    owners: Sequence[int] | None
    """For a sparse row, the attribute of each text."""
    weight: float


def written_rows(data: Dataset, write: CellWriter) -> Iterator[WrittenRow]:
    for batch in row_batches(data):
        dense = iter(dense_rows(batch.take(~batch.sparse_rows), write))
        owners, texts, edges = sparse_texts(batch.take(batch.sparse_rows), write)
        spans = pairwise(edges)
        for is_sparse, weight in zip(batch.sparse_rows.tolist(), batch.weights.tolist(), strict=True):
            if is_sparse:
                start, end = next(spans)
                yield WrittenRow(texts[start:end].tolist(), owners[start:end].tolist(), weight)
            else:
                yield WrittenRow(next(dense), None, weight)


def dense_rows(data: Dataset, write: CellWriter) -> Iterator[Sequence[str]]:
    """Every cell, even of sparse rows."""
    for batch in row_batches(replace(data, sparse_rows=np.zeros(len(data), dtype=bool)), is_reported=False):
        columns = (write(each, batch.column(index)).tolist() for index, each in enumerate(batch.attributes))
        yield from zip(*columns, strict=True)


def each_once(values: Floats, text_of: Callable[[float], str]) -> Tokens:
    """The text of each value. Every different value is formatted once."""
    patterns, copies = np.unique(np.ascontiguousarray(values).view(np.int64), return_inverse=True)  # -0 is not 0
    return np.array(list(map(text_of, patterns.view(np.float64).tolist())), dtype=object)[copies]
