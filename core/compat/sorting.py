"""The order in which Weka's unstable sort leaves equal values.

That order decides the last bit of sums over the sorted rows, and the last bit settles ties: between two classes at a
leaf, two rules, or two points of a ROC curve. So the sort is replayed, whatever the size of the data.
"""

from inspect import unwrap
from typing import Any

import numpy as np

from core.support.arrays import Floats, Ints
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_VALUE = 1.5e-6  # in Python
LARGEST = float(np.finfo(np.float64).max)


def weka_order(values: Floats, order: Ints | None = None, edges: Ints | None = None) -> Ints:
    """The positions of `values` in ascending order, missing ones last.

    `order` has the positions to sort, as they stand before. With `edges`, each part between two is sorted by itself.
    """
    order = np.arange(len(values)) if order is None else order
    edges = np.array([0, len(order)]) if edges is None else edges
    keys = values[order].astype(np.float64, copy=False)
    keys[np.isnan(keys)] = LARGEST
    if is_worth_compiling(quicksort, len(order) * _SECONDS_PER_VALUE):
        quicksort(keys, places := np.arange(len(order)), edges)
        return order[places]
    unwrap(quicksort)(keys.tolist(), listed := list(range(len(order))), edges.tolist())
    return order[listed]


@compiled
def quicksort(keys: Any, order: Any, edges: Any) -> None:
    """Arrange each part of `order` by its keys, with the median of three as pivot. It takes lists or arrays."""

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

    pending = [(edges[part], edges[part + 1] - 1) for part in range(len(edges) - 1)]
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
