"""Random rows, labelled by a decision list that is made up along with them."""

import copy
from typing import NamedTuple

import numpy as np

from core.algorithms.generators import shared
from core.compat.numbers import rounded
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.scheme.kinds.generator import Draft
from core.scheme.options import integer, switch
from core.support import progress
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import OptionError, counted

MOST_RULES = 5_000
_TRIES_PER_ATTRIBUTE = 5
_BATCH_CELLS = 500_000


class _Test(NamedTuple):
    """A true-or-false attribute has its threshold at 0.5."""

    attribute: int
    threshold: float
    at_least: bool

    def text(self, is_numeric: bool) -> str:
        if is_numeric:
            return f"a{self.attribute} {'>=' if self.at_least else '<'} {rounded(self.threshold, 3)}"
        return f"a{self.attribute}" if self.at_least else f"not(a{self.attribute})"


class _DecisionList:
    """The tests of all rules are also kept end to end, so that they can be tried at once."""

    def __init__(self) -> None:
        self.rules: list[list[_Test]] = []
        self._starts = np.empty(0, dtype=np.intp)
        self._attributes = np.empty(0, dtype=np.intp)
        self._thresholds = np.empty(0)
        self._at_least = np.empty(0, dtype=bool)

    def append(self, rule: list[_Test]) -> None:
        self.rules.append(rule)
        self._starts = np.append(self._starts, len(self._attributes))
        self._attributes = np.append(self._attributes, [test.attribute for test in rule])
        self._thresholds = np.append(self._thresholds, [test.threshold for test in rule])
        self._at_least = np.append(self._at_least, [test.at_least for test in rule])

    def rows_at_once(self, width: int) -> int:
        return max(1, _BATCH_CELLS // (width + len(self._attributes)))

    def satisfied(self, rows: Floats) -> Mask:
        """For each row and each rule, whether all the rule's tests hold."""
        holds = (rows.take(self._attributes, axis=1) >= self._thresholds) == self._at_least
        return np.asarray(np.logical_and.reduceat(holds, self._starts, axis=1))


class RDG1(shared.RowGenerator):
    """Random rows, whose class is given by a random list of rules.

    A row takes the class of the first rule that it satisfies. If there is none, a rule is made up for it and goes to
    the end of the list. The comments after the data give the list, to compare with what a rule learner finds.
    """

    full_name = "weka.datagenerators.classifiers.classification.RDG1"

    num_attributes: int = shared.attribute_count("-a", 10, "The number of attributes, not counting the class.")
    num_classes: int = shared.class_count()
    num_numeric: int = integer("-N", 0, least=0, help="How many attributes are numeric. The others are true or false.")
    num_irrelevant: int = integer("-I", 0, least=0, help="How many attributes no rule may test.")
    min_rule_size: int = integer("-M", 1, least=1, help="The fewest tests in a rule.")
    max_rule_size: int = integer("-R", 10, least=1, help="A rule has fewer tests than this, unless it is the minimum.")
    vote_flag: bool = switch("-V", help="Label each row by a vote of all the rules that it satisfies.")

    @property
    def prints_header(self) -> bool:
        return not self.vote_flag

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, self.num_attributes + 1

    def conflict(self) -> str | None:
        if (relevant := self.num_attributes - self.num_irrelevant) < self.min_rule_size:
            return (
                f"minRuleSize (-M) asks for {counted(self.min_rule_size, 'test')} in a rule, but numAttributes less "
                f"numIrrelevant leaves {counted(max(relevant, 0), 'attribute')} to test."
            )
        return super().conflict()

    def _draw(self, random: JavaRandom) -> Draft:
        is_irrelevant = self._chosen(random, self.num_irrelevant)
        is_numeric = self._chosen(random, self.num_numeric)
        with progress.stage(0, 0.6):
            rows, decisions = self._rows_and_rules(random, ~is_irrelevant, is_numeric)
        with progress.stage(0.6, 1):
            classes = self._classes(rows, decisions)
        attributes = [(Attribute if each else shared.boolean)(f"a{index}") for index, each in enumerate(is_numeric)]
        epilogue = ["", f"Number of attributes chosen as irrelevant = {self.num_irrelevant}"]
        epilogue += [f"a{index}" for index in np.flatnonzero(is_irrelevant)]
        epilogue += ["", f"DECISIONLIST (number of rules = {len(decisions.rules)}):"]
        for number, rule in enumerate(decisions.rules):
            tests = ", ".join(test.text(is_numeric[test.attribute]) for test in rule)
            epilogue.append(f"RULE {number}:   c{number % self.num_classes} := {tests}")
        attributes.append(shared.class_attribute(self.num_classes))
        return Draft(attributes, np.vstack([rows.T, classes]), epilogue=epilogue)

    def _chosen(self, random: JavaRandom, count: int) -> Mask:
        """So many attributes, or a few less if the draws keep repeating."""
        chosen: set[int] = set()
        for _ in range(_TRIES_PER_ATTRIBUTE * self.num_attributes):
            if len(chosen) < count:
                chosen.add(int(random.fraction() * self.num_attributes))
        return np.isin(np.arange(self.num_attributes), list(chosen))

    def _rows_and_rules(self, random: JavaRandom, is_relevant: Mask, is_numeric: Mask) -> tuple[Floats, _DecisionList]:
        width = self.num_attributes
        rows = np.empty((self.num_examples, width))
        decisions = _DecisionList()
        done = 0
        wanted = 1
        while done < len(rows):
            # A new rule takes draws of its own, so a batch only counts as far as the first row that needs one.
            count = min(wanted, decisions.rows_at_once(width), len(rows) - done)
            ahead = copy.copy(random)
            draws = ahead.fractions(count * width).reshape(count, width)
            batch = np.where(is_numeric, draws, draws > 0.5)
            if len(uncovered := np.flatnonzero(~decisions.satisfied(batch).any(axis=1))):
                count = int(uncovered[0]) + 1
                random.fractions(count * width)
                decisions.append(self._rule_for(batch[count - 1], random, is_relevant, is_numeric))
            else:
                random = ahead
            if len(decisions.rules) > MOST_RULES:
                raise OptionError(
                    f"These rows need over {MOST_RULES:,} rules, which is the most that Pukeko makes. Shorter rules "
                    "cover more rows: lower minRuleSize (-M), or ask for fewer rows."
                )
            rows[done : done + count] = batch[:count]
            done += count
            wanted = count if len(uncovered) else 2 * count
            progress.report(done / len(rows))
        return rows, decisions

    def _rule_for(self, row: Floats, random: JavaRandom, is_relevant: Mask, is_numeric: Mask) -> list[_Test]:
        """Some of the tests that the row passes."""
        thresholds = np.full(len(row), 0.5)
        thresholds[is_relevant & is_numeric] = random.fractions(int((is_relevant & is_numeric).sum()))
        unused = np.flatnonzero(is_relevant).tolist()
        longest = min(self.max_rule_size, len(unused))
        size = int(random.fraction() * (longest - self.min_rule_size)) + self.min_rule_size
        tested = [unused.pop(int(random.fraction() * len(unused))) for _ in range(size)]
        return [_Test(each, thresholds[each], thresholds[each] < row[each]) for each in tested]

    def _classes(self, rows: Floats, decisions: _DecisionList) -> Ints:
        classes = np.empty(len(rows), dtype=np.intp)
        in_use = min(self.num_classes, len(decisions.rules))
        step = decisions.rows_at_once(self.num_attributes)
        for start in range(0, len(rows), step):
            satisfied = decisions.satisfied(rows[start : start + step])
            if self.vote_flag:
                voted_on, rules = satisfied.nonzero()
                votes = np.bincount(voted_on * in_use + rules % self.num_classes, minlength=len(satisfied) * in_use)
                classes[start : start + step] = votes.reshape(-1, in_use).argmax(axis=1)
            else:
                classes[start : start + step] = satisfied.argmax(axis=1) % self.num_classes
            progress.report(start / len(rows))
        return classes
