"""The working of AdditiveRegression's prediction: a first guess, and each member's correction."""

from core.algorithms.classifiers.functions.sums import MOST_LINES, omitted, signed
from core.algorithms.classifiers.meta.additive_regression import AdditiveModel
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import amount, figure, joined
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _prediction(model: AdditiveModel, query: Query) -> Document:
    so_far = model.start
    corrections = []
    rows = [["Initial prediction", "", "", figure(so_far)]]
    for number, (member, answer) in enumerate(zip(model.voters, model.each_answer(query.row), strict=True), 1):
        corrections.append(member.weight * answer[0, 0])
        so_far += corrections[-1]
        rows.append([f"{number}. {member.name}", figure(answer[0, 0]), amount(member.weight), figure(so_far)])
    numbers = joined(" + ", map(signed, [model.start, *corrections]))
    return [
        Heading("Correction by correction", 3),
        Paragraph("Each member has learnt the errors that those before it left on the training rows."),
        Table(["Member", "Predicts", "Shrinkage", "Sum so far"], rows[: MOST_LINES + 1]),
        *omitted(len(corrections), "members"),
        Equation("Prediction", "initial + Σ shrinkage × member's prediction", numbers, figure(query.distribution[0])),
    ]
