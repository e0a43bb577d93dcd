"""Filters that spoil values at random, to show how well a learner copes. Later data passes through unspoilt."""

import math
from collections.abc import Iterator

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import in_range
from core.algorithms.filters.relabelling import nominal_index, one_attribute
from core.algorithms.filters.sampling import MOST_VALUES
from core.compat.numbers import parse_number
from core.compat.random import JavaRandom, swapped
from core.dataset.table import Column, Dataset
from core.scheme.kinds.filter import RowFilter
from core.scheme.option_types import Integer
from core.scheme.options import attribute_range, declared, integer, real, switch
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Ints, Mask
from core.support.errors import DataError

_DRAWS_AT_ONCE = 16_384


class _Percent(Integer):
    """Handouts write 10.0, so decimals are read and cut off."""

    def _read(self, text: str) -> int:
        if not math.isfinite(number := parse_number(text)):
            raise ValueError(text)
        return int(number)


class AddNoise(RowFilter, Seeded):
    """Gives a share of the rows a wrong label, in one nominal attribute. As it stands, that is the last one.

    The same share of each label's rows is changed. Use it to see how a classifier copes with mistakes in the class: an
    unpruned tree grows to fit them, and one nearest neighbour repeats them.

    Inside a FilteredClassifier only the training rows are changed, so the test is still against the true labels.
    """

    full_name = "weka.filters.unsupervised.attribute.AddNoise"
    heeds_row_weights = False

    attribute_index: str = one_attribute()
    use_missing: bool = switch("-M", help="Treat missing as one more label, which a row can lose or be given.")
    percent: int = declared(
        _Percent(flag="-P", default=10, least=0, most=100, common=True, help="The percentage of the rows to change."),
        10,
    )
    seed: int = integer("-S", 1, label="randomSeed", common=True, help="The same seed gives the same changes.")

    def _rows_of(self, data: Dataset) -> Dataset:
        least_labels = 1 if self.use_missing else 2
        index = nominal_index(self.short_name(), self.attribute_index, data, least_labels)
        attribute = data.attributes[index]
        missing = len(attribute.labels)  # its code here
        codes = np.nan_to_num(data.column(index), nan=missing).astype(np.intp)
        rows = self._rows_to_change(codes, missing)
        codes[rows] = self._other_codes(codes[rows], missing)
        return data.with_replaced([index], lambda _: [(attribute, np.where(codes == missing, np.nan, codes))])

    def _rows_to_change(self, codes: Ints, missing: int) -> Ints:
        """The rows are visited in a random order, and each label's first few are taken."""
        rows = np.arange(len(codes))
        positions = rows[::-1]
        partners = (JavaRandom(self.seed).fractions(len(rows)) * positions).astype(np.intp)
        visited = swapped(rows, positions, partners)
        counts = np.bincount(codes, minlength=missing + 1)
        quotas = (counts / 100 * self.percent + 0.5).astype(np.intp)
        quotas[missing] *= self.use_missing
        by_label = codes[visited].argsort(kind="stable")
        place_in_label = rows - (counts.cumsum() - counts).repeat(counts)
        taken: Ints = np.sort(by_label[place_in_label < quotas.repeat(counts)])
        return visited[taken]

    def _other_codes(self, codes: Ints, label_count: int) -> Ints:
        """One of two labels just flips. A draw that changes nothing is made again, which shifts all the later ones."""
        draws = _draws_below(label_count + self.use_missing, JavaRandom(self.seed))
        flips = (codes < label_count) & (label_count == 2)
        others = 1 - codes
        others[~flips] = [next(filter(old.__ne__, draws)) for old in codes[~flips].tolist()]
        return others


def _draws_below(bound: int, random: JavaRandom) -> Iterator[int]:
    while True:
        yield from (random.fractions(_DRAWS_AT_ONCE) * bound).astype(np.intp).tolist()


class ReplaceWithMissingValue(RowFilter, Seeded):
    """Makes values missing at random, each with the same probability.

    Use it to see how a classifier copes with gaps, or how much ReplaceMissingValues wins back. The class is spared,
    unless ignoreClass is on. Inside a FilteredClassifier only the training rows are changed.
    """

    full_name = "weka.filters.unsupervised.attribute.ReplaceWithMissingValue"

    attribute_indices: str = attribute_range("-R", "first-last", common=True, help="The attributes that get gaps.")
    invert_selection: bool = shared.invert_selection()
    seed: int = integer("-S", 1, common=True, help="The same seed gives the same gaps.")
    probability: float = real("-P", 0.1, least=0, most=1, common=True, help="The chance that a value is lost.")
    ignore_class: bool = shared.ignore_class()

    def _rows_of(self, data: Dataset) -> Dataset:
        chosen = in_range(data, self.attribute_indices, self.invert_selection, with_class=self.ignore_class)
        if len(chosen) * len(data) > max(MOST_VALUES, data.columns.size):  # a sparse table's zeros get a draw too
            raise DataError(
                f"{self.short_name()} would draw for more than {MOST_VALUES:,} values of this sparse data, which is "
                "Pukeko's limit. List fewer attributes in attributeIndices (-R)."
            )
        is_lost = dict(zip(chosen, self._losses(len(data), len(chosen)).T, strict=True))

        def with_gaps(index: int) -> list[Column]:
            return [(data.attributes[index], np.where(is_lost[index], np.nan, data.column(index)))]

        return data.with_replaced(is_lost, with_gaps)

    def _losses(self, rows: int, columns: int) -> Mask:
        """A draw for each value, row by row."""
        random = JavaRandom(self.seed)
        is_lost = np.empty(rows * columns, dtype=bool)
        for start in range(0, len(is_lost), _DRAWS_AT_ONCE):
            part = is_lost[start : start + _DRAWS_AT_ONCE]
            part[:] = random.fractions(len(part)) < self.probability
            progress.report(start / len(is_lost))
        return is_lost.reshape(rows, columns)
