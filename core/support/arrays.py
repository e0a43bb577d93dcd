"""Names for the kinds of array in use, and operations on arrays that are cut into consecutive runs."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]


def opens_run(keys: Ints | Floats) -> Mask:
    """True where a key differs from the one before it."""
    opens = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=opens[1:])
    return opens


def distinct(values: Floats) -> Floats:
    """In rising order, and without NaN. `np.unique` would import masked arrays, which is slower than a small run."""
    ordered = np.sort(values)
    return ordered[opens_run(ordered) & ~np.isnan(ordered)]


def run_starts(keys: Ints | Floats) -> Ints:
    """Where each run of equal keys begins."""
    return opens_run(keys).nonzero()[0]


def run_lengths(starts: Ints, total: int) -> Ints:
    ends: Ints = np.concatenate([starts[1:], [total]])
    return ends[: len(starts)] - starts


def starts_of(lengths: Ints) -> Ints:
    """Where runs of these lengths begin, laid end to end."""
    return np.asarray(lengths.cumsum() - lengths)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for every pair, joined."""
    return np.asarray(np.arange(lengths.sum()) + (starts - starts_of(lengths)).repeat(lengths))


def tally(bins: Ints, weights: Floats, size: int) -> Floats:
    """The weight in each bin, added up in the order given, as Weka does."""
    return np.bincount(bins, weights, size).astype(np.float64, copy=False)


def cross_tally(rows: Ints, columns: Ints, weights: Floats, shape: tuple[int, int]) -> Floats:
    """A table of the weight at each (row, column)."""
    return tally(rows * shape[1] + columns, weights, shape[0] * shape[1]).reshape(shape)
