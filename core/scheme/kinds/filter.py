"""A filter learns from one table, and then treats that table and any later one alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from core.dataset.arguments import as_dataset, as_rows_for
from core.dataset.table import Data, Dataset, Transform, bare_header
from core.scheme.base import DataScheme
from core.scheme.capabilities import Capabilities
from core.support.arrays import Ints
from core.support.errors import DataError, OptionError
from core.support.notebook import progress_bar
from core.support.storable import is_marked, storable

Conversion = Callable[[Dataset], Dataset]
"""What a filter has learnt. It goes into model files, so it is marked `@storable`, or is a `partial` of such."""

_LEAVE_COLUMNS = (".AllFilter", ".ClassAssigner", ".MultiFilter", ".RenameRelation")


@dataclass(frozen=True, eq=False)
class AppliedFilter(Transform):
    """A filter in a table's history. Its `name` is the filter's full name."""

    conversion: Conversion | None
    """None if it is a package's, and could not be put in a file or sent to a worker."""
    changes_only_values: bool
    """Whether the attributes stayed the same, so that data which has not been through it fits all the same."""

    def apply(self, data: Dataset) -> Dataset:
        if self.conversion is None:
            raise DataError(f"What {self.name} learnt was not kept, since its conversion is not marked @storable.")
        return self.conversion(data)


@dataclass(frozen=True, eq=False)
class FittedFilter:
    header: Dataset
    conversion: Conversion
    relation: str
    """The name that converted data gets."""
    name: str = ""
    """The filter's full name, if it belongs in the history of what it converts."""

    def apply(self, data: Data) -> Dataset:
        """Convert later data, such as a test set. It must have the attributes of that which the filter learnt from."""
        data = as_rows_for(self.header, data)
        return self.recorded(data, self.conversion(data))

    def recorded(self, before: Dataset, after: Dataset) -> Dataset:
        """The converted data, with this filter in its relation's name and in its history."""
        history = max(before.history, after.history, key=len)  # the filters inside this one have added themselves
        if self.name:
            kept = self.conversion if is_marked(self.conversion) else None
            applied = AppliedFilter(self.name, self.header, kept, after.attributes == self.header.attributes)
            history = (*before.history, applied)
        return replace(after, relation=self.relation, history=history)

    def surviving_rows(self, data: Dataset) -> Ints:
        """The positions of the rows that `apply` lets through."""
        # Weights travel with their rows through every conversion, so they can carry the row numbers.
        numbered = replace(data, weights=np.arange(1.0, len(data) + 1))
        return self.apply(numbered).weights.astype(np.intp) - 1


class Filter(DataScheme, ABC):
    heeds_row_weights: ClassVar[bool] = True
    """False if it counts each row once whatever its weight. FilteredClassifier then gives it a sample by weight."""

    @progress_bar()
    def apply(self, data: Data) -> Dataset:
        """Learn from the data and convert it. Raises DataError, with the reason, if it does not suit this filter."""
        return self.fit_and_apply(as_dataset(data))[1]

    def fit(self, data: Data) -> FittedFilter:
        """Learn from the data, in order to convert later data alike."""
        data = as_dataset(data)
        self.check(data)
        conversion = self._learn(replace(data, history=()))
        name = self.full_name if changes_columns(self.full_name) and conversion is not unchanged else ""
        return FittedFilter(bare_header(data), conversion, self._relation(data), name)

    def fit_and_apply(self, data: Dataset) -> tuple[FittedFilter, Dataset]:
        fitted = self.fit(data)
        return fitted, fitted.recorded(data, self._convert_first(fitted.conversion, data))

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


def changes_columns(full_name: str) -> bool:
    """Whether a file that is to be predicted has to go through this filter. Such a file keeps all its rows."""
    return ".instance." not in full_name and not full_name.endswith(_LEAVE_COLUMNS)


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
