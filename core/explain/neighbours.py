"""The working behind a prediction from the nearest neighbours."""

from collections.abc import Callable

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Var, amount, figure, joined
from core.explain.hooks import Query, distance_formula
from core.scheme.kinds.neighbours import LazyModel, Neighbours
from core.support.arrays import Floats, Ints, tally
from core.support.errors import counted, shortened

_MOST_NEIGHBOURS = 25
_MOST_ATTRIBUTES = 6


def neighbours_working(
    model: LazyModel, query: Query, k: int, vote: Callable[[Neighbours], Floats], rule: str, head_start: float = 0
) -> Document:
    """`vote` gives each neighbour's vote, and `rule` says that in words. Every class starts with `head_start`."""
    stored = model.stored
    found = next(model.neighbours(query.row, k))
    votes = vote(found)
    row_numbers = _row_numbers(stored, *query.training) if query.training else None
    if not len(found.rows):
        return [Paragraph("No stored row can be a neighbour, so the prediction is that of ZeroR.")]
    attributes = (stored.predictors if len(stored.predictors) <= _MOST_ATTRIBUTES else []) + [stored.class_index or 0]
    near = stored.take(found.rows[:_MOST_NEIGHBOURS])
    numbers = (found.rows + 1 if row_numbers is None else row_numbers[found.rows]).tolist()
    rows = [
        [
            str(numbers[line]),
            *(shortened(stored.attributes[index].text(near.column(index)[line], 4), 18) for index in attributes),
            figure(found.distances[line]),
            amount(votes[line]),
        ]
        for line in range(len(near))
    ]
    names = [shortened(stored.attributes[index].name, 18) for index in attributes]
    ties = f" All {len(found.rows)} rows that are as near as the last of them are listed."
    ties = ties if len(found.rows) > k else ""
    document: Document = [
        Heading("Nearest neighbours", 3),
        Paragraph(f"It looks for the {counted(k, 'training row')} nearest to the case.{ties}"),
        Table(["Stored row" if row_numbers is None else "Row", *names, "Distance", "Vote"], rows),
    ]
    if len(near) < len(found.rows):
        document.append(Paragraph(f"These are the first {len(near)}.", aside=True))
    document += [*_distance(model, query, found, numbers[0]), Heading("The vote", 3), Paragraph(rule)]
    return document + _vote_count(stored, found, votes, head_start, query.distribution)


def _row_numbers(stored: Dataset, data: Dataset, rows: Ints) -> Ints | None:
    """The number, from 1, of each stored row in the user's table, unless a filter has drawn or shuffled them."""
    rows = rows[~np.isnan(data.class_values[rows])][-len(stored) :]
    return rows + 1 if np.array_equal(data.class_values[rows], stored.class_values) else None


def _distance(model: LazyModel, query: Query, found: Neighbours, row_number: int) -> Document:
    if (differences := model.search.differences(model, query.row, found.rows[0])) is None:
        return []
    formula = distance_formula(model.search.distance, [amount(abs(each)) for each in differences])
    scaling = "" if model.search.distance.dont_normalize else " Numbers are first scaled to lie from 0 to 1."
    return [
        Equation(f"Distance to row {row_number}", *formula, figure(found.distances[0])),
        Paragraph(f"Two labels differ by 0 or 1.{scaling} A missing value differs by as much as it could.", aside=True),
    ]


def _vote_count(stored: Dataset, found: Neighbours, votes: Floats, head_start: float, answer: Floats) -> Document:
    values = stored.class_values[found.rows]
    total = amount(votes.sum())
    if not stored.class_attribute.is_nominal:
        terms = joined(" + ", (f"{amount(vote)} × {amount(value)}" for vote, value in zip(votes, values, strict=True)))
        return [
            Equation("Prediction", Fraction("Σ vote × value", "Σ votes"), Fraction(terms, total), figure(answer[0]))
        ]
    if not head_start:
        return []
    best = int(answer.argmax())
    start = figure(head_start)
    won = amount(tally(values.astype(np.intp), votes, stored.class_count)[best])
    name = (Var("P"), f"({shortened(stored.class_attribute.labels[best], 24)})")
    numbers = Fraction(f"{start} + {won}", f"{stored.class_count} × {start} + {total}")
    return [
        Paragraph(f"Each class starts with 1/{len(stored)} = {start} of a vote, so that no probability is 0."),
        Equation(name, Fraction("its votes", "all votes"), numbers, figure(answer[best])),
    ]
