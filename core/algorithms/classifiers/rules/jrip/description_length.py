"""The minimum description length criterion: the bits that encode a list of rules and its exceptions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.compat.arithmetic import EPSILON, LN2
from core.dataset.table import Dataset
from core.support.arrays import distinct

_REDUNDANCY = 0.5  # attributes tend to repeat each other, so a rule is charged only half its bits


class RuleCounts(NamedTuple):
    """A rule's number of conditions, and the weight that it is the first to cover."""

    length: int
    right: float
    wrong: float


class Totals(NamedTuple):
    """The weights that a whole list of rules covers and leaves."""

    covered: float
    uncovered: float
    false_positives: float
    false_negatives: float

    def without(self, rule: RuleCounts) -> "Totals":
        """The totals without the rule, assuming that no later rule covers its rows."""
        weight = rule.right + rule.wrong
        return Totals(
            self.covered - weight,
            self.uncovered + weight,
            self.false_positives - rule.wrong,
            self.false_negatives + rule.right,
        )


def possible_conditions(data: Dataset) -> int:
    """One for each label, and two for each number that occurs."""
    attributes = ((index, data.attributes[index]) for index in data.predictors)
    return sum(2 * len(distinct(data.column(i))) if each.is_numeric else len(each.labels) for i, each in attributes)


@dataclass(frozen=True)
class DescriptionLength:
    possible_conditions: int
    false_positive_share: float
    """The part of the mistakes that are expected among the covered rows."""
    checks_error_rate: bool

    def rule_bits(self, length: int) -> float:
        """The bits that encode the number of conditions, and which they are."""
        if not length:
            return 0.0
        count_bits = _log2(length) + (2 * _log2(_log2(length)) if length > 1 else 0)
        choices = self.possible_conditions
        return _REDUNDANCY * (count_bits + _subset_bits(choices, length, length / choices))

    def exception_bits(self, totals: Totals) -> float:
        """The bits that encode the exceptions: the false positives and the false negatives."""
        covered, uncovered, false_positives, false_negatives = totals
        mistakes = false_positives + false_negatives
        if covered - uncovered > EPSILON:
            covered_bits = _subset_bits(covered, false_positives, self.false_positive_share * mistakes / covered)
            uncovered_bits = _exact_bits(uncovered, false_negatives)
        else:
            expected = (1 - self.false_positive_share) * mistakes
            covered_bits = _exact_bits(covered, false_positives)
            uncovered_bits = _subset_bits(uncovered, false_negatives, expected / uncovered if uncovered else math.nan)
        return _log2(covered + uncovered + 1) + covered_bits + uncovered_bits

    def drop(self, rule: RuleCounts, totals: Totals) -> tuple[float | None, Totals]:
        """The bits saved by dropping a rule, or None if it should stay; and the totals after that."""
        after = totals.without(rule)
        weight = rule.right + rule.wrong
        saving = self.exception_bits(totals) + self.rule_bits(rule.length) - self.exception_bits(after)
        is_poor = self.checks_error_rate and weight > 0 and rule.wrong / weight > 0.5 - EPSILON
        if not (saving > -EPSILON or is_poor):
            return None, totals
        return None if math.isnan(saving) else saving, after

    def reduced_bits(self, later: Sequence[RuleCounts], totals: Totals) -> float:
        """The bits for the mistakes, once those of the later rules that are not worth having are dropped."""
        saved = 0.0
        for rule in later:
            saving, totals = self.drop(rule, totals)
            saved += saving or 0.0
        return self.exception_bits(totals) - saved


def _subset_bits(size: float, members: float, probability: float) -> float:
    """The bits that encode a subset of `members` among `size` elements, each in it with that probability."""
    return (-members * _log2(probability) if probability > EPSILON else 0.0) - (size - members) * _log2(1 - probability)


def _exact_bits(size: float, members: float) -> float:
    return _subset_bits(size, members, members / size) if size > EPSILON else 0.0


def _log2(number: float) -> float:
    """Infinities and NaN flow on, because which rules Weka keeps depends on how they compare."""
    return math.log(number) / LN2 if number > 0 else -math.inf if number == 0 else math.nan
