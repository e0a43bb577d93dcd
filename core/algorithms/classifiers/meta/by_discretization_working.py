"""How the probabilities of ranges become a number."""

import numpy as np

from core.algorithms.classifiers.meta.by_discretization import BinnedModel, RegressionByDiscretization
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import amount, figure, joined
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.tree.growth import Growth

_MOST_RANGES = 20


@tree_growth.register
def _binned_growth(scheme: RegressionByDiscretization, data: Dataset) -> Growth | None:
    return tree_growth(scheme.classifier, scheme.binned(data))


@prediction_working.register
def _from_ranges(model: BinnedModel, query: Query) -> Document:
    row = model.inner_data(query.row)
    shares = model.inner.distributions(row)[0]
    likeliest = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    counts = model.counts
    means = model.means
    rows = [
        [row.class_attribute.labels[code], amount(counts[code]), figure(means[code]), figure(shares[code])]
        for code in np.sort(likeliest[:_MOST_RANGES])
    ]
    document = prediction_working(model.inner, Query(row, shares))
    if not rows:
        return document
    document += [Heading("From ranges to a number", 3), Table(["Range", "Rows", "Their mean", "Probability"], rows)]
    if model.scheme.minimize_absolute_error:
        rule = "Each range's probability is shared among its training values, and a density is estimated from them."
        return [*document, Paragraph(f"{rule} Half of that density lies below the prediction.")]
    terms = joined(" + ", (f"{figure(shares[code])} × {figure(means[code])}" for code in likeliest))
    document.append(Equation("Prediction", "Σ probability × mean", terms, figure(query.distribution[0])))
    if shares[counts == 0].any():
        document.append(Paragraph("As in Weka, a range without rows counts as 0. deleteEmptyBins leaves those out."))
    return document
