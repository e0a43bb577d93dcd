"""The numbers that naive Bayes multiplies for one prediction."""

from typing import NamedTuple

from core.dataset.attribute import Attribute
from core.support.arrays import Floats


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
