"""GaussianProcesses: regression that also says how sure it is."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np

from core.algorithms.classifiers.functions.inputs import Rows, in_parts, require_memory
from core.algorithms.classifiers.functions.smo import scaling
from core.algorithms.classifiers.functions.smo.kernels import Kernel, PolyKernel, squared_lengths
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.algorithms.classifiers.functions.smo.regression import CAPABILITIES, KernelRegression
from core.compat.arithmetic import total
from core.compat.elementary import log
from core.compat.numbers import java_double
from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, nested, real
from core.scheme.seeds import Seeded
from core.scheme.shapes.densities import Densities, Intervals
from core.support import libraries, progress
from core.support.arrays import Floats, tally
from core.support.errors import DataError, counted

MOST_ROWS = 10_000
_NAME = "GaussianProcesses"
_FEWER_ROWS = "Take a sample with the Resample filter, or choose SMOreg."


class GaussianProcesses(Classifier, Seeded):
    """Gaussian process regression: predicts a normal curve for each row, and so says how sure it is.

    The kernel says how strongly the class values of two rows are expected to go together. A prediction is the mean
    class, plus a weighted sum of the row's kernel values with all the training rows.

    Labels become 0/1 columns, and missing values become means and modes. Every column is scaled to run from 0 to 1,
    and so is the class. On that scale the default noise of 1 is very large, so try 0.1. The time grows with the cube
    of the number of rows, which may be 10,000 at most.
    """

    full_name = "weka.classifiers.functions.GaussianProcesses"
    capabilities = CAPABILITIES

    noise: float = real(
        "-L", 1.0, least=0, common=True, help="The deviation of the noise in the scaled class. Less fits more closely."
    )
    filter_type: scaling.Scaling = scaling.filter_type("How the columns and the class are scaled first.")
    kernel: Kernel = nested("-K", PolyKernel(), base=Kernel, common=True, help="How alike two rows are taken to be.")
    seed: int = integer("-S", 1, inert=True, help="Nothing is drawn at random.")

    def problems(self, data: Dataset) -> list[Problem]:
        if (found := super().problems(data)) or (rows := int((~np.isnan(data.class_values)).sum())) <= MOST_ROWS:
            return found
        fault = f"{_NAME} inverts a table of rows by rows, and takes up to {MOST_ROWS:,} rows. Here there are {rows:,}"
        return [Problem(f"{fault}. {_FEWER_ROWS}")]

    def _learn(self, data: Dataset) -> Model:
        labelled = data.labelled()
        if not labelled.weights.any():
            raise DataError(f"{_NAME} needs at least one row whose weight is above 0.")
        require_memory(
            2 * 8 * len(labelled) ** 2, f"{_NAME} compares each of {len(labelled):,} rows with each", _FEWER_ROWS
        )
        coding, table = self.filter_type.coded(_NAME, labelled)
        formula = self.kernel.formula
        rows = Rows.of(table)
        formula.check(squared_lengths(table), rows.values)
        covariance = Covariance(table, self.kernel, self.noise)
        mean = float(total(table.weights * table.class_values) / total(table.weights))
        roots = np.sqrt(table.weights)
        solved = covariance.solved(roots * (table.class_values - mean))
        progress.report(0.5)
        if formula.is_linear:  # the sum over the rows then comes down to a weight for each column
            weights = tally(rows.columns, (roots * solved)[rows.owners] * rows.values, len(coding.names))
            machine = Machine(formula, weights, table.take(np.arange(0)), -mean)
        else:
            machine = Machine(formula, roots * solved, table, -mean)
        scale = scaling.ClassScale.between(labelled, table)
        extremes = covariance.extremes_of_inverse(), (float(solved.min()) + 0.0, float(solved.max()) + 0.0)
        return GaussianProcessModel(data.header(), coding, self.filter_type, scale, machine, covariance, *extremes)


@dataclass(frozen=True, eq=False)
class Covariance:
    """Of the training rows' classes: √(weight × weight) × K for each pair, plus noise² for a row with itself."""

    table: Dataset
    kernel: Kernel
    noise: float

    def with_training_rows(self, table: Dataset) -> Floats:
        return self.kernel.formula.matrix(table, self.table) * np.sqrt(self.table.weights)

    @cached_property
    def _cholesky(self) -> Floats:
        """The lower triangle L for which L × Lᵀ is the matrix."""
        size = len(self.table)
        matrix = np.vstack(
            [self.with_training_rows(part) for part in in_parts(self.table, size + len(self.table.attributes))]
        )
        matrix *= np.sqrt(self.table.weights)[:, np.newaxis]
        own = self.table.weights if self.kernel.formula.is_normalized else matrix.diagonal()  # even for rows of zeros
        np.fill_diagonal(matrix, own + self.noise * self.noise)
        try:
            return libraries.scipy.linalg.cholesky(matrix.T, lower=True, overwrite_a=True)
        except (np.linalg.LinAlgError, ValueError):
            raise DataError(
                "The table of kernel values cannot be inverted, since rows are too alike for so little noise. "
                "Raise noise, or set filterType to normalize the data."
            ) from None

    def __getstate__(self) -> dict[str, Any]:
        """The triangle is too large to send from one process to another, and can be worked out again."""
        return {name: value for name, value in vars(self).items() if name != "_cholesky"}

    def solved(self, values: Floats) -> Floats:
        """The inverse of the matrix, times the values."""
        return np.asarray(libraries.scipy.linalg.cho_solve((self._cholesky, True), values, check_finite=False))

    def extremes_of_inverse(self) -> tuple[float, float]:
        lower, _ = libraries.scipy.linalg.lapack.dpotri(self._cholesky, lower=True)
        is_filled = np.tri(len(lower), dtype=bool)
        return float(lower.min(where=is_filled, initial=math.inf)), float(lower.max(where=is_filled, initial=-math.inf))

    def variances(self, table: Dataset) -> tuple[Floats, Floats]:
        """For each row: K(x, x), the variance of its true value beforehand, and how much of it the training removes."""
        squares = squared_lengths(table)
        parts = (self.with_training_rows(part).T for part in in_parts(table, len(self.table) + len(table.attributes)))
        solve = libraries.scipy.linalg.solve_triangular
        explained = [(solve(self._cholesky, part, lower=True, check_finite=False) ** 2).sum(axis=0) for part in parts]
        return self.kernel.formula.values(squares, squares, squares), np.concatenate(explained)


@dataclass(frozen=True, eq=False, repr=False)
class GaussianProcessModel(KernelRegression):
    covariance: Covariance
    inverse_extremes: tuple[float, float]
    solved_extremes: tuple[float, float]

    def deviations(self, data: Dataset) -> Floats:
        """The standard deviation of each prediction, in the units of the class."""
        with np.errstate(invalid="ignore", over="ignore"):
            prior, explained = self.covariance.variances(self.coding.apply(matched(self.header, data)))
            variances = (prior - explained).clip(min=0) + self.covariance.noise**2
            return np.asarray(np.sqrt(variances) * self.class_scale.slope)

    def _shapes(self) -> Iterable[object]:
        yield Densities(self._log_densities, self.intervals)

    def _log_densities(self, data: Dataset, values: Floats) -> Floats:
        deviations = self.deviations(data)
        with np.errstate(all="ignore"):  # without noise, a deviation can be 0
            distances = (values - self.distributions(data)[:, 0]) / deviations
            return np.asarray(-(distances**2) / 2 - log(deviations * math.sqrt(2 * math.pi)))

    def intervals(self, data: Dataset, probability: float) -> Intervals:
        means = self.distributions(data)[:, 0]
        reaches = NormalDist().inv_cdf((1 + probability) / 2) * self.deviations(data)
        return Intervals(np.arange(len(data)), means - reaches, means + reaches)

    def size(self) -> str:
        return super().size() if self.machine.formula.is_linear else counted(len(self.machine.vectors), "stored row")

    def __str__(self) -> str:
        def extremes(lowest: float, highest: float) -> str:
            return f"    Lowest Value = {java_double(lowest)}\n    Highest Value = {java_double(highest)}\n"

        return (
            f"\nGaussian Processes\n\nKernel used:\n  {self.covariance.kernel.description}\n\n"
            f"All values shown based on: {self.scaling.value}\n\n"
            f"Average Target Value : {java_double(-self.machine.bias)}\n"
            f"Inverted Covariance Matrix:\n{extremes(*self.inverse_extremes)}"
            f"Inverted Covariance Matrix * Target-value Vector:\n{extremes(*self.solved_extremes)} \n"
        )
