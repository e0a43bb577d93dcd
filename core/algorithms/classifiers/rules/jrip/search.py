"""Finding the condition that gains most when it is added to a rule."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.rule_list import Condition, Relation
from core.algorithms.classifiers.trees.value_table import columns_by_kind
from core.compat.arithmetic import total
from core.compat.elementary import log2
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support.arrays import Floats, Ints, opens_run, tally

_NUMERIC = Relation.AT_LEAST, Relation.AT_MOST  # at one value, the first wins a tie


class Candidates(NamedTuple):
    """Candidate conditions: a column for each attribute and value, and a line for each relation."""

    attributes: Ints
    values: Floats
    relations: tuple[Relation, ...]
    positive: Floats
    """The weight of the target class that each covers."""
    covered: Floats
    rows: Ints
    """The rows that were searched, in the order in which they were counted."""


class Choice(NamedTuple):
    gain: float
    condition: Condition
    positive: float
    accuracy: float
    rows: Ints


def accuracy_of(positive: Floats | float, covered: Floats | float) -> Floats:
    return np.asarray((positive + 1) / (covered + 1))


class Search(ABC):
    @abstractmethod
    def _candidates(self, rows: Ints, label: int) -> Iterator[Candidates]: ...

    def best(self, rows: Ints, label: int, accuracy: float, used: Container[int]) -> Choice | None:
        """The condition with the highest FOIL gain, if positive. Ties go to the first attribute and lowest value."""
        choices = []
        for attributes, values, relations, positive, covered, order in self._candidates(rows, label):
            accuracies = accuracy_of(positive, covered)
            gains = positive * (log2(accuracies) - log2(accuracy))
            peaks = gains.max(axis=0)
            peaks[np.isnan(values) | np.isnan(peaks)] = 0
            while peaks[place := int(peaks.argmax())] > 0 and attributes[place] in used:
                peaks[attributes == attributes[place]] = 0
            if peaks[place] > 0:
                best = int(gains[:, place].argmax()), place
                condition = Condition(int(attributes[place]), relations[best[0]], float(values[place]))
                choices.append(Choice(peaks[place], condition, positive[best], accuracies[best], order))
        return max(choices, key=lambda choice: (choice.gain, -choice.condition.attribute), default=None)


def search_for(data: Dataset) -> Search:
    return _RowByRow(data) if (data.weights % 1).any() else _ByTable(data)


class _ByTable(Search):
    """Many attributes at once, from the tables that the tree learners use."""

    def __init__(self, data: Dataset) -> None:
        self._weights = data.weights
        self._nominal, self._numeric = columns_by_kind(data)

    def _candidates(self, rows: Ints, label: int) -> Iterator[Candidates]:
        level = Level(np.zeros(1, dtype=np.intp), np.zeros(len(rows), dtype=np.intp), rows, self._weights[rows])
        for columns in (self._nominal, self._numeric):
            for attributes, table in columns.tables(level):
                at_value = np.array([table.class_weights[label], table.class_weights.sum(axis=0)])
                places = attributes.repeat(table.lengths), table.values
                if columns is self._nominal:
                    yield Candidates(*places, (Relation.IS,), at_value[:1], at_value[1:], rows)
                    continue
                known = table.by_group(at_value)
                counts = np.empty((2, *at_value.shape))
                at_least, at_most = counts[:, 0], counts[:, 1]
                at_least[:] = table.by_cell(known) + at_value
                at_value[:, table.starts[1:]] -= known[:, :-1]  # so that the running sums start afresh in each group
                at_least -= at_value.cumsum(axis=1, out=at_most)
                yield Candidates(*places, _NUMERIC, counts[0], counts[1], rows)


@dataclass
class _RowByRow(Search):
    """Adds fractional weights in Weka's order. Conditions that cover the same rows tie, and the last bit decides."""

    data: Dataset

    def _candidates(self, rows: Ints, label: int) -> Iterator[Candidates]:
        data = self.data
        for index in data.predictors:
            column, attribute = data.column(index), data.attributes[index]
            if attribute.is_numeric:
                rows = weka_order(column, rows)
            if not len(known := rows[~np.isnan(column[rows])]):
                continue
            values = column[known]
            lines = (data.weights[known] * (data.classes[known] == label), data.weights[known])
            if attribute.is_numeric:
                starts = opens_run(values)
                ends = np.roll(starts, -1)
                values = values[starts]
                counts = [[np.append(total(each), -each[:-1]).cumsum()[starts], each.cumsum()[ends]] for each in lines]
            else:
                counts = [[tally(values.astype(np.intp), each, len(attribute.labels))] for each in lines]
                values = np.arange(len(attribute.labels), dtype=np.float64)
            relations = _NUMERIC if attribute.is_numeric else (Relation.IS,)
            yield Candidates(
                np.full(len(values), index), values, relations, np.array(counts[0]), np.array(counts[1]), rows
            )
