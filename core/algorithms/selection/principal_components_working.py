"""The working of a principal component, and of an attribute that is rebuilt from some."""

import numpy as np

from core.algorithms.selection.principal_components import BackProjection, ComponentScorer
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, amount, figure, joined
from core.explain.hooks import merit_working
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.support.arrays import Floats
from core.support.errors import counted, shortened

_MOST_LINES = 20


@merit_working.register
def _by_variance(scorer: ComponentScorer, index: int, merit: float) -> Document:
    if isinstance(back := scorer.transformation.conversion, BackProjection):
        return _rebuilt(scorer, back, index)
    variances = scorer.analysis.variances
    matrix = "covariance" if scorer.evaluator.center_data else "correlation"
    proportion = Fraction(figure(variances[index]), figure(variances.sum()))
    so_far = "1 − (", joined(" + ", map(figure, scorer.shares[: index + 1])), ")"
    return [
        Paragraph(
            f"Component {index + 1} is an eigenvector of the {matrix} matrix, and its eigenvalue is the variance of "
            "its scores. Its merit is the share of the variance that is left for the later components."
        ),
        Equation("Proportion", Fraction("eigenvalue", "Σ eigenvalues"), proportion, figure(scorer.shares[index])),
        Equation("Merit", "1 − Σ proportions so far", so_far, figure(merit)),
        *_first_score(scorer, index),
        *([] if index else [_scree_plot(scorer)]),
    ]


def _first_score(scorer: ComponentScorer, index: int) -> Document:
    projection = scorer.analysis.projection
    inputs = scorer.analysis.inputs
    raw = _first_row(inputs)
    scaled = _first_row(projection.prepared(scorer.data.take(np.arange(1))))
    direction = projection.directions[index]
    products = direction * scaled
    order = np.argsort(-np.abs(direction), kind="stable")
    rows = [
        [shortened(scorer.inputs[each].name, 30), amount(raw[each])]
        + [figure(values[each]) for values in (scaled, direction, products)]
        for each in order[:_MOST_LINES]
    ]
    scaling = "value − mean" if scorer.evaluator.center_data else "(value − mean) / deviation"
    shown = f" These are the {len(rows)} largest loadings of {len(order)}." if len(rows) < len(order) else ""
    return [
        Heading(f"The score of row {inputs.row_name(0)}", 3),
        Paragraph(f"z is {scaling}. The loadings are the entries of the eigenvector.{shown}"),
        Table(["Attribute", "Value", "z", "Loading", "Loading × z"], rows),
        Equation("Score", "Σ loading × z", _sum(products[order]), figure(products.sum())),
    ]


def _scree_plot(scorer: ComponentScorer) -> Figure:
    shares = scorer.shares[:_MOST_LINES]
    places = np.arange(len(shares), dtype=np.float64)
    series = [
        Series(places, shares, Style.LINE_WITH_DOTS, "proportion"),
        Series(places, shares.cumsum(), Style.LINE_WITH_DOTS, "cumulative", class_colour(1)),
    ]
    chart = Chart("Component", "Share of the variance", series, [str(each + 1) for each in range(len(shares))])
    kept = counted(len(scorer.analysis.projection.components), "component")
    return Figure(chart, f"The scree plot. It takes {kept} to cover {scorer.evaluator.variance_covered:g}.")


def _rebuilt(scorer: ComponentScorer, back: BackProjection, index: int) -> Document:
    inputs = scorer.analysis.inputs
    first = scorer.data.take(np.arange(1))
    products = back.projection.directions[:, index] * _first_row(back.projection(first))
    formula, scale = "mean + Σ loading × score", ""
    if not scorer.evaluator.center_data:
        formula, scale = "mean + deviation × Σ loading × score", f"{figure(back.scales[index])} × "
    numbers = f"{figure(back.means[index])} + {scale}(", _sum(products), ")"
    return [
        Paragraph(
            f"The attribute is rebuilt from the scores of {counted(len(products), 'component')}. Rebuilt attributes "
            f"are not judged: each has the merit 1. In row {inputs.row_name(0)} its value was "
            f"{amount(_first_row(inputs)[index])}."
        ),
        Equation("Rebuilt value", formula, numbers, figure(_first_row(back(first))[index])),
    ]


def _first_row(data: Dataset) -> Floats:
    return data.take(np.arange(1)).block(data.predictors)[:, 0]


def _sum(terms: Floats) -> Rich:
    return joined(" + ", (f"({figure(each)})" if each < 0 else figure(each) for each in terms))
