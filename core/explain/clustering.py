"""The working behind a clustering."""

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, figure, joined
from core.evaluation.clustering import NO_CLASS, Assignments, ClusterEvaluation, Matching
from core.explain.cluster_parts import MOST_COLUMNS, MOST_ROWS
from core.explain.hooks import Hook, model_working
from core.scheme.kinds.clusterer import Clustering
from core.support.errors import shortened


@Hook
def clustering_steps(model: Clustering) -> list[str]:
    """The titles of the steps that can be shown one at a time, such as iterations."""
    return []


@Hook
def clustering_step(model: Clustering, data: Dataset, step: int) -> Document:
    """The working of one of those, counted from 0."""
    return []


def step_of_clustering(evaluation: ClusterEvaluation, step: int) -> Document:
    with np.errstate(all="ignore"):
        return clustering_step(evaluation.model, evaluation.training_data, step)


def clustering_working(evaluation: ClusterEvaluation) -> Document:
    with np.errstate(all="ignore"):
        document = model_working(evaluation.model, evaluation.training_data)
    document = document or [Paragraph("This clusterer has no working to show.")]
    matching = evaluation.assignments.matching
    return document + (_matching_working(evaluation.assignments, matching) if matching else [])


def _matching_working(assignments: Assignments, matching: Matching) -> Document:
    labels = assignments.data.class_attribute.labels
    counts = matching.counts
    right = {cluster: code for cluster, code in enumerate(matching.classes.tolist()) if code != NO_CLASS}
    document: Document = [
        Heading("Classes to clusters"),
        Paragraph("Each class goes to one cluster at most, in the way that gets the most rows right."),
    ]
    if len(labels) <= MOST_COLUMNS and len(counts) <= MOST_ROWS:
        rows = [[str(cluster), *map(str, line)] for cluster, line in enumerate(counts.tolist())]
        marks = {(cluster, code + 1): Mark.GOOD for cluster, code in right.items()}
        document.append(Table(["Cluster", *(shortened(label, 18) for label in labels)], rows, marks))
    terms = joined(" + ", [str(counts[cell]) for cell in right.items()] or ["0"])
    whole = len(assignments.clusters)
    formula = Fraction("rows with a class and a cluster − rows right", "all rows")
    numbers = Fraction((f"{counts.sum()} − (", terms, ")"), str(whole))
    return [*document, Equation("Incorrectly clustered", formula, numbers, f"{figure(100 * matching.errors / whole)}%")]
