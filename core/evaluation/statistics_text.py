"""The three blocks of figures in a report: the summary, the per-class table and the confusion matrix."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.compat.arithmetic import EPSILON, ratio
from core.compat.numbers import aligned, fixed
from core.evaluation.metrics import Metrics
from core.formats.cost_matrix import CostMatrix
from core.support.arrays import Floats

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


def summary_text(metrics: Metrics, entropy: bool = False, costs: CostMatrix | None = None) -> str:
    return "".join(f"{line}\n" for line in _summary_lines(metrics, entropy, costs))


def _summary_lines(metrics: Metrics, entropy: bool, costs: CostMatrix | None) -> Iterator[str]:
    def share(label: str, weight: float) -> str:
        return _line(label, weight, f"     {aligned(metrics.percent(weight), 12, 4)} %")

    if metrics.total > 0:
        if metrics.is_nominal:
            yield share("Correctly Classified Instances", metrics.correct)
            yield share("Incorrectly Classified Instances", metrics.incorrect)
            yield _line("Kappa statistic", metrics.kappa)
            if costs:
                yield _line("Total Cost", cost := metrics.total_cost(costs))
                yield _line("Average Cost", cost / metrics.total)
            if entropy and metrics.has_priors:
                yield from _entropy_lines(metrics)
        else:
            yield _line("Correlation coefficient", metrics.correlation)
        yield _line("Mean absolute error", metrics.mean_absolute_error)
        yield _line("Root mean squared error", metrics.root_mean_squared_error)
        if metrics.has_priors:
            yield _line("Relative absolute error", metrics.relative_absolute_error, " %")
            yield _line("Root relative squared error", metrics.root_relative_squared_error, " %")
    if metrics.unclassified > EPSILON:
        yield share("UnClassified Instances", metrics.unclassified)
    yield _line("Total Number of Instances", metrics.total)
    if metrics.ignored > 0:
        yield _line("Ignored Class Unknown Instances".ljust(43), metrics.ignored)


def _entropy_lines(metrics: Metrics) -> Iterator[str]:
    def bits(label: str, amount: float, weight: float = metrics.classified) -> str:
        return _line(label, amount, f" bits{aligned(float(ratio(amount, weight)), 12, 4)} bits/instance")

    found = metrics.information
    relative = 100 * ratio(ratio(found.score, metrics.classified), ratio(found.prior_bits, metrics.total))
    yield _line("K&B Relative Info Score", float(relative), " %")
    yield bits("K&B Information Score", found.score)
    yield bits("Class complexity | order 0", found.prior_bits, metrics.total)
    yield bits("Class complexity | scheme", found.scheme_bits)
    yield bits("Complexity improvement     (Sf)", found.prior_bits - found.scheme_bits)


def _line(label: str, value: float, suffix: str = "") -> str:
    return f"{label:35}{aligned(value, 12, 4)}{suffix}"


def class_table_text(metrics: Metrics, labels: Sequence[str], areas: bool = True) -> str:
    def row(start: str, cells: Iterable[str], end: str) -> str:
        return f"{start:17}{''.join(map(str.ljust, cells, _CLASS_COLUMNS.values()))}{end}\n"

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
