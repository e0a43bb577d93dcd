"""StratifiedRemoveFolds: one fold of a cross-validation, or all the others."""

from core.algorithms.filters.fold_choice import FoldChoice
from core.dataset.folds import stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import EVERY_KIND, Capabilities
from core.scheme.kinds.filter import RowFilter


class StratifiedRemoveFolds(RowFilter, FoldChoice):
    """Deals the rows into folds that have about the same mix of classes, and keeps one fold.

    Despite the name, the chosen fold is what stays: a test set. With invertSelection the other folds stay, which
    gives the training set that goes with it. With a numeric class the folds are plain blocks of rows.
    """

    full_name = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    capabilities = Capabilities(classes=EVERY_KIND, attribute_weights=True)
    heeds_row_weights = False

    def _rows_of(self, data: Dataset) -> Dataset:
        return data.take(self._kept(stratified(data, self._ordered(data), self.num_folds)))
