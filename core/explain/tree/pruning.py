"""The working behind pruning."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.documents.blocks import Document, Equation, Heading, Listing, Paragraph, Table
from core.documents.maths import Rich, Sub, Var, amount, figure, joined
from core.explain.tree.growth import Growth, LoggedGrowth
from core.explain.tree.logged_choice import errors_name
from core.explain.tree.verdict import Method, Outcome, Verdict
from core.scheme.shapes.tree import Tree
from core.support.errors import counted, shortened

_MOST_LINES = 24
_MOST_CONDITIONS = 2


class _Cut(NamedTuple):
    node: int
    test: int
    """The node of the grown tree whose test was removed."""
    successor: str
    method: str
    before: float
    after: float


def node_pruning(growth: Growth, node: int) -> Document:
    """What pruning weighed up at one node; nothing for a leaf that was grown as one."""
    document = [block for verdict in growth.verdicts(node) for block in _verdict(growth, node, verdict)]
    return [Heading("Pruning", 3), *document] if document else []


def pruning_summary(growth: Growth, most: int | None = None) -> Document:
    """The subtrees that were removed, but no more than `most`."""
    tree, grown = growth.tree, growth.grown
    if len(tree) == len(grown):
        return []
    cuts = _held_back_cuts(growth) if isinstance(growth, LoggedGrowth) else _judged_cuts(growth)
    rows = [
        [_place(tree, node), shortened(grown.tested_name(test), 32), successor, method, figure(before), figure(after)]
        for node, test, successor, method, before, after in islice(cuts, most)
    ]
    has_more = next(cuts, None) is not None
    sizes = (f"{counted(len(each), 'node')} and {counted(each.leaf_count, 'leaf', 'leaves')}" for each in (grown, tree))
    return [
        Heading("What pruning removed"),
        Paragraph("The tree was grown to {}, and pruned to {}.".format(*sizes)),
        *([Table(["At", "Test", "Replaced by", "Judged by", "Before", "After"], rows)] if rows else []),
        *([Paragraph(f"These are the first {most}.", aside=True)] if has_more else []),
    ]


def _judged_cuts(growth: Growth) -> Iterator[_Cut]:
    for node in (0, *(branch.node for branch in growth.tree.walk())):
        for each in growth.verdicts(node):
            if each.outcome is not Outcome.KEPT:
                is_leaf = each.outcome is Outcome.MADE_LEAF
                successor, after = ("a leaf", each.as_leaf) if is_leaf else ("its largest branch", each.as_largest)
                yield _Cut(node, each.test, successor, each.method.value, each.by_branch.sum(), after)


def _held_back_cuts(growth: LoggedGrowth) -> Iterator[_Cut]:
    held = growth.held_back
    method = f"{errors_name(growth.tree)} on the held-back rows"
    for node in growth.tree.leaves():
        test = int(growth.origins[node])
        if held and (branches := growth.grown.children(test)):
            yield _Cut(node, test, "a leaf", method, held.after_pruning[branches].sum(), held.as_leaf[test])


def _place(tree: Tree, node: int) -> str:
    """Deep nodes share their first conditions, so it is the last ones that tell them apart."""
    conditions = [shortened(each, 32) for each in tree.conditions(node)]
    shown = ["…", *conditions[-_MOST_CONDITIONS:]] if len(conditions) > _MOST_CONDITIONS else conditions
    return " and ".join(shown) or "the root"


def _verdict(growth: Growth, node: int, verdict: Verdict) -> Document:
    name = shortened(growth.grown.tested_name(verdict.test))
    counted_as = verdict.method.value
    document: Document = []
    if verdict.outcome is not Outcome.KEPT:
        document += [Paragraph("This subtree was grown here:"), Listing(_subtree(growth.grown, verdict.test))]
    as_leaf = Equation(f"{counted_as} as a leaf", "", "", figure(verdict.as_leaf))
    if verdict.method is Method.ESTIMATE and verdict.outcome is not Outcome.RAISED and growth.confidence <= 0.5:
        rows, wrong = growth.tree.weights[node], growth.tree.mistakes(node)
        limit: Rich = (Var("U"), Sub(f"{growth.confidence:g}"))
        remark = (
            *("A leaf with ", Var("N"), " rows, ", Var("E"), " of them wrong, will do worse on new data. J48 "),
            *("takes its error rate to be ", limit, ", the upper confidence limit of the rate that it saw."),
        )
        document.append(Paragraph(remark))
        formula = (Var("N"), " × ", limit, "(", Var("E"), ", ", Var("N"), ")")
        n = amount(rows)
        numbers = (f"{n} × ", limit, f"({amount(wrong)}, {n}) = {n} × {figure(verdict.as_leaf / rows)}")
        as_leaf = Equation(as_leaf.name, formula, numbers, as_leaf.result)
    branches = joined(" + ", map(figure, verdict.by_branch))
    with_test = Equation(
        f"{counted_as} with the test", "Σ over its branches", branches, figure(verdict.by_branch.sum())
    )
    document += [as_leaf, with_test]
    if math.isfinite(verdict.as_largest):
        document.append(Equation("With its largest branch in its place", "", "", figure(verdict.as_largest)))
    margin = " (the simpler tree wins unless it is over 0.1 worse)" if verdict.method is Method.ESTIMATE else ""
    endings = {
        Outcome.KEPT: f"The test on {name} does better{margin}, so it stays.",
        Outcome.MADE_LEAF: f"A leaf does at least as well{margin}, so the test on {name} was removed.",
        Outcome.RAISED: f"The largest branch does at least as well{margin}, so it replaces the test on {name}.",
    }
    return [*document, Paragraph(endings[verdict.outcome])]


def _subtree(tree: Tree, node: int) -> str:
    lines = list(islice(tree.lines("|   ", tree.leaf_text, node), _MOST_LINES + 1))
    return "\n".join([*lines[:_MOST_LINES], "…"] if len(lines) > _MOST_LINES else lines)
