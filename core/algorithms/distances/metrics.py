"""Ways to measure how far apart two rows are."""

import math
import sys

import numpy as np

from core.compat.elementary import power
from core.scheme.kinds.distance import Distance
from core.scheme.options import real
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


class MinkowskiDistance(Distance):
    """Raises the differences to a power, adds them, and takes the matching root.

    Order 1 is the Manhattan distance, and order 2 the Euclidean. The higher the order, the more the largest difference
    decides alone.
    """

    full_name = "weka.core.MinkowskiDistance"

    order: float = real("-P", 2.0, above=0, common=True, help="The power that each difference is raised to.")

    def add(self, sums: Floats, differences: Floats) -> Floats:
        return sums + power(np.abs(differences), self.order)

    def from_sums(self, sums: Floats) -> Floats:
        return power(sums, 1 / self.order)

    def most_squares(self, sums: Floats, attribute_count: int) -> Floats:
        """By Hölder's inequality, and allowing for powers that are too small to be told from 0."""
        exponent = 2 / self.order
        raised = power(sums + attribute_count * sys.float_info.min, exponent)
        return raised * math.pow(attribute_count, max(0, 1 - exponent))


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
