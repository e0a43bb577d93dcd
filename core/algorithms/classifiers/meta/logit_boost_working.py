"""The working of LogitBoost's prediction: what each round adds to the scores."""

import numpy as np

from core.algorithms.classifiers.functions.scores_working import probabilities_working
from core.algorithms.classifiers.functions.sums import MOST_LINES, omitted
from core.algorithms.classifiers.meta.logit_boost import LogitBoostModel
from core.documents.blocks import Document, Heading, Paragraph, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened

_MOST_CLASSES = 6


@prediction_working.register
def _prediction(model: LogitBoostModel, query: Query) -> Document:
    labels = model.header.class_attribute.labels
    codes = sorted(np.argsort(-query.distribution, kind="stable")[:_MOST_CLASSES])
    steps = [step[:, 0] for step in model.steps(model.each_answer(query.row))]
    scores = sum(steps, start=model.first_scores())
    lines = [("At first", model.first_scores()), *enumerate(steps[:MOST_LINES], 1), ("Score", scores)]
    rows = [[str(name), *map(figure, figures[codes])] for name, figures in lines]
    headings = ["Round", *(shortened(labels[code], 20) for code in codes)]
    return [
        Heading("What each round adds to the scores", 3),
        Paragraph(_method(model)),
        Table(headings, rows, row_marks(len(rows) - 1, len(headings))),
        *omitted(len(steps), "rounds"),
        *probabilities_working(labels, scores, query.distribution),
    ]


def _method(model: LogitBoostModel) -> str:
    count = model.header.class_count
    shrinkage = model.voters[0].weight if model.voters else 1
    shrunk = "" if shrinkage == 1 else f", times the shrinkage {amount(shrinkage)}"
    if model.per_round == 1:
        return f"The first class gets half of the member's prediction{shrunk}. The second gets the opposite."
    return f"A class gets {count - 1}/{count} of what its member predicts above the round's mean{shrunk}."
