"""The working of k-means, iteration by iteration."""

import numpy as np

from core.algorithms.clusterers.k_means import Iteration, KMeansModel, KMeansSearch
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure, joined
from core.explain import cluster_parts as parts
from core.explain.cluster_parts import MOST_COLUMNS, MOST_ROWS, first_of, values_table
from core.explain.hooks import model_working
from core.figures.charts import Chart, Series, Style
from core.figures.colours import INK
from core.scheme.space import each_to_each
from core.support.arrays import Floats, Ints, tally
from core.support.errors import counted, shortened

_MOST_ITERATIONS = 6  # that are shown in full, besides the last
_MOST_LISTED = 20


@model_working.register
def _working(model: KMeansModel, data: Dataset) -> Document:
    scheme = model.scheme
    search = KMeansSearch(model.scheme, data)
    start = search.start(scheme.seed)
    missing = parts.filling(data)
    if scheme.dont_replace_missing_values:
        missing = "A missing value differs by as much as it could."
    path = [start.centroids]
    error_name = "Sum of distances" if scheme.uses_medians else "Squared error"
    steps = Document()
    summary = []
    for step in search.iterations(start):
        if step.number <= _MOST_ITERATIONS or step.number == model.iterations:
            steps += _iteration(search, step, path[-1])
        if step.number <= _MOST_LISTED or step.number == model.iterations:
            sizes = shortened(", ".join(map(str, np.bincount(step.clusters))), 40)
            moved = str(step.moved) if step.number > 1 else ""
            summary.append([str(step.number), moved, sizes, figure(search.error(start, step.centroids))])
        path.append(step.centroids)
    clusters, errors = search.errors(path[-1])
    at_limit = f"It reached the limit of {counted(step.number, 'iteration')}."
    left_out = step.number - len(summary)
    names = [f"{number} (row {row + 1})" for number, row in enumerate(start.rows)]
    origin = f"rows of the data ({scheme.initialization_method.value.lower()})" if names else "the centres of canopies"
    shortcut = (
        "A row is only compared with the centroids that share a canopy with it, and joins cluster 0 if none does."
    )
    return [
        Heading("k-means, step by step"),
        Paragraph("Each row joins its nearest centroid, and then each centroid moves to the middle of its rows."),
        Table(["Iteration", "Rows that moved", "Rows in each cluster", f"{error_name} after it"], summary),
        *([Paragraph(f"The table leaves out {counted(left_out, 'iteration')}.", aside=True)] if left_out > 0 else []),
        *_paths(search.data, clusters, path),
        *parts.scaling_working(search.space, search.data, missing),
        Heading("The start", 3),
        Paragraph(f"The first centroids are {origin}."),
        *values_table(data, path[0], "Cluster", names or list(map(str, range(path[0].shape[1])))),
        *([Paragraph(shortcut)] if scheme.reduce_number_of_distance_calcs_via_canopies else []),
        *steps,
        Paragraph(at_limit if step.moved else "No row moved, so it stops."),
        Heading(error_name, 3),
        *_error(search, clusters, errors, error_name, search.error(start, path[-1])),
    ]


def _iteration(search: KMeansSearch, step: Iteration, before: Floats) -> Document:
    space = search.space
    count = before.shape[1]
    centres = space.points(before)
    points = search.points[:, :MOST_ROWS]
    shown = min(count, MOST_COLUMNS)
    document: Document = [Heading(f"Iteration {step.number}", 3)]
    if step.number == 1:
        document.append(parts.distance_equation("Row 1 to centroid 0", space, points[:, :1], centres[:, :1]))
    if step.number == 1 or len(search.data) <= MOST_ROWS:
        distances = each_to_each(space.distances, points, centres[:, :shown])
        joins = step.clusters[:MOST_ROWS].tolist()
        rows = [[str(row + 1), *map(figure, distances[row]), str(cluster)] for row, cluster in enumerate(joins)]
        marks = {(row, cluster + 1): Mark.CHOSEN for row, cluster in enumerate(joins) if cluster < shown}
        document.append(Table(["Row", *(f"To centroid {each}" for each in range(shown)), "Joins"], rows, marks))
        document += first_of(len(search.data), "rows")
    if step.centroids.shape[1] < count:
        document.append(Paragraph("A cluster that gets no row is dropped, and the later ones are numbered anew."))
    sizes = np.bincount(step.compact_clusters).tolist()
    names = [f"{number} ({counted(size, 'row')})" for number, size in enumerate(sizes)]
    return [*document, *_new_centroid(search, step), *values_table(search.data, step.centroids, "New centroid", names)]


def _new_centroid(search: KMeansSearch, step: Iteration) -> Document:
    """The working of one value of the first new centroid, as an example."""
    data = search.data
    index = next((index for index, each in enumerate(data.attributes) if each.is_numeric), None)
    if index is None:
        return [Paragraph("A centroid takes the most frequent label of its rows, the first of equals.", aside=True)]
    rows = np.flatnonzero((step.compact_clusters == 0) & ~np.isnan(search.values[index]))
    values, weights = search.values[index, rows], data.weights[rows]
    name, result = f"Centroid 0, {shortened(data.attributes[index].name, 24)}", figure(step.centroids[index, 0])
    if search.scheme.uses_medians:
        return [Equation(name, f"the median of {counted(len(rows), 'value')}", "", result)]
    is_weighted = bool((weights != 1).any())
    ends = [*range(len(rows))[:MOST_ROWS], *range(len(rows))[MOST_ROWS:][-1:]]
    factors = {row: f"{amount(weights[row])} × " if is_weighted else "" for row in ends}
    terms = joined(" + ", (factors[row] + parts.term(values[row]) for row in ends))
    formula = Fraction("Σ weight × value", "Σ weight") if is_weighted else Fraction("Σ value", "rows")
    return [Equation(name, formula, Fraction(terms, amount(weights.sum())), result)]


def _error(search: KMeansSearch, clusters: Ints, errors: Floats, name: str, error: float) -> Document:
    term: Rich = "distance"
    if not search.scheme.uses_medians:
        term = ("weight × distance" if (search.data.weights != 1).any() else "distance", Sup("2"))
    sums = tally(clusters, errors, 1)
    members = np.flatnonzero(clusters == 0)
    terms = joined(" + ", map(figure, np.append(errors[members[:MOST_ROWS]], errors[members[MOST_ROWS:][-1:]])))
    return [
        Equation("Cluster 0", ("Σ ", term, " from each row to its centroid"), terms, figure(sums[0])),
        Equation(name, "Σ over the clusters", joined(" + ", map(figure, sums)), figure(error)),
    ]


def _paths(data: Dataset, clusters: Ints, path: list[Floats]) -> Document:
    if not (axes := parts.plane(data)):
        return []
    count = path[-1].shape[1]
    xs, ys = np.array([each[axes] for each in path if each.shape[1] == count]).transpose(1, 2, 0)
    series = parts.cluster_dots(data, clusters, count)
    series += [Series(x, y, Style.LINE, colour=INK) for x, y in zip(xs, ys, strict=True)]
    series.append(Series(path[0][axes[0]], path[0][axes[1]], Style.RINGS, "start", INK))
    series.append(Series(xs[:, -1], ys[:, -1], Style.CROSSES, "final centroid", INK))
    chart = Chart(data.attributes[axes[0]].name, data.attributes[axes[1]].name, series, inches=(5.2, 3.2))
    return [Figure(chart, "The final clusters, and the way that each centroid took.")]
