"""The paired t-test, and its correction for folds that share their training rows.

After C. Nadeau and Y. Bengio (2003), "Inference for the generalization error".
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.support import libraries
from core.support.arrays import Floats


class Sample(NamedTuple):
    mean: float
    deviation: float

    @staticmethod
    def of(values: Floats) -> "Sample":
        """By Welford's running form, as in Weka, whose summary goes by the exact sign of a mean."""
        mean, *rest = values.tolist() or [math.nan]
        squares = 0.0
        for count, value in enumerate(rest, 2):
            step = value - mean
            mean += step / count
            squares += step * (value - mean)
        return Sample(mean, math.sqrt(max(squares, 0) / len(rest)) if rest else math.nan)


@dataclass(frozen=True, eq=False)
class PairedTest:
    """Whether two schemes' figures, on the same folds, differ by more than chance."""

    base: Floats
    other: Floats
    overlap: float
    """The size of a test set over that of its training set; 0 for the plain test."""
    level: float

    @staticmethod
    def of(base: Floats, other: Floats, overlap: float, level: float) -> "PairedTest":
        """A pair that lacks a value is dropped."""
        is_whole = ~np.isnan(base) & ~np.isnan(other)
        return PairedTest(base[is_whole], other[is_whole], overlap, level)

    def __len__(self) -> int:
        return len(self.base)

    @cached_property
    def differences(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.other - self.base

    @cached_property
    def difference(self) -> Sample:
        return Sample.of(self.differences)

    @cached_property
    def shown(self) -> Sample:
        """Of the other scheme."""
        return Sample.of(self.other)

    @property
    def standard_error(self) -> float:
        return self.difference.deviation * math.sqrt(1 / len(self) + self.overlap)

    @property
    def t(self) -> float:
        """NaN if the differences do not vary."""
        return self.difference.mean / self.standard_error if self.standard_error > 0 else math.nan

    @cached_property
    def p(self) -> float:
        """Two-tailed. As in Weka, a difference that does not vary counts as certain, even if there is only one."""
        if math.isnan(self.t):
            return 0.0 if np.isfinite(self.differences).all() and self.differences.any() else 1.0
        return float(2 * libraries.scipy.special.stdtr(len(self) - 1, -abs(self.t)))

    @property
    def mark(self) -> str:
        """`v` if the other scheme's figure is significantly higher, `*` if it is lower, and otherwise a space."""
        return " " if self.p > self.level else "v" if self.difference.mean > 0 else "*"
