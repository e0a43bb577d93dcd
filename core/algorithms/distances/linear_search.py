"""Finding the nearest stored rows to each of many query rows."""

from collections.abc import Iterator

import numpy as np

from core.algorithms.distances.comparison import Batch, DenseComparison
from core.algorithms.distances.metrics import EuclideanDistance
from core.algorithms.distances.sparse_comparison import SparseComparison
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.scheme.base import refuse
from core.scheme.kinds.distance import SINGLE_ROUNDING, Distance
from core.scheme.kinds.neighbours import LazyModel, Neighbours, NeighbourSearch
from core.scheme.option_types import Option
from core.scheme.options import nested, switch
from core.support import progress
from core.support.arrays import Floats, Ints, Mask

_BATCH_PAIRS = 4_000_000
_MEASURED_PAIRS = 50_000  # at a time, when none is ruled out
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # the fractional parts of its multiples are evenly mixed


class ExactSearch(NeighbourSearch):
    """The one way in which Pukeko finds neighbours. A cheap bound rules out most pairs, and the rest are measured."""

    distance_function: Distance = nested(
        "-A", EuclideanDistance(), base=Distance, common=True, help="How the distance between two rows is measured."
    )
    measure_performance: bool = switch("-P", inert=True, help="Pukeko keeps no statistics about the search.")

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """As in Weka, those that all searches share come first."""
        return tuple(sorted(super().options(), key=lambda option: option.field not in vars(ExactSearch)))

    @property
    def distance(self) -> Distance:
        return self.distance_function

    def differences(self, model: LazyModel, query: Dataset, row: int) -> Floats | None:
        if is_sparse(model.stored):
            return None
        comparison = DenseComparison(model.stored, model.compared, self.distance, np.arange(len(model.stored)))
        columns = (comparison.column(index, query, model.earlier_queries) for index in model.compared)
        return np.array([each.differences(np.array([0]), np.array([row]))[0] for each in columns])

    def neighbours(
        self, model: LazyModel, queries: Dataset, count: int, leave_one_out: bool = False
    ) -> Iterator[Neighbours]:
        stored = model.stored
        compared = model.compared
        # Files are often sorted by class. Mixing the rows lets every strip in `_promising` hold some close ones.
        order = np.argsort(np.arange(len(stored)) * _GOLDEN_RATIO % 1)

        def measure(batch: Batch, query_rows: Ints, stored_rows: Ints) -> Floats:
            """Exact sums, with infinity for pairs that cannot be neighbours."""
            sums = batch.sums(query_rows, stored_rows)
            return np.where((leave_one_out & (query_rows == stored_rows)) | self._barred(sums), np.inf, sums)

        for batch in self._batches(model, queries, order, _BATCH_PAIRS):
            # Any `count` rows show how far away the neighbours can be at most. Promising ones show it tightly.
            probes = order.take(_promising(batch, 2 * count + 2))
            probe_sums = measure(batch, batch.queries.repeat(probes.shape[1]), probes.ravel()).reshape(probes.shape)
            limits = np.sort(probe_sums, axis=1)[:, min(count, probes.shape[1]) - 1]
            lines, columns = _not_ruled_out(batch, self.distance.most_squares(limits, len(compared)))
            query_rows, stored_rows = batch.queries[lines], order[columns]
            sums = measure(batch, query_rows, stored_rows)
            close = np.flatnonzero((sums <= limits[lines]) & (sums < np.inf))
            close = close[np.lexsort((stored_rows[close], sums[close], query_rows[close]))]
            found = Neighbours(query_rows[close], stored_rows[close], sums[close])
            kept = found.within(count, found.distances)
            yield Neighbours(found.queries[kept], found.rows[kept], self.distance.from_sums(found.distances[kept]))
            progress.report((int(batch.queries[-1]) + 1) / len(queries))

    def all_sums(self, model: LazyModel, queries: Dataset) -> Iterator[Floats]:
        rows = np.arange(len(model.stored))
        for batch in self._batches(model, queries, rows, _MEASURED_PAIRS):
            sums = batch.sums(batch.queries.repeat(len(rows)), np.tile(rows, len(batch.queries)))
            yield from np.where(self._barred(sums), np.inf, sums).reshape(-1, len(rows))

    def _batches(self, model: LazyModel, queries: Dataset, order: Ints, pairs: int) -> Iterator[Batch]:
        refuse(self.problems(queries))
        stored = model.stored
        comparison = (
            SparseComparison(stored, model.compared, self.distance, order, model.overlooks_last_zeros)
            if is_sparse(stored)
            else DenseComparison(stored, model.compared, self.distance, order)
        )
        return comparison.batches(queries, model.earlier_queries, max(1, pairs // len(stored)))

    def _barred(self, sums: Floats) -> Mask:
        """Which pairs with these sums cannot be neighbours."""
        return np.isnan(sums)


class LinearNNSearch(ExactSearch):
    """Finds the nearest neighbours of a row by comparing it with every stored row."""

    full_name = "weka.core.neighboursearch.LinearNNSearch"

    skip_identical: bool = switch("-S", help="Pass over stored rows at distance 0.")

    def _barred(self, sums: Floats) -> Mask:
        return np.asarray(np.isnan(sums) | (self.skip_identical & (sums == 0)))


def _promising(batch: Batch, count: int) -> Ints:
    """For each query, the column with the lowest lower bound in each of `count` strips."""
    lower_bounds = batch.lower_bounds
    count = min(count, lower_bounds.shape[1])
    width = lower_bounds.shape[1] // count
    lowest = [lower_bounds[:, start : start + width].argmin(axis=1) + start for start in range(0, count * width, width)]
    return np.array(lowest, dtype=np.intp).T


def _not_ruled_out(batch: Batch, limits: Floats) -> tuple[Ints, Ints]:
    """The line and column of each lower bound that allows a sum of squares within its query's limit."""
    limits = limits * (1 + 4 * SINGLE_ROUNDING) + batch.margins
    ruled_out = (
        batch.lower_bounds > limits.astype(batch.lower_bounds.dtype)[:, np.newaxis]
    )  # so that NaN rules nothing out
    return np.divmod(np.flatnonzero(~ruled_out), batch.lower_bounds.shape[1])
