"""Clusterers."""

from typing import Any, Self

from sklearn.base import ClusterMixin
from sklearn.utils.validation import check_is_fitted

from core.estimators.base import SchemeEstimator, refusals
from core.evaluation.clustering import run_clusterer
from core.evaluation.modes import TrainingSet
from core.scheme.base import Family
from core.support.arrays import Ints


class Clusterer(ClusterMixin, SchemeEstimator):
    """A scheme such as `SimpleKMeans -N 3`. Once fitted, it has `labels_`, and Pukeko's model as `model_`."""

    _family = Family.CLUSTERER

    @refusals()
    def fit(self, X: Any, y: Any = None) -> Self:
        data = self._training(X)
        evaluation = run_clusterer(self.scheme_, data, TrainingSet(), ())
        self.model_, self.labels_ = evaluation.model, evaluation.assignments.clusters
        return self

    @refusals()
    def predict(self, X: Any) -> Ints:
        """Each row's cluster, from 0, or -1 for none."""
        check_is_fitted(self, "model_")
        return self.model_.clusters(self._like(self.model_.header, X))
