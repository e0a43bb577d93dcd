"""RemovePercentage: drop the first part of the rows."""

import numpy as np

from core.compat.arithmetic import round_half_up
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import real, switch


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
