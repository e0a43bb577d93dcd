"""The growth of a tree that simply tests the attribute of highest gain, and is not pruned."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.explain.tree.growth import Candidate, Growth, RepeatableGrowth, SplitChoice, Standing
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats


def gain_growth(tree: Tree, data: Dataset, gains: Callable[[Dataset], Floats]) -> Growth:
    """`data` is what the tree was grown from, and `gains` gives each nominal attribute's gain on some rows of it."""
    return _GainGrowth(data, tree, tree, np.arange(len(tree)), 0, gains)


@dataclass(frozen=True, eq=False)
class _GainGrowth(RepeatableGrowth):
    gains: Callable[[Dataset], Floats]

    def choice(self, rows: Dataset) -> SplitChoice:
        return _GainChoice(rows, self.gains(rows))


@dataclass(eq=False)
class _GainChoice(SplitChoice):
    rows: Dataset
    gains: Floats

    def candidate(self, attribute: int) -> Candidate:
        if np.ptp(self.rows.column(attribute)) == 0:
            return Candidate(attribute, Standing.ONE_VALUE)
        gain = self.gains[attribute]
        return Candidate(attribute, Standing.ELIGIBLE if gain >= EPSILON else Standing.NO_GAIN, gain)
