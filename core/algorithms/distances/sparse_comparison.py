"""Comparing query rows with sparse stored rows, such as word vectors.

Two rows can only differ where one of them is not 0, so only those cells are visited. The stored rows stay sparse, and
the queries are spread out a batch at a time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from core.algorithms.distances.comparison import Batch
from core.compat.arithmetic import ratio
from core.dataset.sparse import stored_cells
from core.dataset.table import Dataset
from core.scheme.kinds.distance import Distance, number_differences
from core.support import libraries
from core.support.arrays import Floats, Ints, Mask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH_CELLS = 250_000
_ROUNDING = 2.0**-50  # of a few operations


class SparseComparison:
    def __init__(
        self, stored: Dataset, attributes: Sequence[int], distance: Distance, order: Ints, overlook_last_zeros: bool
    ) -> None:
        """`order` is that of the stored rows in each batch's lower bounds."""
        self._overlook_last_zeros = overlook_last_zeros
        self._positions = np.array(attributes, dtype=np.intp)
        self._stored = stored
        self._attributes = attributes
        self._distance = distance
        self._is_nominal = np.array([stored.attributes[index].is_nominal for index in attributes], dtype=bool)
        self._rows = _by_row(stored, attributes)
        factors = self._rows[order]
        unknown = self._rows[order]
        unknown.data = np.isnan(factors.data) * 1.0
        unknown.eliminate_zeros()
        factors.data = _factors(factors.data, self._is_nominal[factors.indices])
        self._factors = factors
        self._squares = factors * factors
        self._unknown = unknown

    def batches(self, queries: Dataset, earlier_queries: Sequence[Dataset], most: int) -> Iterator[Batch]:
        low, high = self._ranges(earlier_queries)
        query_rows = _by_row(queries, self._attributes)
        reach = self._reach(queries, is_query=True)
        step = max(1, min(most, _BATCH_CELLS // max(1, len(self._attributes))))
        for start in range(0, len(queries), step):
            rows = query_rows[start : start + step]
            values = rows.toarray()
            # In Weka each query widens the range, for itself and for all that follow.
            seen = np.where(self._positions < reach[start : start + step, np.newaxis], values, np.nan)
            lows, highs = np.fmin(np.fmin.accumulate(seen), low), np.fmax(np.fmax.accumulate(seen), high)
            low, high = lows[-1], highs[-1]
            exact = _Exact(self._rows, rows, start, lows, highs, self._is_nominal, self._distance)
            yield Batch(np.arange(start, start + len(values)), *self._lower_bounds(values, lows, highs), exact.sums)

    def _ranges(self, earlier_queries: Sequence[Dataset]) -> tuple[Floats, Floats]:
        """Each attribute's lowest and highest value; NaN if it has none."""
        low, high = np.full((2, len(self._attributes)), np.nan)
        for number, data in enumerate([self._stored, *earlier_queries]):
            lines, _, values = stored_cells(data, self._attributes)
            reach = np.sort(self._reach(data, is_query=number > 0))
            rows_seen = len(data) - reach.searchsorted(self._positions, side="right")
            with_zero = np.flatnonzero(np.bincount(lines, minlength=len(low)) < rows_seen)
            for extremes, extreme in ((low, np.fmin), (high, np.fmax)):
                extreme.at(extremes, lines, values)
                extreme.at(extremes, with_zero, 0.0)
        return low, high

    def _reach(self, data: Dataset, is_query: bool) -> Ints:
        """For each row, how many of its leading attributes take part in setting the ranges."""
        width = len(data.attributes)
        reach = np.where(data.sparse_rows & self._overlook_last_zeros, 0, width)
        lines, rows, _ = stored_cells(data, range(width))
        np.maximum.at(reach, rows, lines + 1)
        if is_query:  # its class is missing, and so is not a zero
            return np.maximum(reach, data.class_index or 0)
        reach[0] = width  # the ranges start from the whole of the first row
        return reach

    def _lower_bounds(self, values: Floats, lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
        """Expands weight × (stored − query)², counting nothing where either is missing."""
        scales = 1.0 if self._distance.dont_normalize else ratio(1, np.nan_to_num(highs - lows), otherwise=0)
        weights = np.where(self._is_nominal, 1.0, scales * scales) * ~np.isnan(values)
        factors = _factors(values, self._is_nominal)
        squares = weights * factors**2
        lower_bounds = self._squares @ weights.T - self._factors @ (2 * weights * factors).T
        if self._unknown.nnz:
            lower_bounds -= self._unknown @ squares.T
        largest = (weights * np.fmax(np.fmax(lows**2, highs**2), 0)).sum(axis=1)
        return lower_bounds.T, largest * (len(self._attributes) + 4) * _ROUNDING - squares.sum(axis=1)


@dataclass(frozen=True, eq=False)
class _Exact:
    """Measures pairs of a stored row and one of a batch of queries."""

    stored: csr_array[np.float64, tuple[int, int]]
    queries: csr_array[np.float64, tuple[int, int]]
    first_query: int
    lows: Floats
    highs: Floats
    is_nominal: Mask
    distance: Distance

    def sums(self, query_rows: Ints, stored_rows: Ints) -> Floats:
        queries = query_rows - self.first_query
        sizes = np.diff(self.queries.indptr)[queries] + np.diff(self.stored.indptr)[stored_rows]
        cuts = np.flatnonzero(np.diff(sizes.cumsum() // _BATCH_CELLS)) + 1
        return np.concatenate(list(map(self._sums, np.split(queries, cuts), np.split(stored_rows, cuts))))

    def _sums(self, queries: Ints, stored: Ints) -> Floats:
        # Added as the two parts of a complex number, the rows' cells line up, and each keeps its own value.
        theirs: Any = self.stored[stored].astype(np.complex128)
        theirs.data.imag, theirs.data.real = theirs.data.real, 0
        both = self.queries[queries] + theirs
        pairs = np.arange(len(queries)).repeat(np.diff(both.indptr))
        ours = both.data.real
        others = both.data.imag
        cells = queries[pairs] * len(self.is_nominal) + both.indices
        low, high = self.lows.take(cells), self.highs.take(cells)
        normalize = not self.distance.dont_normalize
        apart = number_differences(ours, others, low, high, np.nan_to_num(high - low), normalize)
        differences = np.where(self.is_nominal[both.indices], ours != others, apart)
        return self.distance.sums_by_pair(pairs, differences, len(queries))


def _by_row(data: Dataset, attributes: Sequence[int]) -> csr_array[np.float64, tuple[int, int]]:
    lines, rows, values = stored_cells(data, attributes)
    return libraries.scipy.sparse.csr_array((values, (rows, lines)), shape=(len(data), len(attributes)))


def _factors(values: Floats, is_nominal: Mask) -> Floats:
    """What stands for each value in a lower bound. All labels but the first count as 1, which can only lower it."""
    return np.where(np.isnan(values), 0, np.where(is_nominal, values != 0, values))
