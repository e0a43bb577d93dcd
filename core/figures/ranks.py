"""A critical-difference diagram: schemes along an axis of mean ranks, joined where they cannot be told apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class RanksPicture:
    names: Sequence[str]
    ranks: Floats
    critical_difference: float

    @property
    def groups(self) -> list[tuple[float, float]]:
        """The first and last rank of each widest group that spans no more than the critical difference."""
        ranks = np.sort(self.ranks)
        lasts = ranks.searchsorted(ranks + self.critical_difference, side="right") - 1
        is_widest = (lasts > np.arange(len(ranks))) & (np.diff(lasts, prepend=-1) > 0)
        return list(zip(ranks[is_widest].tolist(), ranks[lasts[is_widest]].tolist(), strict=True))
