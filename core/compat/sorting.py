"""The order in which Weka's unstable sort leaves equal values.

That order changes no model, only the last bit of sums over the sorted rows. But ROC areas treat probabilities that
differ in the last bit as different, so on the small tables of a handout it shows in the third decimal. Replaying the
sort cannot be vectorised, so it is done for small tables only, or else compiled.
"""

from typing import Any

import numpy as np

from core.support.arrays import Floats, Ints

REPLAY_LIMIT = 4_000
"""The most numeric cells (rows × numeric attributes) in a table whose sorts are replayed."""


def weka_order(values: Floats) -> Ints:
    """The positions of `values` in ascending order, missing ones last."""
    order = list(range(len(values)))
    quicksort(np.where(np.isnan(values), np.inf, values).tolist(), order)
    return np.array(order, dtype=np.intp)


def quicksort(keys: Any, order: Any) -> None:
    """Arrange the positions in `order` by their keys, with the median of three as pivot. It takes lists or arrays."""

    def put_in_order(first: int, second: int) -> None:
        if keys[order[first]] > keys[order[second]]:
            order[first], order[second] = order[second], order[first]

    def partition(low: int, middle: int, high: int) -> int:
        """Move smaller keys to the left of the middle one and larger keys to its right, and say where it ends up."""
        parked = high - 1
        order[middle], order[parked] = order[parked], order[middle]
        pivot = keys[order[parked]]
        left = low
        right = parked
        while True:
            left += 1
            while keys[order[left]] < pivot:
                left += 1
            right -= 1
            while keys[order[right]] > pivot:
                right -= 1
            if left >= right:
                break
            order[left], order[right] = order[right], order[left]
        order[left], order[parked] = order[parked], order[left]
        return left

    pending = [(0, len(order) - 1)]
    while pending:
        low, high = pending.pop()
        if high - low == 1:
            put_in_order(low, high)
        elif high > low:
            middle = (low + high) // 2
            put_in_order(low, middle)
            put_in_order(low, high)
            put_in_order(middle, high)
            if high - low > 2:
                pivot = partition(low, middle, high)
                pending.append((low, pivot - 1))
                pending.append((pivot + 1, high))
