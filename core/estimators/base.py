"""What the estimators share: parameters, tags, and taking X and y as a table."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative, validate_data

from core.api.schemes import named
from core.dataset.attribute import Kind
from core.dataset.preparation import prepared
from core.dataset.table import Dataset
from core.estimators.options import configured, parameters_of
from core.estimators.tables import is_labelled, table_of
from core.scheme.base import Family
from core.support.errors import PukekoError
from core.support.notebook import warn

_READS_TEXT = ("StringToWordVector", "NaiveBayesMultinomialText", "SGDText")
_TAKE_COUNTS = ("NaiveBayesMultinomial", "NaiveBayesMultinomialUpdateable")


class EstimatorError(PukekoError, ValueError):
    """A refusal, of the type that scikit-learn expects."""


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except PukekoError as error:
        raise EstimatorError(str(error)) from None


class SchemeEstimator(BaseEstimator):
    """As scikit-learn asks, nothing is checked until `fit`."""

    _family: ClassVar[Family]

    def __init__(self, scheme: str, **options: object) -> None:
        self.scheme = scheme
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """If `deep`, every option, and not only those that were given by name."""
        every: dict[str, object] = {}
        if deep:
            with suppress(PukekoError):
                every = parameters_of(self._configured())
        return {"scheme": self.scheme, **every, **self._options}

    def set_params(self, **parameters: Any) -> Self:
        self.scheme = parameters.pop("scheme", self.scheme)
        self._options = {**self._options, **parameters}
        return self

    def __getattr__(self, name: str) -> Any:
        if not self._is_option(name):
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return self.get_params()[name]

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_option(name):
            self.set_params(**{name: value})
        else:
            super().__setattr__(name, value)

    def _is_option(self, name: str) -> bool:
        """As in scikit-learn's own estimators, a parameter is an attribute too."""
        return "_" not in name and name != "scheme" and "_options" in vars(self) and name in self.get_params()

    def _configured(self) -> Any:
        return configured(named("scheme", self.scheme, self._family), self._options)

    @property
    def _reads_text(self) -> bool:
        return any(name in self._configured().command for name in _READS_TEXT)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        with suppress(PukekoError):
            capabilities = (scheme := self._configured()).capabilities
            tags.input_tags.positive_only = scheme.short_name() in _TAKE_COUNTS
            tags.input_tags.allow_nan = capabilities.missing_values
            tags.input_tags.categorical = Kind.NUMERIC not in capabilities.attributes
        tags.input_tags.sparse = True
        return tags

    def _table(self, inputs: Any, reset: bool) -> Dataset:
        """With no class. A list of texts is one string attribute."""
        if is_labelled(inputs) and np.ndim(inputs) == 1 and self._reads_text:
            inputs = np.array(inputs, object)[:, np.newaxis]
        if is_labelled(inputs) and np.ndim(inputs) == 2:
            validate_data(self, inputs, reset=reset, skip_check_array=True)
        else:
            takes = self.__sklearn_tags__().input_tags
            gaps = "allow-nan" if takes.allow_nan else True
            inputs = validate_data(
                self,
                inputs,
                reset=reset,
                dtype=np.float64,
                accept_sparse="csr",
                ensure_all_finite=gaps,
                ensure_min_samples=2 if reset else 1,
            )
            if takes.positive_only and reset:
                check_non_negative(inputs, self.scheme_.short_name())
        names = getattr(self, "feature_names_in_", [f"x{index}" for index in range(self.n_features_in_)])
        return table_of(inputs, list(names), self.scheme_.capabilities, self._reads_text)

    def _training(self, inputs: Any) -> Dataset:
        self.scheme_ = self._configured()
        return self._table(inputs, reset=True)

    def _like(self, header: Dataset, inputs: Any) -> Dataset:
        """A label that the training rows lack counts as missing.

        Folds of cross-validation often have one, so there is a warning only if a whole column is lost.
        """
        data, notes = prepared(header, self._table(inputs, reset=False))
        with_gaps = (index for index in data.predictors if data.has_missing[index])
        if any(np.isnan(data.column(index)).all() for index in with_gaps):
            warn(*notes)
        return data
