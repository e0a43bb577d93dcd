"""A binary heap of pairs of clusters, which gives equal links in the order that Weka's does.

`heapq` would not do: when it takes an entry out, it prefers the right of two equal children.
"""

from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np

from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

_FEWEST_TO_COMPILE = 500  # rows: for fewer, Python is done before Numba has started
_ANY_CURRENT = -1


class PairHeap:
    def __init__(self, count: int) -> None:
        self._count = count
        self._size = 0
        self._keys, self._entries = np.empty(count**2), np.empty(count**2, dtype=np.intp)

    def entries(self, step: int, lower: Ints | int, higher: Ints | int) -> Ints:
        """A pair, and the number of merges before it entered, as one number."""
        return np.asarray((step * self._count + lower) * self._count + higher)

    def push(self, keys: Floats, entries: Ints) -> None:
        start, self._size = self._size, self._size + len(keys)
        self._keys[start : self._size], self._entries[start : self._size] = keys, entries
        self._run(_sift_up, start, self._size)

    def pop_through(self, entry: int) -> None:
        self._size, _ = self._run(_pop_until, self._size, entry, self._entries[:0])

    def pop_current(self, changed_at: Ints) -> tuple[int, int]:
        """The first pair that has not changed since it entered. `changed_at` is -1 for a cluster that is gone."""
        self._size, entry = self._run(_pop_until, self._size, _ANY_CURRENT, changed_at)
        return divmod(int(entry) % self._count**2, self._count)

    def _run(self, loop: Callable[..., Any], *arguments: object) -> Any:
        if self._count >= _FEWEST_TO_COMPILE:
            return loop(self._keys, self._entries, *arguments)
        return unwrap(loop)(self._keys.data, self._entries.data, *arguments)  # Python reads these views faster


@compiled
def _sift_up(keys: Floats, entries: Ints, start: int, size: int) -> None:
    for new in range(start, size):
        place = new
        key, entry = keys[new], entries[new]
        while place and key < keys[(place - 1) >> 1]:
            parent = (place - 1) >> 1
            keys[place], entries[place] = keys[parent], entries[parent]
            place = parent
        keys[place], entries[place] = key, entry


@compiled
def _pop_until(keys: Floats, entries: Ints, size: int, wanted: int, changed_at: Ints) -> tuple[int, int]:
    """Gives the size that is left, and the last entry taken."""
    top = wanted
    count = len(changed_at)
    while size:
        top = entries[0]
        size -= 1
        place = 0
        key, entry = keys[size], entries[size]
        while 2 * place + 1 < size:
            child = 2 * place + 1
            if child + 1 < size and keys[child + 1] < keys[child]:
                child += 1
            if key <= keys[child]:
                break
            keys[place], entries[place] = keys[child], entries[child]
            place = child
        keys[place], entries[place] = key, entry
        if top == wanted:
            break
        if wanted == _ANY_CURRENT:
            lower, higher = changed_at[top // count % count], changed_at[top % count]
            if min(lower, higher) >= 0 and max(lower, higher) == top // count**2:
                break
    return size, top
