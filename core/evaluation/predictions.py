"""A classifier's prediction for each test row. Every metric and curve is computed from these."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from core import dataset
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import UNNAMED_INDEX, Dataset, unused_name
from core.scheme.base import Scheme
from core.scheme.kinds.classifier import predicted_values
from core.support.arrays import Floats, Ints
from core.support.errors import DataError
from core.support.notebook import DrawsItself

if TYPE_CHECKING:
    from pandas import DataFrame

REGION_PROBABILITY = 0.95
_MOST_ATTRIBUTES = 100


@dataclass(frozen=True, eq=False)
class Predictions(DrawsItself):
    """Arrays with an element for each test row, in the order of testing."""

    data: Dataset
    """The table that the test rows come from."""
    rows: Ints
    """Each one's position in that table, from 0."""
    folds: Ints
    distributions: Floats
    priors: Floats
    """For each fold, what its training rows alone would predict. Relative errors are measured against that.

    NaN if the model was tested without its training rows.
    """
    densities: Floats | None = None
    """If a model of a numeric class predicts densities, four figures for each row.

    They are the logarithm of the density at its value, by the prior and by the model; whether its region holds that
    value; and the region's size, as a part of the class's range.
    """

    @property
    def is_nominal(self) -> bool:
        return self.data.class_attribute.is_nominal

    def require_class(self, purpose: str, *, nominal: bool = True) -> None:
        if nominal != self.is_nominal:
            attribute = self.data.class_attribute
            wanted = "nominal" if nominal else "numeric"
            raise DataError(f"{purpose} needs a {wanted} class, but '{attribute.name}' is {attribute.kind.value}.")

    @cached_property
    def actual(self) -> Floats:
        return self.data.class_values[self.rows]

    @cached_property
    def predicted(self) -> Floats:
        """NaN where the row is unclassified."""
        return predicted_values(self.distributions, self.is_nominal)

    @cached_property
    def weights(self) -> Floats:
        return self.data.weights[self.rows]

    @property
    def numbers_in_fold(self) -> Ints:
        """1, 2, 3 and so on, starting again in each fold, as Weka numbers its listings."""
        return np.arange(1, len(self.rows) + 1) - self.folds.searchsorted(self.folds)

    def tested(self) -> Dataset:
        """The test rows, in the order of their file."""
        return self.data if len(self.rows) == len(self.data) else self.data.take(np.sort(self.rows))

    def table(self) -> Dataset:
        """A row for each prediction, in the order of the file: its true row and fold, from 1, and what was said.

        The row's own values follow, unless the data has very many attributes.
        """
        attribute = self.data.class_attribute
        columns = [(Attribute("Row"), self.rows + 1.0)]
        if names := self.data.row_names:
            columns.append((names[0], names[1][self.rows]))
        if len(self.priors) > 1:
            columns.append((Attribute("Fold"), self.folds + 1.0))
        columns.append((replace(attribute, name="Actual"), self.actual))
        columns.append((replace(attribute, name="Predicted"), self.predicted))
        if self.is_nominal:
            verdicts = np.where(np.isnan(self.actual + self.predicted), np.nan, self.actual != self.predicted)
            columns.append((Attribute("Verdict", Kind.NOMINAL, ("right", "wrong")), verdicts))
            columns += zip((Attribute(f"P({label})") for label in attribute.labels), self.distributions.T, strict=True)
        else:
            columns.append((Attribute("Error"), self.predicted - self.actual))
        order = self.rows.argsort()
        columns = [(each, values.take(order)) for each, values in columns]
        if len(self.data.predictors) <= _MOST_ATTRIBUTES:
            tested = self.tested()
            taken = {each.name for each, _ in columns}
            for index in tested.predictors:
                if (own := tested.attributes[index]).name in taken:
                    own = replace(own, name=unused_name(own.name, tested, "_"))
                columns.append((own, tested.column(index)))
        attributes, values = zip(*columns, strict=True)
        return Dataset.from_columns("predictions", attributes, np.array(values))

    def to_pandas(self) -> "DataFrame":
        """The `table`, with the index of the rows that were tested, and whole numbers for rows and folds."""
        frame = self.table().to_pandas()
        rows = np.sort(self.rows)
        if names := self.data.row_names:
            frame = frame.iloc[:, np.arange(frame.shape[1]) != 1]
        index = (names[0], names[1][rows]) if names else (Attribute(UNNAMED_INDEX), rows.astype(float))
        frame.index = dataset.frames.index_of(index)
        return frame.astype(dict.fromkeys(frame.columns[: 1 + (len(self.priors) > 1)], int))


class PredictionOutput(Scheme, ABC):
    @abstractmethod
    def output(self, predictions: Predictions) -> str | None:
        """The listing for the report, if there is to be one."""
