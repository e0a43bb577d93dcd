"""How the answers to two-class problems add up to a prediction."""

import numpy as np

from core.algorithms.classifiers.meta.ensemble_working import first_members, likeliest, share_equation
from core.algorithms.classifiers.meta.multi_class.models import CodeModel, MultiClassModel, PairwiseModel, TwoClassModel
from core.compat.arithmetic import EPSILON
from core.documents.blocks import Document, Heading, Paragraph, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import listed, shortened


@prediction_working.register
def _two_classes(model: TwoClassModel, query: Query) -> Document:
    return prediction_working(model.inner, query)


@prediction_working.register
def _by_code(model: CodeModel, query: Query) -> Document:
    labels = query.row.class_attribute.labels
    rows = [
        [
            f"{number}. {member.name}",
            listed([shortened(labels[code], 24) for code in np.flatnonzero(side)]),
            figure(share),
        ]
        for number, (member, side, share) in enumerate(
            zip(model.voters, model.code, model.answers(query.row)[0, 1], strict=True), 1
        )
    ]
    rule = "A class scores the probability that its own member gives it."
    if model.uses_log_loss:
        rule = "For each class, the probabilities of the sides that it is on are multiplied. The best is scaled to 1."
    elif model.counts_negatives:
        rule = "For each class, the probabilities of the sides that it is on are added up."
    members = first_members(["Member", "Sets these against the rest", "Their probability"], rows)
    return [Heading("The two-class problems", 3), *members, *_scores(model, query, rule)]


@prediction_working.register
def _by_pairs(model: PairwiseModel, query: Query) -> Document:
    labels = [shortened(label, 24) for label in query.row.class_attribute.labels]
    rows = [
        [labels[pair.first], labels[pair.second], figure(share)]
        for pair, share in zip(model.pairs, model.answers(query.row)[0, 0], strict=True)
    ]
    document = [Heading("The pairs", 3), *first_members(["First", "Second", "Probability of the first"], rows)]
    if not model.is_coupled:
        return document + _scores(
            model, query, "Each pair gives a vote to its likelier class; in a tie, to the second."
        )
    rule = (
        "Coupling looks for one probability p for each class, so that p(first) / (p(first) + p(second)) is as near as "
        "it can be to what each pair says. A pair counts for as much as its training rows weigh."
    )
    return [*document, Paragraph(rule)]


def _scores(model: MultiClassModel, query: Query, rule: str) -> Document:
    labels = query.row.class_attribute.labels
    scores = model.scores(query.row)[0]
    if not scores.sum() > EPSILON:
        return [Paragraph(f"{rule} Here every class scores 0, so the answer is that of ZeroR.")]
    rows = [[shortened(labels[code], 32), amount(scores[code])] for code in likeliest(query.distribution)]
    table = Table(["Class", "Score"], rows, row_marks(0, 2))
    return [Paragraph(rule), table, share_equation(labels, scores, query.distribution)]
