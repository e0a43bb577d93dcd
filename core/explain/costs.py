"""The working behind a cost-sensitive evaluation."""

import numpy as np

from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, amount, figure, joined
from core.evaluation.metrics import Metrics
from core.formats.cost_matrix import CostMatrix


def cost_working(metrics: Metrics, costs: CostMatrix) -> Document:
    total, cells = metrics.total_cost(costs), np.argwhere(metrics.matrix * costs.array)
    terms = [f"{amount(metrics.matrix[a, b])} × {amount(costs.cells[a][b])}" for a, b in cells]
    remark = "The costs only score the predictions. To let them change the predictions, use CostSensitiveClassifier."
    if metrics.unclassified:
        terms.append(amount(total - (metrics.matrix * costs.array).sum()))
        remark += " The last term is for the unclassified rows, each at the largest cost for its class."
    return [
        Heading("Costs"),
        Equation("Total cost", "Σ rows in a cell of the matrix × its cost", joined(" + ", terms), amount(total)),
        Equation(
            "Average cost",
            Fraction("total cost", "all rows"),
            Fraction(amount(total), amount(metrics.total)),
            figure(total / metrics.total),
        ),
        Paragraph(remark, aside=True),
    ]
