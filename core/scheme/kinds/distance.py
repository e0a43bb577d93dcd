"""The base class of distance functions."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.options import attribute_range, switch
from core.support.arrays import Floats, Ints, tally


class Distance(Scheme, ABC):
    is_euclidean: ClassVar[bool] = False

    dont_normalize: bool = switch("-D", common=True, help="Compare numbers as they are, not scaled to lie from 0 to 1.")
    attribute_indices: str = attribute_range("-R", "first-last", help="The attributes to compare. The class never is.")
    invert_selection: bool = switch("-V", help="Compare the attributes that are not listed.")

    def compared(self, data: Dataset) -> list[int]:
        """The attributes that count. As in Weka, dates do not."""
        chosen = set(range_indices(self.attribute_indices, data, self.invert_selection))
        return [index for index in data.predictors if index in chosen and data.attributes[index].kind is not Kind.DATE]

    @abstractmethod
    def add(self, sums: Floats, differences: Floats) -> Floats:
        """Take one more attribute into the sums by which neighbours are ranked."""

    def sums_by_pair(self, pairs: Ints, differences: Floats, pair_count: int) -> Floats:
        """The same sums in one step, given which pair of rows each difference belongs to."""
        return tally(pairs, self.add(np.zeros(len(pairs)), differences), pair_count)

    def from_sums(self, sums: Floats) -> Floats:
        return sums

    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        """An upper bound on the squared Euclidean distance between rows that are within these sums of each other."""
        return np.full_like(sums, np.inf)


SINGLE_ROUNDING = 2.0**-23
"""Of one operation in single precision."""


def number_differences(
    ours: Floats, theirs: Floats, low: Floats, high: Floats, width: Floats, normalize: bool
) -> Floats:
    """A missing value is taken to lie at the further end of the range."""
    if normalize:
        divisor = np.where(width > 0, width, np.inf)  # a constant attribute scales to 0
        ours, theirs = (ours - low) / divisor, (theirs - low) / divisor
    differences = ours - theirs
    if not (is_missing := np.isnan(differences)).any():
        return differences
    if normalize:
        low, high, width = (np.full(len(ours), end) for end in (0.0, 1.0, 1.0))
    known = np.fmax(ours, theirs)
    furthest = np.where(np.isnan(known), width, np.maximum(known - low, high - known))
    return np.where(is_missing, furthest, differences)
