"""The working of DBSCAN: which rows are core, border and noise, and why."""

import numpy as np

from core.arrays import Floats, Ints
from core.clusterers.base import NOISE, values_of
from core.clusterers.space import Space
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure, Heading, Mark, Paragraph, Table
from core.explain.clusters import parts
from core.figures.charts import Chart, Style
from core.figures.colours import INK, NO_CLASS

_MOST_LISTED = 200  # rows
_MOST_MEASURED = 200_000_000  # differences, for that list


def density_working(
    data: Dataset, space: Space, epsilon: float, least: int, neighbours: Ints, labels: Ints
) -> Document:
    is_core, is_noise, points = neighbours >= least, labels == NOISE, space.points(values_of(data))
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
    if axes := parts.plane(data):
        series = [
            *parts.cluster_dots(data, labels, int(labels.max()) + 1),
            parts.dots(data, np.flatnonzero(is_border), Style.RINGS, "border", NO_CLASS),
            parts.dots(data, np.flatnonzero(is_noise), Style.CROSSES, "noise", INK),
        ]
        chart = Chart(data.attributes[axes[0]].name, data.attributes[axes[1]].name, series, inches=(5.2, 3.2))
        document.append(Figure(chart, "Rows that look near here may differ in other attributes."))
    document += parts.scaling_working(space, data, "Any missing value is replaced by its attribute's mean or mode.")
    if len(data) > 1:
        other = 1 + int(_from_row(space, points, 0)[1:].argmin())
        name = f"Row 1 to its nearest, row {other + 1}"
        document.append(parts.distance_equation(name, space, points[:, :1], points[:, [other]]))
    rows, marks = [], {}
    listed = min(_MOST_LISTED, max(parts.MOST_ROWS, _MOST_MEASURED // max(1, points.size)))
    for row, label in enumerate(labels[:listed].tolist()):
        near = np.flatnonzero(_from_row(space, points, row) < epsilon)
        kind = "core" if is_core[row] else "border" if is_border[row] else "noise"
        rows.append([str(row + 1), parts.row_list(near), str(len(near)), kind, "" if label == NOISE else str(label)])
        marks[row, 3] = Mark.GOOD if is_core[row] else Mark.OTHER if is_border[row] else Mark.BAD
    return [
        *document,
        Heading("Each row", 3),
        Paragraph("Rows are numbered from 1 here, as in the viewer. The text numbers them from 0.", aside=True),
        Table(["Row", "Neighbours", "Count", "Kind", "Cluster"], rows, marks),
        *parts.first_of(len(data), "rows", listed),
    ]


def _from_row(space: Space, points: Floats, row: int) -> Floats:
    return space.distances(points[:, [row]], points)
