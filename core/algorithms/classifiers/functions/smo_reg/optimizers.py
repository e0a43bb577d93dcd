"""The two ways in which SMOreg can search for its machine."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from core.algorithms.classifiers.functions.inputs import Rows
from core.algorithms.classifiers.functions.smo.bookkeeping import LOW, SUPPORT, UP, solve
from core.algorithms.classifiers.functions.smo.cache import KernelCache
from core.algorithms.classifiers.functions.smo.kernels import Kernel
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.algorithms.classifiers.functions.smo_reg import one_threshold, two_thresholds
from core.algorithms.classifiers.functions.smo_reg.step import TubeProblem, TubeState
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.options import integer, real, switch
from core.support.arrays import Ints, tally


class RegOptimizer(Scheme, ABC):
    epsilon: float = real("-P", 1e-12, above=0, help="A change smaller than this counts as none.")
    epsilon_parameter: float = real(
        "-L",
        0.001,
        least=0,
        common=True,
        help="Half the width of the tube within which an error costs nothing, on the scale of the scaled class.",
    )
    seed: int = integer("-W", 1, help="Seeds RegSMO's search for a second row. RegSMOImproved draws nothing.")

    @property
    @abstractmethod
    def _tolerance(self) -> float:
        """How far a row's error may be from suiting its multipliers when the search ends."""

    @abstractmethod
    def _optimise(self, problem: TubeProblem, state: TubeState) -> None: ...

    def trained(self, table: Dataset, kernel: Kernel, c: float) -> tuple[Machine, Ints]:
        """The machine, and the positions of its support vectors in the table."""
        targets = table.class_values.copy()
        problem = TubeProblem(targets, c * table.weights, self.epsilon_parameter, self._tolerance, self.epsilon)
        state = TubeState.initial(problem, KernelCache.of(table, kernel, may_forget=True))
        self._optimise(problem, state)
        bias = -float(state.limits[LOW] + state.limits[UP]) / 2
        coefficients = state.alphas[:, 0] - state.alphas[:, 1]
        counts = state.cache.reported_counts(kernel)
        support = state.groups.members[SUPPORT, : state.groups.counts[SUPPORT]][::-1]
        if kernel.formula.is_linear:
            rows = Rows.of(table.take(support))
            weights = tally(rows.columns, coefficients[support][rows.owners] * rows.values, len(table.predictors))
            return Machine(kernel.formula, weights, table.take(support[:0]), bias, *counts), np.sort(support)
        support = np.sort(support)
        return Machine(kernel.formula, coefficients[support], table.take(support), bias, *counts), support


class RegSMO(RegOptimizer):
    """Sequential minimal optimisation for regression as first described, with a single guess at the constant.

    It looks for the same machine as RegSMOImproved, but less directly. Weka's often stops well short of that
    machine. This one goes on, so its digits are not Weka's.

    After A. J. Smola and B. Schölkopf (1998), "A tutorial on support vector regression".
    """

    full_name = "weka.classifiers.functions.supportVector.RegSMO"

    @property
    def _tolerance(self) -> float:
        return 1e-6

    def _optimise(self, problem: TubeProblem, state: TubeState) -> None:
        solve(one_threshold.advance, problem, state, 0, True, False, np.array([JavaRandom(self.seed).state]))


class RegSMOImproved(RegOptimizer):
    """Sequential minimal optimisation for regression, which keeps an upper and a lower limit for the constant.

    It improves the multipliers of two rows at a time, until those limits no longer contradict each other.

    After S. K. Shevade, S. S. Keerthi, C. Bhattacharyya and K. R. K. Murthy (2000), "Improvements to the SMO
    algorithm for SVM regression".
    """

    full_name = "weka.classifiers.functions.supportVector.RegSMOImproved"

    tolerance: float = real("-T", 0.001, above=0, help="How near to the best machine is near enough.")
    use_variant1: bool = switch(
        "-V", help="Between sweeps over all rows, visit each unsettled row in turn, and not always the worst pair."
    )

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(use_variant1=True)

    @property
    def _tolerance(self) -> float:
        return self.tolerance

    def _optimise(self, problem: TubeProblem, state: TubeState) -> None:
        solve(two_thresholds.advance, problem, state, 0, False, self.use_variant1)
