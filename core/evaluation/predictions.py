"""What a classifier said about each test row. Every figure and curve is worked out from this."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.classifiers.base import predicted_values
from core.dataset.table import Dataset


@dataclass(frozen=True, eq=False)
class Predictions:
    """Arrays with an element for each test row, in the order of testing."""

    data: Dataset
    """The table that the test rows come from."""
    rows: Ints
    """Each one's position in that table, from 0."""
    folds: Ints
    distributions: Floats
    priors: Floats
    """For each fold, what its training rows alone would predict. Relative errors are measured against that."""

    @property
    def is_nominal(self) -> bool:
        return self.data.class_attribute.is_nominal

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
