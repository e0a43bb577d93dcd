"""Merging by a binary heap of all pairs of clusters, which gives equal links in the order that Weka's does.

That order depends on every link that ever entered the heap, so it is slow to follow, and is followed only as far as the
last tie. `heapq` would not do: when it takes an entry out, it prefers the right of two equal children.
"""

from collections.abc import Callable, Iterator
from inspect import unwrap
from typing import Any

import numpy as np

from core.algorithms.clusterers.hierarchical.linkage import Linkage, Merge, finite
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled, is_worth_compiling

_SECONDS_PER_ENTRY = 2e-6  # in Python


def merges_by_heap(new_linkage: Callable[[], Linkage]) -> Iterator[Merge]:
    """Nothing is worked out until a merge is asked for."""
    with progress.stage(0, 0):
        linkage = new_linkage()
        count = len(linkage.distances)
        heap = _PairHeap(count)
        for row in range(count):
            heap.push(0, row, np.arange(row + 1, count), linkage.distances[row, row + 1 :])
            progress.report(0)
    changed_at = np.zeros(count, dtype=np.intp)
    for step in range(1, count):
        merge = heap.pop_current(changed_at)
        yield merge
        changed_at[merge.lower] = step
        changed_at[merge.higher] = -1
        heap.push(step, merge.lower, *linkage.merge(merge.lower, merge.higher))
        progress.report(step / count)


class _PairHeap:
    """An entry is a pair, and the number of merges before it entered, as one number."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._size = 0
        self._keys = np.empty(count**2)
        self._entries = np.empty(count**2, dtype=np.intp)
        self._is_compiled = is_worth_compiling(_pop_current, count**2 * _SECONDS_PER_ENTRY)

    def push(self, step: int, cluster: int, others: Ints, links: Floats) -> None:
        start = self._size
        self._size += len(links)
        pairs = np.minimum(cluster, others) * self._count + np.maximum(cluster, others)
        self._keys[start : self._size] = finite(links)
        self._entries[start : self._size] = step * self._count**2 + pairs
        self._run(_sift_up, start, self._size)

    def pop_current(self, changed_at: Ints) -> Merge:
        """The first pair that has not changed since it entered. `changed_at` is -1 for a cluster that is gone."""
        self._size, entry, link = self._run(_pop_current, self._size, changed_at)
        return Merge(*divmod(int(entry) % self._count**2, self._count), link)

    def _run(self, loop: Callable[..., Any], *arguments: object) -> Any:
        if self._is_compiled:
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
def _pop_current(keys: Floats, entries: Ints, size: int, changed_at: Ints) -> tuple[int, int, float]:
    """Gives the size that is left, and the entry with its key."""
    count = len(changed_at)
    while True:
        top, least = entries[0], keys[0]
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
        lower, higher = changed_at[top // count % count], changed_at[top % count]
        if min(lower, higher) >= 0 and max(lower, higher) == top // count**2:
            return size, top, least
