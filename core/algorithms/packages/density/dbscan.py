"""DBSCAN: grow clusters from rows that have enough neighbours."""

import time
from dataclasses import dataclass

import numpy as np

from core.algorithms.packages.density.neighbours import COUNTING_SHARE, Neighbourhoods
from core.algorithms.packages.density.summary import summary
from core.extend import (
    NOISE,
    Capabilities,
    Clusterer,
    Clustering,
    Dataset,
    Distance,
    Floats,
    Ints,
    Kind,
    Mask,
    Space,
    built_in,
    filled_table,
    integer,
    nested,
    real,
    report_progress,
    row_lines,
    typical_values,
)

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
    capabilities = Capabilities(attributes=frozenset(Kind) - {Kind.STRING})

    epsilon: float = real("-E", 0.9, above=0, common=True, help="Rows nearer than this are neighbours.")
    min_points: int = integer("-M", 6, least=1, common=True, help="The neighbours that a core row needs, with itself.")
    distance_function: Distance = nested(
        "-A", built_in("EuclideanDistance", Distance), base=Distance, help="How far apart two rows are."
    )

    def _learn(self, data: Dataset) -> Clustering:
        start = time.perf_counter()
        typical = typical_values(data)
        data = filled_table(data, typical)
        space = Space.of(data, self.distance_function)
        near = Neighbourhoods(space, space.points_of(data), self.epsilon)
        neighbours = near.counts(self.min_points)
        labels = _grown(near, neighbours >= self.min_points)
        return DBSCANModel(data.header(), self, typical, space, data, neighbours, labels, time.perf_counter() - start)


def _grown(near: Neighbourhoods, is_core: Mask) -> Ints:
    labels = np.full(len(is_core), NOISE)
    is_free = np.ones(len(is_core), dtype=bool)
    cluster = 0
    for seed in sorted(np.flatnonzero(is_core).tolist(), key=str):  # Weka's order, which numbers the clusters
        if not is_free[seed]:
            continue
        reached = near.of(np.array([seed]))  # the first core row takes even the border rows of earlier clusters
        while len(reached):
            labels[reached], is_free[reached] = cluster, False
            report_progress(1 - (1 - COUNTING_SHARE) * np.count_nonzero(is_free) / len(is_free))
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
        values = np.where(np.isnan(values), self.typical[:, np.newaxis], values)
        stored = self.stored.block(range(len(values)))
        if np.array_equal(values, stored, equal_nan=True):
            return self.labels
        if not len(cores := np.flatnonzero(self.neighbours >= self.scheme.min_points)):
            return np.full(values.shape[1], NOISE)
        points, centres = self.space.points(values), self.space.points(stored[:, cores])
        nearest = self.space.nearest(points, centres)
        is_near = self.space.distances(points, centres[:, nearest]) < self.scheme.epsilon
        return np.where(is_near, self.labels[cores[nearest]], NOISE)

    def __str__(self) -> str:
        facts = summary(self.stored, self.scheme.epsilon, self.scheme.min_points, self.count, self.seconds)
        lines = ["DBSCAN clustering results", "=" * 88, *facts]
        rows = row_lines(self.stored)
        digits = len(str(len(self.stored)))
        lines += [
            f"({row:{digits}}.) {rows[row]:{_ROW_WIDTH}.{_ROW_WIDTH}}  -->  {'NOISE' if label == NOISE else label}"
            for row, label in enumerate(self.labels.tolist())
        ]
        return "\n".join(lines) + "\n\n"
