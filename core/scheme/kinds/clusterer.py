"""The base classes of clusterers, and of the clusterings that they learn."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.headers import matched
from core.dataset.roles import could_name_rows
from core.dataset.sparse import values_of
from core.dataset.table import Column, Dataset
from core.scheme.base import DataScheme
from core.scheme.capabilities import Problem
from core.scheme.shapes.offering import OffersShapes
from core.support import memory
from core.support.arrays import Floats, Ints
from core.support.errors import counted, listed
from core.support.notebook import DrawsItself

NOISE = -1
"""In place of a cluster's number, for a row that is in none."""

_WORKING_COPIES = 5  # of the table: filled in, scaled, reordered and so on
NEGLIGIBLE_BYTES = 50e6  # bytes that are not worth asking the system about


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(OffersShapes, DrawsItself, ABC):
    """What a clusterer has learnt. `str(model)` is the text that the report shows."""

    header: Dataset
    """The attributes of the training data, with no rows and no class."""

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of clusters."""

    @abstractmethod
    def _clusters(self, values: Floats) -> Ints:
        """See `clusters`. The values have a line for each attribute of the header."""

    def clusters(self, data: Dataset) -> Ints:
        """Each row's cluster, numbered from 0, or -1 for none."""
        with np.errstate(all="ignore"):
            return self._clusters(self._values(data))

    def log_densities(self, data: Dataset) -> Floats | None:
        """How likely each row is, if the model is one of probabilities."""
        return None

    def fit_text(self) -> str:
        """How well it fits its training rows, in a few words, if it has a measure of that."""
        return ""

    def _values(self, data: Dataset) -> Floats:
        return values_of(matched(self.header, data))


class Clusterer(DataScheme, ABC):
    """To a clusterer, the class is an attribute like any other."""

    def fit(self, data: Dataset) -> Clustering:
        """Find clusters. Raises DataError, with the reason, if the data does not suit this clusterer."""
        self.check(data)
        with np.errstate(all="ignore"):  # zero weights give NaN along the way, as they do in Weka
            return self._learn(data.with_class(None))

    def _fit_row_by_row(self, data: Dataset) -> Clustering:
        """Weka's command line feeds an updateable scheme its rows singly, in the order of the file."""
        return self.fit(data)

    def problems(self, data: Dataset) -> list[Problem]:
        name = self.short_name()
        if found := super().problems(data.with_class(None)):
            return found
        if not (data.weights > 0).any():
            return [Problem(f"{name} needs at least one row{' with a weight above 0' if len(data) else ''}.")]
        if np.isinf(data.columns if isinstance(data.columns, np.ndarray) else data.columns.data).any():
            names = [each.name for index, each in enumerate(data.attributes) if np.isinf(data.column(index)).any()]
            return [Problem(f"{name} cannot measure infinite values, as in {listed(names)}. Edit or remove them.")]
        return self._memory_problems(data)

    def _reads_row_names(self) -> bool:
        """Whether it takes a first column of names for what it is, and so does not cluster by it."""
        return False

    def memory_needed(self, rows: int, attributes: int) -> float:
        """Roughly the most bytes that clustering such a table takes."""
        return 8.0 * _WORKING_COPIES * rows * attributes

    def _memory_advice(self) -> str:
        """Advice on a lack of memory, besides taking a sample."""
        return "Or remove some attributes."

    def _memory_problems(self, data: Dataset) -> list[Problem]:
        rows, attributes = len(data), len(data.attributes)
        needed = self.memory_needed(rows, attributes)
        if needed < NEGLIGIBLE_BYTES or needed <= (available := memory.available_memory()):
            return []
        fitting = rows
        while fitting > 1 and self.memory_needed(fitting, attributes) > 0.8 * available:
            fitting = fitting * 9 // 10
        message = (
            f"{self.short_name()} would need about {memory.size_text(needed)} of memory for {rows:,} rows of "
            f"{counted(attributes, 'attribute')}, and {memory.size_text(available)} is free. In Preprocess, keep "
            f"{float(f'{100 * fitting / rows:.2g}'):g}% of the rows or fewer with Resample. {self._memory_advice()}"
        )
        return [Problem(message)]

    @abstractmethod
    def _learn(self, data: Dataset) -> Clustering:
        """The data is known to suit the capabilities, and has some rows and no class."""


def is_updateable(clusterer: Clusterer) -> bool:
    """Whether learning row by row can give another model."""
    return type(clusterer)._fit_row_by_row is not Clusterer._fit_row_by_row


def clusters_by_names(clusterer: Clusterer, data: Dataset) -> bool:
    """Whether the first attribute seems to name the rows, and would be clustered by."""
    is_counted = data.attributes[0].kind is not Kind.STRING and not clusterer._reads_row_names()
    return is_counted and len(data.attributes) > 1 and not data.row_names and could_name_rows(data, 0)


def cluster_column(name: str, clusters: Ints, count: int, first: int) -> Column:
    labels = tuple(f"cluster{first + number}" for number in range(count))
    return Attribute(name, Kind.NOMINAL, labels), np.where(clusters == NOISE, np.nan, clusters)
