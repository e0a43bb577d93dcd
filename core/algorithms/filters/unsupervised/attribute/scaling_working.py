"""What Normalize, Center and Standardize learn about an attribute, and what they make of its values."""

from functools import partial

import numpy as np

from core.algorithms.filters.unsupervised.attribute.scaling import Center, Normalize, Standardize
from core.algorithms.filters.working_parts import (
    MOST_ATTRIBUTES,
    first_lines,
    mean_working,
    number,
    operand,
    series,
    weighted,
)
from core.dataset.summary import Spread, known_values
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Rich, Sup, Var, figure, root
from core.explain.hooks import StepWorking, step_working
from core.support.arrays import Floats
from core.support.errors import shortened

_X = Var("x")


@step_working.register(Normalize)
@step_working.register(Center)
def _working(scheme: Normalize | Center, data: Dataset) -> StepWorking:
    return StepWorking(scheme.chosen(data), partial(_attribute, scheme, data), "new values", "scaled", MOST_ATTRIBUTES)


def _attribute(scheme: Normalize | Center, data: Dataset, index: int) -> Document:
    document: Document = [Heading(shortened(data.attributes[index].name))]
    values, weights = known_values(data, index)
    spread = scheme.spread(data, index)
    if not len(values) or not (weights.any() or isinstance(scheme, Normalize)):
        return [*document, Paragraph("No known value counts, so it stays as it is.")]
    [(_, scaled)] = scheme.converted(data, index, values)
    if isinstance(scheme, Normalize):
        document += _limits(spread)
    else:
        document.append(mean_working(values, weights, spread.mean))
    if isinstance(scheme, Standardize):
        document += _deviation(values, weights, spread)
    rows = np.flatnonzero(~np.isnan(data.column(index)))

    def line(place: int) -> list[Rich]:
        numbers = _rule(scheme, spread, values[place])[1]
        return [data.row_name(rows[place]), number(values[place]), numbers, figure(scaled[place])]

    document.append(Equation(f"Row {data.row_name(rows[0])}", *_rule(scheme, spread, values[0]), figure(scaled[0])))
    document += first_lines(["Row", _X, "Working", "New value"], len(rows), line)
    if len(rows) < len(data):
        document.append(Paragraph("Missing values play no part, and stay missing.", aside=True))
    return document


def _limits(spread: Spread) -> Document:
    if not spread.maximum > spread.minimum:
        return [Paragraph("All its values are the same, so there is no range to divide by. Each becomes 0.")]
    return [Paragraph(f"Its values run from min = {number(spread.minimum)} to max = {number(spread.maximum)}.")]


def _deviation(values: Floats, weights: Floats, spread: Spread) -> Document:
    if not _varies(spread):
        return [Paragraph("It has no deviation to divide by, so its values are only shifted.")]

    def square(place: int) -> Rich:
        return weighted(weights, place, (f"({number(values[place])} − {operand(spread.mean)})", Sup("2")))

    weight, count = ("", "count") if (weights == 1).all() else ("weight × ", "Σ weights")
    formula = Fraction((f"Σ {weight}(", _X, " − mean)", Sup("2")), f"{count} − 1")
    squares = number(spread.deviation**2 * (weights.sum() - 1))
    return [
        Equation("Squares", formula.top, series(len(values), square), squares),
        Equation(
            "Deviation",
            root(Fraction("squares", formula.bottom)),
            root(Fraction(squares, f"{number(weights.sum())} − 1")),
            number(spread.deviation),
        ),
        Paragraph("This is the sample deviation. A book that divides by the count gets a smaller one.", aside=True),
    ]


def _varies(spread: Spread) -> bool:
    return spread.maximum > spread.minimum and spread.deviation > 0


def _rule(scheme: Normalize | Center, spread: Spread, value: float) -> tuple[Rich, Rich]:
    """The formula, and the same with this value put in."""
    if isinstance(scheme, Center):
        shift = (_X, " − mean"), f"{number(value)} − {operand(spread.mean)}"
        if isinstance(scheme, Standardize) and _varies(spread):
            return Fraction(shift[0], "deviation"), Fraction(shift[1], number(spread.deviation))
        return shift
    if not spread.maximum > spread.minimum:
        return "", ""
    least = operand(spread.minimum)
    formula = Fraction((_X, " − min"), "max − min")
    numbers = Fraction(f"{number(value)} − {least}", f"{number(spread.maximum)} − {least}")
    if (scheme.scale, scheme.translation) == (1, 0):
        return formula, numbers
    return (formula, " × scale + translation"), (numbers, f" × {operand(scheme.scale)} + {operand(scheme.translation)}")
