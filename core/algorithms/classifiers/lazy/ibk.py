"""IBk: let the k nearest training rows vote."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from core.algorithms.classifiers.rules.zero_r import ZeroRModel
from core.algorithms.distances.linear_search import LinearNNSearch
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model, predicted_values, prior
from core.scheme.kinds.neighbours import LazyModel, Neighbours, NeighbourSearch
from core.scheme.options import flag_choice, integer, nested, switch
from core.scheme.shapes.measures import Measures
from core.support.arrays import Floats, Ints


class Weighting(Enum):
    NONE = "No distance weighting"
    INVERSE = "Weight by 1/distance"
    SIMILARITY = "Weight by 1-distance"


class IBk(Classifier):
    """Predicts the class that most of the k nearest training rows have, or their mean if the class is numeric.

    Numeric attributes are scaled to lie from 0 to 1, so that each counts alike. All rows that tie for the k-th place
    vote. Every class starts with a tiny vote, so that no probability is quite 0 or 1.

    After D. Aha, D. Kibler and M. Albert (1991), "Instance-based learning algorithms".
    """

    full_name = "weka.classifiers.lazy.IBk"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS)

    knn: int = integer("-K", 1, least=1, label="KNN", common=True, help="The number of neighbours that vote: k.")
    window_size: int = integer("-W", 0, least=0, help="Keep only this many of the last training rows; 0 keeps all.")
    cross_validate: bool = switch(
        "-X", common=True, help="Try each k from 1 to KNN by leave-one-out, and use the best."
    )
    mean_squared: bool = switch("-E", help="For a numeric class, let crossValidate judge by squared errors.")
    distance_weighting: Weighting = flag_choice(
        {"-I": Weighting.INVERSE, "-F": Weighting.SIMILARITY},
        Weighting.NONE,
        common=True,
        help="Whether a nearer neighbour has a larger vote.",
    )
    nearest_neighbour_search_algorithm: NeighbourSearch = nested(
        "-A", LinearNNSearch(), base=NeighbourSearch, help="How neighbours are found, and by what distance."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.nearest_neighbour_search_algorithm.problems(data)

    def _learn(self, data: Dataset) -> Model:
        stored = data.labelled()
        if 0 < self.window_size < len(stored):
            stored = stored.take(np.arange(len(stored) - self.window_size, len(stored)))
        if not len(stored):
            return _NoRowsModel(data.header(), prior(data))
        model = IBkModel(data.header(), stored, self, self.knn)
        return replace(model, k=model.best_k()) if self.cross_validate else model


class _NoRowsModel(ZeroRModel):
    def __str__(self) -> str:
        return "Warning: no training instances - ZeroR model used."


@dataclass(frozen=True, eq=False, repr=False)
class IBkModel(LazyModel):
    overlooks_last_zeros = True

    options: IBk
    k: int

    def _distributions(self, data: Dataset) -> Floats:
        counter = _VoteCounter(self.stored, len(data))
        has_neighbours = np.zeros((len(data), 1), dtype=bool)
        for found in self.neighbours(data, self.k):
            counter.add(found.queries, found.rows, self.votes(found))
            has_neighbours[found.queries] = True
        return np.where(has_neighbours, counter.result(), prior(self.stored))

    def _shapes(self) -> Iterable[object]:
        return [Measures({"KNN": self.k})] if self.options.cross_validate else []

    @property
    def search(self) -> NeighbourSearch:
        return self.options.nearest_neighbour_search_algorithm

    @property
    def compared(self) -> list[int]:
        return self.search.distance.compared(self.stored)

    def best_k(self) -> int:
        """The k, up to this model's, that makes the least error when each stored row is predicted from the others."""
        stored = self.stored
        nominal = stored.class_attribute.is_nominal
        errors = np.zeros(min(self.k, len(stored)))
        for found in self.search.neighbours(self, stored, self.k, leave_one_out=True):
            asked, queries = np.unique(found.queries, return_inverse=True)
            votes, distances = self.votes(found), self._voting_distances(found)
            for k in range(1, len(errors) + 1):
                counter = _VoteCounter(stored, len(asked))
                near = found.within(k, distances)
                counter.add(queries[near], found.rows[near], votes[near])
                misses = np.abs(predicted_values(counter.result(), nominal) - stored.class_values[asked])
                errors[k - 1] += (misses != 0 if nominal else misses**2 if self.options.mean_squared else misses).sum()
        return int(errors.argmin()) + 1

    def _voting_distances(self, found: Neighbours) -> Floats:
        """Scaled by the number of attributes, so that a Euclidean distance is at most 1."""
        return np.sqrt(found.distances * found.distances / max(1, len(self.stored.predictors)))

    def votes(self, found: Neighbours) -> Floats:
        weights = self.stored.weights[found.rows]
        match self.options.distance_weighting:
            case Weighting.INVERSE:
                return 1 / (self._voting_distances(found) + 0.001) * weights
            case Weighting.SIMILARITY:
                return (1 - self._voting_distances(found)) * weights
            case Weighting.NONE:
                return weights

    def __str__(self) -> str:
        weighted = {Weighting.INVERSE: " inverse-distance-weighted", Weighting.SIMILARITY: " similarity-weighted"}
        window = self.options.window_size
        return (
            "IB1 instance-based classifier\n"
            f"using {self.k}{weighted.get(self.options.distance_weighting, '')} "
            "nearest neighbour(s) for classification\n"
            + (f"using a maximum of {window} (windowed) training instances\n" if window else "")
        )


def initial_vote(stored: Dataset) -> float:
    return stored.class_attribute.is_nominal / len(stored)


class _VoteCounter:
    """The votes for each query, added nearest first."""

    def __init__(self, stored: Dataset, query_count: int) -> None:
        self._stored = stored
        self._nominal = stored.class_attribute.is_nominal
        self._sums = np.full((query_count, stored.class_count), initial_vote(stored))
        self._totals = np.full(query_count, self._nominal * stored.class_count / len(stored))

    def add(self, queries: Ints, rows: Ints, votes: Floats) -> None:
        if self._nominal:
            np.add.at(self._sums.ravel(), queries * self._stored.class_count + self._stored.classes[rows], votes)
        else:
            np.add.at(self._sums.ravel(), queries, self._stored.class_values[rows] * votes)
        np.add.at(self._totals, queries, votes)

    def result(self) -> Floats:
        return np.asarray(self._sums / np.where(self._totals > 0, self._totals, 1)[:, np.newaxis])
