"""ReliefF's differences between rows, and its search for each probe's nearest neighbours."""

from collections.abc import Sequence

import numpy as np

from core.compat.arithmetic import EPSILON
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError

_PAIRS_AT_ONCE = 50_000  # so that their distances stay in the processor's cache
_SPARSE_SHARE = 0.1


class Differences:
    """How far apart rows are in one attribute, from 0 to 1."""

    def __init__(self, data: Dataset, index: int) -> None:
        attribute = data.attributes[index]
        values = data.column(index)
        self._is_nominal = attribute.is_nominal
        if attribute.kind is Kind.DATE and index != data.class_index:
            values = np.zeros(len(data))  # as in Weka, dates do not differ
        elif not attribute.is_nominal:
            low = np.fmin.reduce(values)
            width = np.fmax.reduce(values) - low
            if np.isinf(width) or np.isinf(low):
                advice = "Remove those rows, or the attribute."
                raise DataError(f"'{attribute.name}' has an infinite range, so it cannot be scaled. {advice}")
            values = (values - low) / (width if width >= EPSILON else np.inf)
        self.values = values
        self.is_sparse = np.count_nonzero(values) < _SPARSE_SHARE * len(values)
        self._from_missing = None
        """How far each row is from one that lacks the value."""
        if np.isnan(values).any() and attribute.is_nominal:
            self._from_missing = np.full(len(values), 1 - 1 / max(len(attribute.labels), 1))
        elif np.isnan(values).any():
            self._from_missing = np.nan_to_num(np.maximum(values, 1 - values), nan=1)

    def between(self, first: Ints, second: Ints) -> Floats:
        """For rows that are paired by broadcasting."""
        differences = self.values[first] - self.values[second]
        np.abs(differences, out=differences)
        if self._is_nominal:
            np.minimum(differences, 1, out=differences)
        if (unknown := self._from_missing) is None:
            return differences
        return np.where(np.isnan(differences), np.minimum(unknown[first], unknown[second]), differences)


def nearest(attributes: Sequence[Differences], probes: Ints, rows: Ints, count: int) -> tuple[Ints, Floats]:
    """Each probe's nearest among the rows, and their distances. A slot that stays empty has an infinite distance.

    Which of equally distant rows stay depends on the order of meeting them: a row replaces the first of the farthest
    so far, if it is nearer. So the rows are met in turn, but by all the probes at once.
    """
    neighbours = np.zeros((len(probes), count), dtype=np.intp)
    distances = np.full((len(probes), count), np.inf)
    farthest = distances[:, 0].copy()
    start = 0
    while start < len(rows):
        progress.report(start / len(rows))
        batch = rows[start : start + max(1, min(start + count, _PAIRS_AT_ONCE // max(len(probes), 1)))]
        table = _distances(attributes, batch, probes)
        for line in np.flatnonzero((table < farthest).any(axis=1)).tolist():
            nearer = np.flatnonzero(table[line] < farthest)
            slots = distances[nearer].argmax(axis=1)
            neighbours[nearer, slots] = batch[line]
            distances[nearer, slots] = table[line, nearer]
            farthest[nearer] = distances[nearer].max(axis=1)
        start += len(batch)
    return neighbours, distances


def _distances(attributes: Sequence[Differences], rows: Ints, probes: Ints) -> Floats:
    """A line for each row. No row is a neighbour of itself."""
    upright = rows[:, np.newaxis]
    table = np.where(upright == probes, np.inf, 0)
    for attribute in attributes:
        if attribute.is_sparse:  # two zeros add nothing
            lines = np.flatnonzero(attribute.values[rows])
            columns = np.flatnonzero(attribute.values[probes])
            whole_lines = table[lines] + attribute.between(upright[lines], probes)
            table[:, columns] += attribute.between(upright, probes[columns])
            table[lines] = whole_lines
        else:
            table += attribute.between(upright, probes)
    return table
