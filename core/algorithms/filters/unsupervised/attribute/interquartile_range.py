"""InterquartileRange: mark the rows with values far from the middle half."""

import dataclasses
import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from core.algorithms.filters.by_column import numeric_in_range
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import range_indices
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.option_types import Real
from core.scheme.options import attribute_range, declared, real, switch
from core.support.arrays import Floats, Mask
from core.support.storable import storable

_EXTREME_FACTOR = Real(
    flag="-E",
    default=6.0,
    above=0,
    common=True,
    help="How many interquartile ranges out an extreme value lies. Unless given, twice outlierFactor.",
)


class _Quartiles(NamedTuple):
    lower: float
    median: float
    upper: float

    @property
    def range(self) -> float:
        return self.upper - self.lower

    def fences(self, factor: float) -> tuple[float, float]:
        return self.lower - factor * self.range, self.upper + factor * self.range

    def outside(self, values: Floats, factor: float) -> Mask:
        low, high = self.fences(factor)
        return (values < low) | (values > high)

    def offsets(self, values: Floats) -> Floats:
        return (values - self.median) / self.range


class InterquartileRange(Filter):
    """Adds attributes that say whether a row has an outlier or an extreme value.

    The interquartile range runs from the lower quartile to the upper one. A value is an outlier if it lies more than
    outlierFactor such ranges beyond them, and extreme if it lies more than extremeValuesFactor. The class and
    missing values are left out.

    No row is removed: do that next, with RemoveWithValues. The new attributes come last, so check the class too.
    """

    full_name = "weka.filters.unsupervised.attribute.InterquartileRange"
    heeds_row_weights = False
    capabilities = Capabilities(attribute_weights=True)

    attribute_indices: str = attribute_range("-R", "first-last", common=True, help="The numeric attributes to look at.")
    outlier_factor: float = real(
        "-O", 3.0, least=0, common=True, help="How many interquartile ranges out an outlier lies."
    )
    # Its default follows from the option above, so NaN stands in for it until that is known.
    extreme_values_factor: float = declared(_EXTREME_FACTOR, math.nan)
    extreme_values_as_outliers: bool = switch("-E-as-O", help="Count extreme values as outliers too.")
    detection_per_attribute: bool = switch("-P", common=True, help="Add a pair of attributes for each one looked at.")
    output_offset_multiplier: bool = switch(
        "-M", help="Also add how many interquartile ranges each value lies from the median. Implies the option above."
    )

    def __post_init__(self) -> None:
        if self.extreme_values_factor is math.nan:
            object.__setattr__(self, "extreme_values_factor", 2 * self.outlier_factor)
        if self.output_offset_multiplier:
            object.__setattr__(self, "detection_per_attribute", True)
        super().__post_init__()

    def conflict(self) -> str | None:
        if self.outlier_factor >= self.extreme_values_factor:
            return "outlierFactor (-O) must be below extremeValuesFactor (-E). Raise that one first."
        return None

    def chosen(self, data: Dataset) -> list[int]:
        """The positions of the attributes to look at."""
        usable = set(numeric_in_range(data, with_class=False))
        return [index for index in range_indices(self.attribute_indices, data) if index in usable]

    def flags(self, limits: _Quartiles, values: Floats) -> tuple[Mask, Mask]:
        """Which values are outliers, and which are extreme."""
        extreme = limits.outside(values, self.extreme_values_factor)
        return limits.outside(values, self.outlier_factor) & (~extreme | self.extreme_values_as_outliers), extreme

    def _learn(self, data: Dataset) -> Conversion:
        return partial(self._marked, {index: quartiles_of(data.column(index)) for index in self.chosen(data)})

    @storable("mark outliers")
    def _marked(self, quartiles: dict[int, _Quartiles], data: Dataset) -> Dataset:
        with np.errstate(all="ignore"):  # a range of 0 makes the offsets infinite
            marked = data.with_inserted(len(data.attributes), self._marks(quartiles, data))
        # Weka writes every row in full. The storage stays as it is.
        return dataclasses.replace(marked, sparse_rows=np.zeros(len(data), dtype=bool))

    def _marks(self, quartiles: dict[int, _Quartiles], data: Dataset) -> Iterator[Column]:
        any_outlier, any_extreme = np.zeros((2, len(data)), dtype=bool)
        for index, limits in quartiles.items():
            attribute, values = data.attributes[index], data.column(index)
            outlier, extreme = self.flags(limits, values)
            any_outlier |= outlier
            any_extreme |= extreme
            if self.detection_per_attribute:
                yield from _flag_columns(f"{attribute.name}_", outlier, extreme, attribute.weight)
            if self.output_offset_multiplier:
                yield Attribute(f"{attribute.name}_Offset", weight=attribute.weight), limits.offsets(values)
        if not self.detection_per_attribute:
            yield from _flag_columns("", any_outlier, any_extreme)


def _flag_columns(prefix: str, outlier: Mask, extreme: Mask, weight: float = 1.0) -> Iterator[Column]:
    for name, flags in (("Outlier", outlier), ("ExtremeValue", extreme)):
        yield Attribute(prefix + name, Kind.NOMINAL, ("no", "yes"), weight=weight), flags.astype(np.float64)


def quartiles_of(column: Floats) -> _Quartiles:
    values = np.sort(column[~np.isnan(column)])
    if not len(values):
        return _Quartiles(math.nan, math.nan, math.nan)
    taken = (values[places].tolist() for places in quartile_places(len(values)))
    return _Quartiles(*(sum(each[1:], each[0]) / len(each) for each in taken))


def quartile_places(count: int) -> list[list[int]]:
    """For each quartile, the position of its value among the sorted ones, or of the two that are averaged.

    As Weka takes them: the pairs for the median and the lower quartile lie one place higher than in the textbook.
    """

    def middle(position: int, among: int) -> list[int]:
        return [position] if among % 2 else [position, min(position + 1, count - 1)]

    half, quarter = count // 2, count // 4
    return [middle(quarter, half), middle(half, count), middle(count - quarter - 1, half)]
