"""A filter learns from one table, and then treats that table and any later one alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.scheme.base import DataScheme

Conversion = Callable[[Dataset], Dataset]
"""What a filter has learnt. It must survive pickling, so it cannot be a lambda or a nested function."""


@dataclass(frozen=True, eq=False)
class FittedFilter:
    header: Dataset
    conversion: Conversion
    suffix: str

    def apply(self, data: Dataset) -> Dataset:
        """Convert data that has the same attributes as that which the filter learnt from."""
        converted = self.conversion(matched(self.header, data))
        return replace(converted, relation=self.header.relation + self.suffix)


@dataclass(frozen=True, kw_only=True)
class Filter(DataScheme, ABC):
    def fit(self, data: Dataset) -> FittedFilter:
        """Raises DataError, with the reason, if the data does not suit this filter."""
        self.check(data)
        suffix = f"-{self.full_name}{''.join(argument.strip() for argument in self.arguments())}"
        return FittedFilter(data.header(), self._learn(data), suffix)

    def apply(self, data: Dataset) -> Dataset:
        """Learn from the data and convert it."""
        return self.fit(data).apply(data)

    @abstractmethod
    def _learn(self, data: Dataset) -> Conversion: ...
