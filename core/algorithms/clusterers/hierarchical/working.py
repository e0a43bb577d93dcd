"""The working of a hierarchical clustering: each merge, with its link."""

import numpy as np

from core.algorithms.clusterers.hierarchical import HierarchicalModel
from core.algorithms.clusterers.hierarchical.linkage import Link
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Rich, figure, joined
from core.explain import cluster_parts as parts
from core.explain.hooks import model_working
from core.scheme.space import each_to_each
from core.support.errors import counted

_MOST_IN_MATRIX = 14  # rows
_MOST_MERGES = 150  # all those of iris
_AT_EACH_END = 40  # of a longer list
_MOST_WORKED = 12
_MOST_PAIRS = 12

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
    link = model.scheme.link_type
    space = model.space
    points = model.space.points_of(data)
    missing = "A missing value differs by as much as it could." if data.has_missing.any() else ""
    method = f"Each row starts as a cluster, and the two with the least link merge. {link.value} is {_RULES[link]}."
    document = [Heading("Merging, step by step"), Paragraph(method), *parts.scaling_working(space, data, missing)]
    if len(data) < 2:
        return document
    first, second = model.merges.pairs[0].tolist()
    name = f"Row {first + 1} to row {second + 1}"
    document.append(parts.distance_equation(name, space, points[:, [first]], points[:, [second]]))
    if len(data) <= _MOST_IN_MATRIX:
        table = each_to_each(space.distances, points, points)
        rows = [
            [str(row + 1), *((figure(table[row, other], 2) if other < row else "") for other in range(len(data) - 1))]
            for row in range(1, len(data))
        ]
        document.append(Table(["Row", *map(str, range(1, len(data)))], rows, {(second - 1, first + 1): Mark.CHOSEN}))
    return document + _merges(model)


def _merges(model: HierarchicalModel) -> Document:
    count = model.merges.row_count
    links = model.merges.links
    made = count - model.tree_count
    half = count if count <= _MOST_MERGES else _AT_EACH_END
    steps = [step for step in range(count - 1) if step < half or step >= count - 1 - half or step == made - 1]
    members = {step: model.merges.members(step) for step in steps}
    rows = [
        [str(step + 1), *map(parts.row_list, members[step]), figure(links[step]), str(count - step - 1)]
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
    small = [step for step in steps if 1 < len(members[step][0]) * len(members[step][1]) <= _MOST_PAIRS]
    worked = [block for step in small[:_MOST_WORKED] for block in _link(model, step, *members[step])]
    return document + ([Heading("How links are worked out", 3)] if worked else []) + worked


def _link(model: HierarchicalModel, step: int, lower: list[int], higher: list[int]) -> Document:
    link = model.scheme.link_type
    space = model.space
    split = len(lower)
    points = space.points(values_of(model.stored)[:, lower + higher])
    table = each_to_each(space.distances, points, points)
    between = list(map(figure, table[:split, split:].ravel()))
    numbers: Rich
    match link:
        case Link.SINGLE | Link.COMPLETE:
            numbers = ("min(" if link is Link.SINGLE else "max(", joined(", ", between), ")")
        case Link.AVERAGE | Link.MEAN:
            terms = between if link is Link.AVERAGE else list(map(figure, table[np.triu_indices(len(table), 1)]))
            numbers = Fraction(joined(" + ", terms), str(len(terms)))
        case Link.ADJCOMPLETE:
            inside = max(np.triu(table[:split, :split], 1).max(), np.triu(table[split:, split:], 1).max())
            numbers = ("max(", joined(", ", between), f") − {figure(inside)}")
        case Link.CENTROID:
            ends = (model.groups.centroids(np.array([rows])) for rows in (lower, higher))
            numbers = parts.distance_equation("", space, *ends).numbers
        case Link.WARD:
            sums = (model.groups.scatters(np.array([rows]))[0] for rows in (lower + higher, lower, higher))
            numbers = joined(" − ", map(figure, sums))
        case _:
            return []
    name = f"Merge {step + 1}: {{{parts.row_list(lower)}}} with {{{parts.row_list(higher)}}}"
    return [Equation(name, "", numbers, figure(model.merges.links[step]))]
