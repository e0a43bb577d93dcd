"""FarthestFirst: centres that lie as far apart as they can."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.algorithms.distances.metrics import EuclideanDistance
from core.compat.arithmetic import EPSILON
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.dataset.centres import filled, filled_table, typical_values
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.scheme.options import integer
from core.scheme.space import NearestCentreFinder, Space
from core.support import progress
from core.support.arrays import Floats, Ints


class FarthestFirst(Clusterer):
    """Takes a random row as the first centre, and then again and again the row farthest from all centres so far.

    Each row belongs to its nearest centre. The centres never move, so this is quick, but it favours outliers.

    After D. Hochbaum and D. Shmoys (1985), "A best possible heuristic for the k-center problem".
    """

    full_name = "weka.clusterers.FarthestFirst"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, row_weights=False)

    num_clusters: int = integer("-N", 2, least=1, common=True, help="The number of clusters.")
    seed: int = integer("-S", 1, common=True, help="Seeds the choice of the first centre.")

    def _learn(self, data: Dataset) -> Clustering:
        typical = typical_values(data)
        data = filled_table(data, typical)
        rows = [row for row, _ in self.choices(data)]
        return FarthestFirstModel(data.header(), self.seed, typical, _space(data), values_of(data)[:, rows])

    def choices(self, data: Dataset) -> Iterator[tuple[int, float]]:
        """Each centre's row, and its distance to the nearest earlier one. The data has no missing values."""
        space = _space(data)
        points = space.points_of(data)
        nearest = np.full(len(data), np.inf)
        row = int(JavaRandom(self.seed).integers(np.array([len(data)]))[0])
        yield row, np.inf
        for done in range(min(self.num_clusters, len(data)) - 1):
            progress.report(done / self.num_clusters)
            nearest = np.minimum(nearest, _distances(space, len(data.attributes), points, points[:, [row]]))
            nearest[row] = -1
            row = int(nearest.argmax())
            yield row, float(nearest[row])


def _space(data: Dataset) -> Space:
    return Space.of(data, EuclideanDistance(), least_range=EPSILON)


def _distances(space: Space, attribute_count: int, first: Floats, second: Floats) -> Floats:
    return np.sqrt(space.sums(first, second) / attribute_count)


@dataclass(frozen=True, eq=False, repr=False)
class FarthestFirstModel(Clustering):
    seed: int
    typical: Floats
    space: Space
    centres: Floats

    @property
    def count(self) -> int:
        return int(self.centres.shape[1])

    def _clusters(self, values: Floats) -> Ints:
        finder = NearestCentreFinder(self.space, self.space.points(filled(values, self.typical)))
        return finder.nearest(self.space.points(self.centres), partial(_distances, self.space, len(values)))

    def __str__(self) -> str:
        text = "\nFarthestFirst\n==============\n\nCluster centroids:\n"
        for number, centre in enumerate(self.centres.T):
            cells = zip(self.header.attributes, centre, strict=True)
            text += f"\nCluster {number}\n\t"
            text += "".join(f" {each.text(value) if each.is_nominal else java_double(value)}" for each, value in cells)
        return text + "\n\n"
