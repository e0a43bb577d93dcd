"""The pictures of k-means: the rows by their first two numeric attributes, and the centroids among them."""

from dataclasses import replace

import numpy as np

from core.algorithms.clusterers.k_means import Iteration
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure
from core.explain import cluster_parts as parts
from core.figures.charts import Chart, Series, Style
from core.figures.colours import INK, NO_CLASS
from core.support.arrays import Floats, Ints


def start_figure(data: Dataset, centroids: Floats) -> Document:
    return _figure(data, None, [centroids], ("start", ""), "The rows, and the first centroids.")


def iteration_figure(data: Dataset, step: Iteration, before: Floats, first: Floats) -> Document:
    caption = "Each row has joined the nearest ring. Each centroid then moves to its cross."
    path = [before[:, np.unique(step.clusters)], step.centroids]
    return _figure(data, step.clusters, path, ("centroid before", "centroid after"), caption, first)


def paths_figure(data: Dataset, clusters: Ints, path: list[Floats]) -> Document:
    caption = "The final clusters, and the way that each centroid took."
    return _figure(data, clusters, path, ("start", "final centroid"), caption)


def _figure(
    data: Dataset,
    clusters: Ints | None,
    path: list[Floats],
    labels: tuple[str, str],
    caption: str,
    in_view: Floats | None = None,
) -> Document:
    """The axes also take in the centroids `in_view`, so that they stay still from one step to the next."""
    in_view = path[0] if in_view is None else in_view
    on_a_line = len(data.attributes) == 1
    if on_a_line:
        flat = np.vstack([data.column(0), np.zeros(len(data))])
        data = replace(data, attributes=(*data.attributes, Attribute("")), columns=flat)
        in_view, *path = (np.vstack([each, np.zeros_like(each)]) for each in (in_view, *path))
    if not (axes := parts.plane(data)):
        return []
    if clusters is None:
        series = [parts.dots(data, np.arange(len(data)), Style.DOTS, "row", NO_CLASS)]
    else:
        series = parts.cluster_dots(data, clusters, int(clusters.max()) + 1)
    xs, ys = np.array([each[axes] for each in path if each.shape == path[-1].shape]).transpose(1, 2, 0)
    series += [Series(x, y, Style.LINE, colour=INK) for x, y in zip(xs, ys, strict=True)]
    series += [Series(x[np.newaxis], y[np.newaxis], Style.LINE) for x, y in in_view[axes].T]  # a point draws no line
    series.append(Series(path[0][axes[0]], path[0][axes[1]], Style.RINGS, labels[0], INK))
    if len(path) > 1:
        series.append(Series(xs[:, -1], ys[:, -1], Style.CROSSES, labels[1], INK))
    x_title, y_title = (data.attributes[index].name for index in axes)
    chart = Chart(x_title, y_title, series, inches=(5.2, 3.2), names=parts.dot_names(data))
    return [Figure(replace(chart, y_ticks=[""], inches=(5.2, 1.2)) if on_a_line else chart, caption)]
