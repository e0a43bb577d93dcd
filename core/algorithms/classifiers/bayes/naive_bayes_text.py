"""The two ways in which a NaiveBayes model is printed."""

import math
from collections.abc import Iterator, Sequence

from core.algorithms.classifiers.bayes.estimators import Estimator, Kernels, LabelCounts, NormalCurve
from core.compat.numbers import aligned, java_double, rounded
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset


def table_text(header: Dataset, priors: LabelCounts, estimators: dict[int, list[Estimator]]) -> str:
    """A column for each class, a block of rows for each attribute."""
    labels = header.class_attribute.labels
    prior_cells = [f"({rounded(count / priors.total, 2)})" for count in priors.counts]
    blocks = [
        (header.attributes[index], list(_rows(header.attributes[index], each))) for index, each in estimators.items()
    ]
    cell_widths = [_cell_width(estimator) for each in estimators.values() for estimator in each]
    width = 1 + max(*map(len, labels), *map(len, prior_cells), *cell_widths)
    margin = 2 + max([12, *(_caption_width(attribute, rows) for attribute, rows in blocks)])

    def line(caption: str, cells: Sequence[str]) -> str:
        return caption + "".join(cell.rjust(width) for cell in cells)

    lines = [
        "Class".rjust(margin + width),
        line("Attribute".ljust(margin), labels),
        line(" " * margin, prior_cells),
        "=" * (margin + len(labels) * width + 1),
    ]
    for attribute, rows in blocks:
        lines += [attribute.name, *(line(f"  {caption}".ljust(margin + 1), cells) for caption, *cells in rows), ""]
    return "\n\n" + "\n".join(lines) + "\n"


def _rows(attribute: Attribute, estimators: list[Estimator]) -> Iterator[tuple[str, ...]]:
    columns = [_cells(estimator) for estimator in estimators]
    match estimators[0]:
        case LabelCounts():
            captions = [*attribute.labels, "[total]"]
        case NormalCurve():
            captions = ["mean", "std. dev.", "weight sum", "precision"]
        case Kernels():
            captions = ["[# kernels]", "[std. dev]", "[precision]"]
            captions += [f"K{number}: mean (weight)" for number in range(1, max(map(len, columns)) - 2)]
            # A class with fewer kernels has dashes below its last, and one with none has zeros.
            columns = [cells + ["--" if len(cells) > 3 else "0"] * (len(captions) - len(cells)) for cells in columns]
    return zip(captions, *columns, strict=True)


def _cells(estimator: Estimator) -> list[str]:
    match estimator:
        case LabelCounts(counts, total):
            return [java_double(count) for count in (*counts, total)]
        case NormalCurve(mean, deviation, weight, precision):
            return [rounded(figure, 4) for figure in (mean, deviation, weight, precision)]
        case Kernels(centres, weights, deviation, _, precision):
            kernels = [
                f"{rounded(mean, 4)} ({rounded(weight, 1)})" for mean, weight in zip(centres, weights, strict=True)
            ]
            return [str(len(centres)), rounded(deviation, 4), rounded(precision, 4), *kernels]


def _cell_width(estimator: Estimator) -> int:
    """Weka sizes a normal curve's cells by its mean alone, and kernels' by their K lines. So text can overflow."""
    if isinstance(estimator, Kernels):
        return max(map(len, _cells(estimator)[3:]), default=0)
    if isinstance(estimator, LabelCounts):
        return max(map(len, _cells(estimator)))
    digits = math.log(max(abs(estimator.mean), estimator.precision)) / math.log(10)
    return int(6 + (digits if 0 <= digits < math.inf else 1))


def _caption_width(attribute: Attribute, rows: list[tuple[str, ...]]) -> int:
    captions = [len(label) + 2 for label in attribute.labels] or [len(rows[-1][0])]
    return max(len(attribute.name), *captions)


def old_text(header: Dataset, priors: LabelCounts, estimators: dict[int, list[Estimator]]) -> str:
    """A paragraph for each class."""
    return "".join(
        f"\n\nClass {label}: Prior probability = {aligned(priors.counts[position] / priors.total, 4, 2)}\n\n"
        + "".join(
            f"{header.attributes[index].name}:  {_sentence(each[position])}\n" for index, each in estimators.items()
        )
        for position, label in enumerate(header.class_attribute.labels)
    )


def _sentence(estimator: Estimator) -> str:
    match estimator:
        case LabelCounts(counts, total):
            *cells, whole = (rounded(count, 2) if total > 1 else java_double(count) for count in (*counts, total))
            return f"Discrete Estimator. Counts =  {' '.join(cells)}  (Total = {whole})"
        case NormalCurve(mean, deviation, weight, precision):
            return (
                f"Normal Distribution. Mean = {rounded(mean, 4)} StandardDev = {rounded(deviation, 4)} "
                f"WeightSum = {rounded(weight, 4)} Precision = {java_double(precision)}"
            )
        case Kernels(centres, weights, deviation, _, precision, all_single):
            text = f"{len(centres)} Normal Kernels. \nStandardDev = {aligned(deviation, 6, 4)} "
            text += f"Precision = {java_double(precision)}  \n"
            text += ("Means =" + "".join(f" {java_double(mean)}" for mean in centres)) if len(centres) else "Mean = 0"
            return text if all_single else text + "\nWeights = " + "".join(f" {java_double(each)}" for each in weights)
