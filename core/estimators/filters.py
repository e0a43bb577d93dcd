"""Filters: those that change the columns, and those that change the rows."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from core.dataset.arguments import is_frame
from core.dataset.attribute import Kind
from core.dataset.frames import to_frame
from core.dataset.sparse import as_matrix, is_sparse
from core.dataset.table import Dataset
from core.estimators.base import SchemeEstimator, refusals
from core.estimators.tables import checked_target, class_column, number_column, with_target
from core.scheme.base import Family
from core.support.errors import DataError, OptionError, PukekoError

_NUMBERS = "continuous"


class _FilterEstimator(SchemeEstimator):
    _family = Family.FILTER

    def _with_class(self, data: Dataset, target: Any) -> Dataset:
        """Floats are a numeric class, and anything else a nominal one."""
        is_category = str(getattr(target, "dtype", "")) == "category"
        if not is_category and checked_target(target).dtype.kind == "f":
            kinds = self.scheme_.capabilities.classes
            if kinds is None or Kind.NUMERIC in kinds or type_of_target(target) == _NUMBERS:
                return with_target(data, number_column(target))
        column, self._classes, self._places = class_column(target)
        return with_target(data, column)


def _output(data: Dataset, like: Any) -> Any:
    """A DataFrame for a DataFrame. Otherwise numbers, in which a label is its position. Words stay sparse."""
    data = data.select(data.predictors)
    if is_frame(like) and not (is_sparse(data) and all(each.is_numeric for each in data.attributes)):
        return to_frame(data)
    return as_matrix(data)


class Transformer(TransformerMixin, _FilterEstimator):
    """A filter of attributes, such as `supervised.attribute.Discretize`."""

    @refusals()
    def fit(self, X: Any, y: Any = None) -> Self:
        data = self._training(X)
        name = self.scheme_.short_name()
        if ".instance." in self.scheme_.full_name and "Sparse" not in name:
            raise OptionError(
                f"{name} changes the rows, which a transformer cannot. Use Sampler, or FilteredClassifier."
            )
        if self._needs_class() or (y is not None and self._reads_text):
            data = self._with_class(data, y)
        self.filter_, made = self.scheme_.fit_and_apply(data)
        self._names = [made.attributes[index].name for index in made.predictors]
        return self

    @refusals()
    def transform(self, X: Any) -> Any:
        check_is_fitted(self, "filter_")
        given = self._like(self.filter_.header, X)
        if len(made := self.filter_.apply(given)) != len(given):
            raise DataError(f"With these options {self.scheme_.short_name()} drops rows, which a transformer cannot.")
        output = _output(made, X)
        return output.set_axis(X.index) if is_frame(output) else output

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self, "filter_")
        return np.array(self._names, dtype=object)

    def _needs_class(self) -> bool:
        return ".supervised." in self._configured().command

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        with suppress(PukekoError):
            tags.target_tags.required = self._needs_class()
        return tags


class Sampler(_FilterEstimator):
    """A filter of rows, such as `SMOTE`. As in imbalanced-learn, it has `fit_resample`."""

    def fit(self, X: Any, y: Any) -> Self:
        self.fit_resample(X, y)
        return self

    @refusals()
    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        made = self._configured().apply(self._with_class(self._training(X), y))
        if (made.weights != 1).any():
            raise OptionError(
                f"{self.scheme_.short_name()} gives row weights, which X and y cannot hold. Use FilteredClassifier."
            )
        target = made.class_values.copy()
        if made.class_attribute.is_nominal:
            order = self._places.argsort()
            target = self._classes[order[self._places[order].searchsorted(target)]]
        if hasattr(y, "to_frame"):
            target = pd.Series(target, name=y.name, dtype=y.dtype)
        return _output(replace(made, row_names=None), X), target

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
