"""Randomize: shuffle the rows."""

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer
from core.scheme.seeds import Seeded


class Randomize(RowFilter, Seeded):
    """Puts the rows in a random order.

    Many files are sorted by class. Shuffle such a file before you cut it in two with RemovePercentage.
    """

    full_name = "weka.filters.unsupervised.instance.Randomize"

    seed: int = integer("-S", 42, label="randomSeed", common=True, help="The same seed gives the same order.")

    def _rows_of(self, data: Dataset) -> Dataset:
        return data.take(JavaRandom(self.seed).shuffled(np.arange(len(data))))
