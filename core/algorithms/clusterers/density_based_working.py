"""The working of MakeDensityBasedClusterer: from the other clusterer's clusters to probabilities."""

import numpy as np

from core.algorithms.clusterers.density_based import DensityBasedModel
from core.compat.arithmetic import total
from core.dataset.centres import filled_table
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, amount, figure
from core.explain.cluster_parts import MOST_ROWS, first_of
from core.explain.hooks import model_working
from core.support.arrays import tally
from core.support.errors import counted


@model_working.register
def _working(model: DensityBasedModel, data: Dataset) -> Document:
    complete = filled_table(data, model.typical)
    before = model.inner.clusters(complete)
    after = model.clusters(complete)
    weights = tally(before, data.weights, model.count)
    priors = model.mixture.priors
    sizes = np.bincount(after, minlength=model.count)
    lines = [
        [str(at), amount(weights[at]), figure(priors[at]), str(sizes[at])] for at in range(model.count)[:MOST_ROWS]
    ]
    prior = Fraction(f"1 + {amount(weights[0])}", f"{model.count} + {amount(weights.sum())}")
    logs = total(model.log_densities(complete))
    mean = Fraction(figure(logs), str(len(data)))
    return [
        Heading("From clusters to probabilities"),
        Paragraph(
            "The other clusterer deals out the rows. Each cluster's rows then give it a prior, a mean and deviation "
            "for each number, and counts for each label. Priors and counts start at 1, so that no probability is 0."
        ),
        Table(["Cluster", "Weight dealt to it", "Prior", "Rows likeliest in it"], lines),
        *first_of(model.count, "clusters"),
        Equation("Prior of cluster 0", Fraction("1 + its weight", "clusters + all weight"), prior, figure(priors[0])),
        Paragraph(
            f"Going by the probabilities moves {counted(int((before != after).sum()), 'row')} to another cluster."
        ),
        Equation("Log likelihood", Fraction("Σ ln density of a row", "rows"), mean, figure(logs / len(data))),
        *model_working(model.inner, complete),
    ]
