"""The working of XMeans: which splits each round tried and kept, and the sums of the final score."""

import numpy as np

from core.algorithms.packages.x_means.clusters import Score
from core.algorithms.packages.x_means.model import XMeansModel
from core.algorithms.packages.x_means.rounds import FEWEST_TO_SPLIT, Round
from core.extend import (
    Dataset,
    Document,
    Equation,
    Heading,
    Mark,
    Paragraph,
    Table,
    cluster_figure,
    counted,
    figure,
    filled_table,
    model_working,
    scaling_working,
)

_MOST_LISTED = 40  # clusters


@model_working.register
def _working(model: XMeansModel, data: Dataset) -> Document:
    rule = (
        "Each iteration runs k-means, and then tries each cluster as two. A split pays if the two halves have a higher "
        "BIC than the whole, on that cluster's rows. Splits are kept only if they also raise the BIC of all the rows."
    )
    document: Document = [Heading("XMeans: how many clusters?"), Paragraph(rule)]
    for number, record in enumerate(model.rounds, 1):
        document += _round(number, record)
    document += [Paragraph(_ending(model)), *_score(model.rounds[-1].score)]
    if len(data):
        data = filled_table(data, model.typical)
        caption = "Rows that look near here may differ in other attributes."
        document += cluster_figure(data, model.clusters(data), caption, np.zeros(len(data), dtype=bool), "")
        document += scaling_working(model.space, data, "Any missing value is replaced by its attribute's mean.")
    return document


def _round(number: int, record: Round) -> Document:
    rows = []
    marks = {}
    for cluster, split in enumerate(record.splits[:_MOST_LISTED]):
        size = record.before.sizes[cluster]
        pays = split.children_bic > split.parent_bic
        if size < FEWEST_TO_SPLIT:
            rows.append([str(cluster), str(size), "", "", "too few rows"])
            continue
        if cluster in record.made:
            verdict = "split" if pays else "split for cutOffFactor"
            marks[cluster, 4] = Mark.GOOD if pays else Mark.OTHER
        else:
            verdict = "pays, but maxNumClusters is reached" if pays else "does not pay"
        rows.append([str(cluster), str(size), figure(split.parent_bic), figure(split.children_bic), verdict])
    outcome = "Nothing is split."
    if len(record.made):
        fate = (
            "That is higher, so they are kept." if record.is_kept else "That is no higher, so the splitting is undone."
        )
        outcome = f"With {len(record.after.sizes)} clusters the BIC is {figure(record.after.bic)}. {fate}"
    return [
        Heading(f"Iteration {number}", 3),
        Paragraph(
            f"With {counted(len(record.splits), 'cluster')}, k-means ends at a BIC of {figure(record.before.bic)}."
        ),
        Table(["Cluster", "Rows", "BIC as one", "BIC as two", "Verdict"], rows, marks),
        *_first_of(len(record.splits)),
        Paragraph(outcome),
    ]


def _ending(model: XMeansModel) -> str:
    if not model.rounds[-1].is_kept:
        return "The number of clusters did not change, so the search ends."
    if len(model.rounds) == model.most_rounds:
        return "That was the last of maxIterations. More of them, with a higher maxNumClusters, may find more clusters."
    return "That makes maxNumClusters, so the search ends. A higher limit may find more clusters."


def _score(score: Score) -> Document:
    fits = score.fits
    total = int(score.sizes.sum())
    listed = zip(score.sizes[:_MOST_LISTED], score.distortions, fits, strict=False)
    rows = [[str(cluster), str(size), figure(sum_), figure(fit)] for cluster, (size, sum_, fit) in enumerate(listed)]
    cluster = int((score.sizes > 1).argmax())
    size = int(score.sizes[cluster])
    example = Equation(
        f"Fit of cluster {cluster}",
        "r ln r − (r/2) ln 2π − ⌊rm/2⌋ ln(D/(r − 1)) − (r − 1)/2",
        f"{size} ln {size} − {size / 2:g} ln 2π − {size * score.attributes // 2} "
        f"ln({figure(score.distortions[cluster])}/{size - 1}) − {(size - 1) / 2:g}",
        figure(fits[cluster]),
    )
    terms = (
        f"A cluster has r rows, with m = {score.attributes} attributes. D is the sum of their distances to its centre. "
        "A cluster with fewer than two rows has a fit of 0. There are R rows in all, in k clusters."
    )
    return [
        Heading("The final BIC", 3),
        Paragraph(terms),
        *([example] if size > 1 else []),
        Table(["Cluster", "r", "D", "Fit"], rows),
        *_first_of(len(fits)),
        Equation("Parameters", "k(m + 2) − 1", f"{len(fits)} × {score.attributes + 2} − 1", str(score.parameters)),
        Equation(
            "BIC",
            "Σ fit − R ln R − (parameters/2) ln R",
            f"{figure(fits.sum())} − {total} ln {total} − {score.parameters / 2:g} ln {total}",
            figure(score.bic),
        ),
    ]


def _first_of(count: int) -> Document:
    return [Paragraph(f"These are the first {_MOST_LISTED} of {count} clusters.", aside=True)] * (count > _MOST_LISTED)
