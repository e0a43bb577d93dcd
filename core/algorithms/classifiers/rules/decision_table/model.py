"""A finished decision table: looking cases up in it, and printing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.algorithms.classifiers.rules.decision_table.cells import answers, cells_of, label_places
from core.algorithms.classifiers.rules.decision_table.scoring import LEAVE_ONE_OUT, Measure
from core.compat.arithmetic import totals
from core.compat.numbers import java_double
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model, certain
from core.scheme.kinds.filter import FittedFilter
from core.scheme.kinds.selection import Found
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.rule_list import RuleLine, RuleList
from core.support.arrays import Floats, Ints
from core.support.errors import counted

NO_CELL = -1


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TableModel(Model):
    discretizer: FittedFilter
    found: Found
    """The attributes of the table, and how the search came to them."""
    folds: int
    measure: Measure
    row_count: int
    openers: Dataset
    """The first training row of each cell: its labels for the table's attributes, and then its class."""
    table: Floats
    """A line for each cell. See `cells.filled`."""
    overall: Floats
    nearest: Model | None
    """Answers for the cases that fit no cell, in place of `overall`."""
    prints_table: bool

    def keys(self, data: Dataset) -> Dataset:
        """The cases as they are looked up: discretized, and with the attributes of `openers`."""
        assert self.header.class_index is not None
        return self.discretizer.apply(data).select([*self.found.attributes, self.header.class_index])

    def look_up(self, keys: Dataset) -> Ints:
        """The cell of each case, or `NO_CELL`."""
        count = len(self.openers)
        columns = (np.append(label_places(self.openers, index), label_places(keys, index)) for index in keys.predictors)
        together = cells_of(columns, count + len(keys))
        first_alike = together.first_rows[together.of_rows[count:]]
        return np.where(first_alike < count, first_alike, NO_CELL)

    @cached_property
    def answers(self) -> Floats:
        """A line for each cell, and a last one for `NO_CELL`."""
        return answers(np.vstack([self.table, self.overall]), self.header.class_attribute.is_nominal)

    def _distributions(self, data: Dataset) -> Floats:
        keys = self.keys(data)
        cells = self.look_up(keys)
        result = self.answers[cells]
        if self.nearest and (unmatched := cells == NO_CELL).any():
            result[unmatched] = self.nearest.distributions(keys.take(unmatched))
        return result

    def size(self) -> str:
        return counted(len(self.table), "rule")

    def _shapes(self) -> Iterator[object]:
        yield Measures({"NumRules": len(self.table)})
        yield self._rules

    @cached_property
    def _rules(self) -> RuleList:
        """A rule for each cell, and one for all other cases. What they predict are the labels of its class."""
        *attributes, target = self.openers.attributes
        if target.is_nominal:
            outcomes = [target.labels[code] for code in self.answers.argmax(axis=1)]
        else:
            outcomes = [target.text(mean, 4) for mean in self.answers[:, 0]]
        if self.nearest:
            outcomes[-1] = "that of the nearest rows"
        lines = [
            RuleLine(
                [f"{each.name} = {label}" for each, label in zip(attributes, labels, strict=True)], cell, rows, wrong
            )
            for cell, (labels, (rows, wrong)) in enumerate(zip(self.labels(), self._counts(), strict=True))
        ]
        if attributes:
            lines.append(RuleLine([], len(lines), 0, 0))
        header = Dataset.from_columns("", [Attribute(target.name, Kind.NOMINAL, tuple(outcomes))], np.empty((1, 0)))
        return RuleList(header.with_class(0), lines)

    def _counts(self) -> list[list[float]]:
        """For each cell of a nominal class, the weight of its training rows, and of those that it gets wrong."""
        if not self.header.class_attribute.is_nominal:
            return [[np.nan, np.nan] for _ in self.table]
        weights = self.table - 1 + certain(self.openers.classes, self.header.class_count)
        covered = totals(weights)
        right = weights[np.arange(len(weights)), self.table.argmax(axis=1)]
        return list(np.column_stack([covered, covered - right]).tolist())

    def labels(self) -> list[list[str]]:
        """For each cell, its label for each of the table's attributes."""
        openers = self.openers
        attributes = openers.attributes[:-1]
        rows = openers.block(openers.predictors).T.tolist()
        return [[attribute.text(value) for attribute, value in zip(attributes, row, strict=True)] for row in rows]

    def __str__(self) -> str:
        test = "leave one out" if self.folds == LEAVE_ONE_OUT else f"{self.folds} fold"
        numbers = [str(index + 1) for index in (*self.found.attributes, self.header.class_index or 0)]
        return (
            f"Decision Table:\n\nNumber of training instances: {self.row_count}\n"
            f"Number of Rules : {len(self.table)}\n"
            f"Non matches covered by {'IB1' if self.nearest else 'Majority class'}.\n"
            f"{self.found.text}Evaluation (for feature selection): CV ({test}) \n"
            f"Feature set: {','.join(numbers)}{self._table_text() if self.prints_table else ''}"
        )

    def _table_text(self) -> str:
        *attributes, target = self.openers.attributes
        width = 1 + max(len(text) for each in self.openers.attributes for text in (each.name, *each.labels))
        heading = "".join(each.name.ljust(width) for each in attributes) + f"{target.name}  "
        rule = "=" * (len(heading) + 10)
        lines = [
            "".join(label.ljust(width) for label in labels)
            + (target.labels[answer.argmax()] if target.is_nominal else java_double(answer[0]))
            for labels, answer in zip(self.labels(), self.answers, strict=False)
        ]
        return "\n".join(["\n\nRules:", rule, heading, rule, *lines, rule, "\n"])
