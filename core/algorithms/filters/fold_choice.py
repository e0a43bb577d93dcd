"""Choosing one fold of the rows, for RemoveFolds and StratifiedRemoveFolds."""

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.folds import held_out
from core.dataset.table import Dataset
from core.scheme.options import Configurable, integer, switch
from core.support.arrays import Ints
from core.support.errors import DataError, counted


class FoldChoice(Configurable):
    seed: int = integer("-S", 0, common=True, help="Above 0, the rows are shuffled first, with this seed.")
    invert_selection: bool = switch("-V", common=True, help="Keep the other folds, and remove the chosen one.")
    num_folds: int = integer("-N", 10, least=2, common=True, help="The number of folds.")
    fold: int = integer("-F", 1, least=1, common=True, help="The fold to keep, counted from 1.")

    def conflict(self) -> str | None:
        if self.fold > self.num_folds:
            return f"There is no fold {self.fold} among {self.num_folds}. Lower fold (-F), or raise numFolds (-N)."
        return None

    def _ordered(self, data: Dataset) -> Ints:
        """The rows, shuffled if there is a seed."""
        if self.num_folds > len(data):
            raise DataError(f"{counted(len(data), 'row')} cannot fill {self.num_folds} folds. Lower numFolds (-N).")
        rows = np.arange(len(data))
        return JavaRandom(self.seed).shuffled(rows) if self.seed > 0 else rows

    def _kept(self, rows: Ints) -> Ints:
        others, chosen = held_out(rows, self.num_folds, self.fold - 1)
        return others if self.invert_selection else chosen
