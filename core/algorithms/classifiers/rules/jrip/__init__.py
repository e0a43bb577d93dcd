"""JRip: the RIPPER rule learner.

This file has the options and takes the classes in turn. `covering` finds the rules for one class, `conditions` grows
and prunes one rule, `search` finds its next condition, and `description_length` says whether it is worth keeping.
"""

import numpy as np

from core.algorithms.classifiers.meta.weighted_sample import data_seeded
from core.algorithms.classifiers.rules.jrip.conditions import Conditions, Target, without_redundant
from core.algorithms.classifiers.rules.jrip.covering import Covering, Settings
from core.algorithms.classifiers.rules.jrip.description_length import DescriptionLength, possible_conditions
from core.algorithms.classifiers.rules.jrip.search import search_for
from core.algorithms.classifiers.rules.rule_list import Rule, RuleListModel
from core.compat.arithmetic import EPSILON, ratio, total
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, real, switch
from core.support import progress
from core.support.arrays import Ints, tally
from core.support.errors import counted


class JRip(Classifier):
    """Makes a short list of rules by the RIPPER algorithm, covering the rarest class first.

    Each rule is grown on one part of the rows, by adding the condition that gains most until it makes no mistake, and
    is then cut back to what does best on the other part. Rules are added while they pay for their length. Then each is
    tried against a fresh rule and a longer one. The most frequent class gets no rules: it is the default at the end.

    The rules are tried in order. One that ends in "(4.0/1.0)" covered four training rows, and one of those is of
    another class. A missing value meets no condition.

    After W. W. Cohen (1995), "Fast effective rule induction".
    """

    full_name = "weka.classifiers.rules.JRip"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, needs_rows=True)

    folds: int = integer("-F", 3, least=2, common=True, help="One of this many parts is held back to prune each rule.")
    min_no: float = real("-N", 2.0, least=0, common=True, help="A condition must keep this many rows of the class.")
    optimizations: int = integer("-O", 2, least=0, common=True, help="How often to go over the rules to improve them.")
    seed: int = integer("-S", 1, help="Seeds the division into rows for growing and rows for pruning.")
    trace: bool = switch("-D", inert=True, help="Pukeko has no extra output to give.")
    check_error_rate: bool = switch("-E", True, help="Refuse a rule that is wrong half of the time or more.")
    use_pruning: bool = switch("-P", True, common=True, help="Prune and improve the rules. Without it there are more.")

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if (rows := int((data.classes >= 0).sum())) < self.folds:
            return [Problem(f"JRip cannot divide {counted(rows, 'row')} into {self.folds} parts (folds).")]
        return []

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        random = data_seeded(data, self.seed)
        weights = tally(data.classes, data.weights, data.class_count)
        labels = JavaRandom(random.any_integer()).shuffled(np.arange(data.class_count))
        labels = labels[weka_order(weights[labels])]  # the rarest first, and equals in a random order
        settings = Settings(self.folds, self.optimizations, self.use_pruning, labels.argsort()[data.classes], random)
        search = search_for(data)
        choices = possible_conditions(data)
        rules = list[Rule]()
        rows = np.arange(len(data))
        for turn, label in enumerate(labels[:-1].tolist()):
            target = Target(data, label, search, self.min_no)
            if target.positive_weight(rows) < EPSILON:
                continue
            mdl = DescriptionLength(
                choices, float(weights[label] / total(weights[labels[turn:]])), self.check_error_rate
            )
            with progress.stage(turn / (len(labels) - 1), (turn + 1) / (len(labels) - 1)):
                found, rows = Covering(target, mdl, settings).rules_for(rows)
            for conditions in found:
                covered = target.covers(conditions)[rows]
                rules.append(_rule(data, without_redundant(conditions), label, rows[covered]))
                rows = rows[~covered]
        return JRipModel(data.header(), (*rules, _rule(data, (), int(labels[-1]), rows)), full_thresholds=False)


def _rule(data: Dataset, conditions: Conditions, label: int, rows: Ints) -> Rule:
    classes, weights = data.classes[rows], data.weights[rows]
    by_class = tally(classes, weights, data.class_count)
    wrong = float(total(weights[classes != label]))
    return Rule(conditions, label, float(total(weights)), wrong, ratio(by_class, total(by_class), otherwise=0))


class JRipModel(RuleListModel):
    def __str__(self) -> str:
        outcome = self.header.class_attribute
        rules = "".join(
            f"{' and '.join(f'({each})' for each in conditions)} => {outcome.name}={outcome.labels[label]} "
            f"({java_double(covered)}/{java_double(wrong)})\n"
            for conditions, (_, label, covered, wrong, _) in zip(map(self.tests, self.rules), self.rules, strict=True)
        )
        return f"JRIP rules:\n===========\n\n{rules}\nNumber of Rules : {len(self.rules)}\n"
