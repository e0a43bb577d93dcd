"""How the numbers of ClassificationViaRegression become probabilities."""

from itertools import islice

import numpy as np

from core.algorithms.classifiers.meta.ensemble_working import likeliest, share_equation
from core.algorithms.classifiers.meta.via_regression import ViaRegressionModel
from core.documents.blocks import Document, Heading, Paragraph, Table, below, row_marks
from core.documents.maths import figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _by_regressions(model: ViaRegressionModel, query: Query) -> Document:
    labels = query.row.class_attribute.labels
    numbers = model.answers(query.row)[0, 0]
    scores = numbers.clip(0, 1)
    order = likeliest(query.distribution)
    rows = [[shortened(labels[code], 32), figure(numbers[code]), figure(scores[code])] for code in order]
    is_answered = query.distribution.any()
    document: Document = [
        Heading("A number for each class", 3),
        Paragraph("Each class has a model that learnt to give 1 for its rows, and 0 for the others."),
        Table(["Class", "Its model gives", "Score, within 0 to 1"], rows, row_marks(0, 3) if is_answered else {}),
    ]
    if not is_answered:
        return [*document, Paragraph("A number is missing, or none is above 0, so there is no answer.")]
    best = order[0]
    row = next(islice(model.member_data(query.row), best, None))
    inner = prediction_working(model.voters[best].model, Query(row, np.array([numbers[best]])))
    document.append(share_equation(labels, scores, query.distribution))
    return [*document, Heading(f"The model for {shortened(labels[best], 32)}", 3), *below(inner)] if inner else document
