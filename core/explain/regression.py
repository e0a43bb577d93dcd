"""The working behind a linear regression."""

from core.classifiers.functions.linear_model import LinearModel, Term
from core.classifiers.functions.simple_linear_regression import SimpleRegressionModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure, joined, significant
from core.errors import shortened

_MOST_TERMS = 60
_X, _Y = Var("x"), Var("y")


def terms_working(model: LinearModel, case: Dataset, prediction: float) -> Document:
    return [Heading("Term by term", 3), *sum_working("Prediction", *model.terms(case), prediction)]


def sum_working(name: str, terms: list[Term], constant: float, result: float) -> Document:
    products = [term.coefficient * term.value for term in terms]
    rows: list[list[Rich]] = [
        [
            shortened(term.name),
            significant(term.coefficient),
            amount(term.value) + ("*" if term.is_filled_in else ""),
            figure(product),
        ]
        for term, product in zip(terms[:_MOST_TERMS], products, strict=False)
    ]
    if len(terms) > len(rows):
        rows.append([f"The other {len(terms) - len(rows)}", "", "", figure(sum(products[len(rows) :]))])
    document: Document = [
        Table(["Term", "Coefficient", "Value", "Product"], [*rows, ["Constant", "", "", figure(constant)]]),
    ]
    if any(term.is_filled_in for term in terms):
        document.append(Paragraph("* The value is missing, so the mean of the training rows stands in.", aside=True))
    numbers = joined(" + ", map(signed, [*products, constant])) if terms else ""
    return [*document, Equation(name, "Σ coefficient × value + constant", numbers, figure(result))]


def line_working(model: SimpleRegressionModel) -> Document:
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


def signed(value: float, decimals: int = 4) -> str:
    return f"({figure(value, decimals)})" if value < 0 else figure(value, decimals)
