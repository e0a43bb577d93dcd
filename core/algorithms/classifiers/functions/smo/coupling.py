"""Turning the probabilities of contests between two classes into one probability for each class.

After T. Hastie and R. Tibshirani (1998), "Classification by pairwise coupling".
"""

from collections.abc import Sequence

import numpy as np

from core.compat.arithmetic import ratio, totals
from core.support.arrays import Floats, Ints

_SETTLED = 1e-3


def coupled(won: Floats, pairs: Sequence[tuple[int, int, float]]) -> Floats:
    """The probabilities under which each class would win as much as it has.

    A pair is two classes and the weight of their contest. `won` has each class's share of those weights, for each row.
    """
    probabilities = np.full(won.shape, 1 / won.shape[1])
    unsettled: Ints = np.arange(len(won))
    while len(unsettled):
        old, expected = probabilities[unsettled], np.zeros((len(unsettled), won.shape[1]))
        for first, second, weight in pairs:
            share = ratio(old[:, first], old[:, first] + old[:, second], 0)
            expected[:, first] += weight * share
            expected[:, second] += weight * (1 - share)
        new = old * ratio(won[unsettled], expected, 0)
        probabilities[unsettled] = ratio(new, totals(new)[:, np.newaxis], 0)
        unsettled = unsettled[((abs(new - old) > _SETTLED) | ((new == 0) & (old > 0))).any(axis=1)]
    return probabilities
