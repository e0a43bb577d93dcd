"""The working of a principal component, and of an attribute that is rebuilt from some."""

import numpy as np

from core.algorithms.filters.unsupervised.attribute.principal_components_working import (
    predictors_of,
    proportion,
    score_working,
    scree_plot,
)
from core.algorithms.filters.working_parts import added
from core.algorithms.selection.principal_components import BackProjection, ComponentScorer
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import amount, figure, joined
from core.explain.hooks import merit_working
from core.support.arrays import Floats
from core.support.errors import counted


@merit_working.register
def _by_variance(scorer: ComponentScorer, index: int, merit: float) -> Document:
    if isinstance(back := scorer.transformation.conversion, BackProjection):
        return _rebuilt(scorer, back, index)
    matrix = "covariance" if scorer.evaluator.center_data else "correlation"
    kept = counted(len(scorer.analysis.projection.components), "component")
    covered = f"It takes {kept} to cover {scorer.evaluator.variance_covered:g}."
    so_far = "1 − (", joined(" + ", map(figure, scorer.shares[: index + 1])), ")"
    return [
        Paragraph(
            f"Component {index + 1} is an eigenvector of the {matrix} matrix, and its eigenvalue is the variance of "
            "its scores. Its merit is the share of the variance that is left for the later components."
        ),
        proportion(scorer.analysis, index),
        Equation("Merit", "1 − Σ proportions so far", so_far, figure(merit)),
        Heading(f"The score of row {scorer.data.row_name(0)}", 3),
        *score_working(scorer.analysis, scorer.data, 0, index, scorer.evaluator.center_data),
        *([] if index else [scree_plot(scorer.analysis, covered)]),
    ]


def _rebuilt(scorer: ComponentScorer, back: BackProjection, index: int) -> Document:
    inputs = scorer.analysis.inputs
    first = scorer.data.take(np.arange(1))
    products = back.projection.directions[:, index] * _first_row(back.projection(first))
    formula, scale = "mean + Σ loading × score", ""
    if not scorer.evaluator.center_data:
        formula, scale = "mean + deviation × Σ loading × score", f"{figure(back.scales[index])} × "
    numbers = f"{figure(back.means[index])} + {scale}(", added(products), ")"
    return [
        Paragraph(
            f"The attribute is rebuilt from the scores of {counted(len(products), 'component')}. Rebuilt attributes "
            f"are not judged: each has the merit 1. In row {inputs.row_name(0)} its value was "
            f"{amount(_first_row(inputs)[index])}."
        ),
        Equation("Rebuilt value", formula, numbers, figure(_first_row(back(first))[index])),
    ]


def _first_row(data: Dataset) -> Floats:
    return predictors_of(data, 0)
