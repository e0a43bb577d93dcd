"""LWL: learn a model for each case, from the training rows near it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.lazy.lwl.ordering import nearest_first
from core.algorithms.classifiers.lazy.lwl.stumps import StumpScreen
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.decision_stump import DecisionStump
from core.algorithms.distances.linear_search import LinearNNSearch
from core.compat.arithmetic import ratio, total
from core.compat.elementary import exp, power
from core.dataset.attribute import Kind
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.scheme.base import Scheme, refuse
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.cost_option import Costs
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.scheme.kinds.neighbours import LazyModel, NeighbourSearch
from core.scheme.options import integer, nested, wrapped
from core.support import progress
from core.support.arrays import Floats, Ints

ALL_ROWS = -1
_TOP = 1.0001  # just above 1, so that the furthest neighbour keeps a little weight


class Kernel(NamedTuple):
    """How a neighbour's weight falls with u: its distance, as a part of that of the furthest neighbour."""

    name: str
    formula: str
    weights: Callable[[Floats], Floats]


KERNELS = (
    Kernel("linear", f"{_TOP} − u", lambda u: _TOP - u),
    Kernel("epanechnikov", f"0.75 × ({_TOP} − u²)", lambda u: 0.75 * (_TOP - u * u)),
    Kernel("tricube", f"({_TOP} − u³)³", lambda u: power(_TOP - power(u, 3), 3)),
    Kernel("inverse-distance", "1/(1 + u)", lambda u: 1 / (1 + u)),
    Kernel("gaussian", "exp(−u²)", lambda u: exp(-u * u)),
    Kernel("constant", "1", np.ones_like),
)


class LWL(Classifier):
    """Learns a new model for every case, from training rows that weigh more the nearer they are to that case.

    A simple classifier so follows a pattern that is simple only in each small region. Around LinearRegression it is
    locally weighted regression. Around NaiveBayes, with a few dozen neighbours, the attributes need only be independent
    near the case. The classifier must be one that uses row weights.

    Training is instant, and all the work is done in predicting: one model for each test row.

    After C. Atkeson, A. Moore and S. Schaal (1997), "Locally weighted learning", and E. Frank, M. Hall and
    B. Pfahringer (2003), "Locally weighted naive Bayes".
    """

    full_name = "weka.classifiers.lazy.LWL"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)

    weighting_kernel: int = integer(
        "-U",
        0,
        least=0,
        most=len(KERNELS) - 1,
        common=True,
        help=f"How weight falls with distance: {', '.join(f'{at} {each.name}' for at, each in enumerate(KERNELS))}.",
    )
    knn: int = integer(
        "-K", ALL_ROWS, label="KNN", common=True, help="The number of neighbours to learn from. 0 or less means all."
    )
    nearest_neighbour_search_algorithm: NeighbourSearch = nested(
        "-A", LinearNNSearch(), base=NeighbourSearch, help="How neighbours are found, and by what distance."
    )
    classifier: Classifier = wrapped(
        "-W", DecisionStump(), base=Classifier, common=True, help="The classifier that learns from the neighbours."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.knn <= 0:
            object.__setattr__(self, "knn", ALL_ROWS)

    def problems(self, data: Dataset) -> list[Problem]:
        if not self.classifier.capabilities.row_weights:
            fault = (
                f"LWL weights the rows by their distance, and {self.classifier.short_name()} cannot use row weights."
            )
            return [Problem(f"{fault} Choose another classifier, or put it in a WeightedInstancesHandlerWrapper.")]
        search = self.nearest_neighbour_search_algorithm
        return super().problems(data) or _file_problems(self) or self.classifier.problems(data) or search.problems(data)

    def _learn(self, data: Dataset) -> Model:
        if not data.predictors:
            return stand_in(self.short_name(), data)
        return LWLModel(data.header(), data.labelled(), self)


def _file_problems(scheme: Scheme) -> list[Problem]:
    """A model must read no file as it predicts, and LWL's learns then. A scheme with no cost matrix looks for one."""
    for option in scheme.options():
        value = scheme.value_of(option)
        if isinstance(option, Costs) and not value:
            return [Problem(f"Inside LWL, {scheme.short_name()} needs its costs given as {option.label}.")]
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, Scheme) and (found := _file_problems(part)):
                return found
    return []


class Neighbourhood(NamedTuple):
    """The stored rows that one case's model learns from, nearest first."""

    rows: Ints
    distances: Floats
    weights: Floats


@dataclass(frozen=True, eq=False, repr=False)
class LWLModel(LazyModel):
    overlooks_last_zeros = True

    options: LWL

    @property
    def search(self) -> NeighbourSearch:
        return self.options.nearest_neighbour_search_algorithm

    @property
    def compared(self) -> list[int]:
        attributes = self.stored.attributes
        return [
            index for index in self.search.distance.compared(self.stored) if attributes[index].kind is not Kind.STRING
        ]

    @property
    def kernel(self) -> Kernel:
        return KERNELS[self.options.weighting_kernel]

    def _distributions(self, data: Dataset) -> Floats:
        answers = np.tile(prior(self.stored), (len(data), 1))
        for row, near in enumerate(self.neighbourhoods(data)):
            if len(near.rows):
                with progress.stage(row / len(data), (row + 1) / len(data)):
                    answers[row] = self._answer(near, data.take(np.array([row])))
        return answers

    def _answer(self, near: Neighbourhood, case: Dataset) -> Floats:
        is_whole_stump = isinstance(self.options.classifier, DecisionStump) and len(near.rows) == len(self.stored)
        if not is_whole_stump or is_sparse(self.stored):
            return np.asarray(self.local_model(near).distributions(case)[0])
        attributes, order = self._screen.narrowed(near.rows, near.weights)
        kept = [*attributes, self.stored.class_index or 0]
        rows = replace(self.stored.select(kept).take(near.rows[order]), weights=near.weights[order])
        return np.asarray(self.options.classifier.fit(rows).distributions(case.select(kept))[0])

    @cached_property
    def _screen(self) -> StumpScreen:
        return StumpScreen(self.stored)

    def neighbourhoods(self, data: Dataset) -> Iterator[Neighbourhood]:
        refuse(_file_problems(self.options))  # it may have come from someone's file
        if not len(self.stored):
            return
        count = len(self.stored) if self.options.knn == ALL_ROWS else self.options.knn
        for sums in self.search.all_sums(self, data):
            rows = nearest_first(sums, count)
            distances = self.search.distance.from_sums(sums[rows])
            own_weights = self.stored.weights[rows]
            weights = own_weights * self.kernel.weights(ratio(distances, distances[-1:], otherwise=1))
            yield Neighbourhood(rows, distances, ratio(weights * total(own_weights), total(weights), otherwise=0))

    def local_model(self, near: Neighbourhood) -> Model:
        return self.options.classifier.fit(replace(self.stored.take(near.rows), weights=near.weights))

    def __str__(self) -> str:
        return (
            f"Locally weighted learning\n{'=' * 27}\n"
            f"Using classifier: {self.options.classifier.full_name}\n"
            f"Using {self.kernel.name} weighting kernels\n"
            f"Using {'all' if self.options.knn == ALL_ROWS else self.options.knn} neighbours"
        )
