"""The schemes and the made-up tables that the checks try."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset, sparse_columns
from core.formats.cost_matrix import CostMatrix
from core.scheme.base import DataScheme, Scheme
from core.scheme.cost_option import Costs
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.filter import Filter
from core.scheme.option_types import Choice, Integer, Option, Range, Real, Switch
from core.support.errors import OptionError

ROWS = 40

_Scheme = TypeVar("_Scheme", bound=Scheme)


def example(scheme_type: type[Scheme]) -> Scheme:
    """A scheme to check: the default, but with a cost matrix if it takes one, since none suits all data."""
    costs = CostMatrix.of([[0, 1, 2], [3, 0, 1], [1, 5, 0]])
    return scheme_type(**{option.field: costs for option in scheme_type.options() if isinstance(option, Costs)})


def variations(scheme: _Scheme) -> Iterator[_Scheme]:
    """The scheme with each option changed in turn, where that is valid on its own."""
    for option in scheme.options():
        for value in _other_values(option):
            with suppress(OptionError):
                yield dataclasses.replace(scheme, **{option.field: value})


def _other_values(option: Option) -> list[object]:
    match option:
        case Switch():
            return [not option.default]
        case Choice():
            return list(option.choices)
        case Integer():
            return [option.default + 2]
        case Real():
            return [option.default / 2 or 0.5]
        case Range():
            return ["1,2-last"]
    return []


def suitable_table(scheme: DataScheme) -> Dataset:
    """A table that the scheme accepts, and so does any scheme inside it."""
    if isinstance(scheme, Associator):
        return baskets()
    parts = [scheme, *map(scheme.value_of, scheme.options())]
    accepted = [part.capabilities for part in parts if isinstance(part, DataScheme)]
    kinds = [kind for kind in Kind if all(kind in each.attributes for each in accepted)]
    kinds.sort(key=lambda kind: kind is not Kind.NUMERIC)  # a default formula may compute with the first attribute
    class_kinds = [kind for kind in Kind if kind in (scheme.capabilities.classes or Kind)]
    shared = (kind for kind in class_kinds if all(kind in (each.classes or Kind) for each in accepted))
    class_kind = next(shared, class_kinds[0])  # a scheme may give the one inside it another kind of class
    if isinstance(scheme, Clusterer) and class_kind not in kinds:  # to which the class is just another attribute
        class_kind = kinds[0]
    data = made_up_table(kinds * 2, class_kind)
    if class_kind is Kind.NOMINAL and any(each.two_classes for each in accepted):
        binary = dataclasses.replace(data.class_attribute, labels=data.class_attribute.labels[:2])
        return data.with_replaced([len(data.predictors)], lambda _: [(binary, data.class_values.clip(max=1))])
    if isinstance(scheme, Filter) and scheme.problems(data):  # such as Transpose, which takes numbers and no class
        numbers = data.select([index for index in data.predictors if data.attributes[index].is_numeric])
        return data if scheme.problems(numbers) else numbers
    return data


def made_up_table(kinds: list[Kind], class_kind: Kind) -> Dataset:
    """Made-up rows in which each attribute says something about the class."""
    random = np.random.default_rng(1)
    codes = np.arange(ROWS) % 3
    attributes, columns = [], []
    for number, kind in enumerate([*kinds, class_kind]):
        labels = () if kind in (Kind.NUMERIC, Kind.DATE) else ("red one", "green two", "blue three")
        noise = random.integers(0, 3, ROWS) * (random.random(ROWS) < 0.4) * (number < len(kinds))
        attributes.append(Attribute(f"attribute{number}", kind, labels))
        columns.append((codes + noise) % 3 if labels else 2 * codes + random.integers(0, 5, ROWS))
    return Dataset.from_columns("contract", attributes, np.array(columns, dtype=np.float64)).with_class(-1)


def baskets() -> Dataset:
    """Made-up rows that any associator accepts, with strong rules in them."""
    random = np.random.default_rng(1)
    return binary_table((random.random(ROWS) < 0.6) ^ (random.random((5, ROWS)) < 0.1)).with_class(-1)


def binary_table(columns: np.ndarray) -> Dataset:
    attributes = [Attribute(f"attribute{number}", Kind.NOMINAL, ("no", "yes")) for number in range(len(columns))]
    return Dataset.from_columns("contract", attributes, columns.astype(np.float64))


def with_cells(data: Dataset, where: np.ndarray, value: float) -> Dataset:
    return dataclasses.replace(data, columns=np.where(where, value, data.block(range(len(data.attributes)))))


def as_sparse(data: Dataset) -> Dataset:
    dense = data.block(range(len(data.attributes)))
    attributes, rows = dense.nonzero()
    stored = sparse_columns(attributes, rows, dense[attributes, rows], (len(dense), ROWS))
    return dataclasses.replace(data, columns=stored, sparse_rows=np.ones(ROWS, dtype=bool))


def without_class(data: Dataset, rows: np.ndarray) -> Dataset:
    columns = data.block(range(len(data.attributes)))
    columns[data.class_index, rows] = np.nan
    return dataclasses.replace(data, columns=columns)
