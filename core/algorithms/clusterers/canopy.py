"""Canopy: rough clusters from a single pass through the rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.algorithms.clusterers.canopy_pass import CanopyPass
from core.algorithms.clusterers.seeding import distinct_rows
from core.algorithms.distances.metrics import EuclideanDistance
from core.compat.arithmetic import total
from core.compat.numbers import fixed
from core.compat.random import JavaRandom
from core.dataset.centres import Members, filled, filled_table, typical_values
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.formats.arff_writer import row_lines
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.scheme.options import integer, real, switch
from core.scheme.space import NearestCentreFinder, Space, batches, each_to_each
from core.support.arrays import Floats, Ints, Mask, starts_of

MAX_CANDIDATES_HELP = "The most canopies to keep at one time. A row that would found one more is passed over."
PRUNING_HELP = "Drop the thin canopies each time that this many rows have been read, and at the end."
DENSITY_HELP = "A canopy with fewer rows than this is thin, and is dropped."
T2_HELP = "The tight radius: a row this near a canopy's first row joins it. Below 0, it is guessed from the data."
T1_HELP = "The loose radius, within which canopies overlap. Below 0, it is that many times T2."

_T2_ROW_BY_ROW = 1.0  # the spread of rows that are yet to come is not known


class Canopy(Clusterer):
    """Finds rough clusters, called canopies, in one quick pass through the rows.

    A row joins the first canopy whose founding row is within the distance T2, or else founds a new one. Thin canopies
    are dropped, and the centres of the rest are the means of their rows. A smaller T2 gives more canopies.

    A row also lies under every canopy whose centre is within T1. SimpleKMeans can use that to skip distant centroids.

    After A. McCallum, K. Nigam and L. Ungar (2000), "Efficient clustering of high-dimensional data sets with
    application to reference matching".
    """

    full_name = "weka.clusterers.Canopy"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER)

    num_clusters: int = integer(
        "-N", -1, common=True, help="Keep this many of the densest, or add random rows. With -1, T2 decides."
    )
    max_num_candidate_canopies_to_hold_in_memory: int = integer("-max-candidates", 100, help=MAX_CANDIDATES_HELP)
    periodic_pruning_rate: int = integer("-periodic-pruning", 10000, least=1, help=PRUNING_HELP)
    minimum_canopy_density: float = real("-min-density", 2.0, help=DENSITY_HELP)
    t2: float = real("-t2", -1.0, common=True, help=T2_HELP)
    t1: float = real("-t1", -1.25, help=T1_HELP)
    dont_replace_missing_values: bool = switch("-M", help="Do not fill in missing values with means and modes.")
    seed: int = integer("-S", 1, common=True, help="Seeds the shuffle of the rows.")

    def _learn(self, data: Dataset) -> "CanopyModel":
        return self.canopies(data)

    def _fit_row_by_row(self, data: Dataset) -> Clustering:
        self.check(data)
        with np.errstate(all="ignore"):
            return self.canopies(data.with_class(None), row_by_row=True)

    def canopies(self, data: Dataset, row_by_row: bool = False) -> "CanopyModel":
        keeps_missing = row_by_row or self.dont_replace_missing_values
        typical = np.full(len(data.attributes), np.nan) if keeps_missing else typical_values(data)
        data = filled_table(data, typical).take(self.order(len(data), row_by_row))
        space = Space.of(data, EuclideanDistance())
        t2 = self.t2 if self.t2 >= 0 else _T2_ROW_BY_ROW if row_by_row else math.sqrt(total(spreads(data, space)))
        t1 = self.t1 if self.t1 > 0 else -self.t1 * t2
        centres = _centres(data, self.one_pass(data, t2, row_by_row).members())
        if 0 <= self.num_clusters < len(centres):
            centres = centres.take(centres.weights.argsort(kind="stable")[::-1][: self.num_clusters])
        elif self.num_clusters > len(centres) and not row_by_row:
            centres = self._topped_up(centres, data)
        return CanopyModel(data.header(), self, row_by_row, typical, space, t1, t2, centres)

    def order(self, count: int, row_by_row: bool) -> Ints:
        return np.arange(count) if row_by_row else self._random().shuffled(np.arange(count))

    def one_pass(self, data: Dataset, t2: float, row_by_row: bool) -> CanopyPass:
        most = self.max_num_candidate_canopies_to_hold_in_memory
        return CanopyPass(data, t2, most, row_by_row).run(self.periodic_pruning_rate, self.minimum_canopy_density)

    def _random(self) -> JavaRandom:
        random = JavaRandom(self.seed)
        random.fractions(5)  # Weka throws ten steps away
        return random

    def _topped_up(self, centres: Dataset, data: Dataset) -> Dataset:
        rows, _ = distinct_rows(values_of(data), self.num_clusters - len(centres), self._random(), values_of(centres))
        added = data.take(np.array(rows, dtype=np.intp))
        return replace(
            centres.with_appended(values_of(added)),
            weights=np.append(centres.weights, added.weights),
            sparse_rows=np.append(centres.sparse_rows, added.sparse_rows),
        )


def spreads(data: Dataset, space: Space) -> Floats:
    """What each attribute adds to the square of a guessed T2."""
    deviations = Members.of(data).deviations(np.zeros(len(data), dtype=np.intp), 1)[:, 0]
    counts = (space.high > space.low) & (~np.isnan(values_of(data)) @ data.weights > 2)
    widths = np.where(counts, space.high - space.low, np.inf)
    return np.where(space.is_nominal, 0.25, np.nan_to_num(0.5 * deviations / widths))


def _centres(data: Dataset, members: list[Ints]) -> Dataset:
    """A row for each canopy, whose weight is its density. The rows' own weights do not count."""
    rows = np.concatenate([np.empty(0, dtype=np.intp), *members])
    sizes = np.array([len(each) for each in members], dtype=np.intp)
    unweighted = Members(data.attributes, values_of(data)[:, rows], np.ones(len(rows)))
    columns = unweighted.centres(np.arange(len(sizes)).repeat(sizes), max(1, len(sizes)))[:, : len(sizes)]
    founders = data.take(rows[starts_of(sizes)])  # a centre is written sparse if its founder was
    return replace(founders, columns=columns, weights=sizes.astype(np.float64))


@dataclass(frozen=True, eq=False, repr=False)
class CanopyModel(Clustering):
    scheme: Canopy
    row_by_row: bool
    typical: Floats
    space: Space
    t1: float
    t2: float
    centres: Dataset

    @property
    def count(self) -> int:
        return len(self.centres)

    @cached_property
    def _places(self) -> Floats:
        return self.space.points_of(self.centres)

    def _clusters(self, values: Floats) -> Ints:
        if not self.count:
            return np.full(values.shape[1], NOISE)
        finder = NearestCentreFinder(self.space, self.space.points(filled(values, self.typical)))
        # The likeliest canopy wins, so distances that give the same 1 / (1 + distance) tie.
        return finder.nearest(self._places, lambda first, second: -1 / (1 + self.space.distances(first, second)))

    def covering(self, values: Floats) -> Mask:
        """A line for each row: the canopies that are within T1 of it, or else the nearest."""
        points = self.space.points(filled(values, self.typical))
        under = np.zeros((points.shape[1], self.count), dtype=bool)
        for batch in batches(len(under) if self.count else 0, self.count):
            distances = each_to_each(self.space.distances, points[:, batch], self._places)
            under[batch] = distances < self.t1
            np.put_along_axis(under[batch], distances.argmin(axis=1)[:, np.newaxis], True, axis=1)
        return under

    def radii_text(self, prefix: str = "") -> str:
        return f"\n{prefix}T2 radius: {fixed(self.t2, 3):10}\n{prefix}T1 radius: {fixed(self.t1, 3):10}\n"

    def centres_text(self) -> str:
        overlaps = (",".join(map(str, np.flatnonzero(line))) for line in self.covering(values_of(self.centres)))
        rows = enumerate(zip(row_lines(self.centres), overlaps, strict=True))
        return (
            f"{self.radii_text()}\n" + "".join(f"Cluster {at}: {row} <{under}>\n" for at, (row, under) in rows) + "\n"
        )

    def __str__(self) -> str:
        title = "\nCanopy clustering\n=================\n\n"
        return f"{title}Number of canopies (cluster centers) found: {self.count}{self.centres_text()}"
