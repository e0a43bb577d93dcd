"""The record of a hierarchical clustering, and the clusters and trees that follow from it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Merges:
    """A line for each merge, in order. A cluster is known by its lowest row, and the lower takes in the higher."""

    pairs: Ints
    links: Floats
    """How far apart the two were."""
    sides: Floats
    """The branch lengths of the lower and the higher cluster. Only neighbour joining makes them differ."""

    @property
    def row_count(self) -> int:
        return len(self.links) + 1

    def cut(self, count: int) -> Ints:
        """Each row's cluster when so many are left. They are numbered by their lowest rows."""
        owners = np.arange(self.row_count)
        for lower, higher in self.pairs[: self.row_count - count][::-1].tolist():
            owners[higher] = owners[lower]
        return np.unique(owners, return_inverse=True)[1]

    def members(self, step: int) -> tuple[list[int], list[int]]:
        """The rows of the two clusters that a merge joins."""
        groups = [[row] for row in range(self.row_count)]
        for lower, higher in self.pairs[:step].tolist():
            groups[lower] += groups[higher]
        lower, higher = self.pairs[step].tolist()
        return groups[lower], groups[higher]

    def newick(self, leaves: list[str], count: int, sides_are_lengths: bool) -> dict[int, str]:
        """The tree of each cluster that has two rows or more, by the cluster's number."""
        texts = dict(enumerate(leaves))
        heights = dict[int, float]()
        steps = self.row_count - count
        for pair, sides in zip(self.pairs[:steps].tolist(), self.sides.tolist(), strict=False):
            lower, higher = pair
            left, right = (sides[at] - heights.get(row, 0) * (not sides_are_lengths) for at, row in enumerate(pair))
            texts[lower] = f"({texts[lower]}:{_length(left)},{texts.pop(higher)}:{_length(right)})"
            heights[lower] = sides[0]
        return {number: text for number, (row, text) in enumerate(texts.items()) if row in heights}


def _length(value: float) -> str:
    return f"{value:.5f}".rstrip("0").rstrip(".")


class Hierarchy(NamedTuple):
    """The shape of a hierarchical clustering."""

    merges: Merges
    cluster_count: int
    """The number of clusters at which it is cut."""
    link_name: str
    data: Dataset
