"""Ways to measure how far apart two rows are."""

import numpy as np

from core.scheme.kinds.distance import Distance
from core.support.arrays import Floats, Ints


class EuclideanDistance(Distance):
    """The straight-line distance: the root of the sum of the squared differences.

    Two labels differ by 0 or 1. A missing value differs by as much as it could.
    """

    full_name = "weka.core.EuclideanDistance"
    is_euclidean = True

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
