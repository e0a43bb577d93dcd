"""What choosing a split needs to know: at each node, for each value of each attribute, the weight of each class."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.dataset.sparse import distinct_values, is_sparse, stored_cells
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support.arrays import Floats, Ints, cross_tally, opens_run, run_lengths, run_starts, spans, starts_of, tally

_BLOCK_CELLS = 40_000  # attributes are taken a few at a time, so that the working arrays stay in the cache


class ValueTable(NamedTuple):
    """One group of cells for each attribute and node, in that order; one cell for each value present, rising.

    Rows that lack the value make a last cell with the value NaN and no weight.
    """

    starts: Ints
    lengths: Ints
    values: Floats
    class_weights: Floats
    """A line for each class, a column for each cell."""
    rows: Ints

    @staticmethod
    def of(groups: Ints, values: Floats, class_weights: Floats, rows: Ints) -> "ValueTable":
        unknown = np.isnan(values).nonzero()[0]
        class_weights[:, unknown], rows[unknown] = 0, 0
        starts = run_starts(groups)
        return ValueTable(starts, run_lengths(starts, len(groups)), values, class_weights, rows)

    def by_group(self, per_cell: Floats) -> Floats:
        """Sums over the cells of each group."""
        return np.add.reduceat(per_cell, self.starts, axis=-1)

    def by_cell(self, per_group: Floats) -> Floats:
        """Each group's figure, once for each of its cells."""
        return per_group.repeat(self.lengths, axis=-1)


class RankedColumns:
    """Some attributes, with each value replaced once and for all by its rank, which is quicker to sort."""

    def __init__(self, data: Dataset, attributes: Sequence[int]) -> None:
        self._data = data
        self.attributes = np.array(attributes, dtype=np.intp)
        self._ranks = np.empty((len(attributes), len(data)), dtype=np.int32)
        distinct = []
        for line, index in enumerate(attributes):
            values, self._ranks[line] = np.unique(data.column(index), return_inverse=True)
            distinct.append(values)
        self._values = np.full((len(attributes), max(map(len, distinct), default=0)), np.nan)
        for line, values in enumerate(distinct):
            self._values[line, : len(values)] = values

    def tables(self, level: Level) -> Iterator[tuple[Ints, ValueTable]]:
        """A few attributes at a time, with their table."""
        width = self._values.shape[1]
        classes = self._data.classes.take(level.rows)
        step = max(1, _BLOCK_CELLS // len(level.rows))
        node_keys = level.slots * width
        for start in range(0, len(self.attributes), step):
            keys = self._ranks[start : start + step].take(level.rows, axis=1) + node_keys
            keys += np.arange(len(keys))[:, np.newaxis] * (len(level) * width)
            bound = len(keys) * len(level) * width
            present, weights, rows = _count(keys, bound, classes, level.weights, self._data.class_count)
            groups = present // width
            values = self._values[start:].take(present - (groups - groups // len(level)) * width)
            yield self.attributes[start : start + step], ValueTable.of(groups, values, weights, rows)


class SparseColumns:
    """The same for sparse data. Only the stored cells are counted: what is left of a node's weight has the value 0."""

    def __init__(self, data: Dataset, attributes: Sequence[int]) -> None:
        self._data = data
        self.attributes = np.array(attributes, dtype=np.intp)
        lines, rows, values = stored_cells(data, attributes)
        every_line = np.arange(len(attributes))
        value_lines, self._values, positions = distinct_values(
            np.concatenate([every_line, lines]), np.concatenate([np.zeros(len(attributes)), values])
        )
        self._firsts = value_lines.searchsorted(every_line)
        self._zero_ranks = positions[: len(attributes)] - self._firsts
        ranks = positions[len(attributes) :]
        self._width = int(np.bincount(value_lines).max(initial=1))
        by_row = rows.argsort()
        self._lines, self._ranks = lines[by_row], (ranks - self._firsts[lines])[by_row]
        self._row_lengths = np.bincount(rows, minlength=len(data))
        self._row_starts = starts_of(self._row_lengths)

    def tables(self, level: Level) -> Iterator[tuple[Ints, ValueTable]]:
        """A few attributes at a time, with their table."""
        stored_keys, stored_weights, stored_rows = self._count_stored(level)
        # Row counts are treated as one more class, since both are derived alike.
        stored = np.vstack([stored_weights, stored_rows])
        at_nodes = np.vstack([level.class_weights(self._data).T, np.bincount(level.slots, minlength=len(level))])
        step = max(1, _BLOCK_CELLS // len(level))
        for start in range(0, len(self.attributes), step):
            attributes = self.attributes[start : start + step]
            groups = np.arange(start * len(level), (start + len(attributes)) * len(level))
            block = slice(*stored_keys.searchsorted([groups[0] * self._width, (groups[-1] + 1) * self._width]))
            keys, counts = stored_keys[block], stored[:, block]

            owners = keys // self._width - groups[0]
            rest = np.tile(at_nodes, len(attributes)) - [tally(owners, line, len(groups)) for line in counts]
            has_zero = rest[-1] > 0
            zero_keys = (groups * self._width + self._zero_ranks[groups // len(level)])[has_zero]
            places = keys.searchsorted(zero_keys)
            counts = np.insert(counts, places, np.maximum(rest[:, has_zero], 0), axis=1)

            groups, ranks = np.divmod(np.insert(keys, places, zero_keys), self._width)
            values = self._values[self._firsts[groups // len(level)] + ranks]
            yield attributes, ValueTable.of(groups, values, counts[:-1], counts[-1].astype(np.intp))

    def _count_stored(self, level: Level) -> tuple[Ints, Floats, Ints]:
        lengths = self._row_lengths[level.rows]
        cells = spans(self._row_starts[level.rows], lengths)
        keys = (self._lines[cells] * len(level) + level.slots.repeat(lengths)) * self._width + self._ranks[cells]
        classes, weights = self._data.classes[level.rows].repeat(lengths), level.weights.repeat(lengths)
        bound = len(self.attributes) * len(level) * self._width
        return _count(keys[np.newaxis], bound, classes, weights, self._data.class_count)


def columns_by_kind(data: Dataset) -> list[RankedColumns | SparseColumns]:
    """The nominal predictors, and the numeric ones."""
    nominal = [index for index in data.predictors if data.attributes[index].is_nominal]
    numeric = [index for index in data.predictors if data.attributes[index].is_numeric]
    return [(SparseColumns if is_sparse(data) else RankedColumns)(data, each) for each in (nominal, numeric)]


def _count(keys: Ints, bound: int, classes: Ints, weights: Floats, class_count: int) -> tuple[Ints, Floats, Ints]:
    """The keys that occur, rising, with their class weights and row counts. `keys` has a column for each row."""
    if bound <= 2 * keys.size:  # so few keys are possible that counting them all is quicker than sorting
        rows = np.bincount(keys.ravel(), minlength=bound)
        present = rows.nonzero()[0]
        cells = (classes * bound + keys).ravel()
        counts = tally(cells, np.tile(weights, len(keys)), class_count * bound).reshape(class_count, bound)
        return present, counts.take(present, axis=1), rows[present]
    keys, order = _sorted(keys, bound)
    opens = opens_run(keys)
    starts = opens.nonzero()[0]
    lengths = run_lengths(starts, len(keys))
    cells = opens.cumsum()
    cells -= 1
    counts = cross_tally(classes.take(order), cells, weights.take(order), (class_count, len(starts)))
    return keys.take(starts), counts, lengths


def _sorted(keys: Ints, bound: int) -> tuple[Ints, Ints]:
    """Each line's keys in rising order, joined, and the column that each came from."""
    bits = keys.shape[1].bit_length()
    if bound.bit_length() + bits > 63:
        order = keys.argsort(axis=1)
        return np.take_along_axis(keys, order, axis=1).ravel(), order.ravel()
    packed = keys << bits | np.arange(keys.shape[1])  # sorting numbers is several times as fast as argsort
    packed.sort(axis=1)
    return packed.ravel() >> bits, packed.ravel() & ((1 << bits) - 1)
