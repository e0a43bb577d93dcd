"""Turning a table into the plain numbers that the learners of this folder compute with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.dataset.sparse import is_sparse, stored_cells
from core.dataset.table import Dataset
from core.scheme.kinds.filter import Filter, FittedFilter
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, listed
from core.support.memory import available_memory, size_text

_COPIES = 4  # of a table, that a learner holds at once
_SURELY_AVAILABLE = 200e6  # bytes
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class Coding:
    """The filters that a learner fitted to its training rows, through which later rows must pass too."""

    filters: tuple[FittedFilter, ...]
    names: tuple[str, ...]
    """The names of the filtered columns, without the class."""

    def apply(self, data: Dataset) -> Dataset:
        for each in self.filters:
            data = each.apply(data)
        return data

    def columns(self, data: Dataset) -> Floats:
        """A line for each of `names`."""
        data = self.apply(data)
        return data.block(data.predictors)


class Rows(NamedTuple):
    """A table's values, row after row and without the class, for loops that visit one row at a time."""

    starts: Ints
    columns: Ints
    values: Floats

    @staticmethod
    def of(table: Dataset, keep_zeros: bool = False) -> "Rows":
        """Missing values are left out, and so are zeros, unless they are wanted and the table is dense."""
        if is_sparse(table):
            columns, rows, values = stored_cells(table, table.predictors)
            order = np.argsort(rows, kind="stable")  # sparse storage gives them column by column
            order = order[~np.isnan(values[order])]
            columns, rows, values = columns[order], rows[order], values[order]
        else:
            block = table.block(table.predictors).T
            rows, columns = (~np.isnan(block) & (keep_zeros | (block != 0))).nonzero()
            values = block[rows, columns]
        return Rows(rows.searchsorted(np.arange(len(table) + 1)), np.ascontiguousarray(columns), values)

    @property
    def owners(self) -> Ints:
        """The row of each value."""
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))


def coded(learner: str, data: Dataset, filters: Sequence[Filter]) -> tuple[Coding, Dataset]:
    _refuse_unusable_numbers(learner, data)
    fitted = []
    for each in filters:
        if isinstance(each, NominalToBinary) and isinstance(data.columns, np.ndarray):
            require_table(learner, len(data), sum(len(attribute.labels) or 1 for attribute in data.attributes))
        with progress.stage(0, 0):  # next to learning, filtering takes no time
            learnt, data = each.fit_and_apply(data)
        fitted.append(learnt)
    return Coding(tuple(fitted), tuple(data.attributes[index].name for index in data.predictors)), data


def in_parts(data: Dataset, cells_per_row: int) -> Iterator[Dataset]:
    """The rows, so many at a time that the work on them takes little memory. There is always at least one part."""
    step = max(1, _CELLS_AT_ONCE // max(cells_per_row, 1))
    if len(data) <= step:
        yield data
    else:
        yield from (data.take(np.arange(start, min(start + step, len(data)))) for start in range(0, len(data), step))


def weighted_sums(constants: Floats, weights: Floats, columns: Floats) -> Floats:
    """constants + weights.T @ columns, added in Weka's order. A matrix product may round equal rows differently."""
    sums = constants[:, np.newaxis].repeat(columns.shape[1], axis=1)
    for line, column in zip(weights, columns, strict=True):
        sums += line[:, np.newaxis] * column
    return sums


def require_table(learner: str, rows: int, columns: int) -> None:
    require_memory(
        _COPIES * 8 * rows * columns,
        f"{learner} makes a column for each number and each label, which here is {columns:,} columns of {rows:,} rows",
        "Remove some attributes, such as names and IDs.",
    )


def require_memory(size: float, reason: str, advice: str) -> None:
    if size > _SURELY_AVAILABLE and size > (free := available_memory()):
        raise DataError(f"{reason}. That needs {size_text(size)} of memory, and {size_text(free)} is free. {advice}")


def refuse_unusable_weights(learner: str, data: Dataset) -> None:
    if not (np.isfinite(data.weights) & (data.weights >= 0)).all():
        raise DataError(f"{learner} cannot use a row weight that is negative or infinite. Correct the weights.")


def _refuse_unusable_numbers(learner: str, data: Dataset) -> None:
    refuse_unusable_weights(learner, data)
    if np.isinf(data.columns if isinstance(data.columns, np.ndarray) else data.columns.data).any():
        names = [each.name for index, each in enumerate(data.attributes) if np.isinf(data.column(index)).any()]
        raise DataError(
            f"{learner} cannot compute with Infinity, which occurs in {listed(names)}. "
            "Remove those rows, or the attribute."
        )
