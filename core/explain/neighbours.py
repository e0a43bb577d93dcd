"""The working behind a prediction from the nearest neighbours."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Var, amount, figure, joined
from core.explain.hooks import Query, distance_formula
from core.scheme.kinds.neighbours import LazyModel, Neighbours
from core.support.arrays import Floats, Ints, tally
from core.support.errors import counted, shortened

_MOST_NEIGHBOURS = 25
_MOST_RANKED = 30
_MOST_ATTRIBUTES = 6
_MOST_SCALED = 10
_MOST_CLASSES = 10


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
    nearest = row_names(stored, query, found.rows[:1])[1][0]
    document += [
        *_scaling(model, query, found.rows[0], nearest),
        *_distance(model, query, found, nearest),
        Heading("The vote", 3),
        Paragraph(rule),
    ]
    document += _vote_count(stored, found, votes, head_start, query.distribution)
    return document + _ranking(model, query, len(found.rows))


def rows_table(
    stored: Dataset, query: Query, rows: Ints, columns: Mapping[str, Iterable[Rich]], most: int = _MOST_NEIGHBOURS
) -> Document:
    """The first of these stored rows, with their values if those are few, and then more columns, by heading."""
    attributes = (stored.predictors if len(stored.predictors) <= _MOST_ATTRIBUTES else []) + [stored.class_index or 0]
    shown = stored.take(rows[:most])
    title, names = row_names(stored, query, rows[:most])
    values = [
        [shortened(stored.attributes[index].text(value, 4), 18) for value in shown.column(index)]
        for index in attributes
    ]
    lines = [list(line) for line in zip(names, *values, *columns.values(), strict=False)]
    table = Table([title, *(shortened(stored.attributes[index].name, 18) for index in attributes), *columns], lines)
    return [table, Paragraph(f"These are the first {most}.", aside=True)] if len(rows) > most else [table]


def row_names(stored: Dataset, query: Query, rows: Ints) -> tuple[str, list[str]]:
    """What to call stored rows, and these rows' names or numbers: in the user's table, unless a filter moved them."""
    if query.training:
        data, learnt = query.training
        learnt = learnt[~np.isnan(data.class_values[learnt])][-len(stored) :]
        if np.array_equal(data.class_values[learnt], stored.class_values) and stored.row_names is None:
            return "Row", [shortened(data.row_name(row), 18) for row in learnt[rows]]
    return "Stored row" if stored.row_names is None else "Row", [shortened(stored.row_name(row), 18) for row in rows]


def _ranking(model: LazyModel, query: Query, voter_count: int) -> Document:
    sums = next(model.search.all_sums(model, query.row))
    order = np.argsort(sums, kind="stable")[: np.isfinite(sums).sum()]
    if len(order) <= voter_count or voter_count >= _MOST_RANKED:
        return []
    distances = model.search.distance.from_sums(sums[order[:_MOST_RANKED]])
    columns: dict[str, Iterable[Rich]] = {
        "Distance": map(figure, distances),
        "Rank": map(str, distances.searchsorted(distances) + 1),
    }
    return [
        Heading("Every distance, nearest first", 3),
        Paragraph(f"The case is compared with {counted(len(order), 'row')}. Equal distances share a rank."),
        *rows_table(model.stored, query, order, columns, _MOST_RANKED),
    ]


def _scaling(model: LazyModel, query: Query, row: int, name: str) -> Document:
    """How the numbers of the case and of one stored row are scaled."""
    stored = model.stored
    numeric = [index for index in model.compared if not stored.attributes[index].is_nominal]
    if model.search.distance.dont_normalize or not numeric or is_sparse(stored):
        return []
    lines: list[list[Rich]] = []
    for index in numeric[:_MOST_SCALED]:
        seen = np.concatenate([data.column(index) for data in (stored, *model.earlier_queries, query.row)])
        low, high = np.fmin.reduce(seen), np.fmax.reduce(seen)
        cells = [_scaled(value, low, high) for value in (query.row.column(index)[0], stored.column(index)[row])]
        lines.append([shortened(stored.attributes[index].name, 18), *cells])
    remark = "The least and the greatest are those of the training rows and the case"
    remark += ", and of the rows that were tested before it." if model.earlier_queries else "."
    if len(numeric) > _MOST_SCALED:
        remark += f" These are the first {_MOST_SCALED} numeric attributes."
    return [
        Paragraph(("Each number is scaled to ", Fraction("value − least", "greatest − least"), ".")),
        Table(["Scaled", "The case", f"Row {name}"], lines),
        Paragraph(remark, aside=True),
    ]


def _scaled(value: float, low: float, high: float) -> Rich:
    if np.isnan(value):
        return "missing"
    if low == high:
        return "0, as all are equal"
    least = f"({amount(low)})" if low < 0 else amount(low)
    numbers = Fraction(f"{amount(value)} − {least}", f"{amount(high)} − {least}")
    return numbers, " = ", figure((value - low) / (high - low))


def _distance(model: LazyModel, query: Query, found: Neighbours, name: str) -> Document:
    if (differences := model.search.differences(model, query.row, found.rows[0])) is None:
        return []
    formula = distance_formula(model.search.distance, [amount(abs(each)) for each in differences])
    scaling = "" if model.search.distance.dont_normalize else " Numbers are first scaled to lie from 0 to 1."
    return [
        Equation(f"Distance to row {name}", *formula, figure(found.distances[0])),
        Paragraph(f"Two labels differ by 0 or 1.{scaling} A missing value differs by as much as it could.", aside=True),
    ]


def _plain_vote(stored: Dataset, votes: Floats, answer: Floats) -> Document:
    """Each class's share of the votes, as worked by hand, beside the probability that the model gives."""
    if not (total := votes.sum()) > 0:
        return []
    lines: list[list[Rich]] = []
    for code in np.argsort(-votes, kind="stable")[:_MOST_CLASSES]:
        plain = Fraction(amount(votes[code]), amount(total)), " = ", figure(votes[code] / total)
        lines.append([shortened(stored.class_attribute.labels[code], 24), plain, figure(answer[code])])
    table = Table(["Class", "Plain vote", "Smoothed, as in Weka"], lines)
    is_tie = (answer == answer.max()).sum() > 1
    return [table, Paragraph("The vote is tied, so the class that is declared first wins.")] if is_tie else [table]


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
    by_class = tally(values.astype(np.intp), votes, stored.class_count)
    won = amount(by_class[best])
    name = (Var("P"), f"({shortened(stored.class_attribute.labels[best], 24)})")
    numbers = Fraction(f"{start} + {won}", f"{stored.class_count} × {start} + {total}")
    return [
        *_plain_vote(stored, by_class, answer),
        Paragraph(f"Each class starts with 1/{len(stored)} = {start} of a vote, so that no probability is 0."),
        Equation(name, Fraction("its votes", "all votes"), numbers, figure(answer[best])),
    ]
