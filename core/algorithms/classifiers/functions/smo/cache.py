"""Kernel values between training rows, worked out when a solver first asks for them, and remembered as Weka does."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import Rows
from core.algorithms.classifiers.functions.smo.kernels import USUAL_CACHE_SIZE, Formula, Kernel, kernel_value
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, tally
from core.support.compiled import compiled

_BUCKET = 4
"""How many kernel values share a place in the cache."""
_DENSE_SHARE = 6  # the dot products with all rows take as long as those with one row in so many, done one by one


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
    by_column: Floats
    products: Floats
    """If nothing is to be remembered: the table's columns, and room for two rows' dot products with all rows."""
    spread: Floats
    """Room to write two rows out with their zeros."""
    firsts: Ints
    seconds: Ints
    found: Floats
    """Room for the rows that the kernel is asked about, and for its answers."""
    counts: Ints
    """How many values were asked for, and how many had to be computed."""

    @staticmethod
    def of(table: Dataset, kernel: Kernel, may_forget: bool = False) -> "KernelCache":
        """`may_forget` lets it work a linear kernel out afresh where that is quicker. Only the counts then change."""
        size = len(table)
        rows = Rows.of(table)
        squares = tally(rows.owners, rows.values * rows.values, size)
        kernel.formula.check(squares, rows.values)
        buckets = max(0, kernel.cache_size or USUAL_CACHE_SIZE)
        all_fit = size * size <= buckets * _BUCKET  # the cache would then forget nothing, and a table is quicker
        is_long = size * size > USUAL_CACHE_SIZE * _BUCKET and not all_fit
        forgets = may_forget and is_long and kernel.formula.is_linear and not is_sparse(table)
        shape = 0 if all_fit or forgets else buckets, _BUCKET
        return KernelCache(
            kernel.formula,
            rows,
            squares,
            table=np.full((size * all_fit, size), np.nan),
            keys=np.zeros(shape, dtype=np.intp),
            cached=np.zeros(shape),
            by_column=table.block(table.predictors if forgets else []),
            products=np.zeros((2, size)),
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
    if len(cache.by_column) and _DENSE_SHARE * len(seconds) > len(squares):
        _multiply_all(spread, cache.by_column, cache.products, seconds, found)
        computed = len(firsts) * len(seconds)
    for line, second in enumerate(seconds[: 0 if computed else len(seconds)]):
        for place in range(len(firsts)):  # Numba would count a reference for each `enumerate`, which is slow
            first = firsts[place]
            key = max(first, second) + len(squares) * min(first, second)
            value = table[first, second] if len(table) else _remembered(keys, cached, key) if len(keys) else math.nan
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
                elif len(keys):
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
def _multiply_all(spread: Floats, by_column: Floats, products: Floats, wanted: Ints, found: Floats) -> None:
    """The dot products of two rows with all rows, which the processor can do several at a time, in the same order."""
    first, second = products[0], products[1]
    for row in range(len(first)):
        first[row] = second[row] = 0.0
    for column in range(len(by_column)):
        one, two = spread[0, column], spread[1, column]
        if one != 0 or two != 0:
            for row in range(len(first)):
                first[row] += one * by_column[column, row]
                second[row] += two * by_column[column, row]
    for line in range(len(wanted)):
        found[line, 0], found[line, 1] = first[wanted[line]], second[wanted[line]]


@compiled
def _remembered(keys: Ints, cached: Floats, key: int) -> float:
    """The cached kernel value, or NaN. A hit changes places with the front of its bucket."""
    bucket = key % len(keys)
    value = math.nan
    for slot in range(_BUCKET):
        if keys[bucket, slot] == key + 1:  # 0 marks an empty slot
            value = cached[bucket, slot]
            keys[bucket, slot], cached[bucket, slot] = keys[bucket, 0], cached[bucket, 0]
            keys[bucket, 0], cached[bucket, 0] = key + 1, value
            break
    return value


@compiled
def _remember(keys: Ints, cached: Floats, key: int, value: float) -> None:
    """Put a kernel value at the front of its bucket, evicting the last."""
    bucket = key % len(keys)
    entry = key + 1
    for slot in range(_BUCKET):
        keys[bucket, slot], entry = entry, keys[bucket, slot]
        cached[bucket, slot], value = value, cached[bucket, slot]
