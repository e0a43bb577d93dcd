"""The immutable table that every part of Pukeko passes around."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from core import dataset
from core.dataset.attribute import Attribute, Kind, label_codes
from core.support import libraries
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import DataError, counted, did_you_mean, listed
from core.support.notebook import DrawsItself, warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from pandas import DataFrame
    from scipy.sparse import csr_array

Columns: TypeAlias = "Floats | csr_array[np.float64, tuple[int, int]]"
Column: TypeAlias = tuple[Attribute, Floats]
Cell: TypeAlias = str | float | None
Data: TypeAlias = "Dataset | DataFrame"
"""What a script may give as data."""
UNNAMED_INDEX = "Index"
"""What the row names are called if they came from a DataFrame's index that has no name."""


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(DrawsItself):
    """Attributes, their values, a weight for each row, and which attribute is the class.

    `columns` has one line per attribute, because learners read a column at a time. It is a SciPy sparse array when
    the rows came in sparse form; the methods below hide the difference. `sparse_rows` says which rows are written
    in that form.
    """

    relation: str
    attributes: tuple[Attribute, ...]
    columns: Columns
    weights: Floats
    sparse_rows: Mask
    class_index: int | None = None
    history: tuple[Transform, ...] = ()
    """What has been done to its columns since it was read. A model's header has it too, and so can take raw files."""
    row_names: Column | None = None
    """A column that names the rows, such as an ID. It travels with them, and nothing is learnt from it."""

    def __post_init__(self) -> None:
        if self.row_names and len(self.row_names[1]) != len(self):  # a filter has made rows of its own
            object.__setattr__(self, "row_names", None)
        for array in (self.columns, self.weights, self.sparse_rows):
            if isinstance(array, np.ndarray):
                array.flags.writeable = False

    @staticmethod
    def from_columns(relation: str, attributes: Iterable[Attribute], columns: Floats) -> Dataset:
        """A dense table of stored values, with no class and all weights 1."""
        rows = columns.shape[1]
        return Dataset(relation, tuple(attributes), columns, np.ones(rows), np.zeros(rows, dtype=bool))

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Dataset {self.relation}: {counted(len(self), 'row')}, {counted(len(self.attributes), 'attribute')}>"

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return self.columns.nbytes if isinstance(self.columns, np.ndarray) else 2 * self.columns.data.nbytes

    # Reading values

    def index_of(self, attribute: int | str) -> int:
        """The position, from 0, of an attribute given by name or by position."""
        if isinstance(attribute, str):
            names = [each.name for each in self.attributes]
            if attribute not in names:
                raise DataError(f"There is no attribute '{attribute}'.{did_you_mean(attribute, names)}")
            return names.index(attribute)
        if not -len(self.attributes) <= attribute < len(self.attributes):
            raise DataError(f"There is no attribute at position {attribute}: the data has {len(self.attributes)}.")
        return attribute % len(self.attributes)

    def column(self, attribute: int | str) -> Floats:
        index = self.index_of(attribute)
        if isinstance(self.columns, np.ndarray):
            return np.asarray(self.columns[index])
        # SciPy's own indexing takes fifty times as long, which tells over thousands of words.
        stored = slice(self.columns.indptr[index], self.columns.indptr[index + 1])
        values = np.zeros(len(self))
        values[self.columns.indices[stored]] = self.columns.data[stored]
        return values

    def block(self, attributes: Sequence[int] | Ints) -> Floats:
        """Some columns, dense, one line each."""
        chosen = self.columns[np.asarray(attributes, dtype=np.intp)]
        return chosen if isinstance(chosen, np.ndarray) else chosen.toarray()

    def cells(self, attributes: Ints, rows: Ints) -> Floats:
        """The value at each (attribute, row) pair."""
        if isinstance(self.columns, np.ndarray):
            return self.columns.ravel().take(attributes * len(self) + rows)
        return np.asarray(self.columns[attributes, rows]) if len(rows) else np.empty(0)

    def row_name(self, row: int) -> str:
        """The name of the row at this position or, if it has none, its number from 1."""
        if self.row_names is None or math.isnan(value := self.row_names[1][row]):
            return str(row + 1)
        return self.row_names[0].text(value)

    @cached_property
    def has_missing(self) -> Mask:
        """For each attribute, whether some row lacks its value."""
        if isinstance(self.columns, np.ndarray):
            return np.asarray(np.isnan(self.columns).any(axis=1))
        missing_so_far = np.concatenate([[0], np.isnan(self.columns.data).cumsum()])
        return np.diff(missing_so_far[self.columns.indptr]) > 0

    def to_pandas(self) -> DataFrame:
        """Nominal attributes become categories, in the order of their labels."""
        if (self.weights != 1).any():
            warn("A DataFrame has no row weights, so they are left out. They are in data.weights.")
        return dataset.frames.to_frame(self)

    # The class

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self._class]

    @property
    def class_values(self) -> Floats:
        return self.column(self._class)

    @cached_property
    def classes(self) -> Ints:
        """Each row's class label as a code, or -1 if it is missing."""
        return label_codes(self.class_values)

    @property
    def class_count(self) -> int:
        """The number of declared class labels, or 1 for a numeric class."""
        return len(self.class_attribute.labels) if self.class_attribute.is_nominal else 1

    @cached_property
    def predictors(self) -> list[int]:
        """The positions of all attributes but the class."""
        return [index for index in range(len(self.attributes)) if index != self.class_index]

    @property
    def _class(self) -> int:
        if self.class_index is None:
            raise DataError("No attribute is set as the class.")
        return self.class_index

    # Deriving other tables

    def with_class(self, attribute: int | str | None) -> Dataset:
        return replace(self, class_index=None if attribute is None else self.index_of(attribute))

    def with_weights(self, weights: ArrayLike) -> Dataset:
        found = np.array(weights, dtype=np.float64)
        if found.shape != (len(self),) or not np.isfinite(found).all() or (found < 0).any():
            raise DataError(f"The weights must be a number of 0 or more for each of {counted(len(self), 'row')}.")
        return replace(self, weights=found)

    def take(self, rows: Ints | Mask) -> Dataset:
        """These rows, in this order; or those where a mask is true."""
        if np.asarray(rows).dtype == bool:
            rows = np.arange(len(self))[rows]
        dense = self.columns if isinstance(self.columns, np.ndarray) else None
        columns = self.columns[:, rows] if dense is None else dense.take(rows, axis=1)
        names = self.row_names and (self.row_names[0], self.row_names[1][rows])
        weights = self.weights[rows]
        return replace(self, columns=columns, weights=weights, sparse_rows=self.sparse_rows[rows], row_names=names)

    def header(self) -> Dataset:
        """The same attributes and class, with no rows."""
        return self.with_rows([])

    def labelled(self) -> Dataset:
        """The rows whose class is known."""
        return self.take(np.flatnonzero(~np.isnan(self.class_values))) if self.has_missing[self._class] else self

    def select(self, attributes: Sequence[int]) -> Dataset:
        """These attributes, in this order. The class follows its column."""
        lines = np.asarray(attributes, dtype=np.intp)
        is_run = len(lines) and lines[0] >= 0 and (np.diff(lines) == 1).all()  # which needs no copy
        return replace(
            self,
            attributes=tuple(self.attributes[index] for index in attributes),
            columns=self.columns[lines[0] : lines[-1] + 1] if is_run else self.columns[lines],
            class_index=attributes.index(self.class_index) if self.class_index in attributes else None,
        )

    def with_columns(self, columns: Iterable[Column]) -> Dataset:
        """The same rows with other columns. The class is followed by name, and sparse data stays sparse."""
        attributes: list[Attribute] = []

        def lines() -> Iterable[Floats]:
            for attribute, values in columns:
                attributes.append(attribute)
                yield values

        stacked = self._stacked(lines())
        names = [attribute.name for attribute in attributes]
        if not names:
            raise DataError("That would leave no attribute. Keep at least one.")
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise DataError(f"Two attributes would have the same name: {listed(repeated)}. Give one another name.")
        class_name = None if self.class_index is None else self.class_attribute.name
        class_index = names.index(class_name) if class_name in names else None
        return replace(self, attributes=tuple(attributes), columns=stacked, class_index=class_index)

    def _stacked(self, lines: Iterable[Floats]) -> Columns:
        """Storage of this table's kind. If that is sparse, only one line at a time is ever held dense."""
        if isinstance(self.columns, np.ndarray):
            return np.array(list(lines), dtype=np.float64)
        row_parts, value_parts = [np.empty(0, dtype=np.intp)], [np.empty(0)]
        for line in lines:
            rows = needs_storing(line, self.sparse_rows).nonzero()[0]
            row_parts.append(rows)
            value_parts.append(line[rows])
        lengths = [len(rows) for rows in row_parts[1:]]
        cells = np.arange(len(lengths)).repeat(lengths), np.concatenate(row_parts), np.concatenate(value_parts)
        return sparse_columns(*cells, (len(lengths), len(self)))

    def with_replaced(self, attributes: Container[int], replacement: Callable[[int], Iterable[Column]]) -> Dataset:
        """Each of these attributes is replaced by the columns that `replacement` makes for its position."""
        class_places: list[int] = []

        def columns() -> Iterable[Column]:
            place = 0
            for index, attribute in enumerate(self.attributes):
                for column in replacement(index) if index in attributes else [(attribute, self.column(index))]:
                    if index == self.class_index:
                        class_places.append(place)
                    place += 1
                    yield column

        return self.with_columns(columns()).with_class(class_places[0] if len(class_places) == 1 else None)

    def with_inserted(self, position: int, columns: Iterable[Column]) -> Dataset:
        """More columns, the first of which gets this position."""
        old = ((attribute, self.column(index)) for index, attribute in enumerate(self.attributes))
        return self.with_columns(chain(islice(old, position), columns, old))

    def with_appended(self, columns: Floats) -> Dataset:
        """With more rows, given as a line for each attribute. They have weight 1, and are never written sparse."""
        count = columns.shape[1]
        stored: Columns
        if isinstance(self.columns, np.ndarray):
            stored = np.hstack([self.columns, columns])
        else:
            old = self.columns.tocoo()
            lines, rows = columns.nonzero()
            places = np.hstack([old.coords, (lines, len(self) + rows)]).astype(np.intp)
            values = np.append(old.data, columns[lines, rows])
            stored = sparse_columns(places[0], places[1], values, (len(columns), len(self) + count))
        return replace(
            self,
            columns=stored,
            weights=np.append(self.weights, np.ones(count)),
            sparse_rows=np.append(self.sparse_rows, np.zeros(count, bool)),
            row_names=self.row_names and (self.row_names[0], np.append(self.row_names[1], np.full(count, np.nan))),
        )

    def with_rows(self, rows: Sequence[Sequence[Cell]]) -> Dataset:
        """The same attributes with other rows, given as labels and numbers. None or `?` is a missing value."""
        for row in rows:
            if len(row) != len(self.attributes):
                names = listed([attribute.name for attribute in self.attributes], 12)
                raise DataError(f"A row needs a value for each of {names}, but {len(row)} were given.")
        attributes = list(self.attributes)
        columns = np.empty((len(attributes), len(rows)))
        for index, cells in enumerate(zip(*rows, strict=True)):
            attribute = attributes[index]
            if attribute.kind is Kind.STRING:
                texts = dict.fromkeys([*attribute.labels, *(str(cell) for cell in cells if not _is_missing(cell))])
                attributes[index] = attribute = replace(attribute, labels=tuple(texts))
            columns[index] = [math.nan if _is_missing(cell) else attribute.encode(str(cell)) for cell in cells]
        table = Dataset.from_columns(self.relation, attributes, columns)
        return replace(table, class_index=self.class_index, history=self.history)

    def after(self, transform: Transform) -> Dataset:
        """With one more entry in its history."""
        return replace(self, history=(*self.history, transform))


@dataclass(frozen=True, eq=False)
class Transform(ABC):
    """A change to a table's columns, which later data has to go through as well."""

    name: str
    header: Dataset
    """What it was given, with no rows and no history."""

    @abstractmethod
    def apply(self, data: Dataset) -> Dataset:
        """The data has the attributes of the header. Raises DataError if the change cannot be made again."""


def text_column(name: str, texts: Sequence[str]) -> Column:
    """An empty text is a missing value."""
    labels, codes = np.unique(np.array(texts, dtype=str), return_inverse=True)
    return Attribute(name, Kind.STRING, tuple(labels.tolist())), np.where(labels[codes] == "", np.nan, codes)


def unused_name(name: str, data: Dataset, suffix: str) -> str:
    """For a new attribute. The data may itself have been saved from a plot, and so have the name already."""
    is_taken = any(each.name == name for each in data.attributes)
    return unused_name(name + suffix, data, suffix) if is_taken else name


def bare_header(data: Dataset) -> Dataset:
    return replace(data.header(), history=())


def sparse_columns(attributes: Ints, rows: Ints, values: Floats, shape: tuple[int, int]) -> Columns:
    """Storage for a table whose cells are 0 but for those given."""
    return libraries.scipy.sparse.csr_array((values, (attributes, rows)), shape=shape)


def needs_storing(values: Floats, in_sparse_row: Mask) -> Mask:
    """Which values sparse storage must hold: all but 0. A dense row also keeps its -0."""
    return np.asarray((values != 0) | (np.signbit(values) & ~in_sparse_row))


def _is_missing(cell: Cell) -> bool:
    return cell is None or cell == "?" or (isinstance(cell, float) and math.isnan(cell))
