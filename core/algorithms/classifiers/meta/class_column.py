"""Changing the class of test rows, without going through every column as a filter does."""

from dataclasses import replace
from typing import cast

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.table import Columns, Dataset, sparse_columns


def class_hidden(data: Dataset) -> Dataset:
    """Test rows with every class missing, so that no filter can pass the answer on."""
    if isinstance(data.columns, np.ndarray):
        columns = data.columns.copy()
        columns[data.class_index] = np.nan
        return replace(data, columns=columns)
    rows = np.arange(len(data))
    class_line = np.full(len(data), data.class_index)
    blanks = sparse_columns(class_line, rows, np.full(len(data), np.nan), data.columns.shape)
    return replace(data, columns=cast(Columns, data.columns + blanks))


def with_class_attribute(hidden: Dataset, attribute: Attribute) -> Dataset:
    """Rows whose class is hidden, for a model that predicts this attribute in its place."""
    attributes = list(hidden.attributes)
    attributes[cast(int, hidden.class_index)] = attribute
    return replace(hidden, attributes=tuple(attributes))
