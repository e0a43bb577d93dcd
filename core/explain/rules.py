"""A tree as if-then rules."""

from collections.abc import Sequence

from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Rich, Strong, amount, joined
from core.scheme.shapes.tree import Tree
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
    covered = tree.weights[leaves]
    document: Document = [
        Heading("Rules"),
        Paragraph(f"{counted(len(leaves), 'rule')}, one for each leaf. A rule's conditions are the path to its leaf."),
        Table(["No.", "Rule", "Rows", error_name], rows),
    ]
    document += which_rules(skipped, len(rows), len(leaves))
    terms = joined(" + ", map(amount, covered)) if len(leaves) > 1 else ""
    document.append(Equation("Training rows covered", "", terms, amount(covered.sum())))
    if (covered.round(6) % 1).any():
        remark = "Counts are sums of weights. A row that lacks a tested value is shared among the branches."
        document.append(Paragraph(remark, aside=True))
    return document


def which_rules(skipped: int, shown: int, count: int) -> Document:
    remark = f"These are rules {skipped + 1} to {skipped + shown}. The command pukeko explain prints all."
    return [Paragraph(remark, aside=True)] if shown < count else []


def _rule(tree: Tree, leaf: int) -> Rich:
    name = tree.header.class_attribute.name
    outcome = f"{name} = {tree.class_name(leaf)}" if tree.labels[leaf] >= 0 else "no answer"
    return if_then(tree.conditions(leaf), outcome)


def if_then(conditions: Sequence[str], outcome: str) -> Rich:
    if not conditions:
        return Strong("ALWAYS "), outcome
    tests = [part for each in conditions for part in (Strong(" AND "), each)][1:]
    return Strong("IF "), *tests, Strong(" THEN "), outcome
