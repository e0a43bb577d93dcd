"""The working of VotedPerceptron's prediction: who votes for what, and how often."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.descent_working import logistic_equation
from core.algorithms.classifiers.functions.voted_perceptron import VotedPerceptronModel, votes
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Rich, figure
from core.explain.hooks import Query, because, prediction_working
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_VOTERS = 15


@prediction_working.register
def _prediction(model: VotedPerceptronModel, query: Query) -> Document:
    if not len(model.mistakes):
        return because("Training made no mistake, so there is no perceptron to vote, and the classes are even.")
    table = model.coding.apply(query.row)
    outputs = model.outputs(table)[0]
    sides = (votes(outputs) > 0).astype(np.intp)
    labels = [shortened(label, 32) for label in query.row.class_attribute.labels]
    survivals = model.survivals
    longest = np.argsort(-survivals, kind="stable")[:_MOST_VOTERS]
    rows: list[list[Rich]] = [
        [str(each), figure(outputs[each]), labels[sides[each]], str(survivals[each])] for each in np.sort(longest)
    ]
    document: Document = [
        Paragraph(sums.CODED, aside=True),
        *_one_in_full(model, table.block(table.predictors)[:, 0], int(longest[0]), outputs[longest[0]]),
        Heading("The votes", 3),
        Paragraph(
            f"Perceptron n is the state after n mistakes. It votes for {labels[1]} if its output is 0 or more, "
            "once for each row that it survived in training."
        ),
        Table(["Perceptron", "Output", "Votes for", "Votes"], rows),
    ]
    if len(survivals) > len(rows):
        document.append(Paragraph(f"Only the {len(rows)} with the most votes are listed, but all count.", aside=True))
    first, second = (int(survivals[sides == side].sum()) for side in (0, 1))
    formula = f"votes for {labels[1]} − votes for {labels[0]}"
    return [
        *document,
        Equation("Lead", formula, f"{second} − {first}", str(second - first)),
        logistic_equation(labels[1], "lead", second - first, query.distribution[1]),
    ]


def _one_in_full(model: VotedPerceptronModel, values: Floats, number: int, output: float) -> Document:
    """Only with exponent 1 does a perceptron come down to a weight for each column."""
    if model.exponent != 1 or not number:
        return []
    mistakes = model.mistakes.take(np.arange(number))
    signs = 2 * mistakes.class_values - 1
    terms = sums.terms_of(model.coding.names, mistakes.block(mistakes.predictors) @ signs, values)
    return [
        Heading(f"The perceptron with the most votes: number {number}", 3),
        Paragraph("Its coefficients are the sum of the mistaken rows of the second class, less those of the first."),
        *sums.sum_working("Output", terms, signs.sum(), output),
    ]
