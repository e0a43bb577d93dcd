"""The one chart that sums up a test."""

import numpy as np

from core.compat.numbers import rounded
from core.evaluation.curves import FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, threshold_curve
from core.evaluation.predictions import Predictions
from core.figures.charts import Chart, Series, Style
from core.figures.colours import NO_CLASS, class_colour
from core.figures.pictures import CurvePicture
from core.support.errors import shortened

_MOST_CURVES = 9
_MOST_DOTS = 20_000
_INCHES = (4.4, 3.3)


def predictions_chart(predictions: Predictions) -> tuple[Chart, str] | None:
    """ROC curves, or predicted against actual; with a caption. None if no test row has a class."""
    return _roc_curves(predictions) if predictions.is_nominal else _against_actual(predictions)


def _roc_curves(predictions: Predictions) -> tuple[Chart, str] | None:
    labels, series = predictions.data.class_attribute.labels, []
    for code, label in enumerate(labels[: 1 if len(labels) == 2 else _MOST_CURVES]):  # of two, each mirrors the other
        picture = CurvePicture(threshold_curve(predictions, label))
        if len(picture.points):
            name = f"{shortened(label, 20)} (area {rounded(picture.curve.roc_area, 4)})"
            series.append(
                Series(picture.values(picture.x), picture.values(picture.y), Style.LINE, name, class_colour(code))
            )
    diagonal = Series(np.arange(2.0), np.arange(2.0), Style.DASHED, "Guessing", NO_CLASS)
    which = f", for the first {_MOST_CURVES} classes" if len(labels) > _MOST_CURVES else ""
    chart = Chart(FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, [*series, diagonal], inches=_INCHES)
    return (chart, f"ROC curve{'s' if len(series) > 1 else ''}{which}.") if series else None


def _against_actual(predictions: Predictions) -> tuple[Chart, str] | None:
    known = np.flatnonzero(np.isfinite(predictions.actual + predictions.predicted))
    if not len(known):
        return None
    every = 1 + len(known) // _MOST_DOTS
    known, caption = known[::every], f"Predicted against actual{f', for one row in {every}' if every > 1 else ''}."
    actual, name = predictions.actual[known], predictions.data.class_attribute.name
    ends = np.array([actual.min(), actual.max()])
    series = [
        Series(actual, predictions.predicted[known], Style.DOTS),
        Series(ends, ends, Style.DASHED, "No error", NO_CLASS),
    ]
    return Chart(f"Actual {name}", f"Predicted {name}", series, inches=_INCHES), caption
