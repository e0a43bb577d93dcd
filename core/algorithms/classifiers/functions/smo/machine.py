"""One support vector machine, which tells two classes apart."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from core.algorithms.classifiers.functions.inputs import in_parts
from core.algorithms.classifiers.functions.smo import solver
from core.algorithms.classifiers.functions.smo.kernels import USUAL_CACHE_SIZE, Formula, Kernel
from core.compat.arithmetic import totals
from core.compat.numbers import aligned, rounded
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError

_TYPICAL_ROUNDS = 20  # for the progress bar: how many there will be cannot be known


@dataclass(frozen=True, eq=False)
class Machine:
    """Its output is Σ coefficient × term − bias. Above 0 it favours the second class."""

    formula: Formula
    coefficients: Floats
    """The weights of the columns if it is linear, or else sign × alpha of each support vector."""
    vectors: Dataset
    """The support vectors. A linear machine keeps none."""
    bias: float
    requests: int = 0
    evaluations: int = -1
    """How many kernel values were asked for, and how many of those were not in the cache."""

    def terms(self, table: Dataset) -> Floats:
        """For each row: its columns if the machine is linear, or else its kernel value with each support vector."""
        columns = table.block(table.predictors)
        if self.formula.is_linear:
            return columns.T
        vectors: Any = self.vectors.columns[np.array(self.vectors.predictors, dtype=np.intp)]  # dense or sparse
        squares = np.asarray((vectors * vectors).sum(axis=0))
        return self.formula.values((vectors.T @ columns).T, (columns * columns).sum(axis=0)[:, np.newaxis], squares)

    def outputs(self, table: Dataset) -> Floats:
        parts = in_parts(table, len(table.attributes) + len(self.vectors))
        return np.concatenate([totals(self.terms(part) * self.coefficients) for part in parts]) - self.bias

    def text(self, tag: str) -> str:
        """`tag` says how the columns were scaled."""
        bias = f" {'-' if self.bias > 0 else '+'} {aligned(self.bias if self.bias > 0 else -self.bias, 12, 4)}"
        if self.formula.is_linear:
            text = f"Machine linear: showing attribute weights, not support vectors.\n\n{self._weight_lines(tag)}{bias}"
        else:
            text = f"{self._vector_lines()}{bias}\n\nNumber of support vectors: {len(self.vectors)}"
        share = f" ({rounded(100 * (1 - self.evaluations / self.requests), 3)}% cached)" if self.requests else ""
        return f"BinarySMO\n\n{text}\n\nNumber of kernel evaluations: {self.evaluations}{share}"

    def _weight_lines(self, tag: str) -> str:
        names = (self.vectors.attributes[index].name for index in self.vectors.predictors)
        pairs = zip(self.coefficients.tolist(), names, strict=True)
        lines = [f"{aligned(weight, 12, 4)} * {tag}{name}\n" for weight, name in pairs if weight]
        return ("   " if lines else "") + " + ".join(lines)

    def _vector_lines(self) -> str:
        distinct, codes = np.unique(self.vectors.block(range(len(self.vectors.attributes))), return_inverse=True)
        cells = np.array([rounded(value, 6) for value in distinct.tolist()], dtype=object)[codes]
        cells[self.vectors.class_index] = ""
        return "".join(
            f" {'+' if coefficient > 0 else '-'} {aligned(abs(coefficient), 12, 4)} * <{' '.join(row)}> * X]\n"
            for coefficient, row in zip(self.coefficients.tolist(), cells.T.tolist(), strict=True)
        ).removeprefix(" + ")


def trained(table: Dataset, second: int, kernel: Kernel, c: float, tolerance: float, epsilon: float) -> Machine:
    """Train a machine on the rows of two classes, of which `second` is the one with the sign +1."""
    signs = np.where(table.classes == second, 1.0, -1.0)
    formula = kernel.formula
    weights = np.zeros(len(table.predictors) * formula.is_linear)
    no_rows = table.take(np.arange(0))
    if (signs == signs[0]).all():
        return Machine(formula, weights, no_rows, -float(signs[0]))
    rows, squares = _rows(table)
    _check_kernel(formula, rows, squares)
    problem = solver.Problem(rows, squares, signs, c * table.weights, formula, formula.is_linear, tolerance, epsilon)
    state = _initial_state(signs, weights, len(table.predictors), kernel.cache_size)
    position = 0, True, False
    rounds = count(1)
    while (position := solver.advance(problem, state, *position))[0] >= 0:
        progress.report(1 - _TYPICAL_ROUNDS / (_TYPICAL_ROUNDS + next(rounds)))
    bias = float(state.limits[solver.LOW] + state.limits[solver.UP]) / 2
    requests, evaluations = state.kernel_counts.tolist()
    if kernel.cache_size == 0:  # Weka then computes every value beforehand
        evaluations = len(table) * (len(table) + 1) // 2
        requests += evaluations
    if formula.is_linear:
        return Machine(formula, weights, no_rows, bias, requests, evaluations)
    support = np.flatnonzero(state.alphas > 0)
    return Machine(formula, (signs * state.alphas)[support], table.take(support), bias, requests, evaluations)


def _check_kernel(formula: Formula, rows: solver.Rows, squares: Floats) -> None:
    if not np.isfinite(4 * formula.values(squares, squares, squares)).all():  # no pair gives more than these
        raise DataError("The kernel's values are too large to compute with. Normalize the data, or lower the exponent.")
    if formula.exponent % 1 and rows.values.min(initial=0) < 0:
        raise DataError(
            "An exponent that is not whole needs data with no negative values. "
            "Choose a whole one, or set filterType to normalize the data."
        )


def _rows(table: Dataset) -> tuple[solver.Rows, Floats]:
    """The rows in the solver's sparse form, and each row's dot product with itself."""
    by_row = table.columns[np.array(table.predictors, dtype=np.intp)].T
    rows, columns = by_row.nonzero()
    order = np.argsort(rows, kind="stable")  # sparse storage gives them column by column
    rows, columns = rows[order].astype(np.intp), columns[order].astype(np.intp)
    values = table.cells(np.array(table.predictors, dtype=np.intp)[columns], rows)
    starts = rows.searchsorted(np.arange(len(table) + 1))
    return solver.Rows(starts, columns, values), tally(rows, values * values, len(table))


def _initial_state(signs: Floats, weights: Floats, columns: int, cache_size: int) -> solver.State:
    size = len(signs)
    limit_rows: Ints = np.array([np.flatnonzero(signs == sign)[-1] for sign in (1, -1)])
    buckets = max(0, cache_size or USUAL_CACHE_SIZE)
    all_fit = size * size <= buckets * solver.BUCKET  # the cache would then forget nothing, and a table is quicker
    cache = 0 if all_fit else buckets, solver.BUCKET
    return solver.State(
        alphas=np.zeros(size),
        weights=weights,
        errors=-signs,
        limits=-signs[limit_rows],
        limit_rows=limit_rows,
        members=np.zeros((2, size), dtype=np.intp),
        member_counts=np.zeros(2, dtype=np.intp),
        table=np.full((size * all_fit, size), np.nan),
        keys=np.zeros(cache, dtype=np.intp),
        cached=np.zeros(cache),
        spread=np.zeros((2, columns)),
        firsts=np.zeros(2, dtype=np.intp),
        seconds=np.zeros(size, dtype=np.intp),
        found=np.zeros((size, 2)),
        kernel_counts=np.zeros(2, dtype=np.intp),
    )
