"""What the filters that choose among rows have in common."""

from abc import ABC, abstractmethod

import numpy as np

from core.arrays import Ints
from core.dataset.table import Dataset
from core.filters.base import Conversion, Filter, unchanged
from core.scheme.capabilities import Capabilities


class RowFilter(Filter, ABC):
    """Changes the rows of the data that it learns from. Later data, such as a test set, passes through whole."""

    capabilities = Capabilities(attribute_weights=True)

    @abstractmethod
    def _rows_of(self, data: Dataset) -> Dataset:
        """The same attributes, with the rows that the filter gives."""

    def _learn(self, data: Dataset) -> Conversion:
        return unchanged

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return self._rows_of(data) if len(data) else data


def rows_by_class(data: Dataset, classes: Ints) -> list[Ints]:
    """For each class label that has any, its rows in file order. A class of -1 puts a row in no group."""
    order = np.argsort(classes, kind="stable")
    groups = np.split(order, classes[order].searchsorted(np.arange(data.class_count)))
    return [group for group in groups[1:] if len(group)]
