"""The order in which Weka's unstable sort leaves equal values.

That order decides the last bit of sums over the sorted rows, and the last bit settles ties: between two classes at a
leaf, two rules, or two points of a ROC curve. So the sort is replayed, whatever the size of the data.
"""

import math
from itertools import pairwise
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
    if is_worth_compiling(quicksort, len(order) * _SECONDS_PER_VALUE):
        quicksort(keys, places := np.arange(len(order)), edges.astype(np.intp))
        return order[places]
    keys[np.isnan(keys)] = LARGEST
    _quicksort_in_python(keys.tolist(), listed := list(range(len(order))), edges.tolist())
    return order[listed]


def _quicksort_in_python(keys: list[float], order: list[int], edges: list[int]) -> None:
    """Arrange each part of `order` by its keys, with the median of three as pivot."""
    pending = [(start, end - 1) for start, end in pairwise(edges) if end - start > 1]
    while pending:
        low, high = pending.pop()
        middle = (low + high) // 2
        for first, second in (low, middle), (low, high), (middle, high):
            if keys[order[first]] > keys[order[second]]:
                order[first], order[second] = order[second], order[first]
        if high - low <= 2:
            continue
        parked = high - 1
        order[middle], order[parked] = order[parked], order[middle]
        pivot = keys[order[parked]]
        left, right = low, parked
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
        if left - 1 > low:
            pending.append((low, left - 1))
        if high > left + 1:
            pending.append((left + 1, high))


@compiled
def quicksort(values: Floats, order: Ints, edges: Ints) -> None:
    """The same exchanges, in under half the time.

    A processor cannot guess where the two scans will stop, and wrong guesses would take most of the time. So all the
    stops are listed first, with no branch. Unsigned indexes spare Numba's check for negative ones.
    """
    at = np.uintp
    keys, rising, falling = np.empty(len(order)), np.empty(len(order), at), np.empty(len(order), at)
    for place, row in enumerate(order):
        keys[place] = LARGEST if math.isnan(values[at(row)]) else values[at(row)]

    def exchange(first: Any, second: Any) -> None:
        keys[at(first)], keys[at(second)] = keys[at(second)], keys[at(first)]
        order[at(first)], order[at(second)] = order[at(second)], order[at(first)]

    def put_in_order(first: int, second: int) -> None:
        exchange(first, second if keys[at(first)] > keys[at(second)] else first)

    def partition(low: int, parked: int) -> int:
        pivot = keys[at(parked)]
        larger = smaller = pair = 0
        for step in range(1, parked - low + 1):
            rising[at(larger)], falling[at(smaller)] = low + step, parked - step
            larger += keys[at(low + step)] >= pivot
            smaller += keys[at(parked - step)] <= pivot
        while rising[at(pair)] < falling[at(pair)]:
            exchange(rising[at(pair)], falling[at(pair)])
            pair += 1
        place = min(rising[pair], falling[pair - 1]) if pair else rising[0]
        exchange(place, parked)
        return np.intp(place)  # type: ignore[return-value]

    pending = [(edges[part], edges[part + 1] - 1) for part in range(len(edges) - 1)]
    while pending:
        low, high = pending.pop()
        while high > low:
            middle = (low + high) // 2
            put_in_order(low, middle)
            put_in_order(low, high)
            put_in_order(middle, high)
            if high - low <= 2:
                break
            exchange(middle, high - 1)
            place = partition(low, high - 1)
            pending.append((low, place - 1))
            low = place + 1
