"""SimpleKMeans: assign each row to its nearest centroid, move the centroids, and repeat."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from core.algorithms.clusterers import canopy
from core.algorithms.clusterers.canopy import Canopy, CanopyModel
from core.algorithms.clusterers.farthest_first import FarthestFirst
from core.algorithms.clusterers.given_start import given_centres, given_rows, start_problems, typed_centres, typed_rows
from core.algorithms.clusterers.k_means_text import Profile, centroid_table
from core.algorithms.clusterers.seeding import Seeding, distinct_rows, plus_plus_rows
from core.algorithms.distances.metrics import EuclideanDistance, ManhattanDistance
from core.compat.arithmetic import total
from core.compat.numbers import java_double, rounded
from core.compat.random import JavaRandom
from core.dataset.centres import LabelCounter, Members, filled, filled_table, typical_values
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.formats.arff_writer import row_lines
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities, Problem
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.scheme.kinds.distance import Distance
from core.scheme.options import if_changed, integer, nested, real, switch, text, word_choice
from core.scheme.space import NearestCentreFinder, Space, batches, each_to_each
from core.support import progress
from core.support.arrays import Floats, Ints, Mask, tally
from core.support.errors import counted


class SimpleKMeans(Clusterer):
    """Finds k clusters. Each row joins its nearest centroid, each centroid moves to the mean of its rows, and so on.

    It stops when no row changes cluster. Another seed can give other clusters: the lower the squared error, the better.
    Numbers are scaled to lie from 0 to 1. With Manhattan distance, the centroids are medians.

    After S. Lloyd (1982), "Least squares quantization in PCM".
    """

    full_name = "weka.clusterers.SimpleKMeans"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER)

    initialization_method: Seeding = word_choice(
        "-init", dict(zip("0123", Seeding, strict=True)), Seeding.RANDOM, help="How the first centroids are chosen."
    )
    reduce_number_of_distance_calcs_via_canopies: bool = switch(
        "-C", help="Compare a row only with the centroids that share a canopy with it. The clusters can change."
    )
    canopy_max_num_canopies_to_hold_in_memory: int = integer("-max-candidates", 100, help=canopy.MAX_CANDIDATES_HELP)
    canopy_periodic_pruning_rate: int = integer("-periodic-pruning", 10000, help=canopy.PRUNING_HELP)
    canopy_minimum_canopy_density: float = real("-min-density", 2.0, help=canopy.DENSITY_HELP)
    canopy_t1: float = real("-t1", -1.25, help=canopy.T1_HELP)
    canopy_t2: float = real("-t2", -1.0, help=canopy.T2_HELP)
    display_std_devs: bool = switch("-V", common=True, help="Show each cluster's deviations and label counts.")
    dont_replace_missing_values: bool = switch("-M", help="Do not fill in missing values with means and modes.")
    num_clusters: int = integer("-N", 2, least=1, common=True, help="The number of clusters: k.")
    distance_function: Distance = nested(
        "-A", EuclideanDistance(), base=Distance, common=True, help="Euclidean or Manhattan distance."
    )
    max_iterations: int = integer("-I", 500, least=1, help="Stop after this many iterations at the latest.")
    preserve_instances_order: bool = switch("-O", help="Add up rows in file order. Only the last digits can change.")
    fast_distance_calc: bool = switch("-fast", help="Leave out the squared error.")
    num_execution_slots: int = integer("-num-slots", 1, least=0, inert=True, help="Pukeko needs no threads for this.")
    seed: int = integer("-S", 10, common=True, help="Seeds the choice of the first centroids.")
    start_rows: str = text(
        "-start-rows",
        common=True,
        listed=if_changed,
        help="Pukeko's own: the rows that are the first centroids, by number or by name, such as 1,4,7 or A1,B1,C1.",
    )
    start_centres: str = text(
        "-start-centres",
        common=True,
        listed=if_changed,
        help="Pukeko's own: the first centroids, with a value for each attribute, such as 2,10; 5,8 for two.",
    )

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        count = len(typed_rows(chosen.get("start_rows", "")) or typed_centres(chosen.get("start_centres", "")))
        return {"num_clusters": count} if count else {}

    def conflict(self) -> str | None:
        rows, centres = typed_rows(self.start_rows), typed_centres(self.start_centres)
        if bool(rows) + bool(centres) + (self.initialization_method is not Seeding.RANDOM) > 1:
            return "startRows, startCentres and initializationMethod (-init) are three ways to start. Set only one."
        if (count := len(rows or centres)) and count != self.num_clusters:
            given = f"startRows has {counted(count, 'row')}" if rows else f"startCentres has {counted(count, 'centre')}"
            return f"{given}, but numClusters (-N) is {self.num_clusters}. Each cluster needs one to start from."
        if self.uses_canopies and self.canopy_periodic_pruning_rate < 1:
            return "canopyPeriodicPruningRate (-periodic-pruning) must be 1 or more."
        if not isinstance(self.distance_function, EuclideanDistance | ManhattanDistance):
            return "k-means needs Euclidean or Manhattan distance: only for those is the best centroid known."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if self.initialization_method is Seeding.FARTHEST_FIRST and (data.weights != 1).any():
            return [Problem("Farthest first cannot use row weights. Set initializationMethod to Random or k-means++.")]
        return super().problems(data) or start_problems(self.start_rows, self.start_centres, data)

    @property
    def start_name(self) -> str:
        if typed_rows(self.start_rows):
            return "given rows"
        return "given centres" if typed_centres(self.start_centres) else self.initialization_method.value.lower()

    @property
    def uses_medians(self) -> bool:
        return isinstance(self.distance_function, ManhattanDistance)

    @property
    def uses_canopies(self) -> bool:
        return self.initialization_method is Seeding.CANOPY or self.reduce_number_of_distance_calcs_via_canopies

    def canopies(self, data: Dataset) -> CanopyModel:
        return Canopy(
            num_clusters=self.num_clusters,
            max_num_candidate_canopies_to_hold_in_memory=self.canopy_max_num_canopies_to_hold_in_memory,
            periodic_pruning_rate=self.canopy_periodic_pruning_rate,
            minimum_canopy_density=self.canopy_minimum_canopy_density,
            t2=self.canopy_t2,
            t1=self.canopy_t1,
            seed=self.seed,
        ).canopies(data)

    def _learn(self, data: Dataset) -> Clustering:
        search = KMeansSearch(self, data)
        start = search.start(self.seed)
        last = search.outcome(start)
        profile = partial(Profile.of, medians=self.uses_medians, in_detail=self.display_std_devs)
        starts = search.canopies.centres if search.canopies else data
        if start.rows:
            starts = replace(search.data.take(np.array(start.rows)), columns=start.centroids)
        elif typed_centres(self.start_centres):
            starts = Dataset.from_columns(data.relation, data.attributes, start.centroids)
        return KMeansModel(
            data.header(),
            self,
            search.typical,
            search.space,
            starts,
            last.number,
            None if self.fast_distance_calc else search.error(start, last.centroids),
            profile(Members.of(search.data), np.zeros(len(data), dtype=np.intp)),
            profile(start.members, last.compact_clusters[start.order]),
            search.canopies,
        )


class Start(NamedTuple):
    rows: list[int]
    """Empty if the centroids were typed, or are those of canopies."""
    centroids: Floats
    """The values of those rows. Farthest first fills in missing ones even if k-means does not, as in Weka."""
    order: Ints
    """The order in which the rows are summed. It shows in the last digits of the error."""
    members: Members
    """The rows in that order."""


class Iteration(NamedTuple):
    number: int
    clusters: Ints
    """For each row, the nearest of the centroids before this iteration."""
    moved: int
    centroids: Floats
    """After this iteration. Empty clusters are dropped, and the later ones renumbered."""

    @property
    def compact_clusters(self) -> Ints:
        """`clusters`, renumbered to match `centroids`."""
        return np.asarray((np.bincount(self.clusters) > 0).cumsum() - 1)[self.clusters]


class KMeansSearch:
    """k-means on one table, from any number of starts."""

    def __init__(self, scheme: SimpleKMeans, data: Dataset) -> None:
        self.scheme = scheme
        keep_missing = scheme.dont_replace_missing_values
        self.typical = np.full(len(data.attributes), np.nan) if keep_missing else typical_values(data)
        self.data = filled_table(data, self.typical)
        self.values = values_of(self.data)
        self.space = Space.of(self.data, scheme.distance_function)
        self.points = self.space.points(self.values)
        self._finder = NearestCentreFinder(self.space, self.points)
        self.canopies = scheme.canopies(self.data) if scheme.uses_canopies else None

    def start(self, seed: int) -> Start:
        scheme = self.scheme
        values = self.values
        order = np.arange(len(self.data))
        rows: list[int] = []
        if typed_rows(scheme.start_rows):
            rows = given_rows(scheme.start_rows, self.data)
        elif typed_centres(scheme.start_centres):
            values = given_centres(scheme.start_centres, self.data)
        elif self.canopies and scheme.initialization_method is Seeding.CANOPY:
            values = values_of(self.canopies.centres)
        elif scheme.initialization_method is Seeding.PLUS_PLUS:
            rows = plus_plus_rows(self.values, self.space, scheme.num_clusters, seed)
        elif scheme.initialization_method is Seeding.FARTHEST_FIRST:  # as in Weka, the seed is not passed on
            complete = filled_table(self.data, typical_values(self.data))
            rows = [row for row, _ in FarthestFirst(num_clusters=scheme.num_clusters).choices(complete)]
            values = values_of(complete)
        else:
            rows, shuffled = distinct_rows(self.values, scheme.num_clusters, JavaRandom(seed))
            order = order if scheme.preserve_instances_order else shuffled
        # Not a Dataset: its arrays are read-only, and NumPy would copy those for every sum.
        members = Members(self.data.attributes, self.values.take(order, axis=1), self.data.weights[order])
        return Start(rows, values[:, rows] if rows else values, order, members)

    def iterations(self, start: Start) -> Iterator[Iteration]:
        centroids = start.centroids
        before = np.zeros(len(self.data), dtype=np.intp)
        labels = LabelCounter(start.members)
        for number in range(1, self.scheme.max_iterations + 1):
            clusters = self._assigned(centroids)
            in_order = clusters[start.order]
            count = centroids.shape[1]
            centroids = start.members.centres(in_order, count, self.scheme.uses_medians, labels.tables(in_order, count))
            centroids = centroids[:, np.flatnonzero(np.bincount(clusters))]
            moved, before = int(np.count_nonzero(clusters != before)), clusters
            yield Iteration(number, clusters, moved, centroids)
            if not moved:
                return
            progress.report(max(number / self.scheme.max_iterations, number / (number + 30)))

    def _assigned(self, centroids: Floats) -> Ints:
        places = self.space.points(centroids)
        if not (self.canopies and self.scheme.reduce_number_of_distance_calcs_via_canopies):
            return self._finder.nearest(places, self.space.sums)
        # A row that shares a canopy with no centroid goes to cluster 0, as in Weka.
        under = self.canopies.covering(centroids).T
        clusters = np.zeros(len(self.data), dtype=np.intp)
        for batch in batches(len(clusters), places.shape[1]):
            sums = each_to_each(self.space.sums, self.points[:, batch], places)
            clusters[batch] = np.where(self._row_canopies[batch] @ under, sums, np.inf).argmin(axis=1)
        return clusters

    @cached_property
    def _row_canopies(self) -> Mask:
        assert self.canopies is not None
        return self.canopies.covering(self.values)

    def outcome(self, start: Start) -> Iteration:
        return deque(self.iterations(start), maxlen=1).pop()

    def errors(self, centroids: Floats) -> tuple[Ints, Floats]:
        """Each row's nearest centroid, and what the row adds to the error."""
        places = self.space.points(centroids)
        clusters = self._finder.nearest(places, self.space.distances)
        distances = self.space.distances(self.points, places.take(clusters, axis=1))
        return clusters, distances if self.scheme.uses_medians else distances * (distances * self.data.weights)

    def error(self, start: Start, centroids: Floats) -> float:
        clusters, errors = self.errors(centroids)
        return float(total(tally(clusters[start.order], errors[start.order], centroids.shape[1])))


@dataclass(frozen=True, eq=False, repr=False)
class KMeansModel(Clustering):
    scheme: SimpleKMeans
    typical: Floats
    space: Space
    starts: Dataset
    iterations: int
    error: float | None
    whole: Profile
    parts: Profile
    canopies: CanopyModel | None = None

    @property
    def count(self) -> int:
        return len(self.parts.sizes)

    def _clusters(self, values: Floats) -> Ints:
        finder = NearestCentreFinder(self.space, self.space.points(filled(values, self.typical)))
        return finder.nearest(self.space.points(self.parts.centres), self.space.sums)

    def fit_text(self) -> str:
        name = "distances" if self.scheme.uses_medians else "SSE"
        return "" if self.error is None else f"{name} {rounded(self.error, 2)}"

    def _starts_text(self) -> str:
        reduced = "\nReduced number of distance calculations by using canopies."
        reduced *= self.scheme.reduce_number_of_distance_calcs_via_canopies
        if self.canopies and self.scheme.initialization_method is Seeding.CANOPY:
            return self.canopies.centres_text() + reduced
        rows = "".join(f"Cluster {number}: {row}\n" for number, row in enumerate(row_lines(self.starts)))
        return f"\n{rows}{reduced}{self.canopies.radii_text('Canopy ') if self.canopies else ''}"

    def __str__(self) -> str:
        scheme = self.scheme
        text = f"\nkMeans\n======\n\nNumber of iterations: {self.iterations}\n"
        if self.error is not None:
            name = "Sum of within cluster distances" if scheme.uses_medians else "Within cluster sum of squared errors"
            text += f"{name}: {java_double(self.error)}\n"
        text += f"\nInitial starting points ({scheme.start_name}):\n{self._starts_text()}"
        if not scheme.dont_replace_missing_values:
            text += "\nMissing values globally replaced with mean/mode"
        table = centroid_table(self.header.attributes, self.whole, self.parts)
        return f"{text}\n\nFinal cluster centroids:\n{table}\n\n"
