"""Filling in a network's probability tables."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.algorithms.classifiers.bayes.net.tables import Cases, ProbabilityTable
from core.scheme.base import Scheme
from core.scheme.option_types import Real
from core.scheme.options import declared


class NetworkEstimator(Scheme, ABC):
    @abstractmethod
    def table(self, cases: Cases, node: int, parents: Sequence[int]) -> ProbabilityTable: ...


class _Widened(Real):
    """Weka reads it in single precision and keeps it in double, so that 0.1 becomes 0.10000000149011612."""

    def _valid(self, value: Any) -> float:
        return float(np.float32(super()._valid(value)))


_ALPHA_HELP = "What every count starts at. 1 is Laplace's correction, and 0 gives the plain shares of the textbook."


class SimpleEstimator(NetworkEstimator):
    """Estimates each probability as a share of the training rows.

    Of the rows that have the parents' labels, it takes the share that has the node's label. Every count starts at
    alpha, so that a combination which was never seen does not rule a class out.
    """

    full_name = "weka.classifiers.bayes.net.estimate.SimpleEstimator"

    alpha: float = declared(_Widened(flag="-A", default=0.5, least=0, most=1e9, common=True, help=_ALPHA_HELP), 0.5)

    def table(self, cases: Cases, node: int, parents: Sequence[int]) -> ProbabilityTable:
        cases.check_size(node, parents)
        lines = cases.combinations(parents)
        size = cases.sizes[node]
        counts = np.full((cases.line_count(parents), size), self.alpha)
        totals = np.full(len(counts), self.alpha * size)
        np.add.at(counts.ravel(), lines * size + cases.codes[node], cases.data.weights)
        np.add.at(totals, lines, cases.data.weights)
        return ProbabilityTable(tuple(parents), counts, totals, self.alpha)
