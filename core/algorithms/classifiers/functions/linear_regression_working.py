"""What LinearRegression's terms mean, and why its coefficients are what they are."""

import numpy as np

from core.algorithms.classifiers.functions.linear_regression import LinearRegression, RegressionModel, Selection
from core.algorithms.filters.working_parts import first_lines, number, operand, series
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Suggestion
from core.documents.maths import Fraction, Rich, Sup, Var
from core.explain.hooks import model_working
from core.scheme.base import Family
from core.scheme.changes import Change
from core.support.errors import counted, shortened

_MOST_WORKED = 6
_MOST_NAMED = 12
_X, _R = Var("x"), Var("r")


@model_working.register
def _working(model: RegressionModel, data: Dataset) -> Document:
    coded = model.coding.apply(data.labelled())
    document = [Heading("The terms"), *_terms(model), *_left_out(model, coded)]
    return document + _coefficients(model, coded) if coded.weights.any() else document


def _terms(model: RegressionModel) -> Document:
    target = shortened(model.header.class_attribute.name)
    if not model.names:
        return [Paragraph(f"There is only the constant, so every prediction is the mean {target}.")]
    numeric = {each.name for each in model.header.attributes if not each.is_nominal}

    def line(place: int) -> list[str]:
        name, coefficient = model.names[place], model.line.coefficients[place]
        cause = "per unit" if name in numeric else "for these labels"
        effect = f"{number(abs(coefficient))} {'less' if coefficient < 0 else 'more'} {cause}"
        return [shortened(name, 40), number(coefficient), number(model.fillers[model.line.columns[place]]), effect]

    rule = (
        f"The predicted {target} is the constant, {number(model.line.intercept)}, plus each coefficient times its "
        "term. A coefficient is the change in the prediction when its term grows by 1 and the others stay as they "
        "are. Its size depends on the term's units, so the largest need not matter most. A missing value counts as "
        "the term's mean."
    )
    document = [Paragraph(rule), *first_lines(["Term", "Coefficient", "Mean", "Predicts"], len(model.names), line)]
    if not numeric.issuperset(model.names):
        remark = (
            "A term that names labels is 1 for any of them, and else 0. The labels were ranked by their mean "
            f"{target}, and each such term takes those from one place onwards, so a label can be in several."
        )
        document.append(Paragraph(remark))
    return document


def _left_out(model: RegressionModel, coded: Dataset) -> Document:
    if not len(dropped := np.delete(coded.predictors, model.line.columns)):
        return []
    names = ", ".join(shortened(coded.attributes[index].name, 40) for index in dropped[:_MOST_NAMED])
    remark = (
        f"The model leaves out {counted(len(dropped), 'term')}: {names}{', …' if len(dropped) > _MOST_NAMED else ''}. "
        "A term goes if it is constant, seems to repeat others, or lowers the error too little. To keep all that vary, "
        "as a textbook does, choose No attribute selection (-S 1) and turn eliminateColinearAttributes off (-C)."
    )
    values = {"attribute_selection_method": Selection.NONE, "eliminate_colinear_attributes": False}
    change = Change(Family.CLASSIFIER, LinearRegression, values)
    return [Suggestion(remark, action="Run again with all terms", change=change)]


def _coefficients(model: RegressionModel, coded: Dataset) -> Document:
    line = model.line
    means = model.fillers[line.columns]
    weights = coded.weights
    class_mean = float(np.average(coded.class_values, weights=weights))
    document: Document = [Heading("The coefficients")]
    if not model.names:
        return [*document, Equation("Constant", "mean class", "", number(line.intercept))]
    values = coded.block([coded.predictors[column] for column in line.columns])
    offsets = np.nan_to_num(values - means[:, np.newaxis])
    errors = coded.class_values - class_mean - line.coefficients @ offsets
    rule = (
        "Together they give the least sum of squared errors, so they are solved for all at once. Each can be checked "
        "as the slope of a simple line: ",
        *(_X, " is the term, and ", _R, " is what is left of the class once any other terms are taken off."),
        "" if (weights == 1).all() else " Sums and means count each row by its weight.",
    )
    document.append(Paragraph(rule))
    for name, coefficient, x in zip(model.names[:_MOST_WORKED], line.coefficients, offsets, strict=False):
        together = float(weights @ (x * (errors + coefficient * x)))
        document.append(_slope(shortened(name, 30), coefficient, together, float(weights @ x**2)))
    if len(means) > _MOST_WORKED:
        document.append(Paragraph(f"These are the first {_MOST_WORKED} of {len(means)}.", aside=True))
    products = series(len(means), lambda place: f"{operand(line.coefficients[place])} × {operand(means[place])}")
    numbers = f"{number(class_mean)} − (", products, ")"
    return [*document, Equation("Constant", "mean class − Σ coefficient × mean", numbers, number(line.intercept))]


def _slope(name: str, coefficient: float, together: float, spread: float) -> Equation:
    x_off, r_off = (("(", each, " − mean ", each, ")") for each in (_X, _R))
    bottom: Rich = ("Σ ", x_off, Sup("2"))
    numbers = number(spread)
    # The model does not keep its ridge, which is all that can part a coefficient from the plain slope.
    if abs(coefficient) > 1e-9 and (penalty := together / coefficient - spread) > 1e-5 * spread:
        bottom = (bottom, " + ridge × variance of ", _X)
        numbers += f" + {number(penalty)}"
    formula = Fraction(("Σ ", x_off, r_off), bottom)
    return Equation(name, formula, Fraction(number(together), numbers), number(coefficient))
