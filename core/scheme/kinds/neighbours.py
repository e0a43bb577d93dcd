"""Searches for nearest neighbours, and the models that predict from them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.kinds.classifier import Model
from core.scheme.kinds.distance import Distance
from core.scheme.registry import built_in
from core.support.arrays import Floats, Ints, Mask, run_lengths, run_starts
from core.support.errors import counted


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Pairs of a query and a stored row: by query, then nearest first, then in stored order."""

    queries: Ints
    rows: Ints
    distances: Floats

    def within(self, count: int, distances: Floats) -> Mask:
        """Which pairs are among their query's `count` nearest by these distances. Ties for last place all are."""
        starts = run_starts(self.queries)
        lengths = run_lengths(starts, len(self.queries))
        return distances <= distances[starts + np.minimum(lengths, count) - 1].repeat(lengths)


class NeighbourSearch(Scheme, ABC):
    @property
    @abstractmethod
    def distance(self) -> Distance: ...

    @abstractmethod
    def neighbours(
        self, model: "LazyModel", queries: Dataset, count: int, leave_one_out: bool = False
    ) -> Iterator[Neighbours]:
        """See `LazyModel.neighbours`. With `leave_one_out` the queries are the stored rows, each without itself."""

    @abstractmethod
    def all_sums(self, model: "LazyModel", queries: Dataset) -> Iterator[Floats]:
        """For each query, its distance to every stored row before any root is taken. Infinite for a barred row."""

    @abstractmethod
    def differences(self, model: "LazyModel", query: Dataset, row: int) -> Floats | None:
        """Between a table of one row and a stored row, by attribute. None for sparse data."""


@dataclass(frozen=True, eq=False, repr=False)
class LazyModel(Model, ABC):
    """An instance-based model: it stores its training rows."""

    overlooks_last_zeros: ClassVar[bool] = False
    """Whether the zeros that end a sparse row leave the ranges as they are, as in Weka's IBk."""

    stored: Dataset
    earlier_queries: tuple[Dataset, ...] = field(default=(), kw_only=True)
    """In Weka, rows that have been predicted go on widening the ranges by which numbers are scaled."""

    @property
    def search(self) -> NeighbourSearch:
        return built_in("LinearNNSearch", NeighbourSearch)

    @property
    def compared(self) -> list[int]:
        """The attributes that count towards a distance."""
        return self.stored.predictors

    def neighbours(self, data: Dataset, count: int) -> Iterator[Neighbours]:
        """The `count` stored rows nearest to each row, and any that tie with the last, a batch of rows at a time."""
        return self.search.neighbours(self, data, count)

    def size(self) -> str:
        return counted(len(self.stored), "stored row")

    def after_predicting(self, data: Dataset) -> Model:
        return replace(self, earlier_queries=(*self.earlier_queries, data))
