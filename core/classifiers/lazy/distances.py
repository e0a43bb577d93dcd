"""Ways to measure how far apart two rows are."""

from abc import ABC, abstractmethod

import numpy as np

from core.arrays import Floats, Ints, tally
from core.dataset.attribute import Kind
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.options import attribute_range, switch


class Distance(Scheme, ABC):
    dont_normalize: bool = switch("-D", common=True, help="Compare numbers as they are, not scaled to lie from 0 to 1.")
    attribute_indices: str = attribute_range("-R", "first-last", help="The attributes to compare. The class never is.")
    invert_selection: bool = switch("-V", help="Compare the attributes that are not listed.")

    def compared(self, data: Dataset) -> list[int]:
        """The attributes that count. As in Weka, dates do not."""
        chosen = set(range_indices(self.attribute_indices, len(data.attributes), self.invert_selection))
        return [index for index in data.predictors if index in chosen and data.attributes[index].kind is not Kind.DATE]

    @abstractmethod
    def add(self, sums: Floats, differences: Floats) -> Floats:
        """Take one more attribute into the sums by which neighbours are ranked."""

    def sums_by_pair(self, pairs: Ints, differences: Floats, pair_count: int) -> Floats:
        """The same sums in one step, given which pair of rows each difference belongs to."""
        return tally(pairs, self.add(np.zeros(len(pairs)), differences), pair_count)

    def from_sums(self, sums: Floats) -> Floats:
        return sums

    @abstractmethod
    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        """The largest that the sum of squared differences can be between rows that are no further apart than this."""


class EuclideanDistance(Distance):
    """The straight-line distance: the root of the sum of the squared differences.

    Two labels differ by 0 or 1. A missing value differs by as much as it could.
    """

    full_name = "weka.core.EuclideanDistance"

    def add(self, sums: Floats, differences: Floats) -> Floats:
        return sums + differences * differences

    def from_sums(self, sums: Floats) -> Floats:
        return np.sqrt(sums)

    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        return sums


class ManhattanDistance(Distance):
    """The city-block distance: the sum of the differences."""

    full_name = "weka.core.ManhattanDistance"

    def add(self, sums: Floats, differences: Floats) -> Floats:
        return sums + np.abs(differences)

    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        return sums * (sums if self.dont_normalize else np.minimum(sums, 1))


class ChebyshevDistance(Distance):
    """The largest difference in any one attribute."""

    full_name = "weka.core.ChebyshevDistance"

    def add(self, sums: Floats, differences: Floats) -> Floats:
        return np.maximum(sums, np.abs(differences))

    def sums_by_pair(self, pairs: Ints, differences: Floats, pair_count: int) -> Floats:
        largest = np.zeros(pair_count)
        np.maximum.at(largest, pairs, np.abs(differences))
        return largest

    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        return sums * sums * attribute_count
