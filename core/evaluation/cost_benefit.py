"""What it would cost, or bring in, to act on the rows above each threshold."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from core.compat.arithmetic import ratio
from core.evaluation.curves import ThresholdCurve
from core.support.arrays import Floats


class Scale(Enum):
    """Ways to name a threshold. The values are for showing."""

    POPULATION = "% of Population"
    TARGET = "% of Target (recall)"
    SCORE = "Score Threshold"

    def shares(self, curve: ThresholdCurve) -> Floats:
        """From 0 to 1, for each point of the curve."""
        tp, fn, fp, tn = curve.matrix
        if self is Scale.POPULATION:
            return ratio(tp + fp, tp + fn + fp + tn, otherwise=0)
        return ratio(tp, tp + fn, otherwise=0) if self is Scale.TARGET else curve.thresholds

    def point(self, curve: ThresholdCurve, share: float) -> int:
        """The point of the curve that this share names. Of several, the one that acts on the fewest rows."""
        if self is Scale.SCORE:
            return min(int(curve.thresholds.searchsorted(share)), len(curve.thresholds) - 1)
        return len(curve.thresholds) - 1 - int(np.abs(self.shares(curve) - share)[::-1].argmin())


@dataclass(frozen=True, eq=False)
class CostBenefit:
    """Arrays have an element for each point of the curve."""

    curve: ThresholdCurve
    prices: tuple[float, ...] = (0, 1, 1, 0)
    """Of a true positive, a false negative, a false positive and a true negative."""
    population: float | None = None
    """Scale the test rows up to so many."""

    @property
    def tested(self) -> float:
        return float(sum(each[0] for each in self.curve.matrix))

    @cached_property
    def matrix(self) -> Floats:
        """A line for each of the four outcomes."""
        return np.array(self.curve.matrix) * (1 if self.population is None else ratio(self.population, self.tested, 0))

    @property
    def accuracy(self) -> Floats:
        """In percent."""
        return ratio(100 * (self.matrix[0] + self.matrix[3]), self.matrix.sum(axis=0))

    @cached_property
    def totals(self) -> Floats:
        return np.asarray(np.array(self.prices) @ self.matrix)

    @property
    def by_chance(self) -> Floats:
        """The total if as many rows were picked at random: that part of the way from picking none to picking all."""
        return np.asarray(self.totals[-1] + Scale.POPULATION.shares(self.curve) * (self.totals[0] - self.totals[-1]))
