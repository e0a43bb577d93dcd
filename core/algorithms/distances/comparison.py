"""Comparing query rows with stored rows, attribute by attribute.

Each kind of attribute has two methods. `differences` is the definition, and is exact. `lower_bound` is a short cut: it
writes a bound on the squared difference as a sum of products of a query's factors and a stored row's. One matrix
product then rules out nearly every pair, and only the rest are measured exactly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.compat.arithmetic import ratio
from core.compat.sorting import LARGEST
from core.dataset.table import Dataset
from core.scheme.kinds.distance import SINGLE_ROUNDING, Distance, number_differences
from core.support.arrays import Floats, Ints, distinct

Terms = list[tuple[Floats, Floats]]
"""Pairs of (a factor for each query, a factor for each stored row)."""


_MOST_LABEL_TERMS = 32


@dataclass(frozen=True, eq=False)
class Batch:
    """Some neighbouring queries, set against every stored row."""

    queries: Ints
    lower_bounds: np.ndarray
    """A line for each query and a column for each stored row."""
    margins: Floats
    """For each query, the most by which a lower bound can exceed the pair's sum of squared differences."""
    sums: Callable[[Ints, Ints], Floats]
    """The exact sums for pairs of a query and a stored row."""


@dataclass(frozen=True, eq=False)
class DenseComparison:
    stored: Dataset
    attributes: Sequence[int]
    distance: Distance
    order: Ints
    """The order of the stored rows in each batch's lower bounds."""

    def batches(self, queries: Dataset, earlier_queries: Sequence[Dataset], most: int) -> Iterator[Batch]:
        columns = [self.column(index, queries, earlier_queries) for index in self.attributes]

        def sums(query_rows: Ints, stored_rows: Ints) -> Floats:
            so_far = np.zeros(len(query_rows))
            for column in columns:
                so_far = self.distance.add(so_far, column.differences(query_rows, stored_rows))
            return so_far

        query_factors, stored_factors, margins = self._factors(columns, len(queries))
        for start in range(0, len(queries), most):
            batch = np.arange(start, min(start + most, len(queries)))
            yield Batch(batch, query_factors[batch] @ stored_factors, margins[batch], sums)

    def column(self, index: int, queries: Dataset, earlier_queries: Sequence[Dataset]) -> "Labels | Numbers":
        stored = self.stored
        if stored.attributes[index].is_nominal:
            return Labels(stored.column(index), queries.column(index))
        seen = np.concatenate([data.column(index) for data in (stored, *earlier_queries)])
        return Numbers(stored.column(index), queries.column(index), seen, not self.distance.dont_normalize)

    def _factors(self, columns: "list[Labels | Numbers]", query_count: int) -> tuple[np.ndarray, np.ndarray, Floats]:
        """The two matrices whose product gives the lower_bounds, and each query's margin."""
        constants = np.zeros(query_count)
        query_terms = []
        stored_terms = []
        for column in columns:
            constant, terms = column.lower_bound()
            constants += constant
            query_terms += [term.astype(np.float32) for term, _ in terms]
            stored_terms += [term[self.order].astype(np.float32) for _, term in terms]
        queries = np.array(query_terms, dtype=np.float32).reshape(len(query_terms), query_count).T
        stored = np.array(stored_terms, dtype=np.float32).reshape(len(stored_terms), len(self.stored))
        # No stored factor exceeds 1, which bounds what rounding can do to the product.
        slack = (np.abs(queries).sum(axis=1) + constants) * (len(query_terms) + 4) * SINGLE_ROUNDING
        return queries, stored, slack - constants


@dataclass(frozen=True, eq=False)
class Labels:
    stored: Floats
    queries: Floats

    def differences(self, queries: Ints, stored: Ints) -> Floats:
        """0 for the same label, else 1. A missing value differs even from another."""
        return np.asarray(self.queries.take(queries) != self.stored.take(stored), dtype=np.float64)

    def lower_bound(self) -> tuple[Floats, Terms]:
        """1, less 1 if the labels match. Past a limit, labels share terms, which can only lower the result."""
        queries, stored = self.queries % _MOST_LABEL_TERMS, self.stored % _MOST_LABEL_TERMS
        codes = distinct(stored)
        return np.ones(len(queries)), [(-1.0 * (queries == code), 1.0 * (stored == code)) for code in codes]


class Numbers:
    def __init__(self, stored: Floats, queries: Floats, seen: Floats, normalize: bool) -> None:
        """`seen` are the values that set the range before the first query."""
        self.stored = stored
        self.queries = queries
        self._normalize = normalize
        # In Weka each query widens the range, for itself and for all that follow.
        self._low = np.fmin(np.fmin.accumulate(queries), np.fmin.reduce(seen))
        self._high = np.fmax(np.fmax.accumulate(queries), np.fmax.reduce(seen))
        self._width = np.fmin(np.fmax(self._high - self._low, 0), LARGEST)

    def differences(self, queries: Ints, stored: Ints) -> Floats:
        ours, theirs = self.queries.take(queries), self.stored.take(stored)
        low, high = self._low.take(queries), self._high.take(queries)
        width = self._width.take(queries)
        return number_differences(ours, theirs, low, high, width, self._normalize)

    def lower_bound(self) -> tuple[Floats, Terms]:
        """Expands weight × (stored − centre)². Values are shifted and scaled first, to suit single precision."""
        is_known = ~np.isnan(self.stored)
        known = self.stored[is_known]
        origin, unit = (known.mean(), np.ptp(known) or 1.0) if len(known) else (0, 1)
        scale = ratio(1, self._width, otherwise=0) if self._normalize else np.ones(len(self.queries))
        # For a missing query the distance to the further end, squared, is at least (width/2)² + 3 × (stored − middle)².
        is_missing = np.isnan(self.queries)
        centre = np.nan_to_num((np.where(is_missing, (self._low + self._high) / 2, self.queries) - origin) / unit)
        weight = (scale * unit) ** 2 * np.where(is_missing, 3, 1)
        constant = weight * centre**2 + is_missing * (scale * self._width / 2) ** 2
        stored = np.where(is_known, (self.stored - origin) / unit, 0)
        terms = [(weight, stored**2), (-2 * weight * centre, stored)]
        if not is_known.all():
            all_queries = np.arange(len(self.queries))
            to_missing = self.differences(all_queries, np.full(len(all_queries), is_known.argmin())) ** 2
            terms.append((to_missing - constant, 1.0 * ~is_known))
        return constant, terms
