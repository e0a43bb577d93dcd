"""The curves of the results on one data set."""

from collections.abc import Mapping

import numpy as np

from core.compat.arithmetic import ratio
from core.documents.maths import figure
from core.evaluation.curves import ThresholdCurve, threshold_curve
from core.evaluation.predictions import Predictions
from core.figures.overlay import CurveKind, OverlayPicture, Trace
from core.figures.pictures import CurvePicture
from core.results.comparison.rows import Group
from core.support.errors import DataError


def kept_predictions(group: Group) -> dict[str, Predictions | None]:
    """By scheme. One that has no curves keeps its place, so that the others' colours are the same on all data."""
    return {row.scheme: row.predictions if group.is_nominal else None for row in group.rows}


def overlay(data: str, predictions: Mapping[str, Predictions | None], label: str, kind: CurveKind) -> OverlayPicture:
    """A result whose test rows lack the class, or for ROC have no other, gets no curve."""
    curves = {name: threshold_curve(each, label) for name, each in predictions.items() if each}
    traces = [_trace(name, number, curves[name], kind) for number, name in enumerate(predictions) if name in curves]
    positives = sum(curve.positives.sum() for curve in curves.values())
    share = float(ratio(positives, positives + sum(curve.negatives.sum() for curve in curves.values())))
    return OverlayPicture(kind, data, label, [trace for trace in traces if len(trace.x)], share)


def first_overlay(group: Group, label: str = "", kind: CurveKind = CurveKind.ROC) -> OverlayPicture | None:
    """For this class label, or else for the first that has curves. None if there is nothing to draw."""
    predictions = kept_predictions(group)
    labels = () if group.target is None or not any(predictions.values()) else [label] if label else group.target.labels
    pictures = (overlay(group.name, predictions, each, kind) for each in labels)
    return next((picture for picture in pictures if picture.traces), None)


def required_overlay(group: Group, label: str, kind: CurveKind) -> OverlayPicture:
    if (picture := first_overlay(group, label, kind)) is None:
        raise DataError("There are no curves to draw: they need a nominal class, with test rows in and outside it.")
    return picture


def _trace(name: str, number: int, curve: ThresholdCurve, kind: CurveKind) -> Trace:
    picture = CurvePicture(curve, kind.x, kind.y)
    area = figure(curve.roc_area if kind is CurveKind.ROC else curve.prc_area)
    x = picture.values(kind.x)
    y = picture.values(kind.y)
    points = picture.points
    return Trace(name, number, area, x, y, curve.thresholds[points], np.column_stack(curve.matrix)[points])
