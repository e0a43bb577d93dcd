"""The working of DBSCAN: which rows are core, border and noise, and why."""

import numpy as np

from core.algorithms.packages.density.dbscan import DBSCANModel
from core.extend import (
    NOISE,
    Dataset,
    Document,
    Floats,
    Heading,
    Mark,
    Paragraph,
    Space,
    Table,
    cluster_figure,
    distance_equation,
    model_working,
    row_list,
    scaling_working,
)

_LEAST_LISTED, _MOST_LISTED = 20, 200  # rows
_MOST_MEASURED = 200_000_000  # differences, for that list


@model_working.register
def _working(model: DBSCANModel, _: Dataset) -> Document:
    data = model.stored
    space = model.space
    labels = model.labels
    epsilon, least = model.scheme.epsilon, model.scheme.min_points
    points = space.points_of(data)
    is_core = model.neighbours >= least
    is_noise = labels == NOISE
    is_border = ~is_core & ~is_noise
    kinds = [
        ["Core", f"has {least} or more neighbours", str(is_core.sum())],
        ["Border", "has fewer, but one of them is a core row", str(is_border.sum())],
        ["Noise", "is neither, and joins no cluster", str(is_noise.sum())],
    ]
    document: Document = [
        Heading("DBSCAN: core, border and noise"),
        Paragraph(f"A row's neighbours are the rows at a distance below {epsilon:g}, itself included."),
        Table(["Kind", "A row that", "Rows"], kinds),
    ]
    if is_noise.all():
        document.append(Paragraph("No row is a core row. Try a larger epsilon, or a smaller minPoints."))
    elif not labels.any():
        document.append(Paragraph("All rows are in one cluster. To tell them apart, try a smaller epsilon."))
    document += cluster_figure(
        data, labels, "Rows that look near here may differ in other attributes.", is_border, "border"
    )
    document += scaling_working(space, data, "Any missing value is replaced by its attribute's mean or mode.")
    if len(data) > 1:
        other = 1 + int(_from_row(space, points, 0)[1:].argmin())
        name = f"Row {data.row_name(0)} to its nearest, row {data.row_name(other)}"
        document.append(distance_equation(name, space, points[:, :1], points[:, [other]]))
    rows, marks = [], {}
    listed = min(_MOST_LISTED, max(_LEAST_LISTED, _MOST_MEASURED // max(1, points.size)))
    for row, label in enumerate(labels[:listed].tolist()):
        near = np.flatnonzero(_from_row(space, points, row) < epsilon)
        kind = "core" if is_core[row] else "border" if is_border[row] else "noise"
        rows.append(
            [data.row_name(row), row_list(near, data), str(len(near)), kind, "" if label == NOISE else str(label)]
        )
        marks[row, 3] = Mark.GOOD if is_core[row] else Mark.OTHER if is_border[row] else Mark.BAD
    return [
        *document,
        Heading("Each row", 3),
        Paragraph("Rows go by name, or from 1, as in the viewer. The text numbers them from 0.", aside=True),
        Table(["Row", "Neighbours", "Count", "Kind", "Cluster"], rows, marks),
        *([Paragraph(f"These are the first {listed} of {len(data)} rows.", aside=True)] if len(data) > listed else []),
    ]


def _from_row(space: Space, points: Floats, row: int) -> Floats:
    return space.distances(points[:, [row]], points)
