"""The order in which LWL hands the neighbours to its classifier.

Among equally distant rows, Weka's order is that of the heap in which it collects them. It reaches the last bit of the
classifier's sums, and so its choice between equally good splits. So where there are ties, the heap is replayed.
"""

from inspect import unwrap
from typing import Any

import numpy as np

from core.support.arrays import Floats, Ints, opens_run
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_NEIGHBOUR = 2e-6  # in Python


def nearest_first(sums: Floats, count: int) -> Ints:
    """The `count` rows with the lowest sums, and any that tie with the last. An infinite sum bars a row."""
    rows = np.flatnonzero(sums < np.inf)
    if not (count := min(count, len(rows))):
        return rows
    nearest: Ints = rows[sums[rows] <= np.partition(sums, count - 1)[count - 1]]
    nearest = nearest[sums[nearest].argsort()]
    if opens_run(sums[nearest]).all():
        return nearest
    if is_worth_compiling(_heap_sort, count * _SECONDS_PER_NEIGHBOUR):
        _heap_sort(sums, rows, count)
    else:
        unwrap(_heap_sort)(sums.tolist(), listed := rows.tolist(), count)
        rows = np.array(listed)
    return rows[: len(nearest)]


@compiled
def _heap_sort(sums: Any, rows: Any, count: int) -> None:
    """Bring the `count` nearest rows to the front, in order, and those that tie behind them. It takes lists or arrays.

    The front of `rows` serves as a heap, with the furthest row on top.
    """

    def rise(place: int, row: int) -> None:
        while place and sums[row] > sums[rows[(place - 1) // 2]]:
            rows[place] = rows[(place - 1) // 2]
            place = (place - 1) // 2
        rows[place] = row

    def pop(last: int) -> Any:
        top = rows[0]
        row = rows[last]
        place = 0
        while 2 * place + 1 < last:
            child = 2 * place + 1
            if child + 1 < last and sums[rows[child]] <= sums[rows[child + 1]]:
                child += 1
            if sums[row] >= sums[rows[child]]:
                break
            rows[place] = rows[child]
            place = child
        rows[place] = row
        return top

    for place in range(count):
        rise(place, rows[place])
    end = count  # of the ties
    for place in range(count, len(rows)):
        left_out = rows[place]
        if sums[left_out] < sums[rows[0]]:
            left_out = pop(count - 1)
            rise(count - 1, rows[place])
            if sums[left_out] > sums[rows[0]]:
                end = count
        if sums[left_out] == sums[rows[0]]:
            rows[end] = left_out
            end += 1
    for last in range(count - 1, 0, -1):
        rows[last] = pop(last)
