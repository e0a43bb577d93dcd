"""Resample: a random sample of the rows."""

import numpy as np

from core.algorithms.filters.sampling import Sampler
from core.compat.random import JavaRandom
from core.dataset.table import Dataset


class Resample(Sampler):
    """Draws a random sample of the rows.

    A row can be drawn several times unless noReplacement is on. Copies of one row may then land on both sides of a
    cross-validation, which makes the score too good.

    To split data into a training set and a test set, apply it with noReplacement and save the result. Then undo,
    and apply it again with invertSelection and the same seed.
    """

    full_name = "weka.filters.unsupervised.instance.Resample"

    def _rows_of(self, data: Dataset) -> Dataset:
        self._check_size(data)
        size = int(len(data) * self.sample_size_percent / 100)
        return data.take(self._drawn(np.arange(len(data)), size, JavaRandom(self.seed)))
