"""The working of a Gaussian process's prediction, and of how sure it is."""

from core.algorithms.classifiers.functions.gaussian_processes import GaussianProcessModel
from core.algorithms.classifiers.functions.smo.regression_working import regression_working
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Sup, amount, figure, root
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _prediction(model: GaussianProcessModel, query: Query) -> Document:
    prior, explained = (each[0] for each in model.covariance.variances(model.coding.apply(query.row)))
    formula = root(("K(x, x) − explained + noise", Sup("2"))), " × unit of the scaled class"
    variance = f"{figure(prior, 6)} − {figure(explained, 6)} + {model.covariance.noise:g}", Sup("2")
    numbers = root(variance), f" × {amount(model.class_scale.slope)}"
    _, lower, upper = model.intervals(query.row, 0.95)
    return [
        *regression_working(model, query, "training row"),
        Heading("How sure it is", 3),
        Paragraph(
            "K(x, x) is the variance of the row's true value before any training. Similar training rows explain "
            "part of that away, but the noise always remains."
        ),
        Equation("Deviation", formula, numbers, figure(model.deviations(query.row)[0])),
        Paragraph(
            f"With probability 95% the class is within 1.96 deviations: from {figure(lower[0])} to {figure(upper[0])}. "
            "That holds only if the option noise suits the data."
        ),
    ]
