"""A round of X-means: run k-means, try each cluster as two, and keep the splits that pay."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.packages.x_means.clusters import Rows, Score, k_means, two_means
from core.extend import Floats, Ints, totals, weka_order

FEWEST_TO_SPLIT = 3  # rows


class Split(NamedTuple):
    """One cluster, tried as two. Both scores are taken on its own rows."""

    parent_bic: float
    children_bic: float
    children: Floats
    was_stopped: bool = False


class Round(NamedTuple):
    before: Score
    """After k-means, and before any split."""
    splits: list[Split]
    made: Ints
    """The clusters whose splits were tried together, on all the rows."""
    forced: int
    """How many the cutoff factor called for."""
    after: Score
    stops: int
    """How many runs of k-means ran out of passes."""

    @property
    def is_kept(self) -> bool:
        return self.after.bic > self.before.bic

    @property
    def score(self) -> Score:
        return self.after if self.is_kept else self.before


@dataclass(frozen=True, eq=False)
class Splitter:
    rows: Rows
    directions: Iterator[Floats]
    """Along which the two halves of each cluster start."""
    most_passes: int
    most_passes_for_children: int
    most_clusters: int
    cutoff_factor: float

    def round(self, centres: Floats) -> tuple[Floats, Round]:
        """The next centres, and how they came about."""
        centres, clusters, was_stopped = k_means(self.rows, centres, self.most_passes)
        before = self.rows.score(centres, clusters)
        splits = [
            self._split(np.flatnonzero(clusters == cluster), centres[:, [cluster]])
            for cluster in range(centres.shape[1])
        ]
        made, forced = self._chosen(splits)
        parts = [split.children if cluster in made else centres[:, [cluster]] for cluster, split in enumerate(splits)]
        more = np.hstack(parts)
        after = self.rows.score(more, self.rows.nearest(more)) if len(made) else before
        record = Round(before, splits, made, forced, after, was_stopped + sum(split.was_stopped for split in splits))
        return more if record.is_kept else centres, record

    def _split(self, members: Ints, centre: Floats) -> Split:
        if len(members) < FEWEST_TO_SPLIT:
            return Split(sys.float_info.max, 0.0, centre)
        rows = self.rows.part(members)
        parent = rows.score(centre, np.zeros(len(members), dtype=np.intp))
        direction = next(self.directions)
        step = direction * (np.sqrt(parent.distortions[0] / len(members)) / np.sqrt(totals(direction**2)))
        starts = centre + np.column_stack([step, -step])
        children, sides, was_stopped = two_means(rows, starts, self.most_passes_for_children)
        return Split(parent.bic, rows.score(children, sides).bic, children, was_stopped)

    def _chosen(self, splits: list[Split]) -> tuple[Ints, int]:
        parents = np.array([split.parent_bic for split in splits])
        children = np.array([split.children_bic for split in splits])
        room = max(0, self.most_clusters - len(splits))
        best_first = weka_order(parents - children)
        if winners := int((children > parents).sum()):
            return best_first[: min(winners, room)], 0
        forced = int(min(len(splits) * self.cutoff_factor, room))
        candidates = best_first[:forced]
        return candidates[np.logical_and.accumulate(children[candidates] > 0)], forced
