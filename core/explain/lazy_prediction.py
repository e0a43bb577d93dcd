"""The working behind a prediction from the nearest neighbours."""

import numpy as np

from core.arrays import Floats, Ints, tally
from core.classifiers.lazy.distances import EuclideanDistance, ManhattanDistance
from core.classifiers.lazy.search import LazyModel, Poll
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure, joined
from core.errors import counted, shortened

_MOST_NEIGHBOURS = 25
_MOST_ATTRIBUTES = 6


def neighbours_working(model: LazyModel, case: Dataset, row_numbers: Ints | None) -> Document:
    """`row_numbers` has the number, from 1, that each stored row has in the user's table."""
    poll, stored = model.poll(case), model.stored
    if not len(poll.rows):
        return [Paragraph("No stored row can be a neighbour, so the prediction is that of ZeroR.")]
    attributes = (stored.predictors if len(stored.predictors) <= _MOST_ATTRIBUTES else []) + [stored.class_index or 0]
    near = stored.take(poll.rows[:_MOST_NEIGHBOURS])
    numbers = (poll.rows + 1 if row_numbers is None else row_numbers[poll.rows]).tolist()
    rows = [
        [
            str(numbers[line]),
            *(shortened(stored.attributes[index].text(near.column(index)[line], 4), 18) for index in attributes),
            figure(poll.distances[line]),
            amount(poll.votes[line]),
        ]
        for line in range(len(near))
    ]
    names = [shortened(stored.attributes[index].name, 18) for index in attributes]
    ties = (
        f" All {len(poll.rows)} rows that are as near as the last of them are listed."
        if len(poll.rows) > poll.k
        else ""
    )
    document: Document = [
        Heading("Nearest neighbours", 3),
        Paragraph(f"It looks for the {counted(poll.k, 'training row')} nearest to the case.{ties}"),
        Table(["Stored row" if row_numbers is None else "Row", *names, "Distance", "Vote"], rows),
    ]
    if len(near) < len(poll.rows):
        document.append(Paragraph(f"These are the first {len(near)}.", aside=True))
    return [*document, *_distance(poll, numbers[0]), *_ballot(poll, stored, model.distributions(case)[0])]


def _distance(poll: Poll, row_number: int) -> Document:
    if poll.differences is None:
        return []
    sizes = [amount(abs(each)) for each in poll.differences]
    formula: Rich = "the largest difference"
    numbers: Rich = ("max(", joined(", ", sizes), ")")
    if isinstance(poll.measure, EuclideanDistance):
        formula, numbers = (
            ("√(Σ difference", Sup("2"), ")"),
            ("√(", joined(" + ", ((each, Sup("2")) for each in sizes)), ")"),
        )
    elif isinstance(poll.measure, ManhattanDistance):
        formula, numbers = "Σ difference", joined(" + ", sizes)
    scaling = "" if poll.measure.dont_normalize else " Numbers are first scaled to lie from 0 to 1."
    return [
        Equation(f"Distance to row {row_number}", formula, numbers, figure(poll.distances[0])),
        Paragraph(f"Two labels differ by 0 or 1.{scaling} A missing value differs by as much as it could.", aside=True),
    ]


def _ballot(poll: Poll, stored: Dataset, answer: Floats) -> Document:
    document: Document = [Heading("The vote", 3), Paragraph(poll.rule)]
    values, cast = stored.class_values[poll.rows], amount(poll.votes.sum())
    if not stored.class_attribute.is_nominal:
        terms = joined(
            " + ", (f"{amount(vote)} × {amount(value)}" for vote, value in zip(poll.votes, values, strict=True))
        )
        mean = Equation("Prediction", Fraction("Σ vote × value", "Σ votes"), Fraction(terms, cast), figure(answer[0]))
        return [*document, mean]
    if poll.head_start:
        best, start = int(answer.argmax()), figure(poll.head_start)
        won = amount(tally(values.astype(np.intp), poll.votes, stored.class_count)[best])
        document += [
            Paragraph(f"Each class starts with 1/{len(stored)} = {start} of a vote, so that no probability is 0."),
            Equation(
                (Var("P"), f"({shortened(stored.class_attribute.labels[best], 24)})"),
                Fraction("its votes", "all votes"),
                Fraction(f"{start} + {won}", f"{stored.class_count} × {start} + {cast}"),
                figure(answer[best]),
            ),
        ]
    return document
