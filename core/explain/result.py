"""All the working behind a classifier's result, as `pukeko explain` prints it and a lab report shows it."""

from dataclasses import replace
from itertools import islice

from core import progress
from core.classifiers.base import Model
from core.classifiers.functions.simple_linear_regression import SimpleRegressionModel
from core.classifiers.trees.growth import Growth
from core.classifiers.trees.tree import Tree
from core.documents.blocks import Document, Paragraph
from core.evaluation.run import Result, Trial
from core.explain.pruning import pruning_summary
from core.explain.regression import line_working
from core.explain.rule_list import rule_list_working
from core.explain.rules import rules_working
from core.explain.summary import summary_working
from core.explain.tree_node import node_working
from core.formats.cost_matrix import CostMatrix

_BRIEF_CUTS, _BRIEF_RULES = 10, 30


def result_working(
    model: Model, trial: Trial | None, most: int | None = None, costs: CostMatrix | None = None
) -> Document:
    """The tree's nodes, its rules, then the summary. With `most`, it is brief, and has only so many nodes."""
    document = line_working(model) if isinstance(model, SimpleRegressionModel) else []
    if (tree := model.drawable_tree()) is not None:
        with progress.stage(0, 0.3, "Growing the tree again"):
            growth = growth_of(trial)
        with progress.stage(0.3, 1, "Working out the nodes"):
            document += _nodes(tree, growth, most)
        document += pruning_summary(growth, most and _BRIEF_CUTS) if growth else []
        document += rules_working(tree, most and _BRIEF_RULES)
    document += rule_list_working(model, most and _BRIEF_RULES)
    if trial:
        document += summary_working(
            trial.predictions, range(1 if most else model.header.class_count), f"({trial.mode})", costs
        )
    return document


def growth_of(trial: Trial | None) -> Growth | None:
    """None for a model that came from a file, without its training data."""
    if not isinstance(trial, Result) or (growth := trial.classifier.growth(trial.data)) is None:
        return None
    return replace(growth, is_in_file_order=growth.data is trial.data)


def _nodes(tree: Tree, growth: Growth | None, most: int | None) -> Document:
    """The nodes with a test, in the order of the printed tree. If not all are wanted, those nearest the root."""
    inner = [0, *(branch.node for branch in tree.walk() if tree.children(branch.node))]
    wanted = set(islice(sorted(inner), most))
    document: Document = []
    for done, node in enumerate(node for node in inner if node in wanted):
        progress.report(done / len(wanted))
        document += node_working(tree, growth, node, brief=most is not None)
    if len(wanted) < len(inner):
        document.append(Paragraph(f"Those are the {len(wanted)} of {len(inner)} tests nearest the root.", aside=True))
    return document
