"""What the workings of the filters share. Each shows a few lines, and says how many there are."""

from collections.abc import Callable, Sequence
from functools import partial

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, Rich, amount, figure, joined
from core.explain.hooks import StepWorking
from core.support.arrays import Floats

MOST_LINES = 20
MOST_ATTRIBUTES = 12
"""In a printed working. The window offers them all."""

_MOST_ROWS = 4
_ENDS = 13  # more terms than `joined` shows


def number(value: float) -> str:
    """As `amount`, but a small value keeps its digits."""
    return f"{value:.5g}".replace("e", "E") if 1e-12 < abs(value) < 0.01 else amount(value)


def operand(value: float) -> str:
    """In brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def added(terms: Floats) -> Rich:
    return joined(" + ", (f"({figure(each)})" if each < 0 else figure(each) for each in terms))


def series(count: int, term: Callable[[int], Rich]) -> Rich:
    """A sum of so many terms, of which only those that show are written."""
    return joined(" + ", map(term, [*range(min(count - 1, _ENDS)), count - 1]))


def weighted(weights: Floats, place: int, term: Rich) -> Rich:
    return term if weights[place] == 1 else (f"{number(weights[place])} × ", term)


def mean_working(values: Floats, weights: Floats, mean: float) -> Equation:
    formula = Fraction("Σ values", "count") if (weights == 1).all() else Fraction("Σ weight × value", "Σ weights")
    terms = series(len(values), lambda place: weighted(weights, place, operand(values[place])))
    return Equation("Mean", formula, Fraction(terms, number(weights.sum())), number(mean))


def first_lines(headings: Sequence[Rich], count: int, line: Callable[[int], Sequence[Rich]]) -> Document:
    """A table with the first of `count` lines."""
    table = Table(headings, [line(place) for place in range(min(count, MOST_LINES))])
    if count <= MOST_LINES:
        return [table]
    return [table, Paragraph(f"These are the first {MOST_LINES} of {count}.", aside=True)]


def row_by_row(
    data: Dataset, noun: str, title: str, learnt: Callable[[], Document], row: Callable[[int], Document]
) -> StepWorking:
    """For a filter that mixes attributes: what it learnt, under `title`, and then what becomes of each row."""
    return StepWorking(
        range(len(data) + 1),
        partial(_part, learnt, row),
        noun,
        "worked out",
        1 + _MOST_ROWS,
        lambda part: f"Row {data.row_name(part - 1)}" if part else title,
    )


def _part(learnt: Callable[[], Document], row: Callable[[int], Document], part: int) -> Document:
    return row(part - 1) if part else learnt()
