"""The working of Logistic's prediction: from scores to probabilities."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.logistic import LogisticModel
from core.algorithms.classifiers.functions.scores_working import probabilities_working
from core.documents.blocks import Document, Heading, Paragraph
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: LogisticModel, query: Query) -> Document:
    case, answer, _ = query
    labels = [shortened(label, 32) for label in case.class_attribute.labels]
    values, scores = model.coding.columns(case)[:, 0], np.append(model.scores(case)[:, 0], 0)
    likeliest = np.argsort(-answer, kind="stable")
    document: Document = [Paragraph(f"{sums.CODED} The last class, {labels[-1]}, always has the score 0.", aside=True)]
    for code in sorted(likeliest[likeliest < len(labels) - 1][: sums.MOST_WORKED]):
        terms = sums.terms_of(model.coding.names, model.coefficients[:, code], values)
        document.append(Heading(f"The score of {labels[code]}", 3))
        document += sums.sum_working("Score", terms, model.intercepts[code], scores[code])
    return [*document, *probabilities_working(labels, scores, answer)]
