"""What every clusterer must do, beyond what `core.contract` asks of any scheme."""

import re

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.support.arrays import Floats


def behaviour(model: Clustering, data: Dataset) -> tuple[object, Floats]:
    """Its text, but for any timing, and its clusters."""
    return re.sub(r"Elapsed time.*", "", str(model)), model.clusters(data).astype(np.float64)


def gives_each_row_a_cluster_or_none(scheme: Clusterer) -> None:
    data = _two_heaps()
    model = scheme.fit(data)
    for rows in (data, data.header(), data.with_rows([[None, None], [1e9, -1e9]])):
        clusters = model.clusters(rows)
        assert clusters.shape == (len(rows),)
        assert ((clusters >= NOISE) & (clusters < model.count)).all()


def takes_the_class_for_an_ordinary_attribute(scheme: Clusterer) -> None:
    data = _two_heaps()
    assert behaviour(scheme.fit(data), data)[0] == behaviour(scheme.fit(data.with_class(-1)), data)[0]


def _two_heaps() -> Dataset:
    values = np.random.default_rng(1).random((2, 16)) + np.arange(16) % 2 * 10
    return Dataset.from_columns("heaps", [Attribute("x"), Attribute("y")], values)


CHECKS = (gives_each_row_a_cluster_or_none, takes_the_class_for_an_ordinary_attribute)
