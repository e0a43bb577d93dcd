"""The figures by which results are compared."""

from collections.abc import Callable
from dataclasses import dataclass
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

# Both by whether the class is nominal.
SHOWN = {True: (ACCURACY, KAPPA, ROC_AREA), False: (CORRELATION, MAE, RMSE)}
DECIDING = {True: (ACCURACY, KAPPA, ROC_AREA), False: (RMSE, MAE)}
"""The first decides which result is best, and the others break ties."""
