"""Growing one rule, and pruning it."""

import numpy as np

from core.algorithms.classifiers.rules.jrip.search import Search, accuracy_of
from core.algorithms.classifiers.rules.rule_list import Condition, Relation
from core.compat.arithmetic import EPSILON, total
from core.dataset.table import Dataset
from core.support.arrays import Ints, Mask

Conditions = tuple[Condition, ...]


class Target:
    """The class that rules are being made for. Its rows are the positive ones."""

    def __init__(self, data: Dataset, label: int, search: Search, least_positive: float) -> None:
        self._data = data
        self._label = label
        self._search = search
        self._least_positive = least_positive
        self.weights = data.weights
        self.is_positive = data.classes == label
        self._covers: dict[Conditions, Mask] = {}

    def positive_weight(self, rows: Ints) -> float:
        return float(total(self.weights[rows[self.is_positive[rows]]]))

    def weight(self, rows: Ints) -> float:
        return float(total(self.weights[rows]))

    def covers(self, rule: Conditions) -> Mask:
        """Whether the rule covers each row of the table."""
        if rule not in self._covers:
            self._covers[rule] = covered = np.ones(len(self._data), dtype=bool)
            for condition in rule:
                covered &= condition.holds(self._data.column(condition.attribute))
        return self._covers[rule]

    def _meets(self, condition: Condition, rows: Ints) -> Mask:
        return condition.holds(self._data.column(condition.attribute)[rows])

    def grown(self, rule: Conditions, rows: Ints) -> Conditions:
        """The rule with more conditions, until it covers only positive rows or nothing gains."""
        rows = rows[self.covers(rule)[rows]]
        if self.weight(rows) <= EPSILON:
            return rule
        accuracy = float(accuracy_of(self.positive_weight(rows), self.weight(rows)))
        while len(rows) and accuracy < 1 - EPSILON:
            used = {each.attribute for each in rule if each.relation is Relation.IS}
            choice = self._search.best(rows, self._label, accuracy, used)
            if choice is None or choice.positive < self._least_positive - EPSILON:
                break
            rule, accuracy = (*rule, choice.condition), choice.accuracy
            rows = choice.rows[self._meets(choice.condition, choice.rows)]
        return rule

    def pruned(self, rule: Conditions, rows: Ints, *, by_all_rows: bool = False) -> Conditions:
        """The shortest prefix of the rule with the best accuracy on the rows that it covers, or on all the rows."""
        weight, positive = self.weight(rows), self.positive_weight(rows)
        if weight <= EPSILON:
            return rule
        worths = [(positive + 1) / (weight + 2)]
        true_negatives = 0.0
        for condition in rule:
            meets = self._meets(condition, rows)
            excluded = rows[~meets & ~self.is_positive[rows]]
            true_negatives = float(total(np.append(true_negatives, self.weights[excluded])))
            positive = self.positive_weight(rows := rows[meets])
            worths.append(
                (positive + true_negatives) / weight if by_all_rows else (positive + 1) / (self.weight(rows) + 2)
            )
        return rule[: int(np.argmax(worths))]


def without_redundant(rule: Conditions) -> Conditions:
    """The rule without any threshold that a later condition makes at least as tight."""
    return tuple(
        condition
        for place, condition in enumerate(rule)
        if not any(later[:2] == condition[:2] and condition.holds(np.array(later.value)) for later in rule[place + 1 :])
    )
