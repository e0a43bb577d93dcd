"""Centroids and deviations of clusters. Results have a line for each attribute and a column for each cluster."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.compat.arithmetic import ratio
from core.dataset.attribute import Attribute
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, cross_tally, tally

_MOST_MOVED = 0.2  # of the rows: for more, counting afresh is quicker


@dataclass(frozen=True, eq=False)
class Members:
    """Rows, prepared for summarizing under many assignments to clusters. Sums run in row order, as Weka's do."""

    attributes: tuple[Attribute, ...]
    values: Floats
    weights: Floats

    @staticmethod
    def of(data: Dataset) -> "Members":
        return Members(data.attributes, values_of(data), data.weights)

    def sizes(self, clusters: Ints, count: int) -> Floats:
        return tally(clusters, self.weights, count)

    def centres(
        self, clusters: Ints, count: int, medians: bool = False, labels: dict[int, Floats] | None = None
    ) -> Floats:
        """Means or medians, and the most frequent labels. NaN where nothing is known, or missing is most frequent.

        `labels` has the `label_weights` of each nominal attribute, if they are known already.
        """
        centres, sizes = np.empty((len(self.attributes), count)), self.sizes(clusters, count)
        groups = [np.flatnonzero(clusters == cluster) for cluster in range(count * medians)]
        for index, attribute in enumerate(self.attributes):
            if attribute.is_nominal:
                modes = (labels[index] if labels else self.label_weights(index, clusters, count)).argmax(axis=0)
                centres[index] = np.where(modes < len(attribute.labels), modes, np.nan)
            elif medians:
                centres[index] = [_median(self.values[index, rows]) for rows in groups]
            else:
                terms, known = self._terms[index]
                known_sizes = sizes if known is self.weights else tally(clusters, known, count)
                centres[index] = tally(clusters, terms, count) / known_sizes
        return centres

    def label_weights(self, index: int, clusters: Ints, count: int) -> Floats:
        """A line for each label of a nominal attribute, and a last one for missing values."""
        return cross_tally(self._codes[index], clusters, self.weights, (len(self.attributes[index].labels) + 1, count))

    def deviations(self, clusters: Ints, count: int) -> Floats:
        """Sample standard deviations. NaN for a nominal attribute, and where the weight is 1 or less."""
        deviations = np.full((len(self.attributes), count), np.nan)
        for index, (terms, known) in self._terms.items():
            sizes = tally(clusters, known, count)
            offsets = np.nan_to_num(self.values[index] - (tally(clusters, terms, count) / sizes)[clusters])
            deviations[index] = np.sqrt(ratio(tally(clusters, known * offsets**2, count), np.maximum(sizes - 1, 0)))
        return deviations

    @cached_property
    def _codes(self) -> dict[int, Ints]:
        return {
            index: np.fmin(self.values[index], len(attribute.labels)).astype(np.intp)
            for index, attribute in enumerate(self.attributes)
            if attribute.is_nominal
        }

    @cached_property
    def _terms(self) -> dict[int, tuple[Floats, Floats]]:
        """For each attribute that is not nominal, each row's term in the numerator and denominator of the mean."""
        found = {}
        is_weighted = (self.weights != 1).any()
        for index in (index for index, attribute in enumerate(self.attributes) if not attribute.is_nominal):
            values, weights = self.values[index], self.weights
            if (missing := np.isnan(values)).any():
                values, weights = np.where(missing, 0, values), np.where(missing, 0, weights)
            found[index] = values * weights if is_weighted else values, weights
        return found


class LabelCounter:
    """The `label_weights` of each nominal attribute, for one assignment after another.

    Counts are exact in any order. So without weights, only the rows that have changed cluster need be visited.
    """

    def __init__(self, members: Members) -> None:
        self._members = members
        self._is_weighted = (members.weights != 1).any()
        self._clusters = np.full(len(members.weights), -1)
        self._tables: dict[int, Floats] = {}
        self._count = 0

    def tables(self, clusters: Ints, count: int) -> dict[int, Floats]:
        codes = self._members._codes
        moved = np.flatnonzero(clusters != self._clusters)
        if self._is_weighted or count != self._count or len(moved) > _MOST_MOVED * len(clusters):
            self._tables = {index: self._members.label_weights(index, clusters, count) for index in codes}
        else:
            rows = np.concatenate([moved, moved])
            ends = np.concatenate([self._clusters[moved], clusters[moved]])
            changes = np.repeat([-1.0, 1.0], len(moved))
            for index, table in self._tables.items():
                table += cross_tally(codes[index][rows], ends, changes, (len(table), count))
        self._clusters = clusters
        self._count = count
        return self._tables


def _median(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else np.nan


def typical_values(data: Dataset) -> Floats:
    """What stands in for a missing value: each attribute's mean or most frequent label, or 0 if none is known."""
    members = Members.of(data)
    one_cluster = np.zeros(len(data), dtype=np.intp)
    typical = np.nan_to_num(members.centres(one_cluster, 1)[:, 0])
    for index, attribute in enumerate(data.attributes):
        if attribute.is_nominal:
            typical[index] = members.label_weights(index, one_cluster, 1)[:-1].argmax() if attribute.labels else np.nan
    return typical


def filled(values: Floats, typical: Floats) -> Floats:
    missing = np.isnan(values)
    if missing.any():
        values = values.copy(order="K")
        np.copyto(values, typical[:, np.newaxis], where=missing)
    return values


def filled_table(data: Dataset, typical: Floats) -> Dataset:
    return replace(data, columns=filled(values_of(data), typical))
