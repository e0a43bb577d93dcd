"""M5Rules: rules that predict a number, each taken from a model tree."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding
from core.algorithms.classifiers.trees.m5p.growing import Table
from core.algorithms.classifiers.trees.m5p.learner import M5
from core.algorithms.classifiers.trees.m5p.node_models import predictions, smoothed_model
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.model_tree import Formula
from core.scheme.shapes.rule_list import RuleLine, RuleList
from core.support import progress
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import counted


class Bound(NamedTuple):
    column: int
    threshold: float
    is_above: bool

    def is_met(self, values: Floats) -> Mask:
        return np.asarray((values[self.column] > self.threshold) == self.is_above)


class M5Rule(NamedTuple):
    bounds: tuple[Bound, ...]
    model: Floats
    """A coefficient for each column, and then the constant."""
    covered: int
    figures: str


class M5Rules(M5):
    """Makes a list of rules, each of which predicts a number by a linear formula.

    It builds a model tree as M5P does, and makes a rule of the leaf that has the most rows. Those rows are set aside,
    and it starts again with the others, until none is left. The first rule that fits a case predicts it.

    After a rule, "[165/12.9%]" means that it covers 165 training rows, and that before smoothing its error on them was
    12.9% of the standard deviation of the class among the rows that were still left.

    After G. Holmes, M. Hall and E. Frank (1999), "Generating rule sets from model trees".
    """

    full_name = "weka.classifiers.rules.M5Rules"

    def _learn(self, data: Dataset) -> Model:
        coding, coded = self.prepared(data)
        table = Table.of(coded)
        rows = np.arange(len(coded))
        rules = []
        while len(rows):
            done = 1 - len(rows) / len(coded)
            with progress.stage(done, done):
                root = self.tree(table, rows)
            leaf = max(root.leaves(), key=lambda each: len(each.rows))
            bounds = [
                Bound(above.column, above.threshold, node is above.children[1]) for node, above in leaf.steps_up()
            ]
            model = leaf.model if self.use_unsmoothed else smoothed_model(leaf)
            rules.append(M5Rule(tuple(reversed(bounds)), model, len(leaf.rows), self.leaf_figures(leaf, root)))
            rows = root.rows[~np.isin(root.rows, leaf.rows, kind="table")]
        return M5RulesModel(data.header(), coding, tuple(rules), self)


@dataclass(frozen=True, eq=False, repr=False)
class M5RulesModel(Model):
    coding: Coding
    rules: tuple[M5Rule, ...]
    """The last has no bound, and so fits any case."""
    scheme: M5Rules

    def first_fitting(self, values: Floats) -> Ints:
        """For each row of the coded columns, the number of its rule."""
        chosen = np.zeros(values.shape[1], dtype=np.intp)
        for number, rule in reversed(list(enumerate(self.rules))):
            chosen[np.all([bound.is_met(values) for bound in rule.bounds], axis=0)] = number
        return chosen

    def _distributions(self, data: Dataset) -> Floats:
        values = self.coding.columns(data)
        models = np.array([rule.model for rule in self.rules])
        return predictions(models[:, :-1], models[:, -1], self.first_fitting(values), values)[:, np.newaxis]

    def conditions(self, rule: M5Rule) -> list[str]:
        return [self.scheme.condition_text(self.coding.names[column], cut, above) for column, cut, above in rule.bounds]

    def formula(self, rule: M5Rule) -> Formula:
        return Formula.of(self.header.class_attribute.name, self.coding.names, rule.model[:-1], rule.model[-1])

    def _shapes(self) -> Iterable[object]:
        yield Measures({"NumRules": len(self.rules)})
        lines = [RuleLine(self.conditions(rule), str(self.formula(rule)), rule.covered) for rule in self.rules]
        yield RuleList(self.header, lines)

    def size(self) -> str:
        return counted(len(self.rules), "rule")

    def __str__(self) -> str:
        smoothing = "" if self.scheme.use_unsmoothed else "\n(using smoothed linear models) "
        text = f"{self.scheme.description} rules {smoothing}:\nNumber of Rules : {len(self.rules)}\n\n"
        for number, rule in enumerate(self.rules, 1):
            conditions = "".join(f"\t{condition}\n" for condition in self.conditions(rule))
            text += f"Rule: {number}\n" + (f"IF\n{conditions}THEN\n" if conditions else "")
            text += f"{self.scheme.formula_text(self.formula(rule))} [{rule.figures}]\n\n"
        return text
