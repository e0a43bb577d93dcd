"""The working of FarthestFirst: each centre, and how far it is from the earlier ones."""

from core.algorithms.clusterers.farthest_first import FarthestFirst, FarthestFirstModel
from core.dataset.centres import filled_table
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, figure
from core.explain import cluster_parts as parts
from core.explain.cluster_parts import MOST_ROWS, values_table
from core.explain.hooks import model_working


@model_working.register
def _working(model: FarthestFirstModel, data: Dataset) -> Document:
    complete = filled_table(data, model.typical)
    choices = list(FarthestFirst(num_clusters=model.count, seed=model.seed).choices(complete))
    rows = [
        [str(number), parts.row_label(data, row), figure(distance) if number else ""]
        for number, (row, distance) in enumerate(choices)
    ]
    document: Document = [
        Heading("Farthest first"),
        Paragraph("The first centre is a random row. Each later one is the row farthest from its nearest centre."),
        Table(["Centre", "Row", "Distance to the nearest earlier centre"], rows[:MOST_ROWS]),
        *values_table(data, model.centres, "Centre", [row[0] for row in rows]),
        *parts.scaling_working(model.space, complete, parts.filling(data)),
    ]
    if model.count > 1:
        points = model.space.points(model.centres)
        width = len(data.attributes)
        plain = parts.distance_equation("Centre 1 to centre 0", model.space, points[:, 1:2], points[:, :1])
        formula, numbers = Fraction("distance", "√attributes"), Fraction(plain.result, f"√({width})")
        document += [plain, Equation("As FarthestFirst counts it", formula, numbers, figure(choices[1][1]))]
    return document
