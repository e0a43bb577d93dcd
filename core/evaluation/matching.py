"""Classes to clusters: giving each class to at most one cluster, with as few errors as can be."""

from dataclasses import dataclass

import numpy as np

from core.dataset.table import Dataset
from core.scheme.kinds.clusterer import NOISE
from core.support import libraries
from core.support.arrays import Ints

NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Matching:
    counts: Ints
    """A line for each cluster and a column for each class. Rows that lack either are left out."""
    classes: Ints
    """The one that each cluster gets, or NO_CLASS."""

    @property
    def errors(self) -> int:
        matched = np.flatnonzero(self.classes != NO_CLASS)
        return int(self.counts.sum() - self.counts[matched, self.classes[matched]].sum())


def match_classes(clusters: Ints, count: int, data: Dataset) -> Matching:
    """Among equally good matchings, each cluster in turn takes no class if it can, or else the first."""
    known = (clusters != NOISE) & (data.classes >= 0)
    cells = clusters[known] * data.class_count + data.classes[known]
    counts = np.bincount(cells, minlength=count * data.class_count).reshape(count, data.class_count)
    classes, free, wanted = np.full(count, NO_CLASS), counts.copy(), _most_right(counts)
    for cluster in range(count):
        later = free[cluster + 1 :]
        if _most_right(later) == wanted:
            continue
        for label in np.flatnonzero(free[cluster]).tolist():
            if free[cluster, label] + _most_right(np.delete(later, label, axis=1)) == wanted:
                classes[cluster], wanted, free[:, label] = label, wanted - int(free[cluster, label]), 0
                break
    return Matching(counts, classes)


def _most_right(counts: Ints) -> int:
    if not counts.any():
        return 0
    # Often the clusters, or the classes, all have different favourites. SciPy is slow to import.
    for table in (counts[counts.any(axis=1)], counts.T[counts.any(axis=0)]):
        if len(set(table.argmax(axis=1).tolist())) == len(table):
            return int(table.max(axis=1).sum())
    return int(counts[libraries.scipy.optimize.linear_sum_assignment(counts, maximize=True)].sum())
