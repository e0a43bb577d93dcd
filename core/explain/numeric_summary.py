"""The working behind the errors of a numeric prediction."""

from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure
from core.evaluation.metrics import Metrics

_A, _P, _M, _N = Var("a"), Var("p"), Var("m"), Var("n")


def numeric_summary_working(metrics: Metrics) -> Document:
    absolute, squared, baseline_absolute, baseline_squared = map(amount, metrics.error_sums)
    together, actual, predicted = map(amount, metrics.spreads)
    rows = amount(metrics.classified)
    misses, baseline_misses = ("Σ |", _P, " − ", _A, "|"), ("Σ |", _M, " − ", _A, "|")
    squares, baseline_squares = (("Σ (", guess, " − ", _A, ")", Sup("2")) for guess in (_P, _M))
    a_off, p_off = (("(", each, " − mean ", each, ")") for each in (_A, _P))

    def root(fraction: Fraction) -> Rich:
        return "√(", fraction, ")"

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
        Equation(
            "Mean absolute error", Fraction(misses, _N), Fraction(absolute, rows), figure(metrics.mean_absolute_error)
        ),
        Equation(
            "Root mean squared error",
            root(Fraction(squares, _N)),
            root(Fraction(squared, rows)),
            figure(metrics.root_mean_squared_error),
        ),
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
