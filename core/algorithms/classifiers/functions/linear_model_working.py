"""The working of a linear regression's prediction."""

from core.algorithms.classifiers.functions.linear_model import LinearModel
from core.algorithms.classifiers.functions.sums import sum_working
from core.documents.blocks import Document, Heading
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _prediction(model: LinearModel, query: Query) -> Document:
    return [Heading("Term by term", 3), *sum_working("Prediction", *model.terms(query.row), query.distribution[0])]
