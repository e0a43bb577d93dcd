"""What the filters that choose among rows have in common."""

import numpy as np

from core.dataset.table import Dataset
from core.support.arrays import Ints


def rows_by_class(data: Dataset, classes: Ints) -> list[Ints]:
    """For each class label that has any, its rows in file order. A class of -1 puts a row in no group."""
    order = np.argsort(classes, kind="stable")
    groups = np.split(order, classes[order].searchsorted(np.arange(data.class_count)))
    return [group for group in groups[1:] if len(group)]
