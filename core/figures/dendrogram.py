"""The tree of a hierarchical clustering, lying on its side: rows run down the left, and links grow to the right."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.figures.colours import NO_CLASS, Key, class_colour, class_key
from core.scheme.shapes.merges import Merges
from core.support.arrays import Floats, Ints
from core.support.errors import shortened

FAINTNESS = 0.25
"""How much of its colour a faint line has."""

_MOST_COLOURS = 60  # the branches of later clusters are grey
_TOP_MERGES = 12  # never faint, so that a far-off row stands out


class LineGroup(NamedTuple):
    lines: Floats
    """For each, its two ends (link, place)."""
    colour: str
    """That of their cluster, or grey beyond the cut."""
    is_faint: bool


@dataclass(frozen=True, eq=False)
class Dendrogram:
    merges: Merges
    count: int
    """The number of clusters at which it is cut."""
    link_name: str
    data: Dataset
    naming: int
    """The attribute whose value is shown beside a row's number, if the rows have no names."""

    @property
    def x_title(self) -> str:
        return f"Link distance ({self.link_name})"

    @property
    def y_title(self) -> str:
        if self.data.row_names:
            return shortened(self.data.row_names[0].name, 24)
        return f"Row and {shortened(self.data.attributes[self.naming].name, 24)}"

    @cached_property
    def order(self) -> Ints:
        """The rows from the top down, so that no branches cross."""
        groups = {row: [row] for row in range(self.merges.row_count)}
        for lower, higher in self.merges.pairs.tolist():
            groups[lower] += groups.pop(higher)
        return np.array(groups[0])

    def leaf_text(self, place: int) -> str:
        row = int(self.order[place])
        if self.data.row_names:
            return shortened(" ".join(self.data.row_name(row).split()), 24)
        value = self.data.attributes[self.naming].text(self.data.column(self.naming)[row], 4)
        return f"{row + 1}: {shortened(' '.join(value.split()), 24)}"

    @cached_property
    def brackets(self) -> Floats:
        """For each merge, the four corners (link, place) of the line that joins its two clusters."""
        tips = [(0.0, place) for place in self.order.argsort().tolist()]
        corners = []
        for (lower, higher), link in zip(self.merges.pairs.tolist(), self._links.tolist(), strict=True):
            first, second = tips[lower], tips[higher]
            corners.append([first, (link, first[1]), (link, second[1]), second])
            tips[lower] = link, (first[1] + second[1]) / 2
        return np.array(corners).reshape(-1, 4, 2)

    @cached_property
    def _sizes(self) -> Ints:
        """For each merge, the rows of its two clusters."""
        rows = [1] * self.merges.row_count
        sizes = []
        for lower, higher in self.merges.pairs.tolist():
            sizes.append((rows[lower], rows[higher]))
            rows[lower] += rows[higher]
        return np.array(sizes).reshape(-1, 2)

    def strokes(self, least_rows: float) -> list[LineGroup]:
        """The lines of all brackets, the faint ones first.

        Branches with fewer than `least_rows` are faint: drawn in full, thousands of rows would make one solid block.
        """
        lines = np.stack([self.brackets[:, :-1], self.brackets[:, 1:]], axis=2)  # an arm, the upright, the other arm
        rows = np.column_stack([self._sizes[:, 0], self._sizes.sum(axis=1), self._sizes[:, 1]])
        made = self.merges.row_count - self.count
        owners = np.append(self.clusters[self.merges.pairs[:made, 0]], np.full(self.count - 1, -1))
        owners[owners >= _MOST_COLOURS] = -1
        is_faint = rows < least_rows
        is_faint[-_TOP_MERGES:] = False
        found = []
        for faint in (True, False):
            chosen = lines[is_faint == faint]
            theirs = owners.repeat(3)[is_faint.ravel() == faint]
            for owner in np.unique(theirs).tolist():
                found.append(LineGroup(chosen[theirs == owner], NO_CLASS if owner < 0 else class_colour(owner), faint))
        return found

    @cached_property
    def clusters(self) -> Ints:
        return self.merges.cut(self.count)

    @property
    def key(self) -> Key:
        sizes = np.bincount(self.clusters).tolist()
        return class_key(tuple(f"cluster {number} ({size})" for number, size in enumerate(sizes)))

    @property
    def cut(self) -> float | None:
        """Where a line parts the merges that were made from the rest. None if none does: links can fall or tie."""
        made, rest = np.split(self._links, [self.merges.row_count - self.count])
        if not len(rest) or (last := made.max(initial=0)) >= rest.min():
            return None
        return float(last + rest.min()) / 2

    @property
    def span(self) -> tuple[float, float]:
        return float(self._links.min(initial=0)), float(self._links.max(initial=0) or 1) * 1.03

    def merge_text(self, step: int) -> str:
        lower, higher = self._sizes[step].tolist()
        return f"Merge {step + 1}: {lower} + {higher} rows, at {self.merges.links[step]:.4f}"

    @cached_property
    def _links(self) -> Floats:
        return np.nan_to_num(self.merges.links).clip(-1e300, 1e300)  # huge values can overflow
