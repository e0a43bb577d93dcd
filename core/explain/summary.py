"""The working behind the figures of a classifier's summary."""

import math
from dataclasses import replace

import numpy as np

from core.compat.arithmetic import totals
from core.documents.blocks import Document, Equation, Figure, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Strong, Sub, Sup, Var, amount, figure, joined, root, share
from core.evaluation.metrics import Metrics
from core.evaluation.predictions import Predictions
from core.figures.result_plots import predictions_chart
from core.formats.cost_matrix import CostMatrix
from core.support.arrays import Floats, Ints
from core.support.errors import shortened

_MOST_NAMED_COLUMNS = 6
_MOST_MATRIX_ROWS = 30
_OBSERVED, _CHANCE = (Var("p"), Sub("o")), (Var("p"), Sub("e"))
_A, _P, _M, _N = Var("a"), Var("p"), Var("m"), Var("n")


def summary_working(
    predictions: Predictions, labels: range = range(1), test: str = "", costs: CostMatrix | None = None
) -> Document:
    """Accuracy and kappa, then the figures of the classes at these positions. `test` ends the first heading."""
    metrics = Metrics(predictions)
    if not metrics.classified > 0:
        return [Paragraph("No test row has both a class and a prediction, so there is no score to work out.")]
    if not metrics.is_nominal:
        return _numeric_working(metrics)
    names = [shortened(label, 32) for label in predictions.data.class_attribute.labels]
    document: Document = [Heading(f"Accuracy and kappa {test}".rstrip()), *_agreement(metrics, names)]
    document += _cost_working(metrics, costs) if costs else []
    for label in labels:
        document += _one_class(metrics, names, label)
    return document


def predictions_figure(predictions: Predictions) -> Document:
    chart = predictions_chart(predictions)
    if not chart:
        return [Paragraph("The test rows give nothing to plot.", aside=True)]
    return [Figure(replace(chart[0], inches=(6, 4.2)), chart[1])]


def _agreement(metrics: Metrics, names: list[str]) -> Document:
    actual = totals(metrics.matrix)
    predicted = totals(metrics.matrix.T)
    whole = metrics.classified
    occurring = np.flatnonzero(actual + predicted)
    diagonal = joined(" + ", (amount(metrics.matrix[label, label]) for label in occurring))
    products = joined(" + ", (f"{amount(actual[label])} × {amount(predicted[label])}" for label in occurring))
    observed, chance = figure(metrics.observed_agreement), figure(metrics.chance_agreement)
    marks = np.full(metrics.matrix.shape, None)
    np.fill_diagonal(marks, Mark.GOOD)
    document: Document = _matrix(metrics.matrix, names, marks)
    if metrics.unclassified:
        remark = f"Rows of weight {amount(metrics.unclassified)} got no prediction. They count against the accuracy, "
        document.append(Paragraph(remark + "but are not in the matrix, and so not in kappa.", aside=True))
    accuracy = Fraction(diagonal, amount(metrics.total))
    document += [
        Equation("Accuracy", Fraction("rows on the diagonal", "all rows"), accuracy, f"{figure(metrics.accuracy)}%"),
        Paragraph(
            "Kappa allows for luck. Guessing each class as often as the classifier named it would be right some of "
            "the time: that is the chance agreement."
        ),
        Equation(("Observed agreement ", _OBSERVED), "", share(metrics.correct, whole), observed),
        Equation(
            ("Chance agreement ", _CHANCE),
            Fraction("Σ row total × column total", ("rows", Sup("2"))),
            Fraction(products, (amount(whole), Sup("2"))),
            chance,
        ),
    ]
    if not metrics.chance_agreement < 1:
        return [*document, Paragraph("With one class in play, the formula would divide by 0. Kappa is given as 1.")]
    formula = Fraction((_OBSERVED, " − ", _CHANCE), ("1 − ", _CHANCE))
    return [
        *document,
        Equation("Kappa", formula, Fraction(f"{observed} − {chance}", f"1 − {chance}"), figure(metrics.kappa)),
        Paragraph("1 is perfect, 0 is no better than chance, and below 0 is worse.", aside=True),
    ]


def _one_class(metrics: Metrics, names: list[str], label: int) -> Document:
    tp, fn, fp, tn = (amount(each[label]) for each in metrics.outcomes)
    figures = metrics.by_class
    name = names[label]
    precision, recall = figure(figures.precision[label]), figure(figures.recall[label])
    marks = np.full(metrics.matrix.shape, Mark.CHOSEN)
    marks[label] = Mark.OTHER
    marks[:, label] = Mark.BAD
    marks[label, label] = Mark.GOOD
    key = Table(
        ["Cells", "Meaning", "Rows"],
        [
            ["TP", f"true positives: {name}, and classified so", tp],
            ["FN", f"false negatives: {name}, but classified otherwise", fn],
            ["FP", f"false positives: not {name}, but classified so", fp],
            ["TN", f"true negatives: not {name}, and not classified so", tn],
        ],
        {(line, 0): mark for line, mark in enumerate([Mark.GOOD, Mark.OTHER, Mark.BAD, Mark.CHOSEN])},
    )

    def rate(title: str, top: str, bottom: str, part: str, other: str, values: Floats) -> Equation:
        numbers = Fraction(part, f"{part} + {other}")
        return Equation(title, Fraction(top, f"{top} + {bottom}"), numbers, figure(values[label]))

    document: Document = [Heading(f"Class {name}"), *_matrix(metrics.matrix, names, marks), key]
    document += [
        rate("TP rate, or recall", "TP", "FN", tp, fn, figures.recall),
        rate("FP rate", "FP", "TN", fp, tn, figures.fp_rate),
        rate("Precision", "TP", "FP", tp, fp, figures.precision),
        Equation(
            "F-measure",
            Fraction("2 × precision × recall", "precision + recall"),
            Fraction(f"2 × {precision} × {recall}", f"{precision} + {recall}"),
            figure(figures.f_measure[label]),
        ),
        Equation(
            "MCC",
            Fraction("TP × TN − FP × FN", "√((TP + FP)(TP + FN)(TN + FP)(TN + FN))"),
            Fraction(f"{tp} × {tn} − {fp} × {fn}", f"√(({tp} + {fp})({tp} + {fn})({tn} + {fp})({tn} + {fn}))"),
            figure(figures.mcc[label]),
        ),
    ]
    if math.isnan(figures.mcc[label]):
        document.append(Paragraph("A figure is ? where its formula would divide by 0.", aside=True))
    return document


def _matrix(matrix: Floats, names: list[str], marks: np.ndarray) -> Document:
    """With row and column totals. `marks` has a Mark or None for each cell."""
    shown: Ints = np.arange(len(names))
    if len(shown) > _MOST_NAMED_COLUMNS:
        shown = np.flatnonzero(matrix.any(axis=0) | matrix.any(axis=1))
    if len(shown) > _MOST_MATRIX_ROWS:
        return [Paragraph(f"The matrix of {len(shown)} classes is too large to show here. The text has it.", True)]
    heads = sides = [names[label] for label in shown]
    if len(shown) > _MOST_NAMED_COLUMNS:
        heads, sides = [str(label + 1) for label in shown], [f"{label + 1}: {names[label]}" for label in shown]
    cells = matrix[np.ix_(shown, shown)]
    rows: list[list[Rich]] = [
        [side, *map(amount, line), Strong(amount(line.sum()))] for side, line in zip(sides, cells, strict=True)
    ]
    rows.append(["Total", *(Strong(amount(each)) for each in [*cells.sum(axis=0), cells.sum()])])
    marked = {(line, column + 1): mark for (line, column), mark in np.ndenumerate(marks[np.ix_(shown, shown)]) if mark}
    return [Table(["Actual ↓  Predicted →", *heads, "Total"], rows, marked)]


def _cost_working(metrics: Metrics, costs: CostMatrix) -> Document:
    total = metrics.total_cost(costs)
    cells = np.argwhere(metrics.matrix * costs.array)
    terms = [f"{amount(metrics.matrix[a, b])} × {amount(costs.cells[a][b])}" for a, b in cells]
    remark = "The costs only score the predictions. To let them change the predictions, use CostSensitiveClassifier."
    if metrics.unclassified:
        terms.append(amount(total - (metrics.matrix * costs.array).sum()))
        remark += " The last term is for the unclassified rows, each at the largest cost for its class."
    average = share(total, metrics.total)
    return [
        Heading("Costs"),
        Equation("Total cost", "Σ rows in a cell of the matrix × its cost", joined(" + ", terms), amount(total)),
        Equation("Average cost", Fraction("total cost", "all rows"), average, figure(total / metrics.total)),
        Paragraph(remark, aside=True),
    ]


def _numeric_working(metrics: Metrics) -> Document:
    absolute, squared, baseline_absolute, baseline_squared = map(amount, metrics.error_sums)
    together, actual, predicted = map(amount, metrics.centred_spreads)
    rows = amount(metrics.classified)
    mae, rmse = figure(metrics.mean_absolute_error), figure(metrics.root_mean_squared_error)
    misses, baseline_misses = ("Σ |", _P, " − ", _A, "|"), ("Σ |", _M, " − ", _A, "|")
    squares, baseline_squares = (("Σ (", guess, " − ", _A, ")", Sup("2")) for guess in (_P, _M))
    a_off, p_off = (("(", each, " − mean ", each, ")") for each in (_A, _P))

    relative: Document = [
        Paragraph(("The relative errors compare with always predicting ", _M, ", the mean of the training rows.")),
        Equation(
            "Relative absolute error",
            Fraction((misses, " / ", _N), (baseline_misses, " / ", _N)),
            Fraction(f"{absolute} / {rows}", f"{baseline_absolute} / {amount(metrics.total)}"),
            f"{figure(metrics.relative_absolute_error)}%",
        ),
        Equation(
            "Root relative squared error",
            root(Fraction((squares, " / ", _N), (baseline_squares, " / ", _N))),
            root(Fraction(f"{squared} / {rows}", f"{baseline_squared} / {amount(metrics.total)}")),
            f"{figure(metrics.root_relative_squared_error)}%",
        ),
    ]
    return [
        Heading("Errors"),
        Paragraph((_A, " is a test row's actual value, ", _P, " the prediction, and ", _N, " the number of rows.")),
        Equation("Mean absolute error", Fraction(misses, _N), Fraction(absolute, rows), mae),
        Equation("Root mean squared error", root(Fraction(squares, _N)), root(Fraction(squared, rows)), rmse),
        *(relative if metrics.has_priors else []),
        Heading("Correlation"),
        Equation(
            Var("r"),
            Fraction(("Σ ", a_off, p_off), ("√(Σ ", a_off, Sup("2"), " × Σ ", p_off, Sup("2"), ")")),
            Fraction(together, f"√({actual} × {predicted})"),
            figure(metrics.correlation),
        ),
        Paragraph("At 1, predictions rise and fall with the actual values. If either never varies, it is 0.", True),
    ]
