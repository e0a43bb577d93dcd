"""What choosing a split needs to know: at each node, for each value of each attribute, the weight of each class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, cross_tally, opens_run, run_lengths, run_starts, tally
from core.classifiers.trees.branching import Level
from core.dataset.table import Dataset

_BLOCK_CELLS = 40_000  # attributes are taken a few at a time, so that the working arrays stay in the cache


@dataclass(frozen=True, eq=False)
class ValueTable:
    """One group of cells for each attribute and node, in that order; one cell for each value present, rising.

    Rows that lack the value make a last cell with the value NaN and no weight.
    """

    starts: Ints
    lengths: Ints
    values: Floats
    class_weights: Floats
    """A line for each class, a column for each cell."""
    rows: Ints

    def by_group(self, per_cell: Floats) -> Floats:
        """Sums over the cells of each group."""
        return np.add.reduceat(per_cell, self.starts, axis=-1)

    def by_cell(self, per_group: Floats) -> Floats:
        """Each group's figure, once for each of its cells."""
        return per_group.repeat(self.lengths, axis=-1)


class RankedColumns:
    """Some attributes, with each value replaced once and for all by its rank, which is quicker to sort."""

    def __init__(self, data: Dataset, attributes: Sequence[int]) -> None:
        self._data, self.attributes = data, np.array(attributes, dtype=np.intp)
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
        width, classes = self._values.shape[1], self._data.classes.take(level.rows)
        step = max(1, _BLOCK_CELLS // len(level.rows))
        node_keys = level.slots * width
        for start in range(0, len(self.attributes), step):
            keys = self._ranks[start : start + step].take(level.rows, axis=1) + node_keys
            keys += np.arange(len(keys))[:, np.newaxis] * (len(level) * width)
            bound = len(keys) * len(level) * width
            present, weights, rows = _count(keys, bound, classes, level.weights, self._data.class_count)
            groups = present // width
            values = self._values[start:].take(present - (groups - groups // len(level)) * width)
            unknown = np.isnan(values).nonzero()[0]
            weights[:, unknown], rows[unknown] = 0, 0
            starts = run_starts(groups)
            table = ValueTable(starts, run_lengths(starts, len(groups)), values, weights, rows)
            yield self.attributes[start : start + step], table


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
