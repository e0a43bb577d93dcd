import numpy as np
import pytest
from scipy.spatial.distance import cdist

import core


@pytest.fixture
def iris():
    return core.data_filter("Remove -R last").apply(core.load("iris"))


def test_the_squared_error_is_the_one_that_k_means_prints():
    labor = core.load("labor")
    errors = core.choose_k("SimpleKMeans", labor, [2, 3]).table().column("Squared error")
    printed = str(core.cluster("SimpleKMeans -N 3", labor).model).split("squared errors: ")[1].split()[0]
    assert errors[1] == pytest.approx(float(printed))


def test_the_silhouette_is_the_textbooks(iris):
    points = iris.columns.T
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0)
    distances, clusters = cdist(points, points), core.cluster("SimpleKMeans -N 3", iris).clusters(iris)
    scores = []
    for row, own in enumerate(clusters):
        a = distances[row, clusters == own].sum() / ((clusters == own).sum() - 1)
        b = min(distances[row, clusters == other].mean() for other in {0, 1, 2} - {own})
        scores.append((b - a) / max(a, b))
    found = core.choose_k("SimpleKMeans", iris, [1, 3]).table().column("Silhouette")
    assert found == pytest.approx([np.nan, np.mean(scores)], nan_ok=True)


@pytest.mark.parametrize(
    ("line", "counts", "cause"),
    [("DBSCAN", [2, 3], "by itself"), ("SimpleKMeans", [2, 151], "150 rows"), ("SimpleKMeans", [2, 2.5], "whole")],
)
def test_a_refusal_names_its_cause(iris, line, counts, cause):
    with pytest.raises(core.PukekoError, match=cause):
        core.choose_k(line, iris, counts)
