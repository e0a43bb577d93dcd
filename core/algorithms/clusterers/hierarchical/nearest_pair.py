"""Merging the nearest two clusters, again and again, by a table of their links.

After D. Müllner (2011), "Modern hierarchical, agglomerative clustering algorithms". The table, and the least of each of
its lines, hold lower bounds. One is made exact only when it is the lowest of all, so most never are.
"""

from collections.abc import Callable, Iterator

import numpy as np

from core.algorithms.clusterers.hierarchical.heap import merges_by_heap
from core.algorithms.clusterers.hierarchical.linkage import Linkage, Merge, finite
from core.support import progress


def merges_by_table(new_linkage: Callable[[], Linkage]) -> Iterator[Merge]:
    with progress.stage(0, 0.2):
        table = _LinkTable(new_linkage())
    by_heap = enumerate(merges_by_heap(new_linkage))
    for step in range(table.count - 1):
        done = 0.2 + 0.8 * step / table.count
        if (merge := table.nearest()) is None:
            with progress.stage(done, done):
                merge = next(each for number, each in by_heap if number == step)
        yield merge
        table.merge(merge.lower, merge.higher)
        progress.report(done)


class _LinkTable:
    def __init__(self, linkage: Linkage) -> None:
        self._linkage = linkage
        self.count = len(linkage.distances)
        self._links = finite(linkage.distances)
        np.fill_diagonal(self._links, np.inf)
        self._is_bound = np.zeros(self._links.shape, dtype=bool)
        self._least = self._links.min(axis=1)

    def nearest(self) -> Merge | None:
        """None if there may be a tie."""
        links = self._links
        least = self._least
        worked_out = set()
        while True:
            cluster = int(least.argmin())
            other = int(links[cluster].argmin())
            link = float(links[cluster, other])
            if link > least[cluster]:
                least[cluster] = link
            elif self._is_bound[cluster, other]:
                link = float(finite(self._linkage.links(cluster, np.array([other])))[0])
                if link in worked_out:  # there could be thousands more of these
                    return None
                worked_out.add(link)
                links[cluster, other] = links[other, cluster] = link
                self._is_bound[cluster, other] = self._is_bound[other, cluster] = False
            else:
                return Merge(cluster, other, link) if np.count_nonzero(least == link) == 2 else None

    def merge(self, lower: int, higher: int) -> None:
        others, links, is_bound = self._linkage.merge_roughly(lower, higher)
        links = finite(links)
        self._links[lower, higher] = self._links[others, higher] = self._least[higher] = np.inf
        self._links[lower, others] = self._links[others, lower] = links
        self._is_bound[lower, others] = self._is_bound[others, lower] = is_bound
        self._least[others] = np.minimum(self._least[others], links)
        self._least[lower] = links.min(initial=np.inf)
