"""Reading a table by the cells that are not 0, which in word vectors are very few."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.support import libraries
from core.support.arrays import Floats, Ints, distinct, opens_run

_WORTH_SLOTS, _MOST_SLOTS = 10_000, 100_000


class Cells(NamedTuple):
    """Some attributes' cells that are not 0, attribute by attribute. Missing values are among them."""

    lines: Ints
    """The position of each cell's attribute among those that were asked for."""
    rows: Ints
    values: Floats


def is_sparse(data: Dataset) -> bool:
    return not isinstance(data.columns, np.ndarray)


def stored_cells(data: Dataset, attributes: Sequence[int]) -> Cells:
    columns = data.columns[np.asarray(attributes, dtype=np.intp)]
    if isinstance(columns, np.ndarray):
        lines, rows = columns.nonzero()
        return Cells(lines, rows, columns[lines, rows])
    columns.eliminate_zeros()  # a sparse file may spell a zero out
    lines = np.arange(len(attributes)).repeat(np.diff(columns.indptr))
    return Cells(lines, columns.indices.astype(np.intp), columns.data)


def distinct_values(lines: Ints, values: Floats) -> tuple[Ints, Floats, Ints]:
    """The distinct (line, value) pairs in rising order, with NaN last in its line, and which of them each pair is."""
    levels, ranks = np.unique(values, return_inverse=True)
    keys = lines * len(levels) + ranks
    order = keys.argsort()
    opens = opens_run(keys[order])
    which = np.empty(len(keys), dtype=np.intp)
    which[order] = opens.cumsum() - 1
    return lines[order[opens]], values[order[opens]], which


def column_values(data: Dataset, attributes: Sequence[int]) -> Iterator[tuple[Floats, Ints]]:
    """For each attribute in turn, its distinct values, and which of them each row has. Sparse ones start with 0."""
    if not is_sparse(data):
        yield from (_distinct(data.column(index)) for index in attributes)
        return
    lines, rows, values = stored_cells(data, attributes)
    value_lines, levels, which = distinct_values(lines, values)
    cell_starts, value_starts = (each.searchsorted(np.arange(len(attributes) + 1)) for each in (lines, value_lines))
    for line in range(len(attributes)):
        cells = slice(*cell_starts[line : line + 2])
        first = value_starts[line]
        copies = np.zeros(len(data), dtype=np.intp)
        copies[rows[cells]] = which[cells] + (1 - first)
        yield np.concatenate([[0], levels[first : value_starts[line + 1]]]), copies


def _distinct(values: Floats) -> tuple[Floats, Ints]:
    """As `np.unique`, but quicker for values of a few decimals: each has a slot of its own in a small table."""
    if len(values) >= _WORTH_SLOTS and len(levels := distinct(values)) > 1:
        span, width = levels[-1] - levels[0], np.diff(levels).min() / 2
        if np.isfinite(span) and span < width * _MOST_SLOTS:
            slots = np.full(int(span / width) + 2, len(levels))  # the last is for missing values
            slots[((levels - levels[0]) / width).astype(np.intp)] = np.arange(len(levels))
            places = np.fmin((values - levels[0]) / width, len(slots) - 1).astype(np.intp)
            return np.append(levels, np.nan), slots.take(places)
    return np.unique(values, return_inverse=True)


def values_of(data: Dataset) -> Floats:
    """All values, dense, with a line for each attribute."""
    return data.columns if isinstance(data.columns, np.ndarray) else data.columns.toarray()


def as_matrix(data: Dataset) -> Any:
    """A row for each row, as scikit-learn takes them: sparse if the data is, and then with 32-bit indexes."""
    if isinstance(data.columns, np.ndarray):
        return data.columns.T.copy()
    rows = data.columns.T.tocsr()
    indexes = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return libraries.scipy.sparse.csr_matrix((rows.data.copy(), *indexes), shape=rows.shape)
