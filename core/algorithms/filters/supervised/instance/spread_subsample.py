"""SpreadSubsample: drop rows of the common classes."""

from dataclasses import replace

import numpy as np

from core.algorithms.filters.sampling import rows_by_class
from core.compat.arithmetic import total
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer, real, switch
from core.scheme.seeds import Seeded


class SpreadSubsample(RowFilter, Seeded):
    """Drops random rows of the common classes, until none is too many times the size of the rarest.

    With distributionSpread 1, every class ends up as small as the rarest. No row is repeated. The result is grouped
    by class and shuffled within each. As in Weka, rows with no class can be drawn in place of rows of the last
    class, so remove them first.

    Use it inside a FilteredClassifier, so that the test rows keep the real mix of classes.
    """

    full_name = "weka.filters.supervised.instance.SpreadSubsample"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)
    heeds_row_weights = False

    distribution_spread: float = real(
        "-M", 0.0, least=0, common=True, help="How many times the size of the rarest class any may be; 0 for no limit."
    )
    max_count: float = real(
        "-X", 0.0, least=0, common=True, help="The most rows that a class may keep; 0 for no limit."
    )
    seed: int = integer("-S", 1, label="randomSeed", help="The same seed gives the same sample.")
    adjust_weights: bool = switch("-W", help="Weight the rows that stay, so that each class keeps its total weight.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "max_count", self.max_count // 1)  # Weka prints 7.5 as 7.0

    def _rows_of(self, data: Dataset) -> Dataset:
        if not (groups := rows_by_class(data, data.classes)):
            return data.labelled()
        random = JavaRandom(self.seed)
        sizes = self._sizes([len(rows) for rows in groups])
        pools = [*groups[:-1], np.append(groups[-1], np.flatnonzero(data.classes < 0))]
        samples = [rows[random.distinct(len(rows), size)] for rows, size in zip(pools, sizes, strict=True)]
        sample = data.take(np.concatenate(samples))
        if not self.adjust_weights:
            return sample
        class_weights = np.array([total(data.weights[rows]) for rows in groups])
        return replace(sample, weights=(class_weights / np.maximum(sizes, 1)).repeat(sizes))

    def _sizes(self, counts: list[int]) -> list[int]:
        """How many rows each class keeps."""
        rarest = min(counts)
        limits = [rarest * self.distribution_spread or count for count in counts]
        limits[counts.index(rarest)] = rarest  # even if the spread is below 1
        return [int(min(count, limit, self.max_count or count)) for count, limit in zip(counts, limits, strict=True)]
