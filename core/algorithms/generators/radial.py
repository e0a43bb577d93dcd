"""Rows scattered around random centres, each of which has a class."""

import copy

import numpy as np

from core.algorithms.generators import shared
from core.compat.arithmetic import totals
from core.compat.numbers import java_double
from core.compat.random import JavaRandom, polar_gaussians
from core.dataset.attribute import Attribute
from core.scheme.kinds.generator import Draft
from core.scheme.options import integer
from core.support.arrays import Floats


class RandomRBF(shared.RowGenerator):
    """Numeric rows in round clouds about random centres, each of which belongs to a class.

    A centre has a random place, class, weight and standard deviation. A row picks a centre by weight, and lies in a
    random direction from it, at a normally distributed distance. The comments before the data list the centres.
    """

    full_name = "weka.datagenerators.classifiers.classification.RandomRBF"

    num_attributes: int = shared.attribute_count("-a", 10, "The number of attributes, not counting the class.")
    num_classes: int = shared.class_count()
    num_centroids: int = integer("-C", 50, least=1, most=shared.MOST_PARTS, common=True, help="The number of centres.")

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, self.num_attributes + 1

    def conflict(self) -> str | None:
        too_many = shared.too_many_centres("numCentroids (-C)", self.num_centroids, self.num_attributes)
        return too_many or super().conflict()

    def _draw(self, random: JavaRandom) -> Draft:
        drawn = [
            (random.fractions(self.num_attributes), random.integer(self.num_classes), *random.fractions(2))
            for _ in range(self.num_centroids)
        ]
        centres, classes, weights, deviations = map(np.array, zip(*drawn, strict=True))
        running_weights = weights.cumsum()

        def rows(count: int) -> Floats:
            fractions, gaussians = _row_draws(random, count, 1 + self.num_attributes)
            chosen = running_weights[:-1].searchsorted(fractions[:, 0] * running_weights[-1], side="right")
            directions = 2 * fractions[:, 1:] - 1
            scales = gaussians * deviations[chosen] / np.sqrt(totals(directions * directions))
            return np.column_stack([directions * scales[:, np.newaxis] + centres[chosen], classes[chosen]])

        prologue = ["", "centroids:", *(f"{number}.: {_listed(centre)}" for number, centre in enumerate(centres))]
        prologue += ["", f"centroidClasses: {','.join(map(str, classes))}"]
        prologue += ["", f"centroidWeights: {_listed(weights)}", "", f"centroidStdDevs: {_listed(deviations)}", ""]
        attributes = [Attribute(f"a{index}") for index in range(self.num_attributes)]
        attributes.append(shared.class_attribute(self.num_classes))
        return Draft(attributes, shared.in_batches(*self._shape(), rows).T, prologue)


def _row_draws(random: JavaRandom, count: int, width: int) -> tuple[Floats, Floats]:
    """For each row in turn, so many fractions and then a Gaussian.

    Two rows share a pair of Gaussians, which takes an unknown number of tries. So the draws are looked at in advance,
    and only the places where the rows begin are found one by one.
    """
    pairs = (count + 1) // 2
    stream = copy.copy(random).fractions(2 * pairs * (width + 2) + 200)  # a try succeeds four times in five
    points = 2 * stream - 1
    squares = points[:-1] * points[:-1] + points[1:] * points[1:]
    succeeds = ((squares > 0) & (squares < 1)).data
    starts: list[int] = []
    place = 0
    for _ in range(pairs):
        starts.append(place)
        place += width
        while not succeeds[place]:
            place += 2
        starts.append(place + 2)
        place += 2 + width
    random.fractions(place)
    first_draws = np.array(starts)[:, np.newaxis]
    gaussians = polar_gaussians(stream[first_draws[1::2] + np.arange(-2, 0)])
    return stream[first_draws[:count] + np.arange(width)], gaussians[:count]


def _listed(values: Floats) -> str:
    return ",".join(map(java_double, values.tolist()))
