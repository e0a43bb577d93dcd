"""The working of naive Bayes."""

from core.algorithms.classifiers.bayes.estimators import NormalCurve, PlainNormalCurve
from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from core.algorithms.classifiers.bayes.naive_bayes_multinomial import MultinomialModel
from core.documents.blocks import Document, Equation, Heading, Paragraph, Suggestion
from core.documents.maths import Fraction, Sup, Var, amount, significant
from core.explain.factors import factor_name, factors_working
from core.explain.hooks import Query, prediction_working
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.shapes.factors import Factor
from core.support.errors import listed, shortened

_MOST_DENSITIES = 12
_MOST_CLASSES = 5


@prediction_working.register
def _multinomial(model: MultinomialModel, query: Query) -> Document:
    return factors_working(model.factors(query.row), query)


@prediction_working.register
def _naive_bayes(model: NaiveBayesModel, query: Query) -> Document:
    factors = model.factors(query.row)
    document = factors_working(factors, query, plain_counts=model.plain_counts)
    kinds = {type(each[0]) for each in model.estimators.values()}
    if model.plain_counts:
        document += _ruled_out(factors, query)
    if PlainNormalCurve in kinds:
        document += _densities(factors, query)
    if NormalCurve in kinds:
        text = (
            "Numbers are rounded here, and deviations divide by n. An exercise by hand mostly has plain counts, exact "
            "numbers and n − 1: noLaplace and plainNormal (-no-laplace -plain-normal)."
        )
        document.append(_offer(text, "Use plain counts and curves", no_laplace=True, plain_normal=True))
    elif not model.plain_counts:
        text = "An exercise by hand mostly starts its counts at 0: noLaplace (-no-laplace)."
        document.append(_offer(text, "Use plain counts", no_laplace=True))
    return document


def _offer(text: str, action: str, **values: bool) -> Suggestion:
    return Suggestion(text, aside=True, action=action, change=Change(Family.CLASSIFIER, NaiveBayes, values))


def _ruled_out(factors: list[Factor], query: Query) -> Document:
    document: Document = []
    for code, label in enumerate(query.row.class_attribute.labels[:_MOST_CLASSES]):
        zeros = [each for each in factors if each.power and not each.likelihoods[code]]
        if zeros:
            values = "" if zeros[0].attribute is None else f" with {listed([factor_name(each) for each in zeros], 5)}"
            document.append(Paragraph(f"Class {shortened(label, 24)} is ruled out: it was never seen{values}."))
    if not query.distribution.any():
        text = (
            "With every class ruled out, the probabilities would be 0/0, so the case is left unclassified. Laplace's "
            "correction prevents this: turn off noLaplace (leave out -no-laplace)."
        )
        document.append(_offer(text, "Start the counts at 1", no_laplace=False))
    return document


def _densities(factors: list[Factor], query: Query) -> Document:
    formula = Fraction(("exp(−(x − μ)", Sup("2"), " / (2σ", Sup("2"), "))"), "σ × √(2π)")
    labels = query.row.class_attribute.labels
    equations: Document = []
    for factor in [each for each in factors if each.curves][:_MOST_DENSITIES]:
        for label, height, mean, deviation in zip(labels, factor.likelihoods, *factor.curves or (), strict=True):
            offset = amount(abs(factor.value - mean))
            top = f"exp(−{offset}", Sup("2"), f" / (2 × {amount(deviation)}", Sup("2"), "))"
            name = Var("f"), f"({factor_name(factor)} | {shortened(label, 24)})"
            numbers = Fraction(top, f"{amount(deviation)} × √(2π)")
            equations.append(Equation(name, "" if equations else formula, numbers, significant(height)))
    remark = "μ is the mean within the class, and σ the sample deviation, or a sixth of the precision if that is 0."
    if len(equations) > _MOST_DENSITIES:
        remark += f" These are the first {_MOST_DENSITIES}."
    heading = Heading("The normal densities", 3)
    return [heading, *equations[:_MOST_DENSITIES], Paragraph(remark, aside=True)] if equations else []
