"""The working of KStar: the rows with the largest votes, and how the largest comes about."""

from collections.abc import Iterable

import numpy as np

from core.algorithms.classifiers.lazy.kstar import KStarModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, figure
from core.explain.hooks import Query, because, prediction_working
from core.explain.neighbours import row_names, rows_table
from core.support.arrays import Floats
from core.support.errors import counted, shortened

_MOST_ROWS = 10
_MOST_ATTRIBUTES = 40


@prediction_working.register
def _prediction(model: KStarModel, query: Query) -> Document:
    stored = model.stored
    votes = model.votes(query.row)[0]
    if not votes.sum() > 0:
        outcome = "the classes get equal shares" if stored.class_attribute.is_nominal else "it predicts 0"
        return because(f"No training row has a vote that can be told from 0, so {outcome}.")
    order = np.argsort(-votes, kind="stable")
    shares = votes[order] / votes.sum()
    columns: dict[str, Iterable[Rich]] = {"Vote": map(_digits, votes[order]), "Share": map(figure, shares)}
    return [
        Heading("The largest votes", 3),
        Paragraph("Every training row votes, by the probability that random changes turn the case into it."),
        *rows_table(stored, query, order, columns, _MOST_ROWS),
        Heading(f"The vote of row {row_names(stored, query, order[:1])[1][0]}", 3),
        *_factors(model, query.row, int(order[0])),
        _outcome(stored, votes, query.distribution),
    ]


def _factors(model: KStarModel, case: Dataset, row: int) -> Document:
    stored = model.stored
    lines: list[list[Rich]] = []
    for index, parameters, probabilities in model.factors(case):
        if len(parameters):
            attribute = stored.attributes[index]
            values = (
                shortened(attribute.text(each, 4), 18) for each in (case.column(index)[0], stored.column(index)[row])
            )
            tuned = f"{'s' if attribute.is_nominal else 'λ'} = ", _digits(parameters[0])
            lines.append([shortened(attribute.name, 24), *values, tuned, _digits(probabilities[0, row])])
    options = model.options
    aim = (
        "the classes are told apart best"
        if options.entropic_auto_blend
        else (f"the nearest rows and about {options.global_blend}% of the others have a say")
    )
    vote = f"The vote is the product of {counted(len(lines), 'factor')}, divided by {len(stored)}, the number of rows."
    if case.has_missing[case.predictors].any():
        vote += " A value that the case lacks is skipped, and the product is raised to a power to make up for it."
    return [
        Table(["Attribute", "Case", "Row", "Tuned to", "Factor"], lines[:_MOST_ATTRIBUTES]),
        Paragraph(vote),
        Paragraph(
            "For numbers that are d apart, the factor is λ × exp(−2 × d × λ). For labels it is (1 − s) divided by the "
            f"number of labels, plus s if they are the same. λ and s are tuned so that {aim}.",
            aside=True,
        ),
    ]


def _outcome(stored: Dataset, votes: Floats, answer: Floats) -> Equation:
    whole = _digits(votes.sum())
    if not stored.class_attribute.is_nominal:
        numbers = Fraction(_digits(float(votes @ stored.class_values)), whole)
        return Equation("Prediction", Fraction("Σ vote × value", "Σ votes"), numbers, figure(answer[0]))
    best = int(answer.argmax())
    name = Var("P"), f"({shortened(stored.class_attribute.labels[best], 24)})"
    numbers = Fraction(_digits(votes[stored.classes == best].sum()), whole)
    return Equation(name, Fraction("its votes", "all votes"), numbers, figure(answer[best]))


def _digits(value: float) -> Rich:
    """Enough of them for a product or a quotient to be checked by hand, however small the number is."""
    if not 0 < abs(value) < 0.1:
        return figure(value)
    digits, _, exponent = f"{value:.4e}".partition("e")
    return f"{digits} × 10", Sup(str(int(exponent)))
