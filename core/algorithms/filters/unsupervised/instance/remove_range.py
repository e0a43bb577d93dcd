"""RemoveRange: drop rows by number."""

import numpy as np

from core.algorithms.filters.shared_options import number_list
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import switch


class RemoveRange(RowFilter):
    """Removes the rows with the given numbers.

    The other rows stay in their order. The default, first-last, removes every row, so set instancesIndices first.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveRange"

    invert_selection: bool = switch("-V", common=True, help="Keep the listed rows, and remove the others.")
    instances_indices: str = number_list("-R", "first-last", common=True, help="The rows to remove, counted from 1.")

    def _rows_of(self, data: Dataset) -> Dataset:
        is_listed = np.zeros(len(data), dtype=bool)
        is_listed[range_indices(self.instances_indices, len(data))] = True
        return data.take(np.flatnonzero(is_listed == self.invert_selection))
