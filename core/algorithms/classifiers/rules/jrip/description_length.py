"""Whether rules are worth having, by the bits that it takes to write down both them and their mistakes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.compat.arithmetic import EPSILON, LN2
from core.dataset.table import Dataset
from core.support.arrays import distinct

_REDUNDANCY = 0.5  # attributes tend to repeat each other, so a rule is charged only half its bits


class Score(NamedTuple):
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

    def without(self, rule: Score) -> "Totals":
        """As if no later rule took over any of its rows."""
        weight = rule.right + rule.wrong
        return Totals(
            self.covered - weight,
            self.uncovered + weight,
            self.false_positives - rule.wrong,
            self.false_negatives + rule.right,
        )


def possible_conditions(data: Dataset) -> int:
    """One for each label, and two for each number that occurs."""
    count = 0
    for index in data.predictors:
        values, attribute = data.column(index), data.attributes[index]
        count += 2 * len(distinct(values)) if attribute.is_numeric else len(attribute.labels)
    return count


@dataclass(frozen=True)
class Coding:
    possible_conditions: int
    false_positive_share: float
    """The part of the mistakes that are expected among the covered rows."""
    checks_error_rate: bool

    def rule_bits(self, length: int) -> float:
        """How many conditions there are, and which."""
        if not length:
            return 0.0
        count_bits = _log2(length) + (2 * _log2(_log2(length)) if length > 1 else 0)
        choices = self.possible_conditions
        return _REDUNDANCY * (count_bits + _subset_bits(choices, length, length / choices))

    def mistake_bits(self, totals: Totals) -> float:
        """Which of the covered rows are wrong, and which of the others."""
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

    def drop(self, rule: Score, totals: Totals) -> tuple[float | None, Totals]:
        """The bits saved by dropping a rule, or None if it should stay; and the totals after that."""
        after, weight = totals.without(rule), rule.right + rule.wrong
        saving = self.mistake_bits(totals) + self.rule_bits(rule.length) - self.mistake_bits(after)
        is_poor = self.checks_error_rate and weight > 0 and rule.wrong / weight > 0.5 - EPSILON
        if not (saving > -EPSILON or is_poor):
            return None, totals
        return None if math.isnan(saving) else saving, after

    def tidied_bits(self, later: Sequence[Score], totals: Totals) -> float:
        """The bits for the mistakes, once those of the later rules that are not worth having are dropped."""
        saved = 0.0
        for rule in later:
            saving, totals = self.drop(rule, totals)
            saved += saving or 0.0
        return self.mistake_bits(totals) - saved


def _subset_bits(size: float, members: float, chance: float) -> float:
    """To say which of so many things are members, if each has that chance."""
    return (-members * _log2(chance) if chance > EPSILON else 0.0) - (size - members) * _log2(1 - chance)


def _exact_bits(size: float, members: float) -> float:
    return _subset_bits(size, members, members / size) if size > EPSILON else 0.0


def _log2(number: float) -> float:
    """Infinities and NaN flow on, because which rules Weka keeps depends on how they compare."""
    return math.log(number) / LN2 if number > 0 else -math.inf if number == 0 else math.nan
