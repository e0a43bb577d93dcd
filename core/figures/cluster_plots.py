"""The pictures of a clusterer's result."""

from dataclasses import replace

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset, unused_name
from core.evaluation.clustering import Assignments, ClusterEvaluation
from core.figures.dendrogram import Dendrogram
from core.figures.points import Shape
from core.figures.scatter import Mark, ScatterPicture
from core.scheme.kinds.clusterer import NOISE, Clustering, cluster_column
from core.scheme.shapes.merges import Hierarchy
from core.scheme.shapes.offering import shape_of


def assignments_table(assignments: Assignments) -> Dataset:
    """The tested rows, between their number from 0 and their cluster, which is the class."""
    data = assignments.data
    number = Attribute(unused_name("Instance_number", data, "_")), np.arange(len(data), dtype=np.float64)
    cluster = cluster_column(unused_name("Cluster", data, "_"), assignments.clusters, assignments.count, first=0)
    table = data.with_inserted(len(data.attributes), [cluster]).with_inserted(0, [number]).with_class(-1)
    return replace(table, relation=f"{data.relation}_clustered")


def assignments_picture(assignments: Assignments) -> ScatterPicture:
    """Against the classes, a square is a row whose cluster stands for another class."""
    table = assignments_table(assignments)
    is_noise = assignments.clusters == NOISE
    marks: tuple[Mark, ...] = ()
    if matching := assignments.matching:
        classes = assignments.data.classes
        is_right = np.append(matching.classes, -1)[assignments.clusters] == classes
        is_known = ~is_noise & (classes >= 0)
        marks = (
            Mark(Shape.CROSS, "right", is_known & is_right),
            Mark(Shape.SQUARE, "wrong", is_known & ~is_right),
            Mark(Shape.RING, "no class or no cluster", ~is_known),
        )
    return ScatterPicture(table, 0, 1, table.class_index, assignments.rows + 1, marks)


def report_picture(evaluation: ClusterEvaluation) -> ScatterPicture:
    """By the first two attributes that were clustered, numeric ones if there are any."""
    attributes = evaluation.data.attributes
    used = [index for index in range(len(attributes)) if index not in evaluation.ignored]
    x, y, *_ = [1 + index for index in sorted(used, key=lambda index: not attributes[index].is_numeric)] + [0]
    has_labels = any(each and attributes[each - 1].is_nominal for each in (x, y))
    return replace(assignments_picture(evaluation.assignments), x=x, y=y, jitter=0.3 * has_labels)


def dendrogram_of(model: Clustering, whole: Dataset | None = None) -> Dendrogram | None:
    """`whole` is the training data with any ignored attributes. Rows without names show a string, or the class."""
    if (hierarchy := shape_of(model, Hierarchy)) is None:
        return None
    data = hierarchy.data if whole is None or hierarchy.data.row_names else whole
    strings = [index for index, each in enumerate(data.attributes) if each.kind is Kind.STRING]
    naming = strings[0] if strings else len(data.attributes) - 1 if data.class_index is None else data.class_index
    return Dendrogram(hierarchy.merges, hierarchy.cluster_count, hierarchy.link_name, data, naming)
