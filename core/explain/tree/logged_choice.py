"""Why a node has its test, and why pruning kept or cut it, for a learner that noted its scores as it went."""

import math

import numpy as np

from core.compat.arithmetic import EPSILON
from core.compat.information import entropy_of
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import amount, figure, joined, share
from core.explain.impurity import squared_error
from core.explain.tree.growth import LoggedGrowth
from core.scheme.shapes.tree import Tree, condition_text
from core.support.arrays import Floats
from core.support.errors import counted, listed, shortened

_MOST_RANKED = 30
_MOST_BRANCHES = 20


def choice_working(growth: LoggedGrowth, node: int) -> Document:
    grown = growth.grown
    origin = int(growth.origins[node])
    trials = growth.trials[growth.trials[:, 0] == origin, 1:]
    if not len(trials):
        return [Paragraph(_why_not_split(growth, origin))]
    winner = int(grown.splits.attribute[origin]) if grown.children(origin) else None
    document: Document = [Heading("Choosing a test", 3)]
    if not math.isclose(grown.weights[origin], growth.tree.weights[node]):
        rows = amount(grown.weights[origin])
        document.append(Paragraph(f"The test was chosen on the {rows} growing rows here, without the held-back ones."))
    if growth.draws:
        remark = f"{len(trials)} of the {len(grown.header.predictors)} attributes were drawn at random, in this order."
        more = f" The first {growth.draws} gained nothing, so drawing went on." if len(trials) > growth.draws else ""
        document.append(Paragraph(remark + more))
    document += _ranking(grown, trials, winner)
    best_gain = trials[:, 1].max()
    names = [each.name for each in grown.header.attributes]
    if winner is None:
        small = f"The best test does not send {amount(growth.least_rows / 2)} rows (minNum) down two of its branches"
        reason = small if best_gain > EPSILON else "No test gains anything"
        return [*document, Paragraph(f"{reason}, so this is a leaf.")]
    verdict = f"{shortened(names[winner])} has the highest gain, {figure(best_gain)}, so it is tested."
    if ties := [names[int(index)] for index, gain, _ in trials if gain > best_gain - EPSILON and index != winner]:
        verdict += f" It ties with {listed(ties)}."
    return [*document, Paragraph(verdict), *_gain(grown, origin, best_gain)]


def _why_not_split(growth: LoggedGrowth, origin: int) -> str:
    grown = growth.grown
    if not grown.is_regression and grown.mistakes(origin) < EPSILON:
        return "The rows that it was grown from are all of one class, so there was nothing left to test."
    if grown.weights[origin] < growth.least_rows:
        return f"A node needs at least {amount(growth.least_rows)} growing rows to be split: twice minNum."
    if 0 <= growth.depth_limit < len(grown.path(origin)):
        return f"The tree may have no more than {counted(growth.depth_limit, 'test')} on a path."
    return "The class varies too little here, compared with the root, to be worth a test (minVarianceProp)."


def _ranking(tree: Tree, trials: Floats, winner: int | None) -> Document:
    shown = trials[np.sort(np.lexsort((-trials[:, 1], trials[:, 0] != winner))[:_MOST_RANKED])]
    rows = []
    marks = dict[tuple[int, int], Mark]()
    for line, (index, gain, cut) in enumerate(shown.tolist()):
        attribute = tree.header.attributes[int(index)]
        test = "" if math.isnan(cut) else f"at {attribute.text(cut)}"
        if attribute.is_nominal:
            test = "by label" if math.isnan(cut) else shortened(condition_text(attribute, cut, 0), 32)
        rows.append([shortened(attribute.name, 32), test, figure(gain), "chosen" if index == winner else ""])
        marks |= row_marks(line, 4) if index == winner else {}
    note = Paragraph(f"These {len(shown)} of {len(trials)} have the highest gains.", aside=True)
    return [Table(["Attribute", "Split", "Gain", ""], rows, marks), *([note] if len(shown) < len(trials) else [])]


def _gain(tree: Tree, node: int, noted: float) -> Document:
    def impurity(each: int) -> float:
        return squared_error(tree, each) if tree.is_regression else entropy_of(tree.class_weights[each])

    used = [child for child in tree.children(node) if tree.weights[child] > EPSILON]
    rows = [
        [shortened(tree.condition(node, child), 32), amount(tree.weights[child]), figure(impurity(child))]
        for child in used[:_MOST_BRANCHES]
    ]
    if tree.is_regression:
        measure = "squared error"
        remainder = sum(map(impurity, used))
        formula = "Σ squared error of the branch"
        terms = joined(" + ", (figure(impurity(child)) for child in used))
    else:
        measure = "entropy"
        whole = tree.weights[node]
        remainder = sum(tree.weights[child] / whole * impurity(child) for child in used)
        formula = "Σ share of the rows × entropy of the branch"
        terms = joined(" + ", ((share(tree.weights[each], whole), f" × {figure(impurity(each))}") for each in used))
    gain = impurity(node) - remainder
    document: Document = [
        Heading(f"Testing {shortened(tree.tested_name(node))}", 3),
        Table(["Branch", "Rows", measure.capitalize()], rows),
        Equation("Remainder", formula, terms, figure(remainder)),
        Equation("Gain", f"{measure} − remainder", f"{figure(impurity(node))} − {figure(remainder)}", figure(gain)),
    ]
    if not math.isclose(gain, noted, rel_tol=1e-4, abs_tol=1e-4):
        remark = "The ranking has another figure because, as in Weka, rows after one that lacks the label count twice."
        document.append(Paragraph(remark, aside=True))
    return document


def held_back_working(growth: LoggedGrowth, node: int) -> Document:
    grown = growth.grown
    origin = int(growth.origins[node])
    held = growth.held_back
    if not grown.children(origin):
        return []
    if held is None:
        remark = "No held-back row has a value for this test, so backfitting made it a leaf."
        return [] if growth.tree.children(node) else [Paragraph(remark)]
    errors = errors_name(grown)
    by_branch = held.after_pruning[grown.children(origin)]
    verdict = "The test does better, so it stays."
    if not growth.tree.children(node):
        verdict = f"The test on {shortened(grown.tested_name(origin))} does no better, so the node became a leaf."
    return [
        Heading("Pruning", 3),
        Paragraph(f"Of the rows that were held back, {amount(held.weights[origin])} come here."),
        Equation(f"{errors} as a leaf", "", "", figure(held.as_leaf[origin])),
        Equation(f"{errors} with the test", "", joined(" + ", map(figure, by_branch)), figure(by_branch.sum())),
        Paragraph(verdict),
    ]


def errors_name(tree: Tree) -> str:
    return "Squared error" if tree.is_regression else "Errors"
