"""Finding the nearest stored rows to each of many query rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from core import progress
from core.arrays import Floats, Ints, Mask, run_lengths, run_starts
from core.classifiers.base import Model
from core.classifiers.lazy.comparison import SINGLE_ROUNDING, Batch, DenseComparison
from core.classifiers.lazy.distances import Distance, EuclideanDistance
from core.classifiers.lazy.sparse_comparison import SparseComparison
from core.classifiers.sparse import is_sparse
from core.dataset.table import Dataset
from core.errors import counted
from core.scheme.base import Scheme
from core.scheme.options import nested, switch

_BATCH_PAIRS = 4_000_000
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # the fractional parts of its multiples are evenly mixed


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Pairs of a query and a stored row: by query, then nearest first, then in stored order."""

    queries: Ints
    rows: Ints
    distances: Floats

    def within(self, count: int, distances: Floats) -> Mask:
        """Which pairs are among their query's `count` nearest by these distances. Ties for last place all are."""
        starts = run_starts(self.queries)
        lengths = run_lengths(starts, len(self.queries))
        return distances <= distances[starts + np.minimum(lengths, count) - 1].repeat(lengths)


class Poll(NamedTuple):
    """How the neighbours of one case voted, nearest first."""

    k: int
    rows: Ints
    distances: Floats
    votes: Floats
    rule: str
    """How a vote is weighed, in words."""
    head_start: float
    """The vote that every class starts with."""
    measure: Distance
    differences: Floats | None
    """Between the case and its nearest neighbour, by attribute. None for sparse data."""


@dataclass(frozen=True, eq=False, repr=False)
class LazyModel(Model, ABC):
    """A model that is its training rows."""

    stored: Dataset
    earlier_queries: tuple[Dataset, ...] = field(default=(), kw_only=True)
    """In Weka, rows that have been predicted go on widening the ranges by which numbers are scaled."""

    def size(self) -> str:
        return counted(len(self.stored), "stored row")

    def after_predicting(self, data: Dataset) -> Model:
        return replace(self, earlier_queries=(*self.earlier_queries, data))

    @abstractmethod
    def poll(self, case: Dataset) -> Poll:
        """For a table of one row."""

    def _differences(self, case: Dataset, found: Neighbours, distance: Distance, compared: list[int]) -> Floats | None:
        if is_sparse(self.stored) or not len(found.rows):
            return None
        comparison = DenseComparison(self.stored, compared, distance, np.arange(len(self.stored)))
        columns = (comparison.column(index, case, self.earlier_queries) for index in compared)
        return np.array([each.differences(found.queries[:1], found.rows[:1])[0] for each in columns])


class LinearNNSearch(Scheme):
    """Finds the nearest neighbours of a row by comparing it with every stored row."""

    full_name = "weka.core.neighboursearch.LinearNNSearch"

    distance_function: Distance = nested(
        "-A", EuclideanDistance(), base=Distance, common=True, help="How the distance between two rows is measured."
    )
    measure_performance: bool = switch("-P", inert=True, help="Pukeko keeps no statistics about the search.")
    skip_identical: bool = switch("-S", help="Pass over stored rows at distance 0.")

    def neighbours(
        self,
        stored: Dataset,
        queries: Dataset,
        count: int,
        *,
        leave_one_out: bool = False,
        attributes: Sequence[int] | None = None,
        earlier_queries: Sequence[Dataset] = (),
        overlook_last_zeros: bool = False,
    ) -> Iterator[Neighbours]:
        """The `count` nearest to each query, and any that tie with the last, for a batch of queries at a time.

        With `leave_one_out` the queries are the stored rows, and a row is not its own neighbour. With
        `overlook_last_zeros`, the zeros that end a sparse row do not widen the ranges, as in Weka's IBk.
        """
        distance = self.distance_function
        compared = distance.compared(stored) if attributes is None else attributes
        # Files are often sorted by class. Mixing the rows lets every strip in `_promising` hold some close ones.
        order = np.argsort(np.arange(len(stored)) * _GOLDEN_RATIO % 1)
        comparison = (
            SparseComparison(stored, compared, distance, order, overlook_last_zeros)
            if is_sparse(stored)
            else DenseComparison(stored, compared, distance, order)
        )

        def measure(batch: Batch, query_rows: Ints, stored_rows: Ints) -> Floats:
            """Exact sums, with infinity for pairs that cannot be neighbours."""
            sums = batch.sums(query_rows, stored_rows)
            barred = (leave_one_out & (query_rows == stored_rows)) | (self.skip_identical & (sums == 0))
            return np.where(barred | np.isnan(sums), np.inf, sums)

        for batch in comparison.batches(queries, earlier_queries, max(1, _BATCH_PAIRS // len(stored))):
            # Any `count` rows show how far away the neighbours can be at most. Promising ones show it tightly.
            scouts = order.take(_promising(batch, 2 * count + 2))
            scouted = measure(batch, batch.queries.repeat(scouts.shape[1]), scouts.ravel()).reshape(scouts.shape)
            limits = np.sort(scouted, axis=1)[:, min(count, scouts.shape[1]) - 1]
            lines, columns = _not_ruled_out(batch, distance.most_squares(limits, len(compared)))
            query_rows, stored_rows = batch.queries[lines], order[columns]
            sums = measure(batch, query_rows, stored_rows)
            close = np.flatnonzero((sums <= limits[lines]) & (sums < np.inf))
            close = close[np.lexsort((stored_rows[close], sums[close], query_rows[close]))]
            found = Neighbours(query_rows[close], stored_rows[close], sums[close])
            kept = found.within(count, found.distances)
            yield Neighbours(found.queries[kept], found.rows[kept], distance.from_sums(found.distances[kept]))
            progress.report((int(batch.queries[-1]) + 1) / len(queries))


def _promising(batch: Batch, count: int) -> Ints:
    """For each query, the column with the lowest floor in each of `count` strips."""
    floors = batch.floors
    count = min(count, floors.shape[1])
    width = floors.shape[1] // count
    lowest = [floors[:, start : start + width].argmin(axis=1) + start for start in range(0, count * width, width)]
    return np.array(lowest, dtype=np.intp).T


def _not_ruled_out(batch: Batch, limits: Floats) -> tuple[Ints, Ints]:
    """The line and column of each floor that allows a sum of squares within its query's limit."""
    limits = limits * (1 + 4 * SINGLE_ROUNDING) + batch.margins
    ruled_out = batch.floors > limits.astype(batch.floors.dtype)[:, np.newaxis]  # so that NaN rules nothing out
    return np.divmod(np.flatnonzero(~ruled_out), batch.floors.shape[1])
