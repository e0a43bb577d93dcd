"""The working of naive Bayes."""

from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayesModel
from core.algorithms.classifiers.bayes.naive_bayes_multinomial import MultinomialModel
from core.documents.blocks import Document
from core.explain.factors import factors_working
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _factors(model: NaiveBayesModel | MultinomialModel, query: Query) -> Document:
    return factors_working(model.factors(query.row), query)
