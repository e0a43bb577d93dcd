"""All the working behind a classifier's result, as `pukeko explain` prints it and a lab report shows it."""

from dataclasses import replace
from itertools import islice

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.evaluation.classification import Evaluation, FullEvaluation
from core.explain.hooks import model_and_growth, model_working, tree_growth
from core.explain.rules import rule_list_working, rules_working
from core.explain.summary import summary_working
from core.explain.tree.growth import Growth
from core.explain.tree.node import node_working
from core.explain.tree.pruning import pruning_summary
from core.formats.cost_matrix import CostMatrix
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.rule_list import RuleList
from core.scheme.shapes.tree import Tree
from core.support import progress

_BRIEF_CUTS, _BRIEF_RULES = 10, 30


def result_working(
    model: Model, evaluation: Evaluation | None, most: int | None = None, costs: CostMatrix | None = None
) -> Document:
    """The tree's nodes, its rules, then the summary. With `most`, it is brief, and has only so many nodes."""
    document = _model_working(model, evaluation)
    if (tree := shape_of(model, Tree)) is not None:
        with progress.stage(0, 0.3, "Growing the tree again"):
            growth = growth_of(evaluation)
        with progress.stage(0.3, 1, "Working out the nodes"):
            document += _nodes(tree, growth, most)
        document += pruning_summary(growth, most and _BRIEF_CUTS) if growth else []
        document += rules_working(tree, most and _BRIEF_RULES)
    if rules := shape_of(model, RuleList):
        document += rule_list_working(rules, most and _BRIEF_RULES)
    if evaluation:
        labels = range(1 if most else model.header.class_count)
        document += summary_working(evaluation.predictions, labels, f"({evaluation.mode})", costs)
    return document


def page_working(model: Model, evaluation: Evaluation, costs: CostMatrix | None, labels: range) -> Document:
    """For the Working page. A tree's nodes and its rules have places of their own."""
    return _model_working(model, evaluation) + summary_working(evaluation.predictions, labels, costs=costs)


def _model_working(model: Model, evaluation: Evaluation | None) -> Document:
    return model_working(model, evaluation.data if isinstance(evaluation, FullEvaluation) else model.header)


def growth_of(evaluation: Evaluation | None) -> Growth | None:
    """None for a model that came from a file, without its training data."""
    if isinstance(evaluation, FullEvaluation) and (growth := tree_growth(evaluation.classifier, evaluation.data)):
        return _numbered(growth, evaluation.data)
    return None


class GrowthKeeper:
    """Fits a classifier, and keeps the growth of its tree if that comes with the model."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self.growth: Growth | None = None

    def fit(self, data: Dataset) -> Model:
        """The data is known to suit the classifier."""
        with np.errstate(invalid="ignore", over="ignore"):
            learnt = model_and_growth(self._classifier, data)
        if learnt is None:
            return self._classifier.fit(data)
        self.growth = _numbered(learnt[1], data)
        return learnt[0]


def _numbered(growth: Growth, data: Dataset) -> Growth:
    return replace(growth, is_in_file_order=growth.data is data)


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
