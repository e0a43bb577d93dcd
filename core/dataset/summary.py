"""What the Preprocess tab says about one attribute: its statistics and its histogram."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import round_half_up, total
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, cross_tally, tally

MOST_BARS = 200
MOST_LAYERS = 200
"""A class with more labels, such as a name, colours nothing. A tally of labels by labels would fill the memory."""


@dataclass(frozen=True)
class Spread:
    """Statistics of a numeric attribute's known values. The mean and the sample deviation respect row weights."""

    minimum: float
    maximum: float
    mean: float
    deviation: float


class Quartiles(NamedTuple):
    """Each lies between the two nearest values, in proportion, as in R and in Excel's QUARTILE. Rows count alike."""

    lower: float
    median: float
    upper: float

    @staticmethod
    def of(values: Floats) -> "Quartiles":
        with np.errstate(all="ignore"):  # infinite values give NaN
            return Quartiles(*(np.quantile(values, [0.25, 0.5, 0.75]).tolist() if len(values) else [math.nan] * 3))


@dataclass(frozen=True, eq=False)
class AttributeSummary:
    attribute: Attribute
    rows: int
    missing: int
    distinct: int
    unique: int
    """How many values occur in exactly one row."""
    spread: Spread | None
    label_counts: Ints
    label_weights: Floats
    known: Floats = field(repr=False)

    @cached_property
    def quartiles(self) -> Quartiles | None:
        return Quartiles.of(self.known) if self.attribute.is_numeric else None

    def percent(self, count: int) -> int:
        return round_half_up(100 * count / self.rows) if self.rows else 0


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bars stacked by class: one for each label of a nominal attribute, or between the `edges` of a numeric one."""

    attribute: Attribute
    edges: Floats
    heights: Floats
    """Row weight by bar and layer. The layers are the class labels, then one for rows with no class label."""
    class_attribute: Attribute | None

    @property
    def class_labels(self) -> tuple[str, ...]:
        return self.class_attribute.labels if self.class_attribute else ()

    def bar_name(self, bar: int) -> str:
        if self.attribute.is_nominal:
            return self.attribute.labels[bar]
        return " to ".join(self.attribute.text(edge, 4) for edge in self.edges[bar : bar + 2])

    def cross_table(self) -> Dataset:
        """A row for each bar: its name, its weight in each class, and its total."""
        names = [*self.class_labels, "class missing"]
        layers = [layer for layer in range(len(names)) if layer < len(names) - 1 or self.heights[:, -1].any()]
        layers = layers if self.class_attribute else []
        bars = Attribute(self.attribute.name, Kind.NOMINAL, tuple(map(self.bar_name, range(len(self.heights)))))
        attributes = [bars, *(Attribute(names[layer]) for layer in layers), Attribute("Total")]
        columns = np.vstack([np.arange(len(self.heights)), self.heights.T[layers], self.heights.sum(axis=1)])
        return Dataset.from_columns("cross-table", attributes, columns)


def known_values(data: Dataset, index: int) -> tuple[Floats, Floats]:
    """An attribute's values that are not missing, and the weights of their rows."""
    column = data.column(index)
    known = ~np.isnan(column)
    return column[known], data.weights[known]


def summarize(data: Dataset, index: int) -> AttributeSummary:
    attribute = data.attributes[index]
    values, weights = known_values(data, index)
    occurrences = np.unique_counts(values).counts
    codes = values.astype(np.intp) if attribute.is_nominal else np.empty(0, dtype=np.intp)
    labels = len(attribute.labels) if attribute.is_nominal else 0
    return AttributeSummary(
        attribute,
        rows=len(data),
        missing=len(data) - len(values),
        distinct=len(occurrences),
        unique=int((occurrences == 1).sum()),
        spread=spread_of(values, weights) if attribute.is_numeric else None,
        label_counts=np.bincount(codes, minlength=labels),
        label_weights=tally(codes, weights[: len(codes)], labels),
        known=values,
    )


def spread_of(values: Floats, weights: Floats) -> Spread:
    if not len(values):
        return Spread(math.nan, math.nan, math.nan, math.nan)
    with np.errstate(all="ignore"):  # infinite values and zero weights give NaN, which is shown as such
        weight = total(weights)
        mean = total(values * weights) / weight
        deviation = np.sqrt(total(weights * (values - mean) ** 2) / (weight - 1)) if weight > 1 else math.nan
    return Spread(float(values.min()), float(values.max()), float(mean), float(deviation))


def has_layers(data: Dataset) -> bool:
    """Whether bars are split by the class."""
    return data.class_index is not None and data.class_attribute.is_nominal and data.class_count <= MOST_LAYERS


def histogram(data: Dataset, index: int, bar_count: int | None = None) -> Histogram | None:
    """None for a string attribute, and where there is no value to draw. Without `bar_count`, it has Weka's bars."""
    attribute, column = data.attributes[index], data.column(index)
    known = np.abs(column) < 1e150  # beyond that the deviation would overflow
    if not known.any() or not (attribute.is_nominal or attribute.is_numeric):
        return None
    values, weights = column[known], data.weights[known]
    if attribute.is_nominal:
        edges, bars = np.arange(len(attribute.labels) + 1.0), values.astype(np.intp)
    else:
        edges, bars = _numeric_bars(values, spread_of(values, weights), len(data), bar_count)
    by_class = has_layers(data)
    layer_count = data.class_count + 1 if by_class else 1
    layers = data.classes[known] % layer_count if by_class else np.zeros_like(bars)
    heights = cross_tally(bars, layers, weights, (len(edges) - 1, layer_count))
    return Histogram(attribute, edges, heights, data.class_attribute if by_class else None)


def _numeric_bars(values: Floats, spread: Spread, rows: int, count: int | None) -> tuple[Floats, Ints]:
    """Scott's rule for the width. Bars are closed on the right, judged in single precision as in Weka."""
    extent = spread.maximum - spread.minimum
    trial_width = 3.49 * spread.deviation * rows ** (-1 / 3)
    if not (0 < extent < math.inf and trial_width > 0):
        return np.array([spread.minimum, spread.maximum]), np.zeros(len(values), dtype=np.intp)
    count = count or min(max(1, round_half_up(extent / trial_width)), MOST_BARS)
    bars = np.ceil(((values - spread.minimum) / (extent / count)).astype(np.float32)).astype(np.intp)
    return np.linspace(spread.minimum, spread.maximum, count + 1), bars.clip(1, count) - 1
