"""The working of a model that gives each class a score, and turns the scores into probabilities."""

from collections.abc import Sequence

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.linear_model import Term
from core.compat.elementary import exp
from core.documents.blocks import Document, Heading, Table
from core.documents.maths import Rich, Sup, figure, significant
from core.support.arrays import Floats
from core.support.errors import shortened


def used_terms(names: Sequence[str], coefficients: Floats, values: Floats) -> list[Term]:
    used = np.flatnonzero(coefficients).tolist()
    return [Term(names[column], coefficients[column], values[column]) for column in used]


def linear_scores_working(
    labels: Sequence[str], names: Sequence[str], coefficients: Floats, constants: Floats, values: Floats, answer: Floats
) -> Document:
    """There is a line of coefficients for each label."""
    scores = constants + (coefficients * np.where(coefficients != 0, values, 0)).sum(axis=1)
    document: Document = []
    for code in sorted(np.argsort(-answer, kind="stable")[: sums.MOST_WORKED]):
        document.append(Heading(f"The score of {shortened(labels[code], 32)}", 3))
        terms = used_terms(names, coefficients[code], values)
        document += sums.sum_working("Score", terms, constants[code], scores[code])
    return document + probabilities_working(labels, scores, answer)


def probabilities_working(labels: Sequence[str], scores: Floats, answer: Floats) -> Document:
    likeliest = np.argsort(-answer, kind="stable")
    powers = exp(scores - scores.max())
    rows: list[list[Rich]] = [
        [shortened(labels[code], 32), figure(scores[code]), significant(powers[code]), figure(answer[code])]
        for code in sorted(likeliest[: sums.MOST_LINES])
    ]
    return [
        Heading("From scores to probabilities", 3),
        Table(["Class", "Score", ("Power, e", Sup("score − highest score")), "Probability"], rows),
        sums.share_equation(shortened(labels[likeliest[0]], 32), "power", powers, likeliest[0], answer),
    ]
