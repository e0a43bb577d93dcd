"""The working of NaiveBayesMultinomialText's prediction."""

import numpy as np

from core.algorithms.classifiers.bayes.multinomial_text import MultinomialTextModel
from core.dataset.attribute import Attribute
from core.documents.blocks import Document, Paragraph
from core.explain.factors import factors_working
from core.explain.hooks import Query, prediction_working
from core.scheme.shapes.factors import Factor
from core.support.arrays import Floats


@prediction_working.register
def _factors(model: MultinomialTextModel, query: Query) -> Document:
    def factor(word: Attribute | None, value: float, top: Floats, bottom: Floats) -> Factor:
        return Factor(word, value, top / bottom, (top, bottom), power=value)

    document = model.documents(query.row)
    word_totals = model.word_totals
    factors = [factor(None, 1, model.class_counts, np.full(len(word_totals), model.class_counts.sum()))]
    factors += [
        factor(Attribute(model.dictionary.terms[term]), value, model.counts[:, term].clip(min=1), word_totals)
        for term, value in zip(document.terms.tolist(), document.values.tolist(), strict=True)
    ]
    remark = "Only words in the dictionary count. One that a class has dropped as too rare has the count 1 there."
    return [Paragraph(remark, aside=True), *factors_working(factors, query)]
