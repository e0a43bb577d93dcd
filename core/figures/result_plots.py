"""The plots of a classifier's result: its errors, its margins, and the one chart that sums it up."""

import numpy as np

from core.compat.numbers import rounded
from core.evaluation.curves import FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, threshold_curve
from core.evaluation.margins import error_table, margin_curve
from core.evaluation.predictions import Predictions
from core.figures.charts import Chart, Series, Style
from core.figures.colours import NO_CLASS, class_colour
from core.figures.pictures import CurvePicture
from core.figures.points import Shape
from core.figures.scatter import Mark, ScatterPicture
from core.support.errors import shortened

_MOST_CURVES = 9
_MOST_DOTS = 20_000
_INCHES = (4.4, 3.3)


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
    return ScatterPicture(table, x, y, x, rows + 1, marks, equal_pair=None if predictions.is_nominal else (x, y))


def margins_picture(predictions: Predictions) -> ScatterPicture:
    table, rows = margin_curve(predictions)
    margin = table.index_of("Margin")
    cumulative = table.index_of("Cumulative")
    return ScatterPicture(table, margin, cumulative, margin, rows + 1, is_joined=True)


def predictions_chart(predictions: Predictions) -> tuple[Chart, str] | None:
    """ROC curves, or predicted against actual; with a caption. None if no test row has a class."""
    return _roc_curves(predictions) if predictions.is_nominal else _against_actual(predictions)


def _roc_curves(predictions: Predictions) -> tuple[Chart, str] | None:
    labels = predictions.data.class_attribute.labels
    series = []
    for code, label in enumerate(labels[: 1 if len(labels) == 2 else _MOST_CURVES]):  # of two, each mirrors the other
        picture = CurvePicture(threshold_curve(predictions, label))
        if len(picture.points):
            name = f"{shortened(label, 20)} (area {rounded(picture.curve.roc_area, 4)})"
            x, y = picture.values(picture.x), picture.values(picture.y)
            series.append(Series(x, y, Style.LINE, name, class_colour(code)))
    diagonal = Series(np.arange(2.0), np.arange(2.0), Style.DASHED, "Guessing", NO_CLASS)
    which = f", for the first {_MOST_CURVES} classes" if len(labels) > _MOST_CURVES else ""
    chart = Chart(FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, [*series, diagonal], inches=_INCHES)
    return (chart, f"ROC curve{'s' if len(series) > 1 else ''}{which}.") if series else None


def _against_actual(predictions: Predictions) -> tuple[Chart, str] | None:
    known = np.flatnonzero(np.isfinite(predictions.actual + predictions.predicted))
    if not len(known):
        return None
    every = 1 + len(known) // _MOST_DOTS
    known = known[::every]
    caption = f"Predicted against actual{f', for one row in {every}' if every > 1 else ''}."
    actual = predictions.actual[known]
    name = predictions.data.class_attribute.name
    ends = np.array([actual.min(), actual.max()])
    dots = Series(actual, predictions.predicted[known], Style.DOTS)
    diagonal = Series(ends, ends, Style.DASHED, "No error", NO_CLASS)
    return Chart(f"Actual {name}", f"Predicted {name}", [dots, diagonal], inches=_INCHES), caption
