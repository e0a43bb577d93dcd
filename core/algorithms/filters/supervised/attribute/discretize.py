"""Supervised discretization: split recursively by information gain, for as long as a cut passes the MDL test."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.bins import Discretizer
from core.compat.arithmetic import LN2, total
from core.compat.information import class_nats, conditional_nats
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.options import switch
from core.support.arrays import Floats, cross_tally


class Attempt(NamedTuple):
    """The best cut in one range, and its MDL test, which it passes if `merit` exceeds `price`."""

    low: float
    high: float
    cut: float
    whole: Floats
    """Class weights, as are `left` and `right`."""
    left: Floats
    right: Floats
    gain: float
    choices: int
    merit: float
    price: float

    @property
    def is_made(self) -> bool:
        return self.gain > 0 and self.merit > self.price


class Discretize(Discretizer):
    """Turns numeric attributes into ranges, cutting where that best separates the classes.

    The cut with the highest information gain is made first, and then each side is treated alike. A cut is kept only
    if its gain is worth more than the bits needed to describe it (the minimum description length test). An attribute
    with no such cut gets the single range 'All'.

    The cuts depend on the class, so applying this filter before a cross-validation makes the score too good.

    After U. M. Fayyad and K. B. Irani (1993), "Multi-interval discretization of continuous-valued attributes for
    classification learning", and I. Kononenko (1995), "On biases in estimating multi-valued attributes".
    """

    full_name = "weka.filters.supervised.attribute.Discretize"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)

    make_binary: bool = shared.make_binary()
    use_bin_numbers: bool = shared.use_bin_numbers()
    use_better_encoding: bool = switch(
        "-E", common=True, help="Charge a cut for a choice among the distinct values, not among all rows."
    )
    use_kononenko: bool = switch("-K", common=True, help="Judge cuts by Kononenko's test, not Fayyad and Irani's.")
    invert_selection: bool = shared.invert_selection()
    attribute_indices: str = shared.attribute_indices("numeric")
    bin_range_precision: int = shared.bin_range_precision()
    spread_attribute_weight: bool = shared.spread_attribute_weight()

    def cuts(self, data: Dataset, index: int) -> Floats:
        return np.sort([attempt.cut for attempt in self.attempts(data, index) if attempt.is_made])

    def attempts(self, data: Dataset, index: int) -> Iterator[Attempt]:
        column = data.column(index)
        known = ~np.isnan(column)
        values, codes, rows = np.unique(column[known], return_inverse=True, return_counts=True)
        classes = np.maximum(data.classes[known], 0)  # Weka counts a row with no class under the first label
        counts = cross_tally(codes, classes, data.weights[known], (len(values), data.class_count))
        ranges = [(0, len(values), -math.inf, math.inf)]
        while ranges:
            start, end, low, high = ranges.pop()
            if end - start < 2 or not counts[start:end].any():
                continue
            below, sides, gain = _best_cut(counts[start:end])
            middle = start + below
            cut = (values[middle - 1] + values[middle]) / 2
            choices = (end - start if self.use_better_encoding else int(rows[start:end].sum())) - 1
            test = _kononenko if self.use_kononenko else _fayyad_irani
            attempt = Attempt(low, high, cut, *sides, gain, choices, *test(*sides, gain, math.log(choices) / LN2))
            yield attempt
            if attempt.is_made:
                ranges += [(middle, end, cut, high), (start, middle, low, cut)]


def _best_cut(counts: Floats) -> tuple[int, tuple[Floats, Floats, Floats], float]:
    """Given the class weights of a range's distinct values: how many lie below, the weights on each side, the gain."""
    running = counts.cumsum(axis=0)
    whole, left, right = running[-1], running[:-1], running[-1] - running[:-1]
    # One running sum over both sides, as in Weka: its rounding settles ties between cuts.
    remainders = conditional_nats(np.stack([left, right], axis=1)) / (total(whole) * LN2)
    best = int(remainders.argmin())
    return best + 1, (whole, left[best], right[best]), _entropy(whole) - remainders[best]


def _entropy(counts: Floats) -> float:
    return float(class_nats(counts) / (total(counts) * LN2)) if total(counts) > 0 else 0.0


def _fayyad_irani(whole: Floats, left: Floats, right: Floats, gain: float, cut_bits: float) -> tuple[float, float]:
    """The gain, and the gain that is needed."""

    def class_bits(counts: Floats) -> float:
        return np.count_nonzero(counts > 0) * _entropy(counts)

    labelling_bits = math.log(3 ** int(np.count_nonzero(whole)) - 2) / LN2
    saved_bits = class_bits(whole) - class_bits(right) - class_bits(left)
    return gain, float((cut_bits + (labelling_bits - saved_bits)) / total(whole))


def _kononenko(whole: Floats, left: Floats, right: Floats, gain: float, cut_bits: float) -> tuple[float, float]:
    """The bits that describe the classes without the cut, and with it."""
    present = int(np.count_nonzero(whole))

    def bits(counts: Floats) -> float:
        """To give the class counts, and then which row has which class."""
        orders = sum(math.lgamma(count + 1) for count in counts.tolist())
        return (math.lgamma(total(counts) + present) - math.lgamma(present) - orders) / LN2

    return bits(whole), cut_bits + bits(left) + bits(right)
