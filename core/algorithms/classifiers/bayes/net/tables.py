"""Probability tables: a line for each combination of the parents' labels, and a column for each of the node's own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.compat.arithmetic import ratio
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, counted, shortened

MOST_CELLS = 10_000_000

Structure = list[list[int]]
"""The parents of each node, in order. A node is an attribute's position."""


@dataclass(frozen=True, eq=False)
class Cases:
    """Rows whose values are all labels."""

    data: Dataset
    codes: NDArray[np.unsignedinteger]
    """A line for each node. They are small numbers, which keeps a table of words in bounds."""
    sizes: list[int]
    """How many labels each node has."""
    class_node: int

    @staticmethod
    def of(data: Dataset) -> "Cases":
        """A missing class is taken for the first label."""
        sizes = [len(attribute.labels) for attribute in data.attributes]
        codes = np.empty((len(sizes), len(data)), dtype=np.min_scalar_type(max(sizes)))
        for node in range(len(sizes)):
            codes[node] = np.maximum(data.classes, 0) if node == data.class_index else data.column(node)
        return Cases(data, codes, sizes, data.index_of(data.class_attribute.name))

    def line_count(self, parents: Sequence[int]) -> int:
        return math.prod(self.sizes[parent] for parent in parents)

    def combinations(self, nodes: Sequence[int]) -> Ints:
        """The number of each row's combination of these nodes' labels. The first node is the most significant."""
        numbers = np.zeros(len(self.data), dtype=np.intp)
        for node in nodes:
            numbers = numbers * self.sizes[node] + self.codes[node]
        return numbers

    def check_size(self, node: int, parents: Sequence[int]) -> None:
        if (cells := self.line_count([*parents, node])) > MOST_CELLS:
            name = shortened(self.data.attributes[node].name)
            raise DataError(
                f"With {counted(len(parents), 'parent')}, the table of '{name}' would have {cells:,} cells. "
                f"BayesNet allows {MOST_CELLS:,}. Lower maxNrOfParents (-P), or remove IDs and names."
            )


@dataclass(frozen=True, eq=False)
class ProbabilityTable:
    parents: tuple[int, ...]
    counts: Floats
    totals: Floats
    """Of each line."""
    alpha: float
    """What each count started at."""

    def probabilities(self) -> Floats:
        return ratio(self.counts, self.totals[:, np.newaxis], otherwise=0)
