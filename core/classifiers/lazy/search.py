"""Finding the nearest stored rows to each of many query rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core import progress
from core.arrays import Floats, Ints, Mask, run_lengths, run_starts
from core.classifiers.base import Model
from core.classifiers.lazy.comparison import Labels, Numbers
from core.classifiers.lazy.distances import Distance, EuclideanDistance
from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.options import nested, switch

_BATCH_PAIRS = 4_000_000
_ROUNDING = 2.0**-23  # of one operation in single precision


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


@dataclass(frozen=True, eq=False, repr=False)
class LazyModel(Model):
    """A model that is its training rows."""

    stored: Dataset
    earlier_queries: tuple[Dataset, ...] = field(default=(), kw_only=True)
    """In Weka, rows that have been predicted go on widening the ranges by which numbers are scaled."""

    def after_predicting(self, data: Dataset) -> Model:
        return replace(self, earlier_queries=(*self.earlier_queries, data))


@dataclass(frozen=True, kw_only=True)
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
    ) -> Iterator[Neighbours]:
        """The `count` nearest to each query, and any that tie with the last, for a batch of queries at a time.

        With `leave_one_out` the queries are the stored rows, and a row is not its own neighbour.
        """
        distance = self.distance_function

        def comparison(index: int) -> Labels | Numbers:
            if stored.attributes[index].is_nominal:
                return Labels(stored.column(index), queries.column(index))
            seen = np.concatenate([data.column(index) for data in (stored, *earlier_queries)])
            return Numbers(stored.column(index), queries.column(index), seen, not distance.dont_normalize)

        columns = [comparison(index) for index in (distance.compared(stored) if attributes is None else attributes)]

        def measure(query_rows: Ints, stored_rows: Ints) -> Floats:
            """Exact sums, with infinity for pairs that cannot be neighbours."""
            sums = np.zeros(len(query_rows))
            for column in columns:
                sums = distance.add(sums, column.differences(query_rows, stored_rows))
            barred = (leave_one_out & (query_rows == stored_rows)) | (self.skip_identical & (sums == 0))
            return np.where(barred | np.isnan(sums), np.inf, sums)

        shortlist = _Shortlist(columns, len(stored), len(queries))
        step = max(1, _BATCH_PAIRS // len(stored))
        for start in range(0, len(queries), step):
            batch = np.arange(start, min(start + step, len(queries)))
            floors = shortlist.floors(batch)
            # Any `count` rows show how far away the neighbours can be at most. Promising ones show it tightly.
            scouts = shortlist.promising(floors, 2 * count + 2)
            scouted = measure(batch.repeat(scouts.shape[1]), scouts.ravel()).reshape(scouts.shape)
            limits = np.sort(scouted, axis=1)[:, min(count, scouts.shape[1]) - 1]
            query_rows, stored_rows = shortlist.below(floors, batch, distance.most_squares(limits, len(columns)))
            sums = measure(query_rows, stored_rows)
            close = np.flatnonzero((sums <= limits[query_rows - start]) & (sums < np.inf))
            close = close[np.lexsort((stored_rows[close], sums[close], query_rows[close]))]
            found = Neighbours(query_rows[close], stored_rows[close], sums[close])
            kept = found.within(count, found.distances)
            yield Neighbours(found.queries[kept], found.rows[kept], distance.from_sums(found.distances[kept]))
            progress.report((start + len(batch)) / len(queries))


class _Shortlist:
    """Rules pairs out cheaply, by a floor under their sum of squared differences."""

    def __init__(self, columns: Sequence[Labels | Numbers], stored_count: int, query_count: int) -> None:
        # Files are often sorted by class. Mixing the rows lets every strip in `promising` hold some close ones.
        self._order = np.random.default_rng(0).permutation(stored_count)
        self._constants = np.zeros(query_count)
        query_terms, stored_terms = [], []
        for column in columns:
            constant, terms = column.floor()
            self._constants += constant
            query_terms += [term.astype(np.float32) for term, _ in terms]
            stored_terms += [term[self._order].astype(np.float32) for _, term in terms]
        self._queries = np.array(query_terms, dtype=np.float32).reshape(len(query_terms), query_count).T
        self._stored = np.array(stored_terms, dtype=np.float32).reshape(len(stored_terms), stored_count)
        # No stored figure exceeds 1, which bounds what rounding can do to the product.
        self._slack = (np.abs(self._queries).sum(axis=1) + self._constants) * (len(query_terms) + 4) * _ROUNDING

    def floors(self, batch: Ints) -> np.ndarray:
        """A line for each query and a column for each stored row, but for a constant on each line."""
        return self._queries[batch] @ self._stored

    def promising(self, floors: np.ndarray, count: int) -> Ints:
        """For each query, the stored row with the lowest floor in each of `count` strips."""
        count = min(count, len(self._order))
        width = len(self._order) // count
        lowest = [floors[:, start : start + width].argmin(axis=1) + start for start in range(0, count * width, width)]
        return self._order.take(np.array(lowest, dtype=np.intp).T)

    def below(self, floors: np.ndarray, batch: Ints, limits: Floats) -> tuple[Ints, Ints]:
        """The pairs whose floor does not exceed their query's limit."""
        limits = limits * (1 + 4 * _ROUNDING) - self._constants[batch] + self._slack[batch]
        ruled_out = floors > limits.astype(np.float32)[:, np.newaxis]  # written so that NaN rules nothing out
        queries, positions = np.divmod(np.flatnonzero(~ruled_out), len(self._order))
        return batch[queries], self._order[positions]
