"""If-then rules as a table: those of a tree, or of a rule learner."""

import math
from collections.abc import Sequence

import numpy as np

from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Rich, Strong, amount, joined
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.rule_list import RuleList
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats
from core.support.errors import counted

MOST_SHOWN = 30
"""At a time, in the window."""


def rules_working(tree: Tree, most: int | None = None, skipped: int = 0) -> Document:
    """One rule for each leaf, in the order of the printed tree; but only `most` of them, after the `skipped` ones."""
    leaves = tree.leaves()
    error_name, error = ("Mean squared error", tree.variance) if tree.is_regression else ("Wrong", tree.mistakes)
    rows = [
        [str(number), _rule(tree, leaf), amount(tree.weights[leaf]), amount(error(leaf))]
        for number, leaf in enumerate(leaves[skipped:][:most], skipped + 1)
    ]
    shown = 3 if isinstance(tree, ModelTree) else 4  # the errors are not those of the leaves' models
    document: Document = [
        Heading("Rules"),
        Paragraph(f"{counted(len(leaves), 'rule')}, one for each leaf. A rule's conditions are the path to its leaf."),
        Table(["No.", "Rule", "Rows", error_name][:shown], [row[:shown] for row in rows]),
    ]
    document += _range_remark(skipped, len(rows), len(leaves))
    remark = "A row that lacks a tested value is shared among the branches."
    return document + _coverage(tree.weights[leaves], tree.weights[leaves].sum(), remark)


def _coverage(covered: Floats, total: float, why_fractional: str) -> Document:
    terms = joined(" + ", map(amount, covered)) if len(covered) > 1 else ""
    document: Document = [Equation("Training rows covered", "", terms, amount(total))]
    if (covered.round(6) % 1).any():
        document.append(Paragraph(f"Counts are sums of weights. {why_fractional}", aside=True))
    return document


def _range_remark(skipped: int, shown: int, count: int) -> Document:
    remark = f"These are rules {skipped + 1} to {skipped + shown}. The command pukeko explain prints all."
    return [Paragraph(remark, aside=True)] if shown < count else []


def _rule(tree: Tree, leaf: int) -> Rich:
    name = tree.header.class_attribute.name
    outcome = f"{name} = {tree.class_name(leaf)}" if tree.labels[leaf] >= 0 else "no answer"
    if isinstance(tree, ModelTree):
        outcome = str(tree.formulas(leaf)[0]) if tree.is_regression else f"use the model {tree.leaf_text(leaf)}"
    return _if_then(tree.conditions(leaf), outcome)


def _if_then(conditions: Sequence[str], outcome: str) -> Rich:
    if not conditions:
        return Strong("ALWAYS "), outcome
    tests = [part for each in conditions for part in (Strong(" AND "), each)][1:]
    return Strong("IF "), *tests, Strong(" THEN "), outcome


def rule_list_working(rules: RuleList, most: int | None = None, skipped: int = 0) -> Document:
    """In order; but only `most` of them, after the `skipped` ones."""
    lines = rules.lines
    outcome = rules.header.class_attribute
    if not lines:
        return []
    has_counts = not math.isnan(lines[0].covered)
    counts = ["Rows", "Wrong"][: has_counts + (not math.isnan(lines[0].wrong))]
    rows: list[list[Rich]] = []
    for number, line in enumerate(lines[skipped:][:most], skipped + 1):
        conclusion = line.label if isinstance(line.label, str) else f"{outcome.name} = {outcome.labels[line.label]}"
        is_default = number > 1 and not line.conditions
        rule = (Strong("OTHERWISE "), conclusion) if is_default else _if_then(line.conditions, conclusion)
        rows.append([str(number), rule, *map(amount, (line.covered, line.wrong)[: len(counts)])])
    order = "They are tried in order, and the first that fits decides."
    if has_counts:
        order += " So a rule counts only the training rows that those above it leave."
    document: Document = [
        Heading("Rules"),
        Paragraph(f"{counted(len(lines), 'rule')}. {order if len(lines) > 1 else ''}".strip()),
        Table(["No.", "Rule", *counts], rows),
    ]
    document += _range_remark(skipped, len(rows), len(lines))
    if has_counts:
        remark = "In PART, a row that lacks a tested value is shared among the rules."
        covered = [line.covered for line in lines]
        document += _coverage(np.array(covered), sum(covered), remark)
    return document
