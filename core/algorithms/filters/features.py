"""For the filters that make new attributes from a model: laying out and naming their results as Weka does."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.table import Columns, Dataset
from core.support import libraries
from core.support.errors import DataError


def with_features(data: Dataset, names: Iterable[str], features: Columns) -> Dataset:
    """The features, a line for each name, and then the class. The rows are sparse if the features are."""
    kept = [] if data.class_index is None else [data.class_index]
    attributes = tuple(map(Attribute, names))
    if kept and any(each.name == data.class_attribute.name for each in attributes):
        raise DataError(f"A new attribute would have the name of the class, '{data.class_attribute.name}'. Rename it.")
    columns: Columns
    if isinstance(features, np.ndarray):
        columns = np.vstack([features, data.block(kept)])
    else:
        sparse = libraries.scipy.sparse
        columns = sparse.vstack([features, sparse.csr_array(data.block(kept))], format="csr")
    return replace(
        data,
        attributes=(*attributes, *(data.attributes[index] for index in kept)),
        columns=columns,
        sparse_rows=np.full(len(data), not isinstance(features, np.ndarray)),
        class_index=len(attributes) if kept else None,
    )


def whole_path(file: str) -> str:
    """How a relation's name gives a file, if there is one."""
    return file and str(Path(file).absolute())


def written_dense(data: Dataset) -> Dataset:
    return replace(data, sparse_rows=np.zeros(len(data), dtype=bool))


def with_unit_weights(data: Dataset) -> Dataset:
    return replace(data, weights=np.ones(len(data)))
