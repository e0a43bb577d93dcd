"""RIPPER's two stages for one class: building a list of rules, and going over it to improve it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.rules.jrip.conditions import Conditions, Target
from core.algorithms.classifiers.rules.jrip.description_length import Coding, Score, Totals
from core.compat.arithmetic import EPSILON
from core.compat.random import JavaRandom
from core.support import progress
from core.support.arrays import Ints, cross_tally, run_starts

_MOST_SURPLUS = 64  # bits above the shortest description so far


class Settings(NamedTuple):
    folds: int
    optimizations: int
    prunes: bool
    class_turns: Ints
    """For each row, when its class has its turn."""
    random: JavaRandom


class Covering:
    def __init__(self, target: Target, coding: Coding, settings: Settings) -> None:
        self._target, self._coding, self._settings = target, coding, settings

    def rules_for(self, rows: Ints) -> tuple[list[Conditions], Ints]:
        """The rules, and the same rows in the order in which the next class gets what is left of them."""
        settings = self._settings
        passes = settings.optimizations * settings.prunes
        dealt = self._dealt(rows)
        with progress.stage(0, 1 / (1 + 2 * passes)):
            rules = self._extended([], dealt, dealt)
        for done in range(passes):
            with progress.stage((1 + 2 * done) / (1 + 2 * passes), (3 + 2 * done) / (1 + 2 * passes)):
                rules = self._without_needless(self._improved(rules, rows), rows)
        return rules, dealt if rules and not passes else rows

    def _dealt(self, rows: Ints) -> Ints:
        """Shuffled, with the classes spread evenly, so that any part has about the same mix."""
        folds, _, prunes, turns, random = self._settings
        if not prunes:
            return rows
        grouped = rows[turns[rows].argsort(kind="stable")]
        grouped = np.concatenate([random.shuffled(each) for each in np.split(grouped, run_starts(turns[grouped])[1:])])
        return np.concatenate([grouped[start::folds] for start in range(min(folds, len(rows)))])

    def _parts(self, dealt: Ints) -> tuple[Ints, Ints]:
        """The rows to grow a rule on, and those to prune it by."""
        folds = self._settings.folds
        size = len(dealt) * (folds - 1) // folds if self._settings.prunes else len(dealt)
        return dealt[:size], dealt[size:]

    def _extended(self, rules: list[Conditions], rows: Ints, dealt: Ints) -> list[Conditions]:
        """With more rules, while they pay. `dealt` has the rows that those given leave, ready for the first."""
        target, rules = self._target, list(rules)
        bits = fewest_bits = self._coding.mistake_bits(self._counts([], rows)[1])
        left = self._uncovered(rules, rows)
        while True:
            growing, pruning = self._parts(dealt)
            rule = target.pruned(target.grown((), growing), pruning)
            (score,), _ = self._counts([rule], left)
            bits += self._relative_bits([*rules, rule], len(rules), rows)
            fewest_bits = bits if bits < fewest_bits else fewest_bits
            is_poor = self._coding.checks_error_rate and score.wrong >= score.right
            if bits > fewest_bits + _MOST_SURPLUS or score.right <= EPSILON or is_poor:
                return rules
            rules.append(rule)
            if not self._has_positives(left := self._uncovered([rule], left), rows):
                return rules
            dealt = self._dealt(left)

    def _improved(self, rules: list[Conditions], rows: Ints) -> list[Conditions]:
        """Each rule in turn gives way to a better one, if one is found. Then more are added for what is left."""
        rules, left = list(rules), rows
        for place, rule in enumerate(rules):
            left = self._dealt(left)
            if not self._target.covers(rule)[left].any():
                continue
            rules[place] = self._best_variant(rules, place, rows, left)
            if not self._has_positives(left := self._uncovered(rules[: place + 1], rows), rows):
                return rules[: place + 1] + rules[place + 2 :]  # as in Weka, only the next one is dropped untested
        return self._extended(rules, rows, self._dealt(left))

    def _best_variant(self, rules: list[Conditions], place: int, rows: Ints, dealt: Ints) -> Conditions:
        """The rule as it is, a revision that is grown on from it, or a replacement that is grown afresh."""
        target, old, later = self._target, rules[place], rules[place + 1 :]
        growing, pruning = self._parts(dealt)
        pruning = self._uncovered(later, pruning)
        variants = [
            old,
            *(target.pruned(target.grown(start, growing), pruning, by_all_rows=True) for start in (old, ())),
        ]
        bits = {each: self._relative_bits([*rules[:place], each, *later], place, rows) for each in set(variants)}
        return next((each for each in variants if all(bits[each] <= other for other in bits.values())), variants[-1])

    def _without_needless(self, rules: list[Conditions], rows: Ints) -> list[Conditions]:
        scores, totals = self._counts(rules, rows)
        kept = []
        for rule, score in zip(reversed(rules), reversed(scores), strict=True):
            saving, totals = self._coding.drop(score, totals)
            if saving is None:
                kept.append(rule)
        return kept[::-1]

    def _relative_bits(self, rules: list[Conditions], place: int, rows: Ints) -> float:
        """How much longer the description is with the rule at this place than without it."""
        scores, totals = self._counts(rules, rows)
        with_it = self._coding.tidied_bits(scores[place + 1 :], totals)
        scores, totals = self._counts(rules[:place] + rules[place + 1 :], rows)
        return with_it + self._coding.rule_bits(len(rules[place])) - self._coding.tidied_bits(scores[place:], totals)

    def _counts(self, rules: Sequence[Conditions], rows: Ints) -> tuple[list[Score], Totals]:
        target = self._target
        sides = target.is_positive[rows].astype(np.intp)
        table = cross_tally(self._first_covering(rules)[rows], sides, target.weights[rows], (len(rules) + 1, 2))
        *by_rule, (true_negatives, false_negatives) = table.tolist()
        scores = [Score(len(rule), right, wrong) for rule, (wrong, right) in zip(rules, by_rule, strict=True)]
        covered, false_positives = float(table[:-1].sum()), float(table[:-1, 0].sum())
        return scores, Totals(covered, true_negatives + false_negatives, false_positives, false_negatives)

    def _first_covering(self, rules: Sequence[Conditions]) -> Ints:
        """For every row of the table, the position of the first rule that covers it, or one past the last."""
        first = np.full(len(self._target.weights), len(rules))
        for place in reversed(range(len(rules))):
            first[self._target.covers(rules[place])] = place
        return first

    def _uncovered(self, rules: Sequence[Conditions], rows: Ints) -> Ints:
        return rows.compress(self._first_covering(rules)[rows] == len(rules))

    def _has_positives(self, left: Ints, rows: Ints) -> bool:
        """Whether any are left to cover. How many there are is also the measure of progress."""
        positive = self._target.positive_weight(left)
        progress.report(1 - positive / self._target.positive_weight(rows))
        return positive > EPSILON
