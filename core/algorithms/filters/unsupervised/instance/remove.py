"""Filters that drop rows by position, or because they repeat."""

import numpy as np

from core.algorithms.filters.shared_options import number_list
from core.compat.arithmetic import round_half_up
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import real, switch
from core.support.arrays import Floats, Ints


class RemovePercentage(RowFilter):
    """Removes a percentage of the rows, from the top.

    Nothing is left to chance, so apply Randomize first if the rows are sorted. Using it once with invertSelection
    and once without splits the data into two parts that share no row.
    """

    full_name = "weka.filters.unsupervised.instance.RemovePercentage"
    heeds_row_weights = False

    percentage: float = real("-P", 50.0, least=0, most=100, common=True, help="The percentage of the rows to remove.")
    invert_selection: bool = switch("-V", common=True, help="Keep those first rows, and remove the others.")

    def _rows_of(self, data: Dataset) -> Dataset:
        cut = round_half_up(len(data) * self.percentage / 100)
        return data.take(np.arange(cut) if self.invert_selection else np.arange(cut, len(data)))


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


class RemoveDuplicates(RowFilter):
    """Removes each row that repeats an earlier one.

    Rows are the same if they agree in every attribute, the class included. Two missing values agree. Weights are
    not compared, and the row that stays keeps its own.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveDuplicates"

    def _rows_of(self, data: Dataset) -> Dataset:
        if isinstance(data.columns, np.ndarray):
            return data.take(np.sort(_first_of_each(data.columns.T)))
        by_row = data.columns.tocsc(copy=True)
        by_row.eliminate_zeros()
        by_row.sort_indices()
        lengths = np.diff(by_row.indptr)
        kept = []
        for length in np.unique(lengths):  # only rows that store equally many values can be the same
            rows = np.flatnonzero(lengths == length)
            cells = by_row.indptr[rows, np.newaxis] + np.arange(length)
            kept.append(rows[_first_of_each(np.hstack([by_row.indices[cells], by_row.data[cells]]))])
        return data.take(np.sort(np.concatenate(kept)))


def _first_of_each(lines: Floats) -> Ints:
    """Where each different line of a table first occurs."""
    if not lines.shape[1]:
        return np.arange(1)
    # Lines are compared as bytes, so -0 becomes 0 and every missing value the same NaN.
    standard = np.add(lines, 0.0, order="C")
    standard[np.isnan(standard)] = np.nan
    return np.unique(standard.view(f"V{standard[0].nbytes}").ravel(), return_index=True)[1]
