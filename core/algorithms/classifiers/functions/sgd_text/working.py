"""The working of SGDText's prediction, word by word."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.descent_working import answer_working
from core.algorithms.classifiers.functions.sgd_text.model import SgdTextModel
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import figure
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _prediction(model: SgdTextModel, query: Query) -> Document:
    text = model.documents(query.row)
    order = np.argsort(-abs(model.weights[text.terms] * text.values), kind="stable")
    words = tuple(model.dictionary.terms[term] for term in text.terms[order].tolist())
    terms = sums.terms_of(words, model.weights[text.terms[order]], text.values[order])
    output = model.outputs(query.row)[0]
    document: Document = [
        Heading("Word by word", 3),
        Paragraph("Only words in the dictionary count. The weightiest come first.", aside=True),
        *sums.sum_working("Output", terms, model.bias, output),
    ]
    if model.second:
        weight, bias = model.second
        numbers = f"{sums.signed(weight)} × {sums.signed(output)} + {sums.signed(bias)}"
        output = weight * output + bias
        document.append(Equation("The second model's output", "weight × output + constant", numbers, figure(output)))
    return [*document, *answer_working(model.loss, output, query)]
