"""Pearson's correlation, for which a nominal attribute becomes a 0/1 indicator column for each label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio, total, totals
from core.dataset.summary import known_values
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError, shortened

_BATCH_CELLS = 250_000
_MOST_CELLS = 50_000_000


class CentredColumns(NamedTuple):
    owners: Ints
    """The attribute of each column."""
    counts: Floats
    """How many rows have the column's label; 1 for a numeric attribute."""
    means: Floats
    offsets: Floats
    """Each value less the column's mean."""
    squares: Floats
    """The sum of the squared offsets; exactly 0 for a constant column."""

    def products(self, offsets: Floats) -> Floats:
        return totals(self.offsets * offsets)

    def correlations(self, other: "CentredColumns") -> Floats:
        """Pearson's r, indexed by one of these columns and then one of the other's. NaN where either is constant."""
        products = np.array([self.products(line) for line in other.offsets]).T
        return ratio(products, np.sqrt(np.outer(self.squares, other.squares)))


def centred_columns(
    data: Dataset, attributes: Sequence[int], missing_separate: bool = False
) -> Iterator[CentredColumns]:
    """Whole attributes, a few at a time. A missing value counts as the mean or the commonest label."""
    batch: dict[int, Floats] = {}
    cells = 0
    for index in attributes:
        batch[index] = _expanded(data, index, missing_separate)
        cells += batch[index].size
        if cells > _BATCH_CELLS or index == attributes[-1]:
            yield _centred(data, batch)
            batch, cells = {}, 0


def _expanded(data: Dataset, index: int, missing_separate: bool) -> Floats:
    attribute, values = data.attributes[index], data.column(index)
    size = len(attribute.labels) + missing_separate
    if data.has_missing[index]:
        present, weights = known_values(data, index)
        if not attribute.is_nominal:
            filling = float(ratio(total(present * weights), total(weights), otherwise=0))
        else:
            filling = size - 1 if missing_separate else int(tally(present.astype(np.intp), weights, 1).argmax())
        values = np.where(np.isnan(values), filling, values)
    if not attribute.is_nominal:
        return values[np.newaxis]
    if size * len(data) > _MOST_CELLS:
        raise DataError(
            f"'{shortened(attribute.name)}' has {len(attribute.labels)} labels, too many to correlate one by one. "
            "If it only names the rows, remove it."
        )
    return np.asarray(values == np.arange(max(size, 1))[:, np.newaxis], dtype=np.float64)


def _centred(data: Dataset, batch: dict[int, Floats]) -> CentredColumns:
    values, lengths = np.vstack(list(batch.values())), [len(lines) for lines in batch.values()]
    is_label = np.repeat([data.attributes[index].is_nominal for index in batch], lengths)
    sums = totals(values)
    offsets = values - (sums / len(data))[:, np.newaxis]
    squares = totals(offsets * offsets) * (values != values[:, :1]).any(axis=1)
    return CentredColumns(
        np.repeat(list(batch), lengths), np.where(is_label, sums, 1), sums / len(data), offsets, squares
    )
