"""What the Preprocess tab says about one attribute: its statistics and its histogram."""

import math
from dataclasses import dataclass

import numpy as np

from core.compat.arithmetic import round_half_up, total
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, cross_tally, tally

MOST_BARS = 200


@dataclass(frozen=True)
class Spread:
    """Statistics of a numeric attribute's known values. The mean and the sample deviation respect row weights."""

    minimum: float
    maximum: float
    mean: float
    deviation: float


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
    )


def spread_of(values: Floats, weights: Floats) -> Spread:
    if not len(values):
        return Spread(math.nan, math.nan, math.nan, math.nan)
    with np.errstate(all="ignore"):  # infinite values and zero weights give NaN, which is shown as such
        weight = total(weights)
        mean = total(values * weights) / weight
        deviation = np.sqrt(total(weights * (values - mean) ** 2) / (weight - 1)) if weight > 1 else math.nan
    return Spread(float(values.min()), float(values.max()), float(mean), float(deviation))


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
    by_class = data.class_index is not None and data.class_attribute.is_nominal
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
