"""A model of a numeric class that also says how sure it is."""

from collections.abc import Callable
from typing import NamedTuple

from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints


class Intervals(NamedTuple):
    """A row may have several, or none."""

    rows: Ints
    lower: Floats
    upper: Floats


class Densities(NamedTuple):
    log_densities: Callable[[Dataset, Floats], Floats]
    """For each row, the natural logarithm of the predicted density at its value."""
    intervals: Callable[[Dataset, float], Intervals]
    """Those that hold so much of each row's probability."""
