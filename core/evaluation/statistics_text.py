"""The three blocks of figures in a report: the summary, the per-class table and the confusion matrix."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from core.compat.arithmetic import EPSILON, ratio, total
from core.compat.numbers import aligned, fixed
from core.evaluation.metrics import Metrics
from core.evaluation.predictions import REGION_PROBABILITY
from core.formats.cost_matrix import CostMatrix
from core.support.arrays import Floats

_Named = tuple[str, str]
"""One of the `METRIC_NAMES`, and its line."""

_CLASS_COLUMNS = {
    "TP Rate": 9,
    "FP Rate": 9,
    "Precision": 11,
    "Recall": 9,
    "F-Measure": 11,
    "MCC": 9,
    "ROC Area": 10,
    "PRC Area": 10,
}


METRIC_NAMES = (
    *("Correct", "Incorrect", "Kappa", "Total cost", "Average cost", "KB relative", "KB information", "Correlation"),
    *("Complexity 0", "Complexity scheme", "Complexity improvement", "MAE", "RMSE", "RAE", "RRSE"),
    *(
        "Coverage",
        "Region size",
        "TP rate",
        "FP rate",
        "Precision",
        "Recall",
        "F-measure",
        "MCC",
        "ROC area",
        "PRC area",
    ),
)
"""As Evaluation metrics... lists them. The last are the columns of the per-class table."""
USUALLY_HIDDEN = frozenset({"Coverage", "Region size"})


def toggled(names: str) -> tuple[frozenset[str], list[str]]:
    """The figures that are hidden once each of these has been switched, and the names that are not known."""
    known = {name.casefold(): name for name in METRIC_NAMES}
    hidden, unknown = USUALLY_HIDDEN, []
    for name in filter(None, map(str.strip, names.split(","))):
        if name.casefold() in known:
            hidden ^= {known[name.casefold()]}
        else:
            unknown.append(name)
    return hidden, unknown


def summary_text(
    metrics: Metrics, entropy: bool = False, costs: CostMatrix | None = None, hidden: Container[str] = USUALLY_HIDDEN
) -> str:
    lines = _scores(metrics, entropy, costs, hidden) if metrics.total > 0 else ()
    return "".join(f"{line}\n" for line in (*(line for name, line in lines if name not in hidden), *_counts(metrics)))


def _scores(metrics: Metrics, entropy: bool, costs: CostMatrix | None, hidden: Container[str]) -> Iterator[_Named]:
    if metrics.is_nominal:
        yield "Correct", _share(metrics, "Correctly Classified Instances", metrics.correct)
        yield "Incorrect", _share(metrics, "Incorrectly Classified Instances", metrics.incorrect)
        yield "Kappa", _line("Kappa statistic", metrics.kappa)
        if costs:
            yield "Total cost", _line("Total Cost", cost := metrics.total_cost(costs))
            yield "Average cost", _line("Average Cost", cost / metrics.total)
    else:
        yield "Correlation", _line("Correlation coefficient", metrics.correlation)
    if entropy and metrics.has_priors and metrics.has_probabilities:
        yield from _entropy_lines(metrics)
    yield "MAE", _line("Mean absolute error", metrics.mean_absolute_error)
    yield "RMSE", _line("Root mean squared error", metrics.root_mean_squared_error)
    if metrics.has_priors:
        yield "RAE", _line("Relative absolute error", metrics.relative_absolute_error, " %")
        yield "RRSE", _line("Root relative squared error", metrics.root_relative_squared_error, " %")
    if metrics.has_probabilities and any(name not in hidden for name in USUALLY_HIDDEN):
        covered, size = (metrics.percent(float(total(each))) for each in metrics.row_regions())
        yield "Coverage", _line(f"Coverage of cases ({REGION_PROBABILITY} level)", covered, " %")
        if metrics.has_priors:
            yield "Region size", _line(f"Mean rel. region size ({REGION_PROBABILITY} level)", size, " %")


def _counts(metrics: Metrics) -> Iterator[str]:
    if metrics.unclassified > EPSILON:
        yield _share(metrics, "UnClassified Instances", metrics.unclassified)
    yield _line("Total Number of Instances", metrics.total)
    if metrics.ignored > 0:
        yield _line("Ignored Class Unknown Instances".ljust(43), metrics.ignored)


def _entropy_lines(metrics: Metrics) -> Iterator[_Named]:
    def bits(label: str, amount: float, weight: float = metrics.classified) -> str:
        return _line(label, amount, f" bits{aligned(float(ratio(amount, weight)), 12, 4)} bits/instance")

    found = metrics.information
    if metrics.is_nominal:
        relative = 100 * ratio(ratio(found.score, metrics.classified), ratio(found.prior_bits, metrics.total))
        yield "KB relative", _line("K&B Relative Info Score", float(relative), " %")
        yield "KB information", bits("K&B Information Score", found.score)
    yield "Complexity 0", bits("Class complexity | order 0", found.prior_bits, metrics.total)
    yield "Complexity scheme", bits("Class complexity | scheme", found.scheme_bits)
    yield "Complexity improvement", bits("Complexity improvement     (Sf)", found.prior_bits - found.scheme_bits)


def _share(metrics: Metrics, label: str, weight: float) -> str:
    return _line(label, weight, f"     {aligned(metrics.percent(weight), 12, 4)} %")


def _line(label: str, value: float, suffix: str = "") -> str:
    return f"{label:35}{aligned(value, 12, 4)}{suffix}"


def class_table_text(metrics: Metrics, labels: Sequence[str], areas: bool, hidden: Container[str]) -> str:
    is_shown = [name not in hidden for name in METRIC_NAMES[-len(_CLASS_COLUMNS) :]]

    def row(start: str, cells: Iterable[str], end: str) -> str:
        return f"{start:17}{''.join(compress(map(str.ljust, cells, _CLASS_COLUMNS.values()), is_shown))}{end}\n"

    def cell(value: float) -> str:
        return fixed(value, 3) if math.isfinite(value) else "?"

    table = metrics.by_class.as_table()
    if not areas:
        table[:, -2:] = np.nan
    return (
        "=== Detailed Accuracy By Class ===\n\n"
        + row("", _CLASS_COLUMNS, "Class")
        + "".join(row("", map(cell, figures), label) for figures, label in zip(table, labels, strict=True))
        + row("Weighted Avg.", (cell(metrics.weighted_average(column)) for column in table.T), "")
    )


def matrix_text(matrix: Floats, labels: Sequence[str]) -> str:
    # The widths follow Weka's arithmetic, slips and all: 2.7 does not count as fractional, and 1000 overflows.
    fractional = bool((matrix - np.rint(matrix) >= 0.01).any())
    digits = int(math.log(matrix.max()) / math.log(10) + 3 * fractional) if matrix.any() else 0
    width = 1 + max(digits, int(math.log(len(labels)) / math.log(26)))
    names = [_column_name(position) for position in range(len(labels))]
    heading = "".join(f" {name.rjust(width - 3)}   " if fractional else f" {name.rjust(width)}" for name in names)
    rows = "".join(
        "".join(f" {aligned(cell, width, 2 * fractional)}" for cell in cells) + f" | {name.rjust(width)} = {label}\n"
        for cells, name, label in zip(matrix.tolist(), names, labels, strict=True)
    )
    return f"=== Confusion Matrix ===\n\n{heading}   <-- classified as\n{rows}"


def _column_name(position: int) -> str:
    """a to z, then aa, ab and so on."""
    higher, letter = divmod(position, 26)
    return (_column_name(higher - 1) if higher else "") + chr(ord("a") + letter)
