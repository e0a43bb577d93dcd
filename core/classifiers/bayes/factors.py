"""What every kind of naive Bayes can tell about one prediction: the numbers that it multiplied."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from core.arrays import Floats
from core.classifiers.base import Model
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset


class Factor(NamedTuple):
    """The prior, or the likelihood of one value. Arrays have an element for each class."""

    attribute: Attribute | None
    """None for the prior."""
    value: float
    likelihoods: Floats
    counts: tuple[Floats, Floats] | None = None
    """The top and the bottom, if the likelihoods are fractions."""
    curves: tuple[Floats, Floats] | None = None
    """The means and the standard deviations, if the likelihoods are heights of normal curves."""
    power: float = 1


@dataclass(frozen=True, eq=False, repr=False)
class FactorModel(Model, ABC):
    @abstractmethod
    def factors(self, case: Dataset) -> list[Factor]:
        """For a table of one row: the prior, then a factor for each value that has a say."""
