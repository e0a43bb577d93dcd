"""Items, such as outlook=sunny, and the rows that hold each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.algorithms.associations.limits import check_memory
from core.dataset.table import Dataset
from core.support.arrays import Ints, Mask

Bits = NDArray[np.uint64]
"""Sets of rows, a bit for each row. One AND then compares 64 rows."""


class Item(NamedTuple):
    attribute: int
    label: int
    rows: int
    """How many rows hold it."""


@dataclass(eq=False)
class Items:
    """An item is known by its position in `members`, which is also its order within an item set."""

    data: Dataset
    members: Sequence[Item]
    _bits: dict[int, Bits] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.attributes, _, self.counts = np.array(self.members, dtype=np.intp).reshape(-1, 3).T
        declared = self.data.attributes
        self.names = [f"{declared[index].name}={declared[index].labels[label]}" for index, label, _ in self.members]

    def rows_with(self, item: Item) -> Mask:
        return np.asarray(self.data.column(item.attribute) == item.label)

    def bits(self, wanted: Ints) -> Bits:
        """A line for each item. They are packed on demand: most labels of an ID column are never wanted."""
        words = -(-len(self.data) // 64)
        check_memory(16 * words * len(wanted))
        for item in set(wanted.tolist()) - self._bits.keys():
            packed = np.zeros(words * 8, dtype=np.uint8)
            packed[: -(-len(self.data) // 8)] = np.packbits(self.rows_with(self.members[item]))
            self._bits[item] = packed.view(np.uint64)
        return np.array([self._bits[item] for item in wanted.tolist()], dtype=np.uint64).reshape(len(wanted), words)

    def named(self, sets: Ints) -> list[tuple[str, ...]]:
        return [tuple(self.names[item] for item in each) for each in sets.tolist()]


def labels_of(data: Dataset, attributes: Iterable[int], first_label: int = 0) -> list[Item]:
    """An item for each label of these attributes. A missing value matches none."""
    found = []
    for index in attributes:
        values = data.column(index)
        counts = np.bincount(values[~np.isnan(values)].astype(np.intp), minlength=len(data.attributes[index].labels))
        found += [Item(index, label, count) for label, count in enumerate(counts.tolist()) if label >= first_label]
    return found


def labelled(data: Dataset, attributes: Iterable[int], label: str) -> list[Item]:
    """An item for each of these attributes that has this label."""
    having = [index for index in attributes if label in data.attributes[index].labels]
    return [item for item in labels_of(data, having) if data.attributes[item.attribute].labels[item.label] == label]


def intersections(bits: Bits, sets: Ints) -> Bits:
    """For each set of lines, the rows that are in all of them."""
    rows = bits[sets[:, 0]]
    for lines in sets.T[1:]:
        rows &= bits[lines]
    return rows


def row_counts(bits: Bits) -> Ints:
    return np.asarray(np.bitwise_count(bits).sum(axis=-1, dtype=np.intp))
