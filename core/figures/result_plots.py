"""The plots of a classifier's result."""

import numpy as np

from core.evaluation.margins import error_table, margin_curve
from core.evaluation.predictions import Predictions
from core.figures.points import Shape
from core.figures.scatter import Mark, ScatterPicture


def errors_picture(predictions: Predictions) -> ScatterPicture:
    """Predicted against actual. A cross is right and a square wrong; for a numeric class, size shows the error."""
    table, rows = error_table(predictions)
    assert table.class_index is not None
    x, y = table.class_index, table.class_index - 1
    with np.errstate(all="ignore"):  # infinite values
        errors = np.abs(table.column(y) - table.column(x))
    unknown = np.isnan(errors)
    marks: tuple[Mark, ...]
    if predictions.is_nominal:
        marks = Mark(Shape.CROSS, "right", errors == 0), Mark(Shape.SQUARE, "wrong", errors > 0)
    else:
        largest = errors[np.isfinite(errors)].max(initial=0) or 1
        marks = (Mark(Shape.CROSS, "the larger, the greater the error", ~unknown, (errors / largest).clip(0, 1)),)
    marks += (Mark(Shape.RING, "class or prediction missing", unknown),)
    return ScatterPicture(table, x, y, x, rows + 1, marks, twins=None if predictions.is_nominal else (x, y))


def margins_picture(predictions: Predictions) -> ScatterPicture:
    table, rows = margin_curve(predictions)
    margin, cumulative = table.index_of("Margin"), table.index_of("Cumulative")
    return ScatterPicture(table, margin, cumulative, margin, rows + 1, is_joined=True)
