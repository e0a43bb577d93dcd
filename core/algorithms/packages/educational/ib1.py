"""IB1: the plain nearest-neighbour classifier."""

import numpy as np

from core.extend import Capabilities, Classifier, Dataset, Floats, Kind, LazyModel, Model, certain


class IB1(Classifier):
    """Predicts the class of the one nearest training row; of several equally near, the first.

    The distance is Euclidean, with numeric attributes scaled to lie from 0 to 1.

    After D. Aha, D. Kibler and M. Albert (1991), "Instance-based learning algorithms".
    """

    full_name = "weka.classifiers.lazy.IB1"
    capabilities = Capabilities(
        attributes=frozenset(Kind) - {Kind.STRING},
        classes=frozenset({Kind.NOMINAL}),
        row_weights=False,
        needs_rows=True,
    )

    def _learn(self, data: Dataset) -> Model:
        return IB1Model(data.header(), data.labelled())


class IB1Model(LazyModel):
    def _distributions(self, data: Dataset) -> Floats:
        labels = np.full(len(data), -1)
        for found in self.neighbours(data, 1):
            queries, firsts = np.unique(found.queries, return_index=True)
            labels[queries] = self.stored.classes[found.rows[firsts]]
        return certain(labels, data.class_count)

    def __str__(self) -> str:
        return "IB1 classifier"
