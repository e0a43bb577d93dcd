"""The working of a hierarchical clustering: each merge, with its link."""

from itertools import chain

import numpy as np

from core.algorithms.clusterers.hierarchical import HierarchicalClusterer, HierarchicalModel
from core.algorithms.clusterers.hierarchical.given_matrix import given_matrix
from core.algorithms.clusterers.hierarchical.linkage import Link
from core.algorithms.clusterers.hierarchical.matrices import Matrix, matrices
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Suggestion, Table, row_marks
from core.documents.maths import Fraction, Rich, amount, figure, joined
from core.explain import cluster_parts as parts
from core.explain.clustering import clustering_step, clustering_steps
from core.explain.hooks import model_working
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.space import each_to_each
from core.support.arrays import Floats
from core.support.errors import DataError, counted

_MOST_IN_MATRIX = 14  # rows
_MOST_MERGES = 150  # all those of iris
_AT_EACH_END = 40  # of a longer list
_MOST_WORKED = 12
_MOST_PAIRS = 12
_COLOURS = "In each matrix, the pair that merges next is marked, and so, in another colour, are the new links."

_RULES = {
    Link.SINGLE: "the least distance between a row of one and a row of the other",
    Link.COMPLETE: "the greatest distance between a row of one and a row of the other",
    Link.AVERAGE: "the mean distance between a row of one and a row of the other",
    Link.MEAN: "the mean distance between any two rows of the merged cluster",
    Link.CENTROID: "the distance between their centroids",
    Link.WARD: "the rise that merging brings in the sum of the distances from rows to their centroid",
    Link.ADJCOMPLETE: "the greatest distance between them, less the greatest inside either",
    Link.NEIGHBOR_JOINING: "their distance, though a pair that is far from all others is merged sooner",
}


@model_working.register
def _working(model: HierarchicalModel, data: Dataset) -> Document:
    document = [Heading("Merging, step by step"), *_start(model)]
    return document + _merges(model) if len(data) > 1 else document


@clustering_steps.register
def _steps(model: HierarchicalModel) -> list[str]:
    count = model.merges.row_count
    return ["The start", *(f"Merge {step}" for step in range(1, count))] if 1 < count <= _MOST_IN_MATRIX else []


@clustering_step.register
def _step(model: HierarchicalModel, data: Dataset, number: int) -> Document:
    if not number:
        return [Heading("The start", 3), *_start(model)]
    step = number - 1
    found = matrices(model)
    before = found[step].table(model.stored, model.merges.pairs[step].tolist())
    chosen = Paragraph(f"The marked pair merges, at a link of {amount(model.merges.links[step])}.")
    return [Heading(_title(model, step), 3), chosen, before, Heading("After it", 4), *_after(model, found, step)]


def _start(model: HierarchicalModel) -> Document:
    data = model.stored
    link = model.scheme.link_type
    space = model.space
    method = f"Each row starts as a cluster, and the two with the least link merge. {link.value} is {_RULES[link]}."
    document: Document = [Paragraph(method)]
    if model.scheme.distance_matrix:
        document += [Heading("Distance", 3), Paragraph("The distances are those that the table gives.")]
    else:
        missing = "A missing value differs by as much as it could." if data.has_missing.any() else ""
        document += _matrix_offer(data) or parts.unscaled_offer(space)
        document += parts.scaling_working(space, data, missing)
    if len(data) < 2:
        return document
    pair = model.merges.pairs[0].tolist()
    if not model.scheme.distance_matrix:
        name = " to row ".join(parts.row_label(data, row) for row in pair)
        first, second = np.hsplit(space.points_of(data.take(np.array(pair))), 2)
        document.append(parts.distance_equation(f"Row {name}", space, first, second))
    if len(data) <= _MOST_IN_MATRIX:
        rows = list(range(len(data)))
        document.append(Matrix([[row] for row in rows], _distances(model, rows)).table(data, pair))
    return document


def _matrix_offer(data: Dataset) -> Document:
    try:
        given_matrix(data)
    except DataError:
        return []
    text = "This table looks like a distance matrix, but was taken as values. Turn on distanceMatrix (-matrix)."
    change = Change(Family.CLUSTERER, HierarchicalClusterer, {"distance_matrix": True})
    return [Suggestion(text, action="Read it as distances", change=change)] if len(data) > 2 else []


def _distances(model: HierarchicalModel, rows: list[int]) -> Floats:
    if model.scheme.distance_matrix:
        return given_matrix(model.stored).distances[np.ix_(rows, rows)]
    points = model.space.points(values_of(model.stored)[:, rows])
    return each_to_each(model.space.distances, points, points)


def _braced(model: HierarchicalModel, rows: list[int]) -> str:
    return f"{{{parts.row_list(rows, model.stored)}}}"


def _title(model: HierarchicalModel, step: int) -> str:
    return f"Merge {step + 1}: " + " with ".join(_braced(model, rows) for rows in model.merges.members(step))


def _after(model: HierarchicalModel, found: list[Matrix], step: int) -> Document:
    """The links of the cluster that a merge has made, and the matrix with them in it."""
    if step + 1 == len(found):
        return [Paragraph("All rows are now in one cluster.")]
    matrix = found[step + 1]
    new = int(model.merges.pairs[step, 0])
    place = [rows[0] for rows in matrix.clusters].index(new)
    merged = matrix.clusters[place]
    document = Document()
    for rows, link in zip(matrix.clusters, matrix.links[place], strict=True):
        if rows is not merged and len(rows) * len(merged) <= _MOST_PAIRS:
            document += _link(model, f"{_braced(model, merged)} to {_braced(model, rows)}", merged, rows, link)
    return [*document, matrix.table(model.stored, model.merges.pairs[step + 1].tolist(), new)]


def _merges(model: HierarchicalModel) -> Document:
    count = model.merges.row_count
    links = model.merges.links
    made = count - model.tree_count
    half = count if count <= _MOST_MERGES else _AT_EACH_END
    steps = [step for step in range(count - 1) if step < half or step >= count - 1 - half or step == made - 1]
    members = {step: model.merges.members(step) for step in steps}
    rows = [
        [
            str(step + 1),
            *(parts.row_list(rows, model.stored) for rows in members[step]),
            figure(links[step]),
            str(count - step - 1),
        ]
        for step in steps
    ]
    marks = row_marks(steps.index(made - 1), 5) if made else {}
    stop = f"It stops at {counted(model.tree_count, 'cluster')}, after {counted(made, 'merge')}."
    document: Document = [
        Heading("The merges", 3),
        Paragraph(f"{stop} Any later merges show how the tree would go on."),
        Table(["Merge", "Rows of one cluster", "Rows of the other", "Link", "Clusters left"], rows, marks),
    ]
    if len(steps) < count - 1:
        document.append(Paragraph(f"The {count - 1 - len(steps)} merges in the middle are left out.", aside=True))
    if count <= _MOST_IN_MATRIX:
        found = matrices(model)
        after = [[Heading(_title(model, step), 4), *_after(model, found, step)] for step in range(count - 1)]
        return [*document, Heading("The matrix after each merge", 3), Paragraph(_COLOURS), *chain(*after)]
    document.append(Paragraph(f"The matrix after each merge is shown for up to {_MOST_IN_MATRIX} rows.", aside=True))
    small = [step for step in steps if 1 < len(members[step][0]) * len(members[step][1]) <= _MOST_PAIRS]
    worked = Document()
    for step in small[:_MOST_WORKED]:
        worked += _link(model, _title(model, step), *members[step], links[step])
    return document + ([Heading("How links are worked out", 3)] if worked else []) + worked


def _link(model: HierarchicalModel, name: str, lower: list[int], higher: list[int], value: float) -> Document:
    link = model.scheme.link_type
    space = model.space
    split = len(lower)
    table = _distances(model, lower + higher)
    written = amount if model.scheme.distance_matrix else figure
    between = list(map(written, table[:split, split:].ravel()))
    numbers: Rich
    match link:
        case Link.SINGLE | Link.COMPLETE:
            numbers = ("min(" if link is Link.SINGLE else "max(", joined(", ", between), ")")
        case Link.AVERAGE | Link.MEAN:
            terms = between if link is Link.AVERAGE else list(map(written, table[np.triu_indices(len(table), 1)]))
            numbers = Fraction(joined(" + ", terms), str(len(terms)))
        case Link.ADJCOMPLETE:
            inside = max(np.triu(table[:split, :split], 1).max(), np.triu(table[split:, split:], 1).max())
            numbers = ("max(", joined(", ", between), f") − {written(inside)}")
        case Link.CENTROID:
            ends = (model.groups.centroids(np.array([rows])) for rows in (lower, higher))
            numbers = parts.distance_equation("", space, *ends).numbers
        case Link.WARD:
            sums = (model.groups.scatters(np.array([rows]))[0] for rows in (lower + higher, lower, higher))
            numbers = joined(" − ", map(figure, sums))
        case _:
            return []
    return [Equation(name, "", numbers, written(value))]
