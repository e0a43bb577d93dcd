"""The path of one case through a tree."""

import math

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Var, amount, figure, joined
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_LEAVES = 20


def path_working(tree: Tree, case: Dataset, probabilities: Floats) -> Document:
    leaves, parts = tree.leaves_reached(case)
    document: Document = [Heading("Path through the tree", 3)]
    if np.isnan(probabilities).any() and (tree.labels[leaves] >= 0).all():
        return [*document, Paragraph("The case lacks a tested value, and one of the branches there gives no answer.")]
    if len(leaves) == 1:
        return document + _one_path(tree, case, int(leaves[0]))
    order = np.argsort(-parts, kind="stable")
    best = int(probabilities.argmax())
    name = "" if tree.is_regression else shortened(tree.header.class_attribute.labels[best], 24)
    answers = tree.probabilities[:, best]
    rows = [
        [" and ".join(tree.conditions(leaf)), tree.leaf_text(leaf), figure(part), figure(answers[leaf])]
        for leaf, part in zip(leaves[order][:_MOST_LEAVES].tolist(), parts[order], strict=False)
    ]
    terms = (f"{figure(parts[each])} × {figure(answers[leaves[each]])}" for each in order)
    return [
        *document,
        Paragraph(
            "The case lacks a value that is tested. So it goes down every branch there, in the shares that the "
            f"training rows did, and reaches {len(leaves)} leaves."
        ),
        Table(["Path", "Leaf", "Share", "Mean" if tree.is_regression else f"P({name})"], rows),
        Equation(
            "Prediction" if tree.is_regression else (Var("P"), f"({name})"),
            f"Σ share × the leaf's {'mean' if tree.is_regression else 'probability'}",
            joined(" + ", terms),
            figure(probabilities[best]),
        ),
    ]


def model_path_working(tree: ModelTree, case: Dataset, leaf: int) -> Document:
    """For a case that lacks no value."""
    opening = "It ends at the leaf" if leaf else "The tree has just the one leaf,"
    ending = Paragraph(f"{opening} {tree.leaf_text(leaf)}, whose model gives the prediction.")
    return [Heading("Path through the tree", 3), *_steps(tree, case, leaf), ending]


def _steps(tree: Tree, case: Dataset, leaf: int) -> Document:
    steps = []
    for number, (node, condition) in enumerate(zip(tree.path(leaf), tree.conditions(leaf), strict=False), 1):
        index = int(tree.splits.attribute[node])
        value = case.column(index)[0]
        has = "missing" if math.isnan(value) else shortened(case.attributes[index].text(value), 32)
        steps.append([str(number), shortened(tree.tested_name(node), 32), has, shortened(condition)])
    return [Table(["Step", "Test", "The case has", "So it takes"], steps)] if steps else []


def _one_path(tree: Tree, case: Dataset, leaf: int) -> Document:
    document = _steps(tree, case, leaf)
    if tree.labels[leaf] < 0:
        return [*document, Paragraph("No training row came to this leaf, so it gives no answer.")]
    if not tree.weights[leaf]:
        return [*document, Paragraph("No training row came to this leaf, so it answers as its parent would.")]
    if tree.is_regression:
        mean = figure(tree.probabilities[leaf, 0])
        count = amount(tree.weights[leaf])
        return [*document, Paragraph(f"It ends at a leaf with {count} training rows, and gets their mean, {mean}.")]
    rows, right = amount(tree.weights[leaf]), amount(tree.weights[leaf] - tree.mistakes(leaf))
    share = "its one training row is" if rows == right == "1" else f"of the {rows} training rows there, {right} are"
    return [*document, Paragraph(f"It ends at the leaf {tree.leaf_text(leaf)}: {share} of that class.")]
