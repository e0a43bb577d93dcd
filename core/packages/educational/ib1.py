"""IB1: the plain nearest-neighbour classifier."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Floats, run_starts
from core.classifiers.base import Classifier, Model, certain
from core.classifiers.lazy.search import LazyModel, LinearNNSearch, Neighbours, Poll
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities

_SEARCH = LinearNNSearch()


class IB1(Classifier):
    """Predicts the class of the one nearest training row; of several equally near, the first.

    The distance is Euclidean, with numeric attributes scaled to lie from 0 to 1.

    After D. Aha, D. Kibler and M. Albert (1991), "Instance-based learning algorithms".
    """

    full_name = "weka.classifiers.lazy.IB1"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, row_weights=False, needs_rows=True)

    def _learn(self, data: Dataset) -> Model:
        return IB1Model(data.header(), data.labelled())


class IB1Model(LazyModel):
    def _distributions(self, data: Dataset) -> Floats:
        labels = np.full(len(data), -1)
        for found in self._neighbours(data):
            firsts = run_starts(found.queries)
            labels[found.queries[firsts]] = self.stored.classes[found.rows[firsts]]
        return certain(labels, data.class_count)

    def _neighbours(self, data: Dataset) -> Iterator[Neighbours]:
        return _SEARCH.neighbours(
            self.stored, data, 1, attributes=data.predictors, earlier_queries=self.earlier_queries
        )

    def poll(self, case: Dataset) -> Poll:
        found, distance = next(self._neighbours(case)), _SEARCH.distance_function
        votes, rule = 1.0 * (np.arange(len(found.rows)) == 0), "The first of the nearest rows decides alone."
        differences = self._differences(case, found, distance, case.predictors)
        return Poll(1, found.rows, found.distances, votes, rule, 0, distance, differences)

    def __str__(self) -> str:
        return "IB1 classifier"
