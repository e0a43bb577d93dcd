"""How many clusters? The elbow of the squared error, and the silhouette, for each k."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio
from core.dataset.attribute import Attribute
from core.dataset.centres import Members, filled_table, typical_values
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Var, figure
from core.documents.text import document_text
from core.experiments.curves import data_name, numeric_options, with_option
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.scheme.kinds.clusterer import NOISE, Clusterer
from core.scheme.kinds.distance import Distance
from core.scheme.registry import built_in
from core.scheme.space import Space, batches, each_to_each
from core.support import progress
from core.support.arrays import Floats, Ints, cross_tally
from core.support.errors import DataError, OptionError
from core.support.notebook import DrawsItself

MOST_COMPARED = 2000
"""Rows. The silhouette sets each against all the others."""
_K = "Number of clusters, k"
_ERROR, _SILHOUETTE = "Within cluster sum of squared errors", "Mean silhouette"


@dataclass(frozen=True, eq=False, repr=False)
class ChoiceOfK(DrawsItself):
    title: str
    counts: Floats
    errors: Floats
    silhouettes: Floats
    """NaN for a single cluster."""
    is_sampled: bool

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def __str__(self) -> str:
        return document_text([block for block in self.document() if not isinstance(block, Figure)])

    @property
    def caption(self) -> str:
        return f"{self.title}."

    def table(self) -> Dataset:
        columns = np.array([self.counts, self.errors, self.silhouettes])
        return Dataset.from_columns("choice of k", map(Attribute, ("k", "Squared error", "Silhouette")), columns)

    @property
    def elbow(self) -> int | None:
        """The position of the point that lies furthest below the straight line from the first to the last."""
        below = np.interp(self.counts, self.counts[[0, -1]], self.errors[[0, -1]]) - self.errors
        return int(below.argmax()) if below.max() > 0 else None

    @property
    def widest(self) -> int | None:
        return None if np.isnan(self.silhouettes).all() else int(np.nanargmax(self.silhouettes))

    def _chart(self, y_title: str, values: Floats, marked: int | None, name: str) -> Chart:
        series = [Series(self.counts, values, Style.LINE_WITH_DOTS)]
        if marked is not None:
            label = f"{name}: k = {self.counts[marked]:g}"
            series.append(Series(self.counts[[marked]], values[[marked]], Style.RINGS, label, class_colour(1)))
        return Chart(_K, y_title, series, inches=(4.4, 1.9))

    @property
    def elbow_chart(self) -> Chart:
        return self._chart("Squared error", self.errors, self.elbow, "The elbow")

    @property
    def silhouette_chart(self) -> Chart:
        return self._chart(_SILHOUETTE, self.silhouettes, self.widest, "The highest")

    @property
    def figures(self) -> Table:
        rows = [[f"{k:g}", *map(figure, scores)] for k, *scores in self.table().block(range(3)).T.tolist()]
        return Table(
            ["k", _ERROR, _SILHOUETTE], rows, {} if self.widest is None else row_marks(self.widest, 3, Mark.GOOD)
        )

    def document(self) -> Document:
        a, b = Var("a"), Var("b")
        sampled = f" It is that of {MOST_COMPARED:,} of the rows, drawn at random." * self.is_sampled
        return [
            Heading(self.title),
            Figure(self.elbow_chart, "More clusters lower the error. Look for the k after which they gain little."),
            Figure(self.silhouette_chart, f"Near 1 the clusters are well apart, and near 0 they overlap.{sampled}"),
            Equation("A row's silhouette", Fraction((b, " − ", a), ("max(", a, ", ", b, ")")), "", "from −1 to 1"),
            Paragraph(
                (a, " is its mean distance to the rest of its cluster, and ", b, " to the nearest other cluster.")
            ),
            Paragraph("The two need not agree, and another seed can change both.", aside=True),
            self.figures,
        ]


def choose_k(scheme: Clusterer, data: Dataset, counts: Sequence[float]) -> ChoiceOfK:
    """Distances are the scheme's own if it has them, and else Euclidean, with missing values filled in."""
    names = [name for name in numeric_options(scheme) if name.rpartition(".")[2] == "numClusters"]
    if not names:
        raise OptionError(f"{scheme.short_name()} finds the number of clusters by itself. Choose SimpleKMeans, say.")
    if len(counts := sorted(set(counts))) < 2 or counts[0] < 1:
        raise OptionError("Give two numbers of clusters or more, from 1 up.")
    schemes = [with_option(scheme, names[-1], count) for count in counts]
    schemes[0].check(data := replace(data, history=()).with_class(None))
    if counts[-1] > len(data):
        raise DataError(f"{len(data)} rows cannot make {counts[-1]:g} clusters.")
    judge = _Judge.of(scheme, data)
    figures = []
    for done, each in enumerate(schemes):
        with progress.stage(done / len(counts), (done + 1) / len(counts), f"k = {counts[done]:g}"):
            clusters = each.fit(data).clusters(data)
            figures.append((judge.squared_error(clusters), judge.silhouette(clusters)))
    errors, silhouettes = np.array(figures).T
    title = f"{scheme.short_name()} on {data_name(data)}, by the number of clusters"
    return ChoiceOfK(title, np.array(counts, dtype=np.float64), errors, silhouettes, len(data) > MOST_COMPARED)


class _Judge(NamedTuple):
    members: Members
    space: Space
    sample: Ints
    distances: Floats
    """Among the rows of the sample."""

    @staticmethod
    def of(scheme: Clusterer, data: Dataset) -> "_Judge":
        own = (value for value in map(scheme.value_of, scheme.options()) if isinstance(value, Distance))
        data = filled_table(data, typical_values(data))
        space = Space.of(data, next(own, None) or built_in("EuclideanDistance", Distance))
        sample = np.sort(np.random.default_rng(1).permutation(len(data))[:MOST_COMPARED])
        points = space.points_of(data)[:, sample]
        parts = [each_to_each(space.distances, points[:, batch], points) for batch in batches(len(sample), len(sample))]
        return _Judge(Members.of(data), space, sample, np.vstack(parts))

    def squared_error(self, clusters: Ints) -> float:
        """Around each cluster's means and most frequent labels."""
        is_placed, clusters = clusters != NOISE, np.where(clusters == NOISE, clusters.max() + 1, clusters)
        with np.errstate(all="ignore"):
            centres = self.space.points(self.members.centres(clusters, clusters.max() + 1))
        distances = self.space.distances(self.space.points(self.members.values), centres[:, clusters])
        return float((self.members.weights * distances**2).sum(where=is_placed & (self.members.weights > 0)))

    def silhouette(self, clusters: Ints) -> float:
        clusters = clusters[self.sample]
        rows = np.flatnonzero(clusters != NOISE)
        _, own, sizes = np.unique(clusters[rows], return_inverse=True, return_counts=True)
        if len(sizes) < 2:
            return np.nan
        lines = np.arange(len(rows))
        sums = self.distances[np.ix_(rows, rows)] @ cross_tally(lines, own, np.ones(len(rows)), (len(rows), len(sizes)))
        inside = ratio(sums[lines, own], sizes[own].astype(np.float64) - 1)
        sums[lines, own] = np.inf
        outside = (sums / sizes).min(axis=1)
        return float(np.nan_to_num(ratio(outside - inside, np.maximum(inside, outside))).mean())  # a lone row scores 0
