"""Prism: the plain covering algorithm for rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.extend import (
    Capabilities,
    Classifier,
    Dataset,
    Floats,
    Ints,
    Kind,
    Mask,
    Model,
    RuleLine,
    RuleList,
    certain,
    counted,
    report_progress,
)


class Condition(NamedTuple):
    attribute: int
    value: int


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    label: int

    def covers(self, data: Dataset) -> Mask:
        covered = np.ones(len(data), dtype=bool)
        for attribute, value in self.conditions:
            covered &= np.nan_to_num(data.column(attribute)) == value  # Weka reads a missing value as the first label
        return covered


class Prism(Classifier):
    """Covers each class with rules, adding conditions to a rule until it covers rows of that class alone.

    The next condition is the one that leaves the highest share of rows of the class. A test row gets the class of the
    first rule that it meets, and stays unclassified if it meets none.

    After J. Cendrowska (1987), "PRISM: An algorithm for inducing modular rules".
    """

    full_name = "weka.classifiers.rules.Prism"
    capabilities = Capabilities(
        attributes=frozenset({Kind.NOMINAL}),
        classes=frozenset({Kind.NOMINAL}),
        missing_values=False,
        row_weights=False,
        needs_rows=True,
    )

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        rules: list[Rule] = []
        for label in range(data.class_count):
            rules += _cover(data, label)
            report_progress((label + 1) / data.class_count)
        return PrismModel(data.header(), tuple(rules))


def _cover(data: Dataset, label: int) -> Iterator[Rule]:
    is_wanted = data.classes == label
    remaining = np.arange(len(data))
    while is_wanted[remaining].any():
        conditions = []
        covered = remaining
        unused = list(data.predictors)
        while unused and not is_wanted[covered].all():
            conditions.append(condition := _best_condition(data, covered, is_wanted, unused))
            covered = covered[data.column(condition.attribute)[covered] == condition.value]
            unused.remove(condition.attribute)
        yield Rule(tuple(conditions), label)
        remaining = np.setdiff1d(remaining, covered, assume_unique=True)


def _best_condition(data: Dataset, rows: Ints, is_wanted: Mask, attributes: list[int]) -> Condition:
    """The highest p/t, for p wanted rows among the t that meet it; then the highest p; then the earliest."""
    width = max(len(data.attributes[index].labels) for index in attributes)
    keys = np.array([data.column(index)[rows] + line * width for line, index in enumerate(attributes)], dtype=np.intp)
    met = np.bincount(keys.ravel())
    wanted = np.bincount(keys[:, is_wanted[rows]].ravel(), minlength=len(met))
    accuracy = wanted / np.maximum(met, 1)
    line, value = divmod(int((wanted * (accuracy == accuracy.max())).argmax()), width)
    return Condition(attributes[line], value)


@dataclass(frozen=True, eq=False, repr=False)
class PrismModel(Model):
    rules: tuple[Rule, ...]

    def _distributions(self, data: Dataset) -> Floats:
        labels = np.full(len(data), -1)
        for rule in reversed(self.rules):  # so that the first rule has the last word
            labels[rule.covers(data)] = rule.label
        return certain(labels, data.class_count)

    def size(self) -> str:
        return counted(len(self.rules), "rule")

    def __str__(self) -> str:
        return "Prism rules\n----------\n" + "".join(f"{self.rule_text(rule)}\n" for rule in self.rules)

    def _shapes(self) -> Iterable[object]:
        return [RuleList(self.header, [RuleLine(self._tests(rule), rule.label) for rule in self.rules])]

    def _tests(self, rule: Rule) -> list[str]:
        attributes = self.header.attributes
        return [f"{attributes[index].name} = {attributes[index].labels[value]}" for index, value in rule.conditions]

    def rule_text(self, rule: Rule) -> str:
        tests = self._tests(rule)
        label = self.header.class_attribute.labels[rule.label]
        return "If " + "\n   and ".join(tests) + f" then {label}" if tests else label
