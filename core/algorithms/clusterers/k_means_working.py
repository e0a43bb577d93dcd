"""The working of k-means, iteration by iteration."""

from itertools import islice

import numpy as np

from core.algorithms.clusterers.k_means import Iteration, KMeansModel, KMeansSearch, Start
from core.algorithms.clusterers.k_means_figures import iteration_figure, paths_figure, start_figure
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure, joined
from core.explain import cluster_parts as parts
from core.explain.cluster_parts import MOST_COLUMNS, MOST_ROWS, first_of, row_label, row_list, values_table
from core.explain.clustering import clustering_step, clustering_steps
from core.explain.hooks import model_working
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
            steps += [Heading(f"Iteration {step.number}", 3), *_iteration(search, step, path[-1], step.number == 1)]
        if step.number <= _MOST_LISTED or step.number == model.iterations:
            sizes = shortened(", ".join(map(str, np.bincount(step.clusters))), 40)
            moved = str(step.moved) if step.number > 1 else ""
            summary.append([str(step.number), moved, sizes, figure(search.error(start, step.centroids))])
        path.append(step.centroids)
    clusters, errors = search.errors(path[-1])
    left_out = step.number - len(summary)
    return [
        Heading("k-means, step by step"),
        Paragraph("Each row joins its nearest centroid, and then each centroid moves to the middle of its rows."),
        *parts.unscaled_offer(search.space),
        Table(["Iteration", "Rows that moved", "Rows in each cluster", f"{error_name} after it"], summary),
        *([Paragraph(f"The table leaves out {counted(left_out, 'iteration')}.", aside=True)] if left_out > 0 else []),
        *paths_figure(search.data, clusters, path),
        *parts.scaling_working(search.space, search.data, missing),
        Heading("The start", 3),
        *_start(search, start),
        *steps,
        _ending(step),
        Heading(error_name, 3),
        *_error(search, clusters, errors, error_name, search.error(start, path[-1])),
    ]


@clustering_steps.register
def _steps(model: KMeansModel) -> list[str]:
    return ["The start", *(f"Iteration {number}" for number in range(1, model.iterations + 1))]


@clustering_step.register
def _step(model: KMeansModel, data: Dataset, number: int) -> Document:
    search = KMeansSearch(model.scheme, data)
    start = search.start(model.scheme.seed)
    if not number:
        picture = start_figure(search.data, start.centroids)
        return [Heading("The start", 3), *picture, *_start(search, start), *parts.unscaled_offer(search.space)]
    before, clusters = start.centroids, None
    steps = search.iterations(start)
    for step in islice(steps, number - 1):
        before, clusters = step.centroids, step.clusters
    step = next(steps)
    moved = [] if clusters is None else np.flatnonzero(step.clusters != clusters).tolist()
    return [
        Heading(f"Iteration {number} of {model.iterations}", 3),
        *iteration_figure(search.data, step, before, start.centroids),
        *([Paragraph(f"Rows that changed cluster: {row_list(moved, data)}.")] if moved else []),
        *([_ending(step)] if number == model.iterations else []),
        *values_table(data, before, "Centroid before", list(map(str, range(before.shape[1])))),
        *_iteration(search, step, before, in_full=True),
        *parts.unscaled_offer(search.space),
    ]


def _start(search: KMeansSearch, start: Start) -> Document:
    scheme = search.scheme
    names = [f"{number} (row {row_label(search.data, row)})" for number, row in enumerate(start.rows)]
    origin = "the given centres" if scheme.start_centres.strip() else "the centres of canopies"
    if names:
        origin = f"rows of the data ({scheme.start_name})"
    shortcut = (
        "A row is only compared with the centroids that share a canopy with it, and joins cluster 0 if none does."
    )
    choice = "To choose them yourself, set startRows (-start-rows) or startCentres (-start-centres)."
    return [
        Paragraph(f"The first centroids are {origin}."),
        *values_table(
            search.data, start.centroids, "Cluster", names or list(map(str, range(start.centroids.shape[1])))
        ),
        *([] if scheme.start_rows or scheme.start_centres else [Paragraph(choice, aside=True)]),
        *([Paragraph(shortcut)] if scheme.reduce_number_of_distance_calcs_via_canopies else []),
    ]


def _ending(last: Iteration) -> Paragraph:
    at_limit = f"It reached the limit of {counted(last.number, 'iteration')}."
    return Paragraph(at_limit if last.moved else "No row moved, so it stops.")


def _iteration(search: KMeansSearch, step: Iteration, before: Floats, in_full: bool) -> Document:
    data = search.data
    space = search.space
    count = before.shape[1]
    centres = space.points(before)
    points = search.points[:, :MOST_ROWS]
    shown = min(count, MOST_COLUMNS)
    document = Document()
    if in_full:
        row = int((space.distances(points, centres[:, :1]) > 0).argmax())  # not the centroid's own row
        name = f"Row {row_label(data, row)} to centroid 0"
        document.append(parts.distance_equation(name, space, points[:, [row]], centres[:, :1]))
    if in_full or len(data) <= MOST_ROWS:
        distances = each_to_each(space.distances, points, centres[:, :shown])
        joins = step.clusters[:MOST_ROWS].tolist()
        rows = [[row_label(data, row), *map(figure, distances[row]), str(cluster)] for row, cluster in enumerate(joins)]
        marks = {(row, cluster + 1): Mark.CHOSEN for row, cluster in enumerate(joins) if cluster < shown}
        document.append(Table(["Row", *(f"To centroid {each}" for each in range(shown)), "Joins"], rows, marks))
        document += first_of(len(search.data), "rows")
    if step.centroids.shape[1] < count:
        document.append(Paragraph("A cluster that gets no row is dropped, and the later ones are numbered anew."))
    sizes = np.bincount(step.compact_clusters).tolist()
    names = [f"{number} ({counted(size, 'row')})" for number, size in enumerate(sizes)]
    if len(data) <= MOST_ROWS:
        names = [
            f"{each} ({row_list(np.flatnonzero(step.compact_clusters == each), data)})" for each in range(len(sizes))
        ]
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
