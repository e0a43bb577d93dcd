"""StratifiedRemoveFolds: one fold of a cross-validation, or all the others."""

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import EVERY_KIND, Capabilities
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer, switch
from core.support.errors import DataError, counted


class StratifiedRemoveFolds(RowFilter):
    """Deals the rows into folds that have about the same mix of classes, and keeps one fold.

    Despite the name, the chosen fold is what stays: a test set. With invertSelection the other folds stay, which
    gives the training set that goes with it. With a numeric class the folds are plain blocks of rows.
    """

    full_name = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    capabilities = Capabilities(classes=EVERY_KIND, attribute_weights=True)
    heeds_row_weights = False

    seed: int = integer("-S", 0, common=True, help="Above 0, the rows are shuffled first, with this seed.")
    invert_selection: bool = switch("-V", common=True, help="Keep the other folds, and remove the chosen one.")
    num_folds: int = integer("-N", 10, least=2, common=True, help="The number of folds.")
    fold: int = integer("-F", 1, least=1, common=True, help="The fold to keep, counted from 1.")

    def conflict(self) -> str | None:
        if self.fold > self.num_folds:
            return f"There is no fold {self.fold} among {self.num_folds}. Lower fold (-F), or raise numFolds (-N)."
        return None

    def _rows_of(self, data: Dataset) -> Dataset:
        if self.num_folds > len(data):
            raise DataError(f"{counted(len(data), 'row')} cannot fill {self.num_folds} folds. Lower numFolds (-N).")
        rows = np.arange(len(data))
        if self.seed > 0:
            rows = JavaRandom(self.seed).shuffled(rows)
        others, chosen = held_out(stratified(data, rows, self.num_folds), self.num_folds, self.fold - 1)
        return data.take(others if self.invert_selection else chosen)
