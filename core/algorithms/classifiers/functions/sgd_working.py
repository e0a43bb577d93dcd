"""The working of SGD's prediction, and what to do if its weights have run away."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.descent_working import answer_working
from core.algorithms.classifiers.functions.scaling_working import coding_working
from core.algorithms.classifiers.functions.sgd import SgdModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph
from core.explain.hooks import Query, model_working, prediction_working

_CODED = "Labels have become 0/1 columns. A missing value is filled in as it was in training, or else left out."


@model_working.register
def _divergence(model: SgdModel, data: Dataset) -> Document:
    if np.isfinite(model.weights).all():
        return []
    return [
        Heading("Why the weights are not numbers"),
        Paragraph(
            "Each step overshot by more than the last, until the weights overflowed. That happens when values are "
            "large. Lower learningRate, or let SGD normalize the data: leave dontNormalize off, and on the command "
            "line add -force-batch-training."
        ),
    ]


@prediction_working.register
def _prediction(model: SgdModel, query: Query) -> Document:
    if advice := _divergence(model, query.row):
        return advice
    values = model.coding.columns(query.row)[:, 0]
    terms = [term for term in sums.terms_of(model.coding.names, model.weights, values) if not np.isnan(term.value)]
    output = model.outputs(query.row)[0]
    return [
        *coding_working(model.coding, query.row, "(normalized) " * model.is_normalized, _CODED),
        Heading("Term by term", 3),
        *sums.sum_working("Output" if model.loss.is_for_classes else "Prediction", terms, model.bias, output),
        *answer_working(model.loss, output, query),
    ]
