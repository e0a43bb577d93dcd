"""The figures by which results are compared."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from core.evaluation.metrics import Metrics


@dataclass(frozen=True)
class Measure:
    heading: str
    meaning: str
    of: Callable[[Metrics], float]
    is_error: bool = False
    """Whether less is better."""


def _roc_area(metrics: Metrics) -> float:
    return metrics.weighted_average(metrics.by_class.roc_area)


ACCURACY = Measure("Accuracy (%)", "Correctly classified instances", attrgetter("accuracy"))
KAPPA = Measure("Kappa", "Agreement with the true classes, beyond chance", attrgetter("kappa"))
ROC_AREA = Measure("ROC area", "The weighted average over the classes", _roc_area)
CORRELATION = Measure("Correlation", "Of the predictions with the true values", attrgetter("correlation"))
MAE = Measure("MAE", "Mean absolute error", attrgetter("mean_absolute_error"), is_error=True)
RMSE = Measure("RMSE", "Root mean squared error", attrgetter("root_mean_squared_error"), is_error=True)

_BY_CLASS = {"Precision": "precision", "Recall": "recall", "F-measure": "f_measure"}

# Both by whether the class is nominal.
SHOWN = {True: (ACCURACY, KAPPA, ROC_AREA), False: (CORRELATION, MAE, RMSE)}
DECIDING = {True: (ACCURACY, KAPPA, ROC_AREA), False: (RMSE, MAE)}
"""The first decides which result is best, and the others break ties."""


def class_measures(label: str | None) -> tuple[Measure, ...]:
    """Precision, recall and F: of the class with this label or, if it is empty, averaged. None gives no measures."""
    if label is None:
        return ()
    whose = f"For the class {label}" if label else "The weighted average over the classes"
    return tuple(Measure(heading, whose, partial(_of_class, name, label)) for heading, name in _BY_CLASS.items())


def _of_class(name: str, label: str, metrics: Metrics) -> float:
    values = getattr(metrics.by_class, name)
    if not label:
        return metrics.weighted_average(values)
    return float(values[metrics.labels.index(label)]) if label in metrics.labels else math.nan
