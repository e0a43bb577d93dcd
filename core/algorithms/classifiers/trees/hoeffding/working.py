"""The working of a Hoeffding tree's prediction."""

import numpy as np

from core.algorithms.classifiers.trees.hoeffding.model import BayesLeaf, HoeffdingModel
from core.documents.blocks import Document, Heading, Paragraph, Suggestion, Table
from core.documents.maths import amount, figure
from core.explain.hooks import Query, prediction_working
from core.scheme.shapes.tree import Tree
from core.support.errors import shortened

_MOST_CLASSES = 10


@prediction_working.register
def _path(model: HoeffdingModel, query: Query) -> Document:
    tree = model.tree
    end = int(model.ends(query.row)[0])
    document: Document = [Heading("Path through the tree", 3)]
    if steps := [[str(number), shortened(each)] for number, each in enumerate(tree.conditions(end), 1)]:
        document.append(Table(["Step", "The case has"], steps))
    leaf = model.bayes_leaves.get(end)
    if leaf and leaf.is_used:
        # The NaiveBayes of a leaf has no options to change.
        inner = [each for each in prediction_working(leaf.model, query) if not isinstance(each, Suggestion)]
        return [*document, Paragraph(_why_bayes(leaf)), *inner]
    if tree.children(end):
        reason = f"The case lacks {shortened(tree.tested_name(end))}, so it gets the counts of this node."
    elif model.births[end] < 0:
        reason = "No training row had this label here, so the case gets the counts of the node above."
        end = int(tree.parents[end])
    else:
        reason = _why_counts(leaf)
    return [*document, Paragraph(reason), *_counts(tree, end)]


def _why_bayes(leaf: BayesLeaf) -> str:
    return f"Its leaf predicts by naive Bayes, learnt from the rows that came after the leaf was made.{_records(leaf)}"


def _why_counts(leaf: BayesLeaf | None) -> str:
    if leaf and not leaf.is_ready:
        return "Its leaf predicts by class counts, as it has too few new rows for naiveBayesPredictionThreshold."
    return f"Its leaf predicts by class counts.{_records(leaf) if leaf else ''}"


def _records(leaf: BayesLeaf) -> str:
    if not leaf.records:
        return ""
    by_counts, by_bayes = map(amount, leaf.records)
    return (
        f" Tried on each row before learning it, naive Bayes got {by_bayes} right, and the majority class {by_counts}."
    )


def _counts(tree: Tree, node: int) -> Document:
    labels = tree.header.class_attribute.labels
    shares = tree.probabilities[node]
    rows = [
        [shortened(labels[code], 32), amount(tree.class_weights[node, code]), figure(shares[code])]
        for code in np.argsort(-shares, kind="stable")[:_MOST_CLASSES]
    ]
    remark = (
        "A count starts at 1, or at what the parent estimated for the branch, and so need not be whole. "
        "In the shares, a class that never came counts as 1."
    )
    return [Table(["Class", "Count", "Share"], rows), Paragraph(remark, aside=True)]
