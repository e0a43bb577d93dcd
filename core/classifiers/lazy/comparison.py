"""Comparing query rows with stored rows, attribute by attribute.

Each kind of attribute gives two things. `differences` is the definition, and is exact. `floor` is a short cut: it
writes the squared difference, or something no larger, as a sum of products of a query's figures and a stored row's.
One matrix product then rules out nearly every pair, and only the rest are measured exactly.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.compat.arithmetic import ratio

Terms = list[tuple[Floats, Floats]]
"""Pairs of (a figure for each query, a figure for each stored row)."""

_MOST_LABEL_TERMS = 32


@dataclass(frozen=True, eq=False)
class Labels:
    stored: Floats
    queries: Floats

    def differences(self, queries: Ints, stored: Ints) -> Floats:
        """0 for the same label, else 1. A missing value differs even from another."""
        return np.asarray(self.queries.take(queries) != self.stored.take(stored), dtype=np.float64)

    def floor(self) -> tuple[Floats, Terms]:
        """1, less 1 if the labels match. Past a limit, labels share terms, which can only lower the result."""
        queries, stored = self.queries % _MOST_LABEL_TERMS, self.stored % _MOST_LABEL_TERMS
        codes = np.unique(stored[~np.isnan(stored)])
        return np.ones(len(queries)), [(-1.0 * (queries == code), 1.0 * (stored == code)) for code in codes]


class Numbers:
    def __init__(self, stored: Floats, queries: Floats, seen: Floats, normalize: bool) -> None:
        """`seen` are the values that set the range before the first query."""
        self.stored, self.queries, self._normalize = stored, queries, normalize
        # In Weka each query widens the range, for itself and for all that follow.
        self._low = np.fmin(np.fmin.accumulate(queries), np.fmin.reduce(seen))
        self._high = np.fmax(np.fmax.accumulate(queries), np.fmax.reduce(seen))
        self._width = np.nan_to_num(self._high - self._low)
        self._has_missing = bool(np.isnan(stored).any() or np.isnan(queries).any())

    def differences(self, queries: Ints, stored: Ints) -> Floats:
        """A missing value is taken to lie at the further end of the range."""
        ours, theirs = self.queries.take(queries), self.stored.take(stored)
        low, high, width = self._low.take(queries), self._high.take(queries), self._width.take(queries)
        if self._normalize:
            divisor = np.where(width > 0, width, np.inf)  # a constant attribute scales to 0
            ours, theirs = (ours - low) / divisor, (theirs - low) / divisor
            low, high, width = (np.full(len(ours), end) for end in (0.0, 1.0, 1.0))
        differences = ours - theirs
        if self._has_missing:
            known = np.fmax(ours, theirs)
            furthest = np.where(np.isnan(known), width, np.maximum(known - low, high - known))
            differences = np.where(np.isnan(differences), furthest, differences)
        return differences

    def floor(self) -> tuple[Floats, Terms]:
        """Expands weight × (stored − centre)². Values are shifted and scaled first, to suit single precision."""
        is_known = ~np.isnan(self.stored)
        origin, unit = (
            (self.stored[is_known].mean(), np.ptp(self.stored[is_known]) or 1.0) if is_known.any() else (0, 1)
        )
        scale = ratio(1, self._width, otherwise=0) if self._normalize else np.ones(len(self.queries))
        # For a missing query the distance to the further end, squared, is at least (width/2)² + 3 × (stored − middle)².
        is_missing = np.isnan(self.queries)
        centre = np.nan_to_num((np.where(is_missing, (self._low + self._high) / 2, self.queries) - origin) / unit)
        weight = (scale * unit) ** 2 * np.where(is_missing, 3, 1)
        constant = weight * centre**2 + is_missing * (scale * self._width / 2) ** 2
        stored = np.where(is_known, (self.stored - origin) / unit, 0)
        terms = [(weight, stored**2), (-2 * weight * centre, stored)]
        if not is_known.all():
            everyone = np.arange(len(self.queries))
            to_missing = self.differences(everyone, np.full(len(everyone), is_known.argmin())) ** 2
            terms.append((to_missing - constant, 1.0 * ~is_known))
        return constant, terms
