"""Which two clusters merge next.

Among equally near pairs, Weka takes the one that a binary heap of all pairs gives first. That depends on everything
that ever entered the heap, and is slow to follow. So the nearest pair is looked up in a table, and the heap is only
brought up to date when there is a tie.
"""

from array import array
from collections import deque

import numpy as np

from core.arrays import Floats, Ints

_FARTHEST = np.finfo(np.float64).max


class NearestPair:
    def __init__(self, links: Floats) -> None:
        self._count = count = len(links)
        self._links = _finite(links)
        self._born = [0] * count
        """How many merges there had been when each cluster last changed."""
        self._step, self._heap = 0, _Heap()
        self._backlog: deque[tuple[Floats, Ints] | int] = deque(
            (self._links[row, row + 1 :].copy(), self._entry(row, np.arange(row + 1, count))) for row in range(count)
        )
        """What the heap has yet to hear: links that entered, and entries that were taken."""
        np.fill_diagonal(self._links, np.inf)
        self._least = self._links.min(axis=1)

    def take(self) -> tuple[int, int, float]:
        """The lower cluster, the higher, and their link."""
        link = float(self._least.min())
        contenders = np.flatnonzero(self._least == link).tolist()
        if len(contenders) > 2:
            return *self._from_heap(), link
        lower, higher = contenders
        self._backlog.append(self._current_entry(lower, higher))
        return lower, higher, link

    def note_merge(self, lower: int, higher: int, others: Ints, links: Floats) -> None:
        self._step += 1
        self._born[lower] = self._born[higher] = self._step
        links, table, least = _finite(links), self._links, self._least
        entries = self._entry(np.minimum(lower, others), np.maximum(lower, others))
        self._backlog.append((links, entries + self._step * self._count**2))
        was_nearest = np.minimum(table[lower, others], table[higher, others]) == least[others]
        unsure = [*others[was_nearest & (links > least[others])].tolist(), lower, higher]
        table[higher] = table[:, higher] = np.inf
        table[lower, others] = table[others, lower] = links
        least[others] = np.minimum(least[others], links)
        least[unsure] = table[unsure].min(axis=1)

    def _entry(self, lower: Ints | int, higher: Ints) -> Ints:
        """A pair as one number. A multiple of count² is added, to say when it entered."""
        return lower * self._count + higher

    def _current_entry(self, lower: int, higher: int) -> int:
        return (max(self._born[lower], self._born[higher]) * self._count + lower) * self._count + higher

    def _from_heap(self) -> tuple[int, int]:
        while self._backlog:
            if isinstance(event := self._backlog.popleft(), tuple):
                self._heap.push(*event)
            else:
                while self._heap.pop() != event:
                    pass
        while True:
            entry = self._heap.pop()
            lower, higher = divmod(entry % self._count**2, self._count)
            if entry == self._current_entry(lower, higher) and self._links[lower, higher] < np.inf:
                return lower, higher


def _finite(links: Floats) -> Floats:
    """Huge values can overflow, and infinity stands for no link at all."""
    return np.fmin(links, _FARTHEST)


class _Heap:
    """`heapq` would not do: when it takes an entry out, it prefers the right of two equal children."""

    def __init__(self) -> None:
        self._keys, self._entries = array("d"), array("q")

    def push(self, new_keys: Floats, new_entries: Ints) -> None:
        keys, entries, start = self._keys, self._entries, len(self._keys)
        keys.extend(new_keys.tolist())
        entries.extend(new_entries.tolist())
        for place in range(start, len(keys)):
            key, entry = keys[place], entries[place]
            while place and key < keys[parent := (place - 1) >> 1]:
                keys[place], entries[place], place = keys[parent], entries[parent], parent
            keys[place], entries[place] = key, entry

    def pop(self) -> int:
        keys, entries = self._keys, self._entries
        top, key, entry = entries[0], keys.pop(), entries.pop()
        place, size = 0, len(keys)
        while (child := 2 * place + 1) < size:
            if child + 1 < size and keys[child + 1] < keys[child]:
                child += 1
            if key <= keys[child]:
                break
            keys[place], entries[place], place = keys[child], entries[child], child
        if size:
            keys[place], entries[place] = key, entry
        return top
