"""The figures by which IterativeClassifierOptimizer can choose a number of rounds."""

from collections.abc import Callable
from enum import Enum

from core.compat.arithmetic import ratio, total
from core.evaluation.metrics import Metrics
from core.evaluation.statistics_text import METRIC_NAMES

Metric = Enum("Metric", {name.upper().replace(" ", "_").replace("-", "_"): name for name in METRIC_NAMES})  # type: ignore[misc]

_OF_NUMBERS: dict[str, Callable[[Metrics], float]] = {"Correlation": lambda metrics: metrics.correlation}
_OF_BOTH: dict[str, Callable[[Metrics], float]] = {
    "MAE": lambda metrics: metrics.mean_absolute_error,
    "RMSE": lambda metrics: metrics.root_mean_squared_error,
    "RAE": lambda metrics: metrics.relative_absolute_error,
    "RRSE": lambda metrics: metrics.root_relative_squared_error,
}
_OF_LABELS: dict[str, Callable[[Metrics], float]] = {
    "Correct": lambda metrics: metrics.correct,
    "Incorrect": lambda metrics: metrics.incorrect,
    "Kappa": lambda metrics: metrics.kappa,
    "KB relative": lambda metrics: float(100 * ratio(metrics.information.score, metrics.information.prior_bits)),
    "KB information": lambda metrics: metrics.information.score,
    "Complexity 0": lambda metrics: metrics.information.prior_bits,
    "Complexity scheme": lambda metrics: metrics.information.scheme_bits,
    "Complexity improvement": lambda metrics: metrics.information.prior_bits - metrics.information.scheme_bits,
    "Coverage": lambda metrics: metrics.percent(float(total(metrics.row_regions()[0]))),
    "Region size": lambda metrics: metrics.percent(float(total(metrics.row_regions()[1]))),
}
_OF_ONE_LABEL = METRIC_NAMES[METRIC_NAMES.index("TP rate") :]
_MINIMIZED = {*_OF_BOTH, "Incorrect", "Complexity 0", "Complexity scheme", "Region size", "FP rate"}


def is_minimized(metric: Enum) -> bool:
    return metric.value in _MINIMIZED


def is_by_class(metric: Enum) -> bool:
    return metric.value in _OF_ONE_LABEL


def lacking_for(metric: Enum, is_nominal: bool) -> str:
    """What the figure needs, if it cannot be had with such a class."""
    if metric.value in _OF_NUMBERS:
        return "a numeric class" * is_nominal
    if metric.value in _OF_LABELS or is_by_class(metric):
        return "a nominal class" * (not is_nominal)
    return "" if metric.value in _OF_BOTH else "a cost matrix, which it is never given"


def figure_of(metric: Enum, metrics: Metrics, code: int) -> float:
    """A figure that each class has is that of the class `code`, or their weighted average if that is negative."""
    if not is_by_class(metric):
        return (_OF_NUMBERS | _OF_BOTH | _OF_LABELS)[metric.value](metrics)
    figures = metrics.by_class.as_table()[:, _OF_ONE_LABEL.index(metric.value)]
    return metrics.weighted_average(figures) if code < 0 else float(figures[code])
