"""The base classes of classifiers, and of the models that they learn."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from core.compat.arithmetic import ratio, total
from core.dataset.arguments import as_dataset, as_rows_for, is_frame
from core.dataset.table import Cell, Data, Dataset
from core.scheme.base import DataScheme
from core.scheme.kinds.supplied import as_it_is_warning
from core.scheme.options import if_changed, integer
from core.scheme.shapes.offering import OffersShapes, shape_of
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, listed
from core.support.notebook import DrawsItself, progress_bar, warn


@dataclass(frozen=True, eq=False, repr=False)
class Model(OffersShapes, DrawsItself, ABC):
    """What a classifier has learnt. `str(model)` is the text that the report shows."""

    header: Dataset
    """The attributes and class of the training data, with no rows."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def _distributions(self, data: Dataset) -> Floats:
        """See `distributions`. The data is known to fit the header."""

    def distributions(self, data: Data) -> Floats:
        """For each row, the probability of each class label; all 0 if the model has no answer.

        With a numeric class there is one column, the predicted value.
        """
        # Infinite values in the data give NaN along the way, as they do in Weka.
        with np.errstate(invalid="ignore", over="ignore"):
            return self._distributions(as_rows_for(self.header, data))

    def after_predicting(self, data: Dataset) -> "Model":
        """The model as Weka's would be after predicting these rows. Only nearest-neighbour models change."""
        return self

    def members(self) -> "Sequence[Member]":
        """The models that it consults, if it is an ensemble."""
        return ensemble.members if (ensemble := shape_of(self, Ensemble)) else ()

    def size(self) -> str:
        """The model's size in words, such as `3 rules`, if it can be counted."""
        return ""

    def predict(self, data: Data) -> list[Cell]:
        """For each row, the predicted label or number; None if the model has no answer."""
        attribute = self.header.class_attribute
        values = predicted_values(self.distributions(data), attribute.is_nominal).tolist()
        if warning := as_it_is_warning(self.header, as_dataset(data[:0] if is_frame(data) else data)):
            warn(f"{warning} pukeko.predict puts raw rows through the steps.")
        return [None if math.isnan(each) else attribute.text(each) if attribute.is_nominal else each for each in values]

    def classify(self, *values: Cell) -> Cell:
        """The prediction for one new case, given a value for each attribute but the class. None is missing."""
        return self.predict(self.case(values))[0]

    def case(self, values: Sequence[Cell]) -> Dataset:
        names = [self.header.attributes[index].name for index in self.header.predictors]
        if len(values) != len(names):
            raise DataError(f"A case needs a value for each of {listed(names, 12)}, but {len(values)} were given.")
        given = dict(zip(self.header.predictors, values, strict=True))
        return self.header.with_rows([[given.get(index) for index in range(len(names) + 1)]])


class Member(NamedTuple):
    """One model of an ensemble."""

    model: Model
    name: str
    """The short name of the scheme that made it."""
    weight: float = 1.0
    """The weight of its vote."""


class Ensemble(NamedTuple):
    """The shape of a model that consults others."""

    members: Sequence[Member]


class Classifier(DataScheme, ABC):
    is_seeded_by_row_text: ClassVar[bool] = False
    """Whether, as in Weka, the text of a row goes into its seed, so that writing rows sparse changes its draws."""
    draws_rows_with_no_class: ClassVar[bool] = False
    """Whether such rows take part when it samples, and so change which of the others it gets."""

    num_decimal_places: int = integer(
        "-num-decimal-places", 2, least=0, inert=True, listed=if_changed, help="This model's text has a fixed format."
    )
    batch_size: int = integer(
        "-batch-size", 100, least=1, inert=True, listed=if_changed, help="Pukeko predicts whole tables at once."
    )

    @progress_bar()
    def fit(self, data: Data) -> Model:
        """Learn a model. Raises DataError, with the reason, if the data does not suit this classifier."""
        data = as_dataset(data)
        self.check(data)
        with np.errstate(invalid="ignore", over="ignore"):
            model = self._learn(data)
        if model.header.history != data.history:  # a learner may have built its header anew
            model = replace(model, header=replace(model.header, history=data.history))
        return model

    def _fit_row_by_row(self, data: Dataset) -> Model:
        """Weka's command line feeds an updateable scheme its rows singly, which gives some another model."""
        return self.fit(data)

    def settled(self, data: Dataset) -> Self:
        """With its options as Weka shows them once it has learnt from this data."""
        return self

    @abstractmethod
    def _learn(self, data: Dataset) -> Model:
        """The data is known to suit the capabilities, but may have rows whose class is missing."""


def predicted_values(distributions: Floats, nominal: bool) -> Floats:
    """Each row's prediction as a stored value: the likeliest label, the first of equals. NaN if there is none."""
    if not nominal:
        return distributions[:, 0]
    return np.where(distributions.max(axis=1) > 0, distributions.argmax(axis=1), np.nan)


def certain(labels: Ints, class_count: int) -> Floats:
    """Distributions that give these labels probability 1. A label of -1 gives no answer."""
    return np.asarray(labels[:, np.newaxis] == np.arange(class_count), dtype=np.float64)


def prior(data: Dataset) -> Floats:
    """The prior: the class shares with Laplace's correction, or the mean of a numeric class."""
    known = ~np.isnan(data.class_values)
    weights = data.weights[known]
    if not data.class_attribute.is_nominal:
        return ratio(np.array([total(data.class_values[known] * weights)]), total(weights), otherwise=0.0)
    counts = np.ones(data.class_count)
    np.add.at(counts, data.classes[known], weights)
    return counts / total(np.append(data.class_count, weights))
