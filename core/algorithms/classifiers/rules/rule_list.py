"""An ordered list of if-then rules, as PART and JRip learn it."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import EPSILON
from core.compat.numbers import java_double, rounded
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.rule_list import RuleLine, RuleList
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import counted


class Relation(Enum):
    IS = "="
    IS_NOT = "!="
    AT_MOST = "<="
    AT_LEAST = ">="
    ABOVE = ">"


_COMPARISONS = {
    Relation.IS: operator.eq,
    Relation.IS_NOT: operator.ne,
    Relation.AT_MOST: operator.le,
    Relation.AT_LEAST: operator.ge,
    Relation.ABOVE: operator.gt,
}


class Condition(NamedTuple):
    attribute: int
    relation: Relation
    value: float
    missing_share: float = 0.0
    """The part of a row that counts as meeting it when the row lacks the value."""

    def holds(self, values: Floats) -> Mask:
        """Whether each value meets it. The values must not be missing."""
        return np.asarray(_COMPARISONS[self.relation](values, self.value))

    def part_met(self, values: Floats) -> Floats:
        return np.where(np.isnan(values), self.missing_share, self.holds(values))


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    label: int
    covered: float
    """The training weight that it was the first to cover."""
    wrong: float
    probabilities: Floats


def coverage(conditions: Iterable[Condition], data: Dataset, rows: Ints) -> Floats:
    """How much of each of these rows meets all the conditions: 1, 0, or a part where a value is missing."""
    places, parts = np.arange(len(rows)), np.ones(len(rows))
    for condition in conditions:
        parts = parts * condition.part_met(data.column(condition.attribute)[rows[places]])
        places, parts = places[parts > 0], parts[parts > 0]
    covered = np.zeros(len(rows))
    covered[places] = parts
    return covered


@dataclass(frozen=True, eq=False, repr=False)
class RuleListModel(Model):
    rules: tuple[Rule, ...]
    full_thresholds: bool
    """Whether numbers are printed with all their digits."""

    def _distributions(self, data: Dataset) -> Floats:
        answers = np.zeros((len(data), data.class_count))
        for number, rows, left, covered in self._firings(data):
            answers[rows] += left[:, np.newaxis] * np.outer(covered, self.rules[number].probabilities)
        return answers

    def _firings(self, data: Dataset) -> Iterator[tuple[int, Ints, Floats, Floats]]:
        """Each rule's position, the rows that it fires on, how much was left of each, and the part that it takes."""
        rows, left = np.arange(len(data)), np.ones(len(data))
        for number, rule in enumerate(self.rules):
            if not len(rows):
                return
            covered = coverage(rule.conditions, data, rows)
            if (fires := covered > EPSILON).any():
                yield number, rows[fires], left[fires], covered[fires]
                left[fires] *= 1 - covered[fires]
                rows, left = rows[left > EPSILON], left[left > EPSILON]

    def shares(self, case: Dataset) -> dict[int, float]:
        """For a table of one row: the part of it that each rule takes, by the position of the rule."""
        return {number: float(left[0] * covered[0]) for number, _, left, covered in self._firings(case)}

    @cached_property
    def lines(self) -> list[RuleLine]:
        return [RuleLine(self.tests(rule), rule.label, rule.covered, rule.wrong) for rule in self.rules]

    def _shapes(self) -> Iterable[object]:
        yield Measures({"NumRules": len(self.rules)}, self._summary())
        yield RuleList(self.header, self.lines)

    def _summary(self) -> str:
        """For the results of an experiment."""
        return ""

    def tests(self, rule: Rule) -> list[str]:
        """Its conditions in words: `outlook = sunny`, `humidity <= 75`."""
        texts = []
        for index, relation, value, _ in rule.conditions:
            attribute = self.header.attributes[index]
            number = java_double(value) if self.full_thresholds else rounded(value, 6)
            shown = number if attribute.is_numeric else attribute.text(value)
            texts.append(f"{attribute.name} {relation.value} {shown}")
        return texts

    def size(self) -> str:
        return counted(len(self.rules), "rule")
