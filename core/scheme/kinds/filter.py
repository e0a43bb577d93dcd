"""A filter learns from one table, and then treats that table and any later one alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.scheme.base import DataScheme
from core.scheme.capabilities import Capabilities
from core.support.arrays import Ints
from core.support.errors import DataError, OptionError
from core.support.storable import storable

Conversion = Callable[[Dataset], Dataset]
"""What a filter has learnt. It goes into model files, so it is marked `@storable`, or is a `partial` of such."""


@dataclass(frozen=True, eq=False)
class FittedFilter:
    header: Dataset
    conversion: Conversion
    relation: str
    """The name that converted data gets."""

    def apply(self, data: Dataset) -> Dataset:
        """Convert later data, such as a test set. It must have the attributes of that which the filter learnt from."""
        return replace(self.conversion(matched(self.header, data)), relation=self.relation)

    def surviving_rows(self, data: Dataset) -> Ints:
        """The positions of the rows that `apply` lets through."""
        # Weights travel with their rows through every conversion, so they can carry the row numbers.
        numbered = replace(data, weights=np.arange(1.0, len(data) + 1))
        return self.apply(numbered).weights.astype(np.intp) - 1


class Filter(DataScheme, ABC):
    heeds_row_weights: ClassVar[bool] = True
    """False if it counts each row once whatever its weight. FilteredClassifier then gives it a sample by weight."""

    def apply(self, data: Dataset) -> Dataset:
        """Learn from the data and convert it. Raises DataError, with the reason, if it does not suit this filter."""
        return self.fit_and_apply(data)[1]

    def fit(self, data: Dataset) -> FittedFilter:
        """Learn from the data, in order to convert later data alike."""
        self.check(data)
        return FittedFilter(data.header(), self._learn(data), self._relation(data))

    def fit_and_apply(self, data: Dataset) -> tuple[FittedFilter, Dataset]:
        fitted = self.fit(data)
        return fitted, replace(self._convert_first(fitted.conversion, data), relation=fitted.relation)

    def settled(self, data: Dataset) -> Self:
        """The filter as Weka prints it once it has seen the data. Few filters change their own options."""
        return self

    @property
    def is_supervised(self) -> bool:
        """Whether what it does depends on the class values."""
        return ".supervised." in self.full_name

    @abstractmethod
    def _learn(self, data: Dataset) -> Conversion:
        """How later data is to be converted."""

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        """Convert the data that was learnt from. Sampling rows, say, is done to this data and to no other."""
        return conversion(data)

    def _relation(self, data: Dataset) -> str:
        return f"{data.relation}-{self.full_name}{''.join(argument.strip() for argument in self.arguments())}"


@storable("unchanged")
def unchanged(data: Dataset) -> Dataset:
    return data


@contextmanager
def after_filter(*applied: Filter) -> Iterator[None]:
    """Let a refusal from the work inside say that it is about filtered data, which the user has not seen."""
    try:
        yield
    except (DataError, OptionError) as error:
        if not applied:
            raise
        raise type(error)(f"After the filter {applied[-1].short_name()}, the next step cannot go on. {error}") from None


class RowFilter(Filter, ABC):
    """Changes the rows of the data that it learns from. Later data, such as a test set, passes through whole."""

    capabilities = Capabilities(attribute_weights=True)

    @abstractmethod
    def _rows_of(self, data: Dataset) -> Dataset:
        """The same attributes, with the rows that the filter gives."""

    def _learn(self, data: Dataset) -> Conversion:
        return unchanged

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return self._rows_of(data) if len(data) else data
