"""RemoveFolds: one block of rows, or all the others."""

from core.algorithms.filters.fold_choice import FoldChoice
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter


class RemoveFolds(RowFilter, FoldChoice):
    """Cuts the rows into folds of about the same size, and keeps one fold.

    Despite the name, the chosen fold is what stays: a test set. With invertSelection the other folds stay, which
    gives the training set that goes with it.

    The folds are plain blocks of rows, so give a seed if the file is sorted. For folds that each have the same mix
    of classes, use StratifiedRemoveFolds.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveFolds"
    heeds_row_weights = False

    def _rows_of(self, data: Dataset) -> Dataset:
        return data.take(self._kept(self._ordered(data)))
