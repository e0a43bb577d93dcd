"""Kernel values between training rows, worked out when a solver first asks for them, and remembered as Weka does."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import Rows
from core.algorithms.classifiers.functions.smo.kernels import USUAL_CACHE_SIZE, Formula, Kernel, kernel_value
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, tally
from core.support.compiled import compiled

_BUCKET = 4
"""How many kernel values share a place in the cache."""


class KernelCache(NamedTuple):
    formula: Formula
    rows: Rows
    squares: Floats
    """Each row's dot product with itself."""
    table: Floats
    """The kernel values so far, by row and row, or NaN. It is empty if there is no room for them all."""
    keys: Ints
    cached: Floats
    """Weka's kernel cache, by bucket and slot. It is used when `table` is empty."""
    spread: Floats
    """Room to write two rows out with their zeros."""
    firsts: Ints
    seconds: Ints
    found: Floats
    """Room for the rows that the kernel is asked about, and for its answers."""
    counts: Ints
    """How many values were asked for, and how many had to be computed."""

    @staticmethod
    def of(table: Dataset, kernel: Kernel) -> "KernelCache":
        size = len(table)
        rows = Rows.of(table)
        squares = tally(rows.owners, rows.values * rows.values, size)
        kernel.formula.check(squares, rows.values)
        buckets = max(0, kernel.cache_size or USUAL_CACHE_SIZE)
        all_fit = size * size <= buckets * _BUCKET  # the cache would then forget nothing, and a table is quicker
        shape = 0 if all_fit else buckets, _BUCKET
        return KernelCache(
            kernel.formula,
            rows,
            squares,
            table=np.full((size * all_fit, size), np.nan),
            keys=np.zeros(shape, dtype=np.intp),
            cached=np.zeros(shape),
            spread=np.zeros((2, len(table.predictors))),
            firsts=np.zeros(2, dtype=np.intp),
            seconds=np.zeros(size, dtype=np.intp),
            found=np.zeros((size, 2)),
            counts=np.zeros(2, dtype=np.intp),
        )

    def reported_counts(self, kernel: Kernel) -> tuple[int, int]:
        """Of requests and of evaluations. With a cache size of 0, Weka computes every value beforehand."""
        requests, evaluations = self.counts.tolist()
        pairs = len(self.squares) * (len(self.squares) + 1) // 2
        return (requests, evaluations) if kernel.cache_size else (requests + pairs, pairs)


@compiled
def look_up(cache: KernelCache, firsts: Ints, seconds: Ints) -> None:
    """Put each K(first, second) in `cache.found`, by second and then by first."""
    table = cache.table
    keys = cache.keys
    cached = cache.cached
    found = cache.found
    starts, columns, values = cache.rows
    squares = cache.squares
    spread = cache.spread
    computed = 0
    for place, first in enumerate(firsts):
        for cell in range(starts[first], starts[first + 1]):
            spread[place, columns[cell]] = values[cell]
    for line, second in enumerate(seconds):
        for place, first in enumerate(firsts):
            key = max(first, second) + len(squares) * min(first, second)
            value = table[first, second] if len(table) else _remembered(keys, cached, key)
            if math.isnan(value):
                product = 0.0
                computed = computed + 1
                for cell in range(starts[second], starts[second + 1]):
                    product += spread[place, columns[cell]] * values[cell]
                value = kernel_value(cache.formula, product, squares[first], squares[second])
                if first == second and cache.formula.is_normalized:  # even a row of zeros is like itself
                    value = 1.0
                if len(table):
                    table[first, second] = table[second, first] = value
                else:
                    _remember(keys, cached, key, value)
            found[line, place] = value
    for place, first in enumerate(firsts):
        for cell in range(starts[first], starts[first + 1]):
            spread[place, columns[cell]] = 0.0
    cache.counts[0] += len(firsts) * len(seconds)
    cache.counts[1] += computed


@compiled
def pair_values(cache: KernelCache, one: int, two: int) -> tuple[float, float, float]:
    """K₁₁, K₁₂ and K₂₂."""
    pair = cache.seconds[:2]
    pair[0], pair[1] = one, two
    look_up(cache, pair[:1], pair)
    k11, k12 = cache.found[0, 0], cache.found[1, 0]
    look_up(cache, pair[1:], pair[1:])
    return k11, k12, cache.found[0, 0]


@compiled
def _remembered(keys: Ints, cached: Floats, key: int) -> float:
    """The cached kernel value, or NaN. A hit changes places with the front of its bucket."""
    bucket = key % max(len(keys), 1)
    value = math.nan
    for slot in range(_BUCKET if len(keys) else 0):
        if keys[bucket, slot] == key + 1:  # 0 marks an empty slot
            value = cached[bucket, slot]
            keys[bucket, slot], cached[bucket, slot] = keys[bucket, 0], cached[bucket, 0]
            keys[bucket, 0], cached[bucket, 0] = key + 1, value
            break
    return value


@compiled
def _remember(keys: Ints, cached: Floats, key: int, value: float) -> None:
    """Put a kernel value at the front of its bucket, evicting the last."""
    bucket = key % max(len(keys), 1)
    entry = key + 1
    for slot in range(_BUCKET if len(keys) else 0):
        keys[bucket, slot], entry = entry, keys[bucket, slot]
        cached[bucket, slot], value = value, cached[bucket, slot]
