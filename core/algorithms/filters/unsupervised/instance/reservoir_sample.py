"""ReservoirSample: a sample of a fixed size, drawn in one pass."""

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer
from core.scheme.seeds import Seeded


class ReservoirSample(RowFilter, Seeded):
    """Keeps a random sample of so many rows, none of them twice.

    The first rows fill a reservoir of that size. Each later row may then take the place of a random one in it, with
    a chance that falls as more rows go by. So the rows need to be read only once (Vitter's algorithm R).

    Unlike Resample, it takes the size as a number of rows. Data that has no more rows than that stays as it is.
    """

    full_name = "weka.filters.unsupervised.instance.ReservoirSample"
    heeds_row_weights = False

    seed: int = integer("-S", 1, label="randomSeed", common=True, help="The same seed gives the same sample.")
    sample_size: int = integer("-Z", 100, least=0, common=True, help="The number of rows to keep.")

    def _rows_of(self, data: Dataset) -> Dataset:
        size = min(self.sample_size, len(data))
        reservoir = np.arange(size)
        # A row that gets in takes a second draw, which moves all later rows' draws along. Hence the loop.
        draws = iter(JavaRandom(self.seed).fractions(2 * (len(data) - size)).data)
        for row in range(size, len(data)) if size else ():
            if next(draws) < size / row:
                reservoir[int(size * next(draws))] = row
        return data.take(reservoir)
