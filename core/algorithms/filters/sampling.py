"""Drawing random samples of rows, for the Resample filters and SpreadSubsample."""

from abc import ABC

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer, real, switch
from core.scheme.seeds import Seeded
from core.support.arrays import Ints
from core.support.errors import DataError

MOST_VALUES = 50_000_000
"""How large a sample may grow, beyond the size of its data. That many values take 400 MB."""


class Sampler(RowFilter, Seeded, ABC):
    heeds_row_weights = False

    seed: int = integer("-S", 1, label="randomSeed", common=True, help="The same seed gives the same sample.")
    sample_size_percent: float = real(
        "-Z", 100.0, least=0, common=True, help="The size of the sample, as a percentage of the rows."
    )
    no_replacement: bool = switch("-no-replacement", common=True, help="Draw no row more than once.")
    invert_selection: bool = switch("-V", common=True, help="With noReplacement, give the rows that were not drawn.")

    def conflict(self) -> str | None:
        if self.invert_selection and not self.no_replacement:
            return "invertSelection (-V) only works together with noReplacement (-no-replacement). Turn that on too."
        if self.no_replacement and self.sample_size_percent > 100:
            return "With noReplacement no row is drawn twice, so sampleSizePercent (-Z) can be 100 at most."
        return None

    def _check_size(self, data: Dataset) -> None:
        values = max(data.columns.size, len(data))  # a sparse table counts only the values that it stores
        most_percent = max(100, 100 * MOST_VALUES // values)
        if self.sample_size_percent > most_percent:
            raise DataError(
                f"The sample would hold more than {MOST_VALUES:,} values, which is Pukeko's limit. "
                f"For this data, sampleSizePercent (-Z) can be {most_percent} at most."
            )

    def _drawn(self, rows: Ints, size: int, random: JavaRandom) -> Ints:
        if not self.no_replacement:
            return rows[random.integers(np.full(size, len(rows)))]
        left, drawn = np.split(random.shuffled(rows, steps=size), [len(rows) - size])
        return left if self.invert_selection else drawn


def rows_by_class(data: Dataset, classes: Ints) -> list[Ints]:
    """For each class label that has any, its rows in file order. A class of -1 puts a row in no group."""
    order = np.argsort(classes, kind="stable")
    groups = np.split(order, classes[order].searchsorted(np.arange(data.class_count)))
    return [group for group in groups[1:] if len(group)]
