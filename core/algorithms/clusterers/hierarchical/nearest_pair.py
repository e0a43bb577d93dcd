"""Which two clusters merge next.

Among equally near pairs, Weka takes the one that a binary heap of all pairs gives first. That depends on everything
that ever entered the heap, and is slow to follow. So the nearest pair is looked up in a table, and the heap is only
brought up to date when there is a tie.
"""

from collections import deque

import numpy as np

from core.algorithms.clusterers.hierarchical.heap import PairHeap
from core.support.arrays import Floats, Ints

_FARTHEST = np.finfo(np.float64).max


class NearestPair:
    def __init__(self, links: Floats) -> None:
        count = len(links)
        self._links = _finite(links)
        self._changed_at = np.zeros(count, dtype=np.intp)
        """How many merges there had been when each cluster last changed. -1 once it has been merged away."""
        self._step = 0
        self._heap = PairHeap(count)
        self._backlog: deque[tuple[Floats, Ints] | int] = deque(
            (self._links[row, row + 1 :].copy(), self._heap.entries(0, row, np.arange(row + 1, count)))
            for row in range(count)
        )
        """Pushes (links and their entries) and pops (an entry) that are yet to be applied to the heap."""
        np.fill_diagonal(self._links, np.inf)
        self._least = self._links.min(axis=1)

    def take(self) -> tuple[int, int, float]:
        """The lower cluster, the higher, and their link."""
        link = float(self._least.min())
        tied = np.flatnonzero(self._least == link).tolist()
        if len(tied) > 2:
            return *self._from_heap(), link
        lower, higher = tied
        self._backlog.append(int(self._heap.entries(self._changed_at[[lower, higher]].max(), lower, higher)))
        return lower, higher, link

    def note_merge(self, lower: int, higher: int, others: Ints, links: Floats) -> None:
        self._step += 1
        self._changed_at[lower], self._changed_at[higher] = self._step, -1
        links = _finite(links)
        table = self._links
        least = self._least
        entries = self._heap.entries(self._step, np.minimum(lower, others), np.maximum(lower, others))
        self._backlog.append((links, entries))
        was_nearest = np.minimum(table[lower, others], table[higher, others]) == least[others]
        outdated = [*others[was_nearest & (links > least[others])].tolist(), lower, higher]
        table[higher] = table[:, higher] = np.inf
        table[lower, others] = table[others, lower] = links
        least[others] = np.minimum(least[others], links)
        least[outdated] = table[outdated].min(axis=1)

    def _from_heap(self) -> tuple[int, int]:
        while self._backlog:
            if isinstance(event := self._backlog.popleft(), tuple):
                self._heap.push(*event)
            else:
                self._heap.pop_through(event)
        return self._heap.pop_current(self._changed_at)


def _finite(links: Floats) -> Floats:
    """Huge values can overflow, and infinity stands for no link at all."""
    return np.fmin(links, _FARTHEST)
