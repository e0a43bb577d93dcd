"""How the members of an ensemble come to one prediction."""

import numpy as np

from core.algorithms.classifiers.meta.ensemble import EnsembleModel, Pooling
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Rich, Sup, Var, figure, joined
from core.explain.hooks import Query, prediction_working
from core.scheme.kinds.classifier import predicted_values
from core.support.arrays import Floats, Mask
from core.support.errors import counted, shortened

_MOST_MEMBERS = 100
_MOST_CLASSES = 6


@prediction_working.register
def vote_working(model: EnsembleModel, query: Query, remark: str = "") -> Document:
    case, answer, _ = query
    attribute, weights = case.class_attribute, np.array([member.weight for member in model.voters])
    answers = np.vstack([member.model.distributions(case) for member in model.voters])
    choices = predicted_values(answers, attribute.is_nominal)
    answered = ~np.isnan(choices)
    document: Document = [Heading("The vote" if attribute.is_nominal else "The members' predictions", 3)]
    if silent := int((~answered).sum()):
        document.append(Paragraph(f"There is no answer from {counted(silent, 'member')}."))
    if model.pooling is Pooling.WEIGHTED_VOTE and answered.any():
        document += _weighted_vote(attribute.labels, choices, weights, answer)
    elif model.pooling is Pooling.AVERAGE and answered.any():
        document += _average(case, answers, answered, answer)
    if remark:
        document.append(Paragraph(remark))
    return document + _ballots(model, case, answers, answer)


def _average(case: Dataset, answers: Floats, answered: Mask, answer: Floats) -> Document:
    best, count = int(answer.argmax()), str(answered.sum())
    numbers = Fraction(joined(" + ", map(figure, answers[answered, best])), count)
    if not case.class_attribute.is_nominal:
        return [Equation("Prediction", Fraction("Σ predictions", "members"), numbers, figure(answer[0]))]
    labels, votes = case.class_attribute.labels, np.bincount(answers[answered].argmax(axis=1), minlength=len(answer))
    rows = [
        [shortened(labels[code], 32), str(votes[code]), figure(answers[:, code].sum()), figure(answer[code])]
        for code in _leading(answer)
    ]
    return [
        Paragraph("The members' probabilities are averaged. So one that is sure counts for more than one in doubt."),
        Table(["Class", "First choice of", "Sum of probabilities", "Mean"], rows, row_marks(0, 4)),
        Equation(_chance(labels[best]), Fraction("Σ probabilities", "members"), numbers, figure(answer[best])),
    ]


def _weighted_vote(labels: tuple[str, ...], choices: Floats, weights: Floats, answer: Floats) -> Document:
    document: Document = [Paragraph("Each member adds its weight to the score of the class that it predicts.")]
    scores = np.array([weights[choices == code].sum() for code in range(len(labels))])
    for code in _leading(answer):
        terms = joined(" + ", map(figure, weights[choices == code])) if (choices == code).sum() > 1 else ""
        document.append(Equation(f"Score of {shortened(labels[code], 24)}", "", terms, figure(scores[code])))
    powers: list[Rich] = [(Var("e"), Sup(figure(score))) for score in scores]
    best, power = int(answer.argmax()), (Var("e"), Sup("score"))
    formula, numbers = Fraction(power, ("Σ ", power)), Fraction(powers[best], joined(" + ", powers))
    return [*document, Equation(_chance(labels[best]), formula, numbers, figure(answer[best]))]


def _ballots(model: EnsembleModel, case: Dataset, answers: Floats, answer: Floats) -> Document:
    attribute, choices = case.class_attribute, predicted_values(answers, case.class_attribute.is_nominal)
    is_weighted = any(member.weight != 1 for member in model.voters)
    codes = _leading(answer) if attribute.is_nominal and model.pooling is not Pooling.WEIGHTED_VOTE else []
    rows = [
        [
            f"{number + 1}. {member.name}",
            *([figure(member.weight)] if is_weighted else []),
            shortened(attribute.text(choices[number], 4), 32),
            *map(figure, answers[number, codes]),
        ]
        for number, member in enumerate(model.voters[:_MOST_MEMBERS])
    ]
    headings = [
        "Member",
        *(["Weight"] if is_weighted else []),
        "Predicts",
        *(_chance(attribute.labels[code]) for code in codes),
    ]
    document: Document = [Table(headings, rows)]
    if len(rows) < len(answers):
        document.append(Paragraph(f"These are the first {len(rows)} of {len(answers)} members.", aside=True))
    return document


def _leading(answer: Floats) -> list[int]:
    return [int(code) for code in np.argsort(-answer, kind="stable")[:_MOST_CLASSES]]


def _chance(label: str) -> Rich:
    return Var("P"), f"({shortened(label, 16)})"
