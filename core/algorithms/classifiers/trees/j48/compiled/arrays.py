"""The table and the tree, as the plain arrays that compiled code takes."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.algorithms.classifiers.trees.j48.candidates import SplitSettings, counts_in_average
from core.algorithms.classifiers.trees.j48.induction import has_fractions
from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree
from core.compat.information import x_log_x
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints, Mask
from core.support.compiled import is_worth_compiling, with_progress

_Answer = TypeVar("_Answer")
_LONG_WORK = 20_000  # rows
_SECONDS_TO_COMPILE = 20
_FIRST_CAPACITY = 2_000  # nodes


class Table(NamedTuple):
    columns: Floats
    classes: Ints
    predictors: Ints
    label_counts: Ints
    """0 for a numeric attribute."""
    in_average: Mask
    ranks: NDArray[np.int32]
    """Each cell's place among its attribute's values. A missing one comes after all that there are."""
    values: Floats
    """By attribute and rank."""
    whole_terms: Floats
    """x·ln x of the whole numbers, since most weights are counts and a logarithm is slow."""
    least_weight: float
    is_binary: bool
    has_mdl_correction: bool
    replays_sorts: bool

    @staticmethod
    def of(data: Dataset, settings: SplitSettings) -> "Table":
        columns = np.ascontiguousarray(data.block(range(len(data.attributes))))
        label_counts = np.array([len(each.labels) for each in data.attributes], dtype=np.intp)
        ranks, values = _ranked(columns, label_counts > 0)
        return Table(
            columns,
            np.ascontiguousarray(data.classes),
            np.array(data.predictors, dtype=np.intp),
            label_counts,
            counts_in_average(data, settings),
            ranks,
            values,
            x_log_x(np.arange(len(data) + 1.0)),
            float(settings.min_weight),
            settings.binary,
            settings.mdl_correction,
            has_fractions(data),
        )


def _ranked(columns: Floats, is_nominal: Mask) -> tuple[NDArray[np.int32], Floats]:
    ranks = np.empty(columns.shape, dtype=np.int32)
    lines = np.flatnonzero(~is_nominal)[:, np.newaxis]
    order = columns[~is_nominal].argsort(axis=1)
    rising = columns[lines, order]
    ranks[lines, order] = places = (np.diff(rising, axis=1, prepend=rising[:, :1]) > 0).cumsum(axis=1)
    ranks[is_nominal] = np.fmax(columns[is_nominal], 0)
    values = np.tile(np.arange(ranks.max(initial=0) + 1.0), (len(columns), 1))
    values[lines, places] = np.fmax.accumulate(rising, axis=1)  # so that a missing value overwrites nothing
    ranks[np.isnan(columns)] = values.shape[1]
    return ranks, values


class Nodes(NamedTuple):
    """The arrays of a `MutableTree`, with room to grow."""

    branches: Ints
    first_child: Ints
    attribute: Ints
    cut: Floats
    is_threshold: Mask
    class_weights: Floats
    weights: Floats
    branch_class_weights: Floats
    branch_weights: Floats
    shares: Floats
    used: Ints
    """Its one item is the number of nodes, or -1 once there was no room for more."""

    @staticmethod
    def empty(capacity: int, class_count: int) -> "Nodes":
        tests = *np.zeros((3, capacity), dtype=np.intp), np.zeros(capacity), np.zeros(capacity, dtype=bool)
        tables, totals = np.zeros((2, capacity, class_count)), np.zeros((2, capacity))
        return Nodes._make(
            (*tests, tables[0], totals[0], tables[1], totals[1], np.ones(capacity), np.zeros(1, np.intp))
        )

    def as_tree(self) -> MutableTree:
        return MutableTree(**{name: getattr(self, name)[: self.used[0]] for name in self._fields[:-1]})


def suits(learn: Callable[..., object], data: Dataset, trees: float = 1) -> bool:
    """`trees` is the work, counted in whole trees."""
    seconds_in_numpy = 0.005 + 1.2e-6 * len(data) * len(data.attributes) * trees
    return len(data) > 0 and not is_sparse(data) and is_worth_compiling(learn, seconds_in_numpy, _SECONDS_TO_COMPILE)


def grown(
    learn: Callable[..., _Answer], data: Dataset, table: Table, *options: object, nodes_per_row: int = 1
) -> tuple[MutableTree, _Answer]:
    """A tree's size is not known beforehand, so one that runs out of room is grown again with more."""
    capacity = _FIRST_CAPACITY + nodes_per_row * len(data)
    while True:
        nodes = Nodes.empty(capacity, data.class_count)
        answer = with_progress(learn, table, nodes, data.weights.copy(), *options, is_long=len(data) >= _LONG_WORK)
        if nodes.used[0] > 0:
            return nodes.as_tree(), answer
        capacity *= 4
