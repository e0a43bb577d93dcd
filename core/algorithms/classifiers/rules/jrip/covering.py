"""RIPPER's two stages for one class: building a list of rules, and going over it to improve it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.jrip.conditions import Conditions, Target
from core.algorithms.classifiers.rules.jrip.description_length import DescriptionLength, RuleCounts, Totals
from core.compat.arithmetic import EPSILON
from core.compat.random import JavaRandom
from core.support import progress
from core.support.arrays import Ints, cross_tally, run_starts

_MOST_SURPLUS = 64  # bits above the shortest description so far


class Settings(NamedTuple):
    folds: int
    optimizations: int
    prunes: bool
    class_ranks: Ints
    """For each row, its class's place in the order of covering."""
    random: JavaRandom


class Covering(NamedTuple):
    target: Target
    mdl: DescriptionLength
    settings: Settings

    def rules_for(self, rows: Ints) -> tuple[list[Conditions], Ints]:
        """The rules, and the same rows in the order in which the next class gets what is left of them."""
        passes = self.settings.optimizations * self.settings.prunes
        shuffled = self._stratified(rows)
        with progress.stage(0, 1 / (1 + 2 * passes)):
            rules = self._extended([], shuffled, shuffled)
        for done in range(passes):
            with progress.stage((1 + 2 * done) / (1 + 2 * passes), (3 + 2 * done) / (1 + 2 * passes)):
                rules = self._reduced(self._optimised(rules, rows), rows)
        return rules, shuffled if rules and not passes else rows

    def _stratified(self, rows: Ints) -> Ints:
        """The rows shuffled and stratified, so that the growing and pruning sets have about the same class mix."""
        folds, _, prunes, ranks, random = self.settings
        if not prunes:
            return rows
        grouped = rows[ranks[rows].argsort(kind="stable")]
        grouped = np.concatenate([random.shuffled(each) for each in np.split(grouped, run_starts(ranks[grouped])[1:])])
        return np.concatenate([grouped[start::folds] for start in range(min(folds, len(rows)))])

    def _growing_and_pruning(self, shuffled: Ints) -> tuple[Ints, Ints]:
        """The rows to grow a rule on, and those to prune it by."""
        folds = self.settings.folds
        size = len(shuffled) * (folds - 1) // folds if self.settings.prunes else len(shuffled)
        return shuffled[:size], shuffled[size:]

    def _extended(self, rules: list[Conditions], rows: Ints, shuffled: Ints) -> list[Conditions]:
        """Add rules until the stopping criterion is met. `shuffled` has the rows that `rules` leave uncovered."""
        rules = list(rules)
        bits = fewest_bits = self.mdl.exception_bits(self._counts([], rows)[1])
        left = self._uncovered(rules, rows)
        while True:
            growing, pruning = self._growing_and_pruning(shuffled)
            rule = self.target.pruned(self.target.grown((), growing), pruning)
            (score,), _ = self._counts([rule], left)
            bits += self._relative_bits([*rules, rule], len(rules), rows)
            fewest_bits = bits if bits < fewest_bits else fewest_bits
            is_poor = self.mdl.checks_error_rate and score.wrong >= score.right
            if bits > fewest_bits + _MOST_SURPLUS or score.right <= EPSILON or is_poor:
                return rules
            rules.append(rule)
            if not self._has_positives(left := self._uncovered([rule], left), rows):
                return rules
            shuffled = self._stratified(left)

    def _optimised(self, rules: list[Conditions], rows: Ints) -> list[Conditions]:
        """One optimisation pass: replace each rule by its best variant, then add rules for the uncovered rows."""
        rules = list(rules)
        left = rows
        for place, rule in enumerate(rules):
            left = self._stratified(left)
            if not self.target.covers(rule)[left].any():
                continue
            rules[place] = self._best_variant(rules, place, rows, left)
            if not self._has_positives(left := self._uncovered(rules[: place + 1], rows), rows):
                return rules[: place + 1] + rules[place + 2 :]  # as in Weka, only the next one is dropped untested
        return self._extended(rules, rows, self._stratified(left))

    def _best_variant(self, rules: list[Conditions], place: int, rows: Ints, shuffled: Ints) -> Conditions:
        """The rule as it is, a revision that is grown on from it, or a replacement that is grown afresh."""
        old = rules[place]
        later = rules[place + 1 :]
        growing, pruning = self._growing_and_pruning(shuffled)
        pruning = self._uncovered(later, pruning)
        grown = (self.target.grown(start, growing) for start in (old, ()))
        variants = [old, *(self.target.pruned(each, pruning, by_all_rows=True) for each in grown)]
        bits = {each: self._relative_bits([*rules[:place], each, *later], place, rows) for each in set(variants)}
        return next((each for each in variants if all(bits[each] <= other for other in bits.values())), variants[-1])

    def _reduced(self, rules: list[Conditions], rows: Ints) -> list[Conditions]:
        scores, totals = self._counts(rules, rows)
        kept = []
        for rule, score in zip(reversed(rules), reversed(scores), strict=True):
            saving, totals = self.mdl.drop(score, totals)
            if saving is None:
                kept.append(rule)
        return kept[::-1]

    def _relative_bits(self, rules: list[Conditions], place: int, rows: Ints) -> float:
        """How much longer the description is with the rule at this place than without it."""
        scores, totals = self._counts(rules, rows)
        with_it = self.mdl.reduced_bits(scores[place + 1 :], totals)
        scores, totals = self._counts(rules[:place] + rules[place + 1 :], rows)
        return with_it + self.mdl.rule_bits(len(rules[place])) - self.mdl.reduced_bits(scores[place:], totals)

    def _counts(self, rules: Sequence[Conditions], rows: Ints) -> tuple[list[RuleCounts], Totals]:
        target = self.target
        sides = target.is_positive[rows].astype(np.intp)
        table = cross_tally(self._first_covering(rules)[rows], sides, target.weights[rows], (len(rules) + 1, 2))
        *by_rule, (true_negatives, false_negatives) = table.tolist()
        scores = [RuleCounts(len(rule), right, wrong) for rule, (wrong, right) in zip(rules, by_rule, strict=True)]
        covered, false_positives = float(table[:-1].sum()), float(table[:-1, 0].sum())
        return scores, Totals(covered, true_negatives + false_negatives, false_positives, false_negatives)

    def _first_covering(self, rules: Sequence[Conditions]) -> Ints:
        """For every row of the table, the position of the first rule that covers it, or one past the last."""
        first = np.full(len(self.target.weights), len(rules))
        for place in reversed(range(len(rules))):
            first[self.target.covers(rules[place])] = place
        return first

    def _uncovered(self, rules: Sequence[Conditions], rows: Ints) -> Ints:
        return rows.compress(self._first_covering(rules)[rows] == len(rules))

    def _has_positives(self, left: Ints, rows: Ints) -> bool:
        """Whether positive rows are left to cover. Their weight is also reported as progress."""
        positive = self.target.positive_weight(left)
        progress.report(1 - positive / self.target.positive_weight(rows))
        return positive > EPSILON
