"""Computing a decision boundary, from a model's prediction for every cell of a grid."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.headers import matched
from core.dataset.summary import summarize
from core.dataset.table import Dataset
from core.figures.boundary import BoundaryPicture, Cells, Regions
from core.figures.points import shuffled_rows
from core.figures.scales import Scale
from core.scheme.kinds.classifier import Classifier, Model, predicted_values
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, PukekoError, counted, shortened

MOST_LEARNT = 5000
"""Rows to learn again from, unless all are asked for. Some classifiers would take hours over a large table."""
_MOST_DRAWN = 1500  # more points would hide the regions
_DETAILS = 40, 320  # cells along a numeric axis: a sketch to look at meanwhile, and the picture
_MOST_LANES = 1000
_MOST_ASKED = 10_000
_VALUES_AT_ONCE = 2_000_000


def possible_axes(data: Dataset) -> list[int]:
    return [index for index in data.predictors if data.attributes[index].kind is not Kind.STRING]


def points_only(data: Dataset, x: int, y: int) -> BoundaryPicture:
    """The picture before any model has been asked."""
    for index in (x, y):
        if index not in possible_axes(data):
            fault = "the class" if index == data.class_index else "a string attribute"
            raise DataError(f"'{shortened(data.attributes[index].name)}' is {fault}, so it cannot be an axis here.")
    if x == y:
        raise DataError("A decision boundary needs two different attributes.")
    kept = np.sort(shuffled_rows(len(data))[:_MOST_DRAWN]) if len(data) > _MOST_DRAWN else None
    return BoundaryPicture(data, x, y, data.class_index, kept=kept)


def boundaries(
    source: Classifier | Model, data: Dataset, x: int, y: int, all_rows: bool = False
) -> Iterator[BoundaryPicture]:
    """A rough picture, and then a fine one.

    A classifier learns from just the two attributes. A model is used as it is, with the others held at typical values.
    """
    picture = points_only(data, x, y)
    with progress.stage(0, 0.4, "Learning"):
        if isinstance(source, Classifier):
            model, method = _refitted(source, data, x, y, all_rows)
        else:
            model, method = source, _holding_text(len(data.predictors) - 2)
    data = matched(model.header, data) if model is source else data.select(_kept_columns(data, x, y))
    axes = [data.index_of(scale.attribute.name) for scale in picture.scales]
    typical = np.array([_typical(data, index) for index in range(len(data.attributes))])
    for detail, span in zip(_DETAILS, ((0.4, 0.42), (0.42, 1)), strict=True):
        across, up = (_cells(scale, detail) for scale in picture.scales)
        grid = np.array([np.tile(across.values, len(up.values)), up.values.repeat(len(across.values))])
        with progress.stage(*span, "Colouring the regions"):
            answers = _predictions(model, data, typical, axes, grid).reshape(2, len(up.values), -1)
        yield replace(picture, regions=Regions(across, up, *answers), method=method)


def _kept_columns(data: Dataset, x: int, y: int) -> list[int]:
    """In the table's order, so that exchanging the axes gives the same model."""
    return [index for index in range(len(data.attributes)) if index in (x, y, data.class_index)]


def _refitted(classifier: Classifier, data: Dataset, x: int, y: int, all_rows: bool) -> tuple[Model, str]:
    order = shuffled_rows(len(data))
    labelled = order[~np.isnan(data.class_values[order])]
    rows = np.sort(labelled if all_rows else labelled[:MOST_LEARNT])
    name = classifier.short_name()
    is_sample = len(rows) < len(labelled)
    others = len(data.predictors) - 2
    table = data.select(_kept_columns(data, x, y))
    try:
        model = classifier.fit(table.take(rows) if is_sample else table)
    except PukekoError as error:
        raise DataError(f"{name} cannot learn from just these two attributes. {error}") from None
    sample = f", on a random {len(rows):,} of the {len(labelled):,} rows" if is_sample else ""
    if not others:
        return model, f"{name} has learnt from these two attributes{sample}. The data has no others."
    return model, (
        f"{name} has learnt again from just these two attributes{sample}. It ignores the "
        f"{'other one' if others == 1 else f'other {others}'}, so it is not the model in the report."
    )


def _holding_text(others: int) -> str:
    if not others:
        return "This is the model in the report. The data has no other attributes."
    return (
        f"This is a slice through the model in the report, with {counted(others, 'other attribute')} held at the mean "
        "or the commonest label. A point's own values differ, so its prediction may not be the colour behind it."
    )


def _typical(data: Dataset, index: int) -> float:
    if index == data.class_index or data.attributes[index].kind is Kind.STRING:
        return np.nan
    summary = summarize(data, index)
    if summary.spread:
        return summary.spread.mean
    return float(summary.label_weights.argmax()) if summary.distinct else np.nan


def _cells(scale: Scale, detail: int) -> Cells:
    """A cell for each label, or `detail` cells of numbers; and before them, one for the lane of missing values."""
    labels = len(scale.attribute.labels)
    count = detail if scale.attribute.is_numeric else min(max(labels, 1), _MOST_LANES)
    edges = np.linspace(scale.missing_lane, 1, count + 1)
    edges = np.append(0, edges) if scale.has_missing else edges
    return Cells(edges, scale.values((edges[:-1] + edges[1:]) / 2))


def _predictions(model: Model, like: Dataset, typical: Floats, axes: list[int], grid: Floats) -> Floats:
    """Two lines: the prediction for each pair of values in `grid`, and its probability."""
    step = max(1, min(_MOST_ASKED, _VALUES_AT_ONCE // (len(typical) + like.class_count)))
    parts = []
    for start in range(0, grid.shape[1], step):
        pairs = grid[:, start : start + step]
        columns = typical[:, np.newaxis].repeat(pairs.shape[1], axis=1)
        columns[axes] = pairs
        cases = Dataset.from_columns(like.relation, like.attributes, columns).with_class(like.class_index)
        with progress.stage(start / grid.shape[1], (start + pairs.shape[1]) / grid.shape[1]):
            answers = model.distributions(cases)
        parts.append([predicted_values(answers, like.class_attribute.is_nominal), answers.max(axis=1)])
    return np.concatenate(parts, axis=1)
