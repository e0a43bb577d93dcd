"""RemoveDuplicates: keep one of each set of equal rows."""

import numpy as np

from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.support.arrays import Floats, Ints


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
        lengths, kept = np.diff(by_row.indptr), []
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
