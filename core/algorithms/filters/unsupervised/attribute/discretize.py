"""Unsupervised discretization: ranges of equal width, or ranges that hold equally many rows."""

import dataclasses
import math

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.bins import Discretizer
from core.algorithms.filters.by_column import numeric_in_range
from core.algorithms.filters.sampling import MOST_VALUES
from core.compat.arithmetic import total
from core.compat.elementary import log
from core.dataset.summary import known_values
from core.dataset.table import Dataset
from core.scheme.kinds.filter import Conversion
from core.scheme.option_types import Integer, Option, Switch
from core.scheme.options import integer, real, switch
from core.support.arrays import Floats, tally
from core.support.errors import DataError

MOST_BINS = 100_000
_MOST_RANGES = 1_000_000  # of all the attributes together


class Discretize(Discretizer):
    """Turns numeric attributes into ranges of equal width, or of equal frequency.

    Equal width divides the span from the smallest to the largest value evenly, so some ranges may be empty. Equal
    frequency puts about as many rows in each range. Equal values are never parted, so it may give fewer ranges than
    were asked for.

    The class plays no part in where the cuts go. The supervised Discretize filter does use it.
    """

    full_name = "weka.filters.unsupervised.attribute.Discretize"

    make_binary: bool = shared.make_binary()
    use_bin_numbers: bool = shared.use_bin_numbers()
    use_equal_frequency: bool = switch("-F", common=True, help="Give the ranges equally many rows, not equal widths.")
    find_num_bins: bool = switch(
        "-O", common=True, help="Use the number of equal-width ranges, up to bins, that best predicts left-out values."
    )
    invert_selection: bool = shared.invert_selection()
    bins: int = integer("-B", 10, least=1, most=MOST_BINS, common=True, help="The number of ranges.")
    desired_weight_of_instances_per_interval: float = real(
        "-M", -1.0, help="With equal frequency, the rows to put in each range. If above 0, it overrides bins."
    )
    attribute_indices: str = shared.attribute_indices("numeric")
    bin_range_precision: int = shared.bin_range_precision()
    spread_attribute_weight: bool = shared.spread_attribute_weight()
    ignore_class: bool = shared.ignore_class()

    def conflict(self) -> str | None:
        if self.find_num_bins and self.use_equal_frequency:
            return "findNumBins (-O) only works for equal widths. Turn it off, or turn useEqualFrequency (-F) off."
        if self.make_binary and self.ignore_class:
            return "makeBinary (-D) would split the class into several attributes. Turn it or ignoreClass off."
        return None

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=self.ignore_class)

    def _learn(self, data: Dataset) -> Conversion:
        count = len(self.chosen(data))
        most = _MOST_RANGES // max(count, 1)
        if self.make_binary:  # each range is then a column
            most = min(most, max(MOST_VALUES, 10 * data.columns.size) // max(count * len(data), 1))
        if min(self.bins, len(data) if self.use_equal_frequency else self.bins) > max(most, Discretize.bins):
            raise DataError(f"So many ranges would fill the memory. For this data, bins (-B) can be {most:,} at most.")
        return super()._learn(data)

    def cuts(self, data: Dataset, index: int) -> Floats:
        values, weights = known_values(data, index)
        if not len(values) or values.min() == values.max():
            return np.empty(0)
        if self.use_equal_frequency:
            return self._equal_frequency_cuts(values, weights)
        lowest, extent = float(values.min()), float(values.max()) - float(values.min())
        if math.isinf(extent):
            name = data.attributes[index].name
            raise DataError(f"'{name}' spans an infinite range, which has no equal widths. Try useEqualFrequency.")
        bins = _likeliest_bin_count(values, weights, self.bins) if self.find_num_bins else self.bins
        # As in Weka, the width stays that of the most bins even if fewer are chosen. The last range takes the rest.
        return lowest + extent / self.bins * np.arange(1.0, bins)

    def bin_count(self, weight: float) -> int:
        return self.bins

    def _equal_frequency_cuts(self, values: Floats, weights: Floats) -> Floats:
        distinct, codes = np.unique(values, return_inverse=True)
        running = tally(codes, weights, len(distinct)).cumsum()
        weight = float(running[-1])
        share = self.desired_weight_of_instances_per_interval
        if share > 0:
            cuts = int(min(weight / share, 2**31))
        else:
            cuts = self.bin_count(weight) - 1
            share = weight / max(cuts + 1, 1)
        gaps = np.array(_equal_frequency_gaps(running, cuts, share), dtype=np.intp)
        return (distinct[gaps] + distinct[gaps + 1]) / 2


_NOT_FOR_PKI = "PKIDiscretize settles this itself."
_PKI_SETTINGS = {
    "use_equal_frequency": (True, Switch(flag="-F", default=False, inert=True, help=_NOT_FOR_PKI)),
    "find_num_bins": (False, Switch(flag="-O", default=False, inert=True, help=_NOT_FOR_PKI)),
    "bins": (0, Integer(flag="-B", default=0, inert=True, help=_NOT_FOR_PKI)),
}
"""The options that it accepts and prints, as Weka does, but whose values are fixed."""


class PKIDiscretize(Discretize):
    """Turns numeric attributes into equal-frequency ranges, as many as the square root of the number of values.

    More data then gives both more ranges and more rows in each, which suits NaiveBayes.

    After Y. Yang and G. I. Webb (2001), "Proportional k-interval discretization for naive-Bayes classifiers".
    """

    full_name = "weka.filters.unsupervised.attribute.PKIDiscretize"

    def __post_init__(self) -> None:
        for field, (value, _) in _PKI_SETTINGS.items():
            object.__setattr__(self, field, value)
        super().__post_init__()

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return tuple(
            dataclasses.replace(_PKI_SETTINGS[each.field][1], field=each.field, label=each.label)
            if each.field in _PKI_SETTINGS
            else each
            for each in Discretize.options()
        )

    def bin_count(self, weight: float) -> int:
        return int(math.sqrt(weight))


def _equal_frequency_gaps(running: Floats, most: int, share: float) -> list[int]:
    """Which gaps between distinct values to cut, given the weight up to each value and the first range's share."""
    gaps: list[int] = []
    last_gap = len(running) - 2
    untried = 0
    behind = 0.0
    while len(gaps) < most and (gap := max(untried, int(running.searchsorted(behind + share)))) <= last_gap:
        untried = gap + 1
        previous_is_free = gap - 1 > (gaps[-1] if gaps else -1)
        if previous_is_free and share - (running[gap - 1] - behind) < (running[gap] - behind) - share:
            gap -= 1
        gaps.append(gap)
        behind = running[gap]
        share = (running[-1] - behind) / (most + 1 - len(gaps))
    return [*gaps, last_gap] if len(gaps) < most and last_gap not in gaps else gaps


def _likeliest_bin_count(values: Floats, weights: Floats, most: int) -> int:
    """The number of equal-width bins whose histogram best predicts each value when that value is left out."""
    order = np.argsort(values, kind="stable")
    values = values[order]
    running = np.concatenate([[0], weights[order].cumsum()])

    def negative_log_likelihood(bins: int) -> float:
        width = (values[-1] - values[0]) / bins
        upper_edges = values[0] + width * np.arange(1, bins + 1)
        counts = np.diff(running[values.searchsorted(upper_edges, side="right")], prepend=0)
        return math.inf if (counts < 2).any() else -float(total(counts * log((counts - 1) / width)))

    # Every bin needs a weight of 2, so more bins than half the weight need not be tried.
    return min(range(1, int(min(most, running[-1] / 2)) + 1), key=negative_log_likelihood, default=1)
