"""Supervised Resample: a random sample of each class."""

import numpy as np

from core.algorithms.filters.sampling import Sampler, rows_by_class
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.options import real


class Resample(Sampler):
    """Draws a random sample of each class, keeping the mix of classes or evening it out.

    Each class's share is rounded down, so the sample can be a few rows short. The result is grouped by class.

    Evening out the classes repeats rows of the rare ones. Do that inside a FilteredClassifier: if it is done first,
    a cross-validation tests on copies of its training rows, and the score is too good.
    """

    full_name = "weka.filters.supervised.instance.Resample"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)

    bias_to_uniform_class: float = real(
        "-B", 0.0, least=0, most=1, common=True, help="0 keeps the mix of classes; 1 makes them all the same size."
    )

    def _rows_of(self, data: Dataset) -> Dataset:
        self._check_size(data)
        groups = rows_by_class(data, np.maximum(data.classes, 0))  # Weka counts no class as the first label
        random = JavaRandom(self.seed)
        bias = self.bias_to_uniform_class
        samples = []
        for rows in groups:
            size = self.sample_size_percent / 100 * ((1 - bias) * len(rows) + bias * len(data) / len(groups))
            samples.append(self._drawn(rows, int(min(size, len(rows)) if self.no_replacement else size), random))
        return data.take(np.concatenate(samples))
