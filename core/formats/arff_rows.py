"""Reading the rows of an ARFF file: dense or sparse, with or without a weight, a batch of lines at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Columns, Dataset, needs_storing, sparse_columns
from core.formats.arff_cells import ColumnReader, plain_numbers
from core.formats.arff_header import Header
from core.formats.arff_plain_rows import PlainRowReader
from core.formats.arff_tokens import UNCLOSED_QUOTE, UNCLOSED_QUOTES, LineError, Lines, Tokens, split_lines
from core.support import progress
from core.support.arrays import Floats, Ints, Mask, run_starts, spans
from core.support.errors import counted, listed, shortened
from core.support.parallel import SharedTasks

Cells = tuple[Ints, Ints, Floats]
"""The attribute, row and value of each."""

_BATCH_CHARACTERS = 300_000  # small enough for a batch's tokens to stay in the processor's cache
_EMPTY_FIELD = re.compile(r",[ \t]*,")
_SPARSE_FORM = "A sparse row is pairs of an attribute number (from 0) and a value, in braces: {0 1.5, 3 yes}."


class _Batch(NamedTuple):
    weights: Floats
    is_sparse: Mask
    values: Floats | Cells
    """A line for each attribute if every row is dense; otherwise the cells that the rows give."""

    @staticmethod
    def of_plain(values: Floats) -> "_Batch":
        return _Batch(np.ones(values.shape[1]), np.zeros(values.shape[1], dtype=bool), values)

    def cells(self) -> Cells:
        if isinstance(self.values, tuple):
            return self.values
        attributes, rows = np.indices(self.values.shape).reshape(2, -1)
        return attributes, rows, self.values.ravel()


def read_rows(text: str, header: Header) -> Dataset:
    reader = _RowReader(header.attributes)
    batches = list(_batches(text, header, reader))
    is_sparse = np.concatenate([batch.is_sparse for batch in batches])
    weights = np.concatenate([batch.weights for batch in batches])
    attributes = tuple(column.attribute for column in reader.columns)
    if is_sparse.any():  # an omitted string stands for the first one, so there must be a first one
        attributes = tuple(_with_default_string(attribute) for attribute in attributes)
    return Dataset(header.relation, attributes, _joined(batches, (len(attributes), len(weights))), weights, is_sparse)


def _batches(text: str, header: Header, reader: "_RowReader") -> Iterator[_Batch]:
    """Plain batches do not depend on each other, so the cores share them. The rest are read in order."""
    edges = [header.data_offset]
    while edges[-1] < len(text) or len(edges) < 2:
        edges.append(text.find("\n", edges[-1] + _BATCH_CHARACTERS) + 1 or len(text))
    pieces = (text[start:end] for start, end in pairwise(edges))
    with progress.stage(0, 0.5), SharedTasks(reader.plain.read, pieces, len(edges) - 1, size=0) as shared:
        plain = shared.finish()
    counted_to, line_number = edges[0], header.data_line + 1
    for (start, end), values in zip(pairwise(edges), plain, strict=True):
        if values is None:
            counted_to, line_number = start, line_number + text.count("\n", counted_to, start)
            progress.report(0.5 + start / len(text) / 2)
        yield reader.read(text[start:end], line_number) if values is None else _Batch.of_plain(values)


def _with_default_string(attribute: Attribute) -> Attribute:
    is_empty = attribute.kind is Kind.STRING and not attribute.labels
    return replace(attribute, labels=("",)) if is_empty else attribute


def _joined(batches: list[_Batch], shape: tuple[int, int]) -> Columns:
    dense = [batch.values for batch in batches if not isinstance(batch.values, tuple)]
    if len(dense) == len(batches):
        return np.concatenate(dense, axis=1)
    parts = []
    first_row = 0
    for batch in batches:
        attributes, rows, values = batch.cells()
        stored = needs_storing(values, batch.is_sparse[rows])
        parts.append((attributes[stored], rows[stored] + first_row, values[stored]))
        first_row += len(batch.weights)
    attributes, rows, values = (np.concatenate(part) for part in zip(*parts, strict=True))
    return sparse_columns(attributes, rows, values, shape)


class _RowReader:
    def __init__(self, attributes: tuple[Attribute, ...]) -> None:
        self._attributes = attributes
        self._is_number = np.array([attribute.kind is Kind.NUMERIC for attribute in attributes])
        self.columns = [ColumnReader(attribute) for attribute in attributes]
        self.plain = PlainRowReader(attributes)

    def read(self, text: str, first_line: int) -> _Batch:
        try:
            return self._read(text, first_line)
        except LineError as error:
            # Columns are read one after another, so an earlier line may be at fault too. If so, this raises.
            earlier = text.split("\n")[: error.line - first_line]
            self.read("".join(line + "\n" for line in earlier), first_line)
            raise

    def _read(self, text: str, first_line: int) -> _Batch:
        lines = split_lines(text, first_line)
        tokens, starts, ends, _ = lines
        weighted = (ends - starts > 3) & (tokens[ends - 1] == "}") & (tokens[np.maximum(ends - 3, 0)] == "{")
        weights = np.ones(len(starts))
        weights[weighted] = _weights(tokens[ends[weighted] - 2], lines.numbers[weighted])
        ends = ends - 3 * weighted
        is_sparse = tokens[starts] == "{"
        dense_lines, sparse_lines = (
            Lines(tokens, starts[chosen], ends[chosen], lines.numbers[chosen]) for chosen in (~is_sparse, is_sparse)
        )
        self._check_lengths(dense_lines, text, first_line)
        if not is_sparse.any():
            columns = [each.read(tokens[starts + index], lines.numbers) for index, each in enumerate(self.columns)]
            return _Batch(weights, is_sparse, np.array(columns))
        # Note which attribute each token is a value of, so that values are read in file order in either form of row.
        owners = np.full(len(tokens), -1)
        owners[dense_lines.starts[:, np.newaxis] + np.arange(len(self.columns))] = np.arange(len(self.columns))
        value_positions, attributes = self._sparse_pairs(sparse_lines)
        owners[value_positions] = attributes
        positions = np.flatnonzero(owners >= 0)
        rows = starts.searchsorted(positions, side="right") - 1
        values = self._scattered_values(owners[positions], tokens[positions], lines.numbers[rows])
        return _Batch(weights, is_sparse, (owners[positions], rows, values))

    def _check_lengths(self, lines: Lines, text: str, first_line: int) -> None:
        for row in np.flatnonzero(lines.ends - lines.starts != len(self.columns))[:1]:
            number = int(lines.numbers[row])
            found = lines.tokens[lines.starts[row] : lines.ends[row]].tolist()
            raise LineError(number, self._wrong_length_message(found, text.split("\n")[number - first_line]))

    def _wrong_length_message(self, tokens: list[str], line: str) -> str:
        if not UNCLOSED_QUOTES.isdisjoint(tokens):
            return UNCLOSED_QUOTE
        if tokens[0].startswith("@"):
            return f"{shortened(tokens[0])} cannot come after @data."
        if len(tokens) > len(self.columns):
            advice = "A value with a space or a comma in it needs quotes, and a decimal is written with a point."
        elif _EMPTY_FIELD.search(line):
            advice = "Nothing between two commas is not a value: write ? for a missing one."
        else:
            advice = "Separate the values with commas, and write ? for a missing one."
        declared = counted(len(self.columns), "attribute is", "attributes are")
        names = listed([attribute.name for attribute in self._attributes], 8)
        return f"This row has {counted(len(tokens), 'value')}, but {declared} declared ({names}). {advice}"

    def _sparse_pairs(self, lines: Lines) -> tuple[Ints, Ints]:
        """The position of each value among the tokens, and its attribute."""
        pairs, odd = np.divmod(lines.ends - lines.starts - 2, 2)
        _refuse((odd == 1) | (pairs < 0) | (lines.tokens[lines.ends - 1] != "}"), lines.numbers, _SPARSE_FORM)
        rows = np.arange(len(pairs)).repeat(pairs)
        positions = (lines.starts + 1)[rows] + 2 * spans(np.zeros_like(pairs), pairs)
        line_numbers = lines.numbers[rows]
        attributes = self._attribute_numbers(lines.tokens[positions], line_numbers)
        falling = (np.diff(attributes) <= 0) & (np.diff(rows) == 0)
        _refuse(falling, line_numbers, "The attribute numbers in a sparse row must rise from left to right.")
        return positions + 1, attributes

    def _attribute_numbers(self, tokens: Tokens, line_numbers: Ints) -> Ints:
        numbers = _numbers_or_nan(tokens)
        _refuse(numbers != np.floor(numbers), line_numbers, _SPARSE_FORM)
        last = len(self.columns) - 1
        _refuse((numbers < 0) | (numbers > last), line_numbers, f"Attribute numbers here run from 0 to {last}.")
        return numbers.astype(np.intp)

    def _scattered_values(self, attributes: Ints, tokens: Tokens, line_numbers: Ints) -> Floats:
        values = np.empty(len(tokens))
        pending = np.arange(len(tokens))
        is_number = self._is_number[attributes]
        if (numbers := plain_numbers(tokens[is_number])) is not None:  # thousands of word counts in one go
            values[is_number] = numbers
            pending = pending[~is_number]
        pending = pending[np.argsort(attributes[pending], kind="stable")]
        for cells in np.split(pending, run_starts(attributes[pending]))[1:]:
            values[cells] = self.columns[attributes[cells[0]]].read(tokens[cells], line_numbers[cells])
        return values


def _weights(tokens: Tokens, line_numbers: Ints) -> Floats:
    weights = _numbers_or_nan(tokens)
    cause = "The weight in braces at the end of a row must be a number, 0 or more."
    _refuse(~(np.isfinite(weights) & (weights >= 0)), line_numbers, cause)
    return weights


def _numbers_or_nan(tokens: Tokens) -> Floats:
    if (numbers := plain_numbers(tokens)) is not None:
        return numbers
    one_by_one = map(plain_numbers, tokens.reshape(-1, 1))  # only on the way to an error
    return np.array([np.nan if number is None else number[0] for number in one_by_one])


def _refuse(faults: Mask, line_numbers: Ints, cause: str) -> None:
    if faults.any():
        raise LineError(int(line_numbers[faults.argmax()]), cause)
