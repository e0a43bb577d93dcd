"""The working of SimpleLogistic's prediction."""

from core.algorithms.classifiers.functions.scores_working import linear_scores_working
from core.algorithms.classifiers.functions.simple_logistic import SimpleLogisticModel
from core.algorithms.classifiers.functions.simple_logistic.boosting import formula_parts
from core.algorithms.classifiers.functions.sums import CODED
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _prediction(model: SimpleLogisticModel, query: Query) -> Document:
    (coefficients,), (constants,) = formula_parts(model.models)
    labels = model.header.class_attribute.labels
    values = model.coding.columns(query.row)[:, 0]
    scores = linear_scores_working(labels, model.coding.names, coefficients, constants, values, query.distribution)
    return [Paragraph(CODED, aside=True), *scores]
