"""One support vector machine, and how one is trained to tell two classes apart."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import in_parts
from core.algorithms.classifiers.functions.smo import solver
from core.algorithms.classifiers.functions.smo.bookkeeping import LOW, UP, Groups, solve
from core.algorithms.classifiers.functions.smo.cache import KernelCache
from core.algorithms.classifiers.functions.smo.kernels import Formula, Kernel
from core.compat.arithmetic import totals
from core.compat.numbers import aligned, rounded
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints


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
        return table.block(table.predictors).T if self.formula.is_linear else self.formula.matrix(table, self.vectors)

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
        return f"BinarySMO\n\n{text}\n\n{self.evaluations_line}"

    @property
    def evaluations_line(self) -> str:
        share = f" ({rounded(100 * (1 - self.evaluations / self.requests), 3)}% cached)" if self.requests else ""
        return f"Number of kernel evaluations: {self.evaluations}{share}"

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
    problem = solver.Problem(signs, c * table.weights, formula.is_linear, tolerance, epsilon)
    limit_rows: Ints = np.array([np.flatnonzero(signs == sign)[-1] for sign in (1, -1)])
    state = solver.State(
        alphas=np.zeros(len(table)),
        weights=weights,
        errors=-signs,
        limits=-signs[limit_rows],
        limit_rows=limit_rows,
        groups=Groups.empty(len(table)),
        cache=KernelCache.of(table, kernel),
    )
    solve(solver.advance, problem, state, 0, True, False)
    bias = float(state.limits[LOW] + state.limits[UP]) / 2
    requests, evaluations = state.cache.reported_counts(kernel)
    if formula.is_linear:
        return Machine(formula, weights, no_rows, bias, requests, evaluations)
    support = np.flatnonzero(state.alphas > 0)
    return Machine(formula, (signs * state.alphas)[support], table.take(support), bias, requests, evaluations)
