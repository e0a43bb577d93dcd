"""Classifiers, for a nominal class and for a numeric one."""

from contextlib import suppress
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from core.dataset.attribute import Kind
from core.estimators.base import SchemeEstimator, refusals
from core.estimators.tables import class_column, number_column, weighted, with_target
from core.scheme.base import Family, Scheme
from core.scheme.kinds.classifier import prior
from core.support.arrays import Floats
from core.support.errors import DataError, PukekoError

_WEAK = {"DecisionStump", "NaiveBayesMultinomial", "NaiveBayesMultinomialText", "NaiveBayesMultinomialUpdateable"}
_WEAK |= {"OneR", "Prism", "SGDText", "UserClassifier"}


class _Predictor(SchemeEstimator):
    _family = Family.CLASSIFIER

    def _require_class(self, kind: Kind, otherwise: str) -> None:
        if (kinds := self.scheme_.capabilities.classes) is not None and kind not in kinds:
            raise DataError(f"{self.scheme_.short_name()} {otherwise}.")


class Classifier(ClassifierMixin, _Predictor):
    """A scheme such as `J48 -M 5`, for a y of classes. Once fitted, it has Pukeko's model as `model_`."""

    @refusals()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        data = self._training(X)
        self._require_class(Kind.NOMINAL, "predicts only numbers. Use Regressor")
        column, self.classes_, self._places = class_column(y)
        data = weighted(with_target(data, column), sample_weight)
        if self.scheme_.capabilities.two_classes and data.class_count > 2:
            raise DataError("Only binary classification is supported. Put this scheme inside MultiClassClassifier.")
        self.model_, self._prior = self.scheme_.fit(data), prior(data)
        return self

    @refusals()
    def predict_proba(self, X: Any) -> Floats:
        """Where the model has no answer, as Id3 may, the shares of the classes in training."""
        check_is_fitted(self, "model_")
        found = self.model_.distributions(self._like(self.model_.header, X))[:, self._places]
        found[~(found.sum(axis=1) > 0)] = self._prior[self._places]
        return np.asarray(found / found.sum(axis=1, keepdims=True))

    def predict(self, X: Any) -> Any:
        """Of equally likely classes, the first in Weka's order."""
        shares = self.predict_proba(X)
        order = self._places.argsort()
        return self.classes_[order[shares[:, order].argmax(axis=1)]]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        with suppress(PukekoError):
            tags.classifier_tags.multi_class = not self._configured().capabilities.two_classes
            tags.classifier_tags.poor_score = _is_weak(self._configured())
        return tags


class Regressor(RegressorMixin, _Predictor):
    """A scheme such as `M5P`, for a y of numbers. Once fitted, it has Pukeko's model as `model_`."""

    @refusals()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        data = self._training(X)
        self._require_class(Kind.NUMERIC, "predicts only classes. Use Classifier")
        self.model_ = self.scheme_.fit(weighted(with_target(data, number_column(y)), sample_weight))
        return self

    @refusals()
    def predict(self, X: Any) -> Floats:
        check_is_fitted(self, "model_")
        return np.asarray(self.model_.distributions(self._like(self.model_.header, X))[:, 0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        with suppress(PukekoError):
            tags.regressor_tags.poor_score = _is_weak(self._configured())
        return tags


def _is_weak(scheme: Scheme) -> bool:
    """On scikit-learn's tables of numbers. Several meta schemes have ZeroR within until they are given another."""
    return scheme.short_name() in _WEAK or "ZeroR" in scheme.command
