"""The working behind a prediction from the nearest neighbours."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Var, amount, figure, joined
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
    if not len(found.rows):
        return [Paragraph("No stored row can be a neighbour, so the prediction is that of ZeroR.")]
    ties = f" All {len(found.rows)} rows that are as near as the last of them are listed."
    ties = ties if len(found.rows) > k else ""
    columns = {"Distance": map(figure, found.distances), "Vote": map(amount, votes)}
    document: Document = [
        Heading("Nearest neighbours", 3),
        Paragraph(f"It looks for the {counted(k, 'training row')} nearest to the case.{ties}"),
        *rows_table(stored, query, found.rows, columns),
    ]
    document += [
        *_distance(model, query, found, row_numbers(stored, query)[1][found.rows[0]]),
        Heading("The vote", 3),
        Paragraph(rule),
    ]
    return document + _vote_count(stored, found, votes, head_start, query.distribution)


def rows_table(
    stored: Dataset, query: Query, rows: Ints, columns: Mapping[str, Iterable[Rich]], most: int = _MOST_NEIGHBOURS
) -> Document:
    """The first of these stored rows, with their values if those are few, and then more columns, by heading."""
    attributes = (stored.predictors if len(stored.predictors) <= _MOST_ATTRIBUTES else []) + [stored.class_index or 0]
    shown = stored.take(rows[:most])
    title, numbers = row_numbers(stored, query)
    values = [
        [shortened(stored.attributes[index].text(value, 4), 18) for value in shown.column(index)]
        for index in attributes
    ]
    lines = [list(line) for line in zip(map(str, numbers[rows[:most]]), *values, *columns.values(), strict=False)]
    table = Table([title, *(shortened(stored.attributes[index].name, 18) for index in attributes), *columns], lines)
    return [table, Paragraph(f"These are the first {most}.", aside=True)] if len(rows) > most else [table]


def row_numbers(stored: Dataset, query: Query) -> tuple[str, Ints]:
    """What to call the stored rows, and each one's number: in the user's table, unless a filter has moved them."""
    if query.training:
        data, rows = query.training
        rows = rows[~np.isnan(data.class_values[rows])][-len(stored) :]
        if np.array_equal(data.class_values[rows], stored.class_values):
            return "Row", rows + 1
    return "Stored row", np.arange(len(stored)) + 1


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
