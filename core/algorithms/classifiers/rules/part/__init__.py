"""PART: rules from partial C4.5 trees. This file has the options and the covering; `partial_tree` finds one rule."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from time import perf_counter

import numpy as np

from core.algorithms.classifiers.rules.part.partial_tree import Holdout, KnownLeaves, PartialTree, Pruning, read_rule
from core.algorithms.classifiers.rules.rule_list import Rule, RuleListModel, coverage
from core.algorithms.classifiers.trees.j48 import shared_options as shared
from core.algorithms.classifiers.trees.j48.candidates import SplitSettings
from core.algorithms.classifiers.trees.j48.compiled import arrays, partial_trees
from core.algorithms.classifiers.trees.j48.induction import Splitter
from core.algorithms.classifiers.trees.j48.mutable_tree import majority
from core.algorithms.classifiers.trees.j48.pruning import Confidence
from core.compat.arithmetic import EPSILON, is_near_a_half
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, switch
from core.scheme.shapes.branching import Level
from core.scheme.shapes.tree import counts_text
from core.support import progress
from core.support.compiled import note_slow_work
from core.support.errors import DataError

_MOST_RULES_PER_ROW = 3
_MOST_ROWS_ALWAYS_SORTED = 10_000
"""Weka's sorts only settle the last bits of sums, but take most of the time. With more rows they are made if needed."""


class PART(Classifier):
    """Makes a list of rules, each from the best leaf of a partly grown C4.5 tree.

    It grows just enough of a tree to find a subtree that pruning would keep, turns the path to its largest leaf into
    a rule, and throws the tree away. The rows that the rule covers are set aside, and it starts again on the rest.

    The rules are tried in order, so each applies only to rows that those above it leave. A rule that ends in
    "yes (4.0/1.0)" predicts yes. It covered four training rows, and one of those is of another class.

    After E. Frank and I. H. Witten (1998), "Generating accurate rule sets without global optimization".
    """

    full_name = "weka.classifiers.rules.PART"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, needs_rows=True)

    unpruned: bool = switch("-U", common=True, help="Do not prune the trees. This gives more and longer rules.")
    reduced_error_pruning: bool = shared.reduced_error()
    binary_splits: bool = switch("-B", common=True, help="Test one label against the rest, which allows != in a rule.")
    use_mdl_correction: bool = shared.mdl_correction()
    do_not_make_split_point_actual_value: bool = shared.midway_threshold()
    num_folds: int = shared.holdout_parts()
    seed: int = shared.holdout_seed()
    confidence_factor: float = shared.confidence("Smaller values prune harder, which gives shorter rules.")
    min_num_obj: int = integer(
        "-M", 2, least=0, common=True, help="Every rule but the last must cover at least this many rows."
    )

    def conflict(self) -> str | None:
        if self.unpruned and self.reduced_error_pruning:
            return "Rules cannot be unpruned (-U) and use reducedErrorPruning (-R). Turn one of them off."
        if self.confidence_factor != PART.confidence_factor and not shared.estimates_errors(self):
            return (
                "confidenceFactor (-C) is not used by unpruned rules (-U) or by reducedErrorPruning (-R). "
                f"Set it back to {PART.confidence_factor}."
            )
        if self.num_folds != PART.num_folds and not self.reduced_error_pruning:
            return "numFolds (-N) is only used by reducedErrorPruning (-R). Turn that on, or reset it."
        return None

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        settings = SplitSettings(self.min_num_obj, self.binary_splits, self.use_mdl_correction, len(data))
        most = 2**62 if self.min_num_obj else _MOST_RULES_PER_ROW * len(data)
        if not self.reduced_error_pruning and arrays.suits(partial_trees.cover, data, 1 + len(data) / 200):
            rules = self._compiled_rules(data, settings, most)
        else:
            started = perf_counter()
            rules = tuple(islice(self._rules(data, settings), most + 1))
            note_slow_work(perf_counter() - started)  # which depends on the number of rules, so cannot be foreseen
        if len(rules) > most:
            raise DataError(
                f"PART has made {len(rules)} rules for {len(data)} rows, since rows with missing values are cut "
                "into ever smaller parts. Set minNumObj (-M) to 1 or more."
            )
        return PARTModel(data.header(), rules, self.binary_splits)

    def _rules(self, data: Dataset, settings: SplitSettings) -> Iterator[Rule]:
        growing, holdout = self._hold_out(data) if self.reduced_error_pruning else (data, None)
        splitter = Splitter(growing, settings)
        pruning = Pruning(not self.unpruned, self.confidence_factor, self.min_num_obj)
        left = Level.at_root(growing.weights)
        known: KnownLeaves = {}
        while len(left.rows):
            tree = PartialTree(growing, splitter, pruning, known, left, holdout)
            yield (rule := tree.best_rule(None if self.do_not_make_split_point_actual_value else data))
            left = _uncovered(rule, growing, tree.root)
            holdout = holdout and Holdout(holdout.data, _uncovered(rule, *holdout))
            progress.report(1 - (len(left.rows) / len(growing)) ** 2)  # the first rules have the most rows to search

    def _compiled_rules(self, data: Dataset, settings: SplitSettings, most: int) -> tuple[Rule, ...]:
        table = arrays.Table.of(data, settings)
        if table.replays_sorts and len(data) > _MOST_ROWS_ALWAYS_SORTED:
            rules = self._cover(data, table._replace(replays_sorts=False), most)
            if not any(map(_hangs_on_the_last_bit, rules)):
                return rules
        return self._cover(data, table, most)

    def _cover(self, data: Dataset, table: arrays.Table, most: int) -> tuple[Rule, ...]:
        options = not self.unpruned, Confidence.of(self.confidence_factor), most
        trees, (roots, onward) = arrays.grown(partial_trees.cover, data, table, *options, nodes_per_row=4)
        if not self.do_not_make_split_point_actual_value:
            trees.lower_thresholds(data)
        labels, rules = majority(trees.branch_class_weights), []
        for node in roots:
            steps = []
            while trees.branches[node]:
                steps.append((node, int(onward[node] - trees.first_child[node])))
                node = int(onward[node])
            rules.append(read_rule(trees, steps, node, labels[node]))
        return tuple(rules)

    def _hold_out(self, data: Dataset) -> tuple[Dataset, Holdout]:
        if len(data) < self.num_folds:
            raise DataError(f"PART cannot hold back one of {self.num_folds} parts (numFolds) of {len(data)} rows.")
        random = JavaRandom(self.seed)
        rows = stratified(data, random.shuffled(np.arange(len(data))), self.num_folds)
        growing, pruning = held_out(rows, self.num_folds, self.num_folds - 1)
        return data.take(random.shuffled(growing)), Holdout(data.take(pruning), Level.at_root(data.weights[pruning]))


def _hangs_on_the_last_bit(rule: Rule) -> bool:
    """Whether fractional weights, added in another order, could give it another class or another printed count."""
    if rule.covered.is_integer() and rule.wrong.is_integer():
        return False
    is_tied = np.count_nonzero(rule.probabilities > rule.probabilities.max() - 1e-9) > 1
    return bool(is_tied or is_near_a_half(np.array([rule.covered, rule.wrong]), decimals=2, error=1e-9).any())


def _uncovered(rule: Rule, data: Dataset, root: Level) -> Level:
    """A row that the rule covers in part stays, with the rest of its weight."""
    covered = coverage(rule.conditions, data, root.rows)
    return replace(root, weights=root.weights * (1 - covered)).reordered(np.flatnonzero(covered < 1 - EPSILON))


class PARTModel(RuleListModel):
    def __str__(self) -> str:
        labels = self.header.class_attribute.labels
        joint = " AND\n"
        rules = "".join(
            f"{joint.join(line.conditions)}: {labels[rule.label]} {counts_text(line.covered, line.wrong)}\n\n"
            for line, rule in zip(self.lines, self.rules, strict=True)
        )
        return f"PART decision list\n------------------\n\n{rules}Number of Rules  : \t{len(self.rules)}\n"

    def _summary(self) -> str:
        return f"Number of rules: {len(self.rules)}\n"
