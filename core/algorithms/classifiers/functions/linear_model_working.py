"""The working of the linear regressions: a line's slope and intercept, and a prediction."""

from core.algorithms.classifiers.functions.linear_model import LinearModel
from core.algorithms.classifiers.functions.simple_linear_regression import SimpleRegressionModel
from core.algorithms.classifiers.functions.sums import signed, sum_working
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Sup, Var, amount, figure, significant
from core.explain.hooks import Query, model_working, prediction_working

_X, _Y = Var("x"), Var("y")


@model_working.register
def _line(model: SimpleRegressionModel, data: Dataset) -> Document:
    if (fit := model.fit) is None:
        return []
    name, target = model.header.attributes[fit.attribute].name, model.header.class_attribute.name
    x_off, y_off = (("(", each, " − mean ", each, ")") for each in (_X, _Y))
    formula = Fraction(("Σ ", x_off, y_off), ("Σ ", x_off, Sup("2")))
    numbers = (f"{amount(fit.class_mean)} − ", f"{signed(fit.slope, 8)} × {signed(fit.mean)}")
    return [
        Heading("The line"),
        Paragraph((_X, f" is {name}, whose line has the least squared error, and ", _Y, f" is {target}.")),
        Equation("Slope", formula, Fraction(amount(fit.together), amount(fit.spread)), significant(fit.slope)),
        Equation("Intercept", ("mean ", _Y, " − slope × mean ", _X), numbers, figure(fit.intercept)),
    ]


@prediction_working.register
def _prediction(model: LinearModel, query: Query) -> Document:
    return [Heading("Term by term", 3), *sum_working("Prediction", *model.terms(query.row), query.distribution[0])]
