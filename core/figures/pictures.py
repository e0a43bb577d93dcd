"""What a picture shows. The window draws these on screen, and `export` draws the same ones into files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.compat.arithmetic import ratio
from core.compat.numbers import rounded
from core.dataset.attribute import Kind
from core.dataset.summary import Histogram, has_layers, histogram
from core.dataset.table import Column, Dataset
from core.evaluation.curves import FALSE_POSITIVE_RATE, PRECISION, RECALL, THRESHOLD, TRUE_POSITIVE_RATE, ThresholdCurve
from core.figures.boxes import BoxesPicture
from core.figures.charts import Chart
from core.figures.colours import MOST_KEY_ENTRIES, NO_CLASS, Key, class_colour, class_key
from core.figures.dendrogram import Dendrogram
from core.figures.fp_tree import FPTreePicture
from core.figures.matrix import MatrixPicture
from core.figures.network import NetworkPicture
from core.figures.overlay import OverlayPicture
from core.figures.ranks import RanksPicture
from core.figures.scales import Scale
from core.figures.scatter import ScatterPicture
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import Tree, short_number
from core.support.arrays import Floats, Ints
from core.support.errors import shortened

_MOST_POINTS = 1500


def _breakdown(title: str, labels: tuple[str, ...], weights: Floats) -> str:
    whole = weights.sum()
    shares = [
        f"{label}: {rounded(weight, 2)} ({rounded(100 * weight / whole, 1)}%)"
        for label, weight in zip(labels, weights.tolist(), strict=False)
        if weight > 0.005
    ]
    return "\n".join([title, f"Instances: {rounded(whole, 2)}", *shares[:MOST_KEY_ENTRIES]])


def _histogram_key(labels: tuple[str, ...], has_missing: bool) -> Key:
    return class_key(labels) + ([("class missing", NO_CLASS)] if labels and has_missing else [])


@dataclass(frozen=True, eq=False)
class TreePicture:
    tree: Tree
    collapsed: frozenset[int] = frozenset()

    @property
    def key(self) -> Key:
        if self.tree.is_regression:
            name = self.tree.header.class_attribute.name
            (low, high) = map(short_number, self.tree.answer_range)
            return [(f"Mean {shortened(name, 32)}: the bars run from {low} to {high}", class_colour(0))]
        return class_key(self.tree.header.class_attribute.labels)

    def node_text(self, node: int) -> str:
        """A node's caption, and the class shares of the training rows that reached it, or their mean."""
        if (tree := self.tree).is_regression:
            lines = _breakdown(tree.caption(node), (), tree.class_weights[node]), f"Mean: {tree.class_name(node)}"
            spread = "Variance" if isinstance(tree, ModelTree) else "Mean squared error"  # its models do better
            return "\n".join([*lines, f"{spread}: {short_number(tree.variance(node))}"])
        return _breakdown(tree.caption(node), tree.header.class_attribute.labels, tree.class_weights[node])


@dataclass(frozen=True, eq=False)
class HistogramPicture:
    histogram: Histogram
    cuts: Floats | None = None
    """Values to mark with upright lines."""

    y_title = "Instances"

    @property
    def key(self) -> Key:
        return _histogram_key(self.histogram.class_labels, bool(self.histogram.heights[:, -1].any()))

    @property
    def layer_colours(self) -> list[str]:
        return [*map(class_colour, range(len(self.histogram.class_labels))), NO_CLASS]

    @cached_property
    def totals(self) -> Floats:
        return np.asarray(self.histogram.heights.sum(axis=1))

    def total_text(self, bar: int) -> str:
        return rounded(self.totals[bar], 2)

    def bar_text(self, bar: int) -> str:
        labels = self.histogram.class_labels
        layers = (*labels, "class missing") if labels else ()
        return _breakdown(self.histogram.bar_name(bar), layers, self.histogram.heights[bar])

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Texts for the x axis, at positions counted in bars: every label, or up to `most` round numbers."""
        attribute = self.histogram.attribute
        edges = self.histogram.edges
        if attribute.is_nominal:
            return [(bar + 0.5, label) for bar, label in enumerate(attribute.labels)]
        if edges[0] == edges[-1]:
            return [(0.5, attribute.text(edges[0]))]
        scale = Scale.of(attribute, edges)
        return [(share * (len(edges) - 1), text) for share, text in scale.round_shares(most)]


@dataclass(frozen=True, eq=False)
class BarsPicture:
    """A histogram on its side, which leaves room for many labels. `as_shares` makes every bar 100% long."""

    upright: HistogramPicture
    order: Sequence[int]
    as_shares: bool = False

    @cached_property
    def lengths(self) -> Floats:
        """By bar and layer, in the histogram's own order."""
        heights = self.upright.histogram.heights
        return 100 * ratio(heights, self.upright.totals[:, np.newaxis], otherwise=0.0) if self.as_shares else heights

    @property
    def x_title(self) -> str:
        return "Share of the instances (%)" if self.as_shares else self.upright.y_title


@dataclass(frozen=True, eq=False)
class HistogramsPicture:
    """The histograms of some attributes, so many `across`."""

    data: Dataset
    attributes: Sequence[int]
    across: int = 4
    bar_count: int | None = None
    """For numeric attributes. Without it, Weka's."""

    @property
    def key(self) -> Key:
        data = self.data
        return _histogram_key(data.class_attribute.labels, bool((data.classes < 0).any())) if has_layers(data) else []

    def part(self, index: int) -> HistogramPicture | None:
        bars = histogram(self.data, index, self.bar_count)
        return HistogramPicture(bars) if bars else None

    def why_empty(self, index: int) -> str:
        """What to say if the attribute has no histogram."""
        is_string = self.data.attributes[index].kind is Kind.STRING
        return "A string attribute has no histogram." if is_string else "There are no values to draw."


@dataclass(frozen=True, eq=False)
class CurvePicture:
    """Two columns of a threshold curve against each other, coloured by a third."""

    curve: ThresholdCurve
    x: str = FALSE_POSITIVE_RATE
    y: str = TRUE_POSITIVE_RATE
    colour: str = THRESHOLD
    extra: Column | None = None
    """One more column to choose from."""

    def table_at(self, points: Ints) -> Dataset:
        table = self.curve.table_at(points)
        if self.extra is None:
            return table
        return table.with_inserted(len(table.attributes), [(self.extra[0], self.extra[1][points])])

    @property
    def is_roc(self) -> bool:
        """Whether the diagonal, which guessing would follow, belongs in the picture."""
        return {self.x, self.y} == {FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE}

    @property
    def area_text(self) -> str:
        is_prc = {self.x, self.y} == {RECALL, PRECISION}
        name, area = ("PRC", self.curve.prc_area) if is_prc else ("ROC", self.curve.roc_area)
        return f"Area under {name} = {'?' if np.isnan(area) else rounded(area, 4)}"

    @cached_property
    def points(self) -> Ints:
        """The points of the curve to draw: thinned out if there are very many, and only those with both values."""
        count = len(self.curve.thresholds)
        points = np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(np.intp)
        table = self.table_at(points)
        return points[~np.isnan(table.column(self.x) + table.column(self.y))]

    @cached_property
    def table(self) -> Dataset:
        return self.table_at(self.points)

    def values(self, column: str) -> Floats:
        return self.table.column(column)

    @property
    def colour_range(self) -> tuple[float, float]:
        known = self.values(self.colour)[~np.isnan(self.values(self.colour))]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        return low, high if high - low > 0.001 else low + 1


@dataclass(frozen=True, eq=False)
class DrawnPicture:
    """One that was drawn earlier, and is kept as a PNG."""

    png: NDArray[np.uint8]


Picture = (
    BarsPicture
    | BoxesPicture
    | Chart
    | RanksPicture
    | NetworkPicture
    | DrawnPicture
    | Dendrogram
    | FPTreePicture
    | TreePicture
    | HistogramPicture
    | HistogramsPicture
    | CurvePicture
    | ScatterPicture
    | MatrixPicture
    | OverlayPicture
)
