"""DBSCAN: grow clusters from rows that have enough neighbours."""

import time
from dataclasses import dataclass

import numpy as np

from core import progress
from core.arrays import Floats, Ints, Mask
from core.classifiers.lazy.distances import Distance, EuclideanDistance
from core.clusterers.base import NOISE, Clusterer, Clustering, values_of
from core.clusterers.centres import filled, filled_table, typical_values
from core.clusterers.space import Finder, Space
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.explain.clusters import model_working
from core.formats.arff_writer import WEKA_DECIMALS, row_texts
from core.packages.density.neighbours import Neighbourhoods
from core.packages.density.working import density_working
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.options import integer, nested, real

_ROW_WIDTH = 69


class DBSCAN(Clusterer):
    """Finds clusters of any shape where rows lie close together, and calls the other rows noise.

    A core row has at least minPoints rows nearer than epsilon, itself included. Core rows that are neighbours share a
    cluster, which also takes their other neighbours: the border rows. Numbers are scaled to lie from 0 to 1, so a
    useful epsilon is often near 0.1.

    After M. Ester, H.-P. Kriegel, J. Sander and X. Xu (1996), "A density-based algorithm for discovering clusters in
    large spatial databases with noise".
    """

    full_name = "weka.clusterers.DBSCAN"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS)

    epsilon: float = real("-E", 0.9, above=0, common=True, help="Rows nearer than this are neighbours.")
    min_points: int = integer("-M", 6, least=1, common=True, help="The neighbours that a core row needs, with itself.")
    distance_function: Distance = nested("-A", EuclideanDistance(), base=Distance, help="How far apart two rows are.")

    def _learn(self, data: Dataset) -> Clustering:
        start, typical = time.perf_counter(), typical_values(data)
        data = filled_table(data, typical)
        space = Space.of(data, self.distance_function)
        near = Neighbourhoods(space, space.points(values_of(data)), self.epsilon)
        with progress.stage(0, 0.6, "Counting neighbours"):
            neighbours = near.counts(self.min_points)
        with progress.stage(0.6, 1, "Growing clusters"):
            labels = _grown(near, neighbours >= self.min_points)
        return DBSCANModel(data.header(), self, typical, space, data, neighbours, labels, time.perf_counter() - start)


def _grown(near: Neighbourhoods, is_core: Mask) -> Ints:
    labels, is_free, cluster = np.full(len(is_core), NOISE), np.ones(len(is_core), dtype=bool), 0
    for seed in sorted(np.flatnonzero(is_core).tolist(), key=str):  # Weka's order, which numbers the clusters
        if not is_free[seed]:
            continue
        reached = near.of(np.array([seed]))  # the first core row takes even the border rows of earlier clusters
        while len(reached):
            labels[reached], is_free[reached] = cluster, False
            progress.report(1 - np.count_nonzero(is_free) / len(is_free))
            reached = near.of(reached[is_core[reached] & (reached != seed)], among=is_free)
        cluster += 1
    return labels


@dataclass(frozen=True, eq=False, repr=False)
class DBSCANModel(Clustering):
    scheme: DBSCAN
    typical: Floats
    space: Space
    stored: Dataset
    neighbours: Ints
    """How many each stored row has, counted as far as minPoints."""
    labels: Ints
    seconds: float

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    def _clusters(self, values: Floats) -> Ints:
        """A new row joins the nearest core row, if that is a neighbour."""
        values, stored = filled(values, self.typical), values_of(self.stored)
        if np.array_equal(values, stored, equal_nan=True):
            return self.labels
        if not len(cores := np.flatnonzero(self.neighbours >= self.scheme.min_points)):
            return np.full(values.shape[1], NOISE)
        points, centres = self.space.points(values), self.space.points(stored[:, cores])
        nearest = Finder(self.space, points).nearest(centres, self.space.distances)
        is_near = self.space.distances(points, centres[:, nearest]) < self.scheme.epsilon
        return np.where(is_near, self.labels[cores[nearest]], NOISE)

    def __str__(self) -> str:
        lines = [
            "DBSCAN clustering results",
            "=" * 88,
            "",
            f"Clustered DataObjects: {len(self.stored)}",
            f"Number of attributes: {len(self.stored.attributes)}",
            f"Epsilon: {java_double(self.scheme.epsilon)}; minPoints: {self.scheme.min_points}",
            "Distance-type: ",
            f"Number of generated clusters: {self.count}",
            f"Elapsed time: {str(round(self.seconds, 2)).removeprefix('0')}",
            "",
        ]
        rows, digits = "".join(row_texts(self.stored, WEKA_DECIMALS)).split("\n"), len(str(len(self.stored)))
        lines += [
            f"({row:{digits}}.) {rows[row]:{_ROW_WIDTH}.{_ROW_WIDTH}}  -->  {'NOISE' if label == NOISE else label}"
            for row, label in enumerate(self.labels.tolist())
        ]
        return "\n".join(lines) + "\n\n"


@model_working.register
def _working(model: DBSCANModel, data: Dataset) -> Document:
    scheme = model.scheme
    return density_working(model.stored, model.space, scheme.epsilon, scheme.min_points, model.neighbours, model.labels)
