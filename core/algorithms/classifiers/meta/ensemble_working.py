"""How the members of an ensemble come to one prediction."""

from collections.abc import Sequence

import numpy as np

from core.algorithms.classifiers.meta.ada_boost import BoostedModel
from core.algorithms.classifiers.meta.ensemble import EnsembleModel, Pooling
from core.algorithms.classifiers.meta.vote import Combination, VoteModel, class_scores
from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure, joined
from core.explain.hooks import Query, prediction_working
from core.scheme.kinds.classifier import predicted_values
from core.support.arrays import Floats, Mask
from core.support.errors import counted, shortened

_MOST_MEMBERS = 100
_MOST_CLASSES = 6


@prediction_working.register
def vote_working(model: EnsembleModel, query: Query, remark: str = "") -> Document:
    case, answer, _ = query
    attribute = case.class_attribute
    weights = np.array([member.weight for member in model.voters])
    answers = np.vstack(list(model.each_answer(case)))
    choices = predicted_values(answers, attribute.is_nominal)
    answered = ~np.isnan(choices)
    document: Document = [Heading("The vote" if attribute.is_nominal else "The members' predictions", 3)]
    if unanswered := int((~answered).sum()):
        document.append(Paragraph(f"There is no answer from {counted(unanswered, 'member')}."))
    if model.pooling is Pooling.WEIGHTED_VOTE and answered.any():
        document += _weighted_vote(attribute.labels, choices, weights, answer)
    elif model.pooling is Pooling.AVERAGE and answered.any():
        document += _average(case, answers, answered, answer)
    if remark:
        document.append(Paragraph(remark))
    return document + member_table(model, case, answers, answer)


def _average(case: Dataset, answers: Floats, answered: Mask, answer: Floats) -> Document:
    best = int(answer.argmax())
    count = str(answered.sum())
    numbers = Fraction(joined(" + ", map(figure, answers[answered, best])), count)
    if not case.class_attribute.is_nominal:
        return [Equation("Prediction", Fraction("Σ predictions", "members"), numbers, figure(answer[0]))]
    labels = case.class_attribute.labels
    votes = np.bincount(answers[answered].argmax(axis=1), minlength=len(answer))
    rows = [
        [shortened(labels[code], 32), str(votes[code]), figure(answers[:, code].sum()), figure(answer[code])]
        for code in likeliest(answer)
    ]
    return [
        Paragraph("The members' probabilities are averaged. So one that is sure counts for more than one in doubt."),
        Table(["Class", "First choice of", "Sum of probabilities", "Mean"], rows, row_marks(0, 4)),
        Equation(_probability_of(labels[best]), Fraction("Σ probabilities", "members"), numbers, figure(answer[best])),
    ]


def _weighted_vote(labels: tuple[str, ...], choices: Floats, weights: Floats, answer: Floats) -> Document:
    document: Document = [Paragraph("Each member adds its weight to the score of the class that it predicts.")]
    scores = np.array([weights[choices == code].sum() for code in range(len(labels))])
    for code in likeliest(answer):
        terms = joined(" + ", map(figure, weights[choices == code])) if (choices == code).sum() > 1 else ""
        document.append(Equation(f"Score of {shortened(labels[code], 24)}", "", terms, figure(scores[code])))
    powers: list[Rich] = [(Var("e"), Sup(figure(score))) for score in scores]
    best = int(answer.argmax())
    power = (Var("e"), Sup("score"))
    formula, numbers = Fraction(power, ("Σ ", power)), Fraction(powers[best], joined(" + ", powers))
    return [*document, Equation(_probability_of(labels[best]), formula, numbers, figure(answer[best]))]


def member_table(model: EnsembleModel, case: Dataset, answers: Floats, answer: Floats) -> Document:
    attribute = case.class_attribute
    choices = predicted_values(answers, attribute.is_nominal)
    is_weighted = any(member.weight != 1 for member in model.voters)
    errors = model.errors if isinstance(model, BoostedModel) else ()
    codes = likeliest(answer) if attribute.is_nominal and model.pooling is not Pooling.WEIGHTED_VOTE else []
    rows = [
        [
            f"{number + 1}. {member.name}",
            *([figure(errors[number])] if errors else []),
            *([figure(member.weight)] if is_weighted else []),
            shortened(attribute.text(choices[number], 4), 32),
            *map(figure, answers[number, codes]),
        ]
        for number, member in enumerate(model.voters)
    ]
    probabilities = [_probability_of(attribute.labels[code]) for code in codes]
    headings = [
        "Member",
        *(["Error"] if errors else []),
        *(["Weight"] if is_weighted else []),
        "Predicts",
        *probabilities,
    ]
    return first_members(headings, rows)


def first_members(headings: Sequence[Rich], rows: Sequence[Sequence[Rich]]) -> Document:
    """A table with a row for each member, cut short if there are very many."""
    document: Document = [Table(headings, rows[:_MOST_MEMBERS])]
    if len(rows) > _MOST_MEMBERS:
        document.append(Paragraph(f"These are the first {_MOST_MEMBERS} of {len(rows)} members.", aside=True))
    return document


def share_equation(labels: Sequence[str], scores: Floats, answer: Floats) -> Equation:
    """The probability of the likeliest class, as its share of all the scores."""
    best = int(answer.argmax())
    numbers = Fraction(amount(scores[best]), joined(" + ", map(amount, scores)))
    return Equation(_probability_of(labels[best]), Fraction("score", "Σ scores"), numbers, figure(answer[best]))


def likeliest(answer: Floats) -> list[int]:
    return [int(code) for code in np.argsort(-answer, kind="stable")[:_MOST_CLASSES]]


def _probability_of(label: str) -> Rich:
    return Var("P"), f"({shortened(label, 16)})"


@prediction_working.register
def _boosting(model: BoostedModel, query: Query) -> Document:
    return vote_working(model, query, _boosting_remark(model))


def _boosting_remark(model: BoostedModel) -> str:
    error = model.errors[-1]
    rounds = len(model.errors)
    if error < EPSILON:
        ending = f"Boosting stopped in round {rounds}, whose member made no mistake on the training rows."
    elif error > 0.5 - EPSILON:
        ending = f"Boosting stopped in round {rounds}, whose member had an error of {error:.4f}, not below 0.5."
    else:
        ending = ""
    if len(model.voters) == 1:
        return f"{ending} There is only one member, so its answer is used as it is.".strip()
    first = model.errors[0]
    return (
        "A member's weight is ln((1 − error)/error), by its error on the weighted training rows. For the first, "
        f"that is ln((1 − {first:.4f})/{first:.4f}) = {model.voters[0].weight:.4f}. {ending}"
    ).strip()


@prediction_working.register
def _vote(model: VoteModel, query: Query) -> Document:
    return vote_working(model, query, _vote_remark(model, query.row))


def _vote_remark(model: VoteModel, case: Dataset) -> str:
    rule = model.scheme.combination_rule
    outcome = case.class_attribute
    if rule is Combination.AVG:
        return ""
    if rule is Combination.MED:
        return "As in Weka, the median of k numbers is number ⌊k/2⌋ from the bottom, so of three it is the lowest."
    if not outcome.is_nominal:
        return f"The prediction is the {rule.printed.lower()} of the members' numbers."
    scores = class_scores(model.answers(case), rule)[0]
    leading = np.argsort(-scores, kind="stable")[:6]
    figures = ", ".join(f"{shortened(outcome.labels[code], 24)} {scores[code]:.4g}" for code in leading)
    if rule is Combination.MAJ:
        return f"Each member votes for its likeliest class: {figures}. A tie goes to the highest mean probability."
    ending = f"Each is divided by their sum, {scores.sum():.4g}." if scores.any() else "All are 0, so none wins."
    return f"Each class gets the {rule.printed.lower()} of the members' probabilities: {figures}. {ending}"
