"""The working at one node of a tree: its rows, and why it has the test that it has, or none."""

import math

import numpy as np

from core.compat.arithmetic import EPSILON
from core.compat.information import entropy_of
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Rich, Strong, Var, amount, figure, joined
from core.explain.impurity import entropy_equation, gini_equation, spread_working
from core.explain.tree.candidate import Partition, candidate_working
from core.explain.tree.formulas import leaf_model_working
from core.explain.tree.growth import Eligibility, Growth, LoggedGrowth, RepeatableGrowth, SplitChoice, WrittenGrowth
from core.explain.tree.logged_choice import choice_working, held_back_working
from core.explain.tree.pruning import node_pruning
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import Tree
from core.support.errors import listed, shortened

EVERY_CANDIDATE = -1
_MOST_RANKED, _MOST_RANKED_IN_BRIEF = 30, 10
_MOST_WORKED = 4
_MOST_CLASSES = 20
_MOST_ROW_NUMBERS = 40


def node_working(
    tree: Tree, growth: Growth | None, node: int, attribute: int | None = None, *, brief: bool = False
) -> Document:
    """The scores of `attribute`, or of EVERY_CANDIDATE, are worked out in full; else the winner's, or all of a few.

    Without `growth`, there is only what the tree itself holds. `brief` is for a report.
    """
    document = _rows(tree, growth, node)
    if isinstance(growth, WrittenGrowth):
        return document + growth.write(node)
    if isinstance(tree, ModelTree) and not tree.children(node):
        return document[:2] + leaf_model_working(tree, node)  # its mean or its entropy predicts nothing
    if not isinstance(growth, LoggedGrowth | RepeatableGrowth) or not tree.weights[node] > EPSILON:
        return document
    if isinstance(growth, LoggedGrowth):
        return document + choice_working(growth, node) + ([] if brief else held_back_working(growth, node))
    grown = growth.grown
    origin = int(growth.origins[node])
    if grown.children(origin) or not (reason := _why_not_split(growth, origin)):
        document += _choice(growth, node, attribute, brief)
    else:
        document.append(Paragraph(reason))
    return document if brief else document + node_pruning(growth, node)


def _rows(tree: Tree, growth: Growth | None, node: int) -> Document:
    counts = tree.class_weights[node]
    labels = tree.header.class_attribute.labels
    place = " and ".join(shortened(each) for each in tree.conditions(node))
    title = f"{'Node' if tree.children(node) else 'Leaf'}: {place}" if node else "The root"
    if not tree.weights[node] > EPSILON:
        usual = "the mean of the rows" if tree.is_regression else "the class of most rows"
        answer = f"It predicts {usual} at its parent." if tree.labels[node] >= 0 else "It gives no answer."
        answer = "It uses its parent's model." if isinstance(tree, ModelTree) else answer
        return [Heading(title), Paragraph(f"No training row comes here. {answer}")]
    if tree.is_regression:
        return [Heading(title), *spread_working(tree, node), *_row_numbers(tree, growth, node)]
    present = np.flatnonzero(counts > EPSILON)
    rows: list[list[Rich]] = [
        [shortened(labels[code], 32), amount(counts[code]), figure(counts[code] / counts.sum())]
        for code in present[:_MOST_CLASSES]
    ]
    if len(present) > len(rows):
        rows.append(["…", "", ""])
    rows.append([Strong("All"), Strong(amount(counts.sum())), ""])
    table = Table(["Class", "Rows", ("Share ", Var("p"))], rows)
    return [Heading(title), table, *_row_numbers(tree, growth, node), entropy_equation(counts), gini_equation(counts)]


def _row_numbers(tree: Tree, growth: Growth | None, node: int) -> Document:
    if growth and node and growth.is_in_file_order:
        reached = tree.visits(node, growth.data).rows
        numbers = [str(each + 1) for each in np.sort(reached)[:_MOST_ROW_NUMBERS]]
        numbers += ["…"] if len(reached) > _MOST_ROW_NUMBERS else []
        return [Paragraph(f"Row numbers: {', '.join(numbers)}", aside=True)]
    return []


def _why_not_split(growth: Growth, origin: int) -> str:
    """Why no test was even looked for, if that is so."""
    if growth.grown.mistakes(origin) < EPSILON:
        return "The rows that it was grown from are all of one class, so there was nothing left to test."
    if growth.grown.weights[origin] < growth.least_rows - EPSILON:
        return f"A node needs at least {amount(growth.least_rows)} rows to be split: twice minNumObj."
    return ""


def _choice(growth: RepeatableGrowth, node: int, attribute: int | None, brief: bool) -> Document:
    grown = growth.grown
    origin = int(growth.origins[node])
    rows = grown.rows_at(origin, growth.data)
    choice = growth.choice(rows)
    winner = int(grown.splits.attribute[origin]) if grown.children(origin) else None
    ranked = _ranked(rows, choice, winner, _MOST_RANKED_IN_BRIEF if brief else _MOST_RANKED)
    partitions = {index: Partition(rows, choice.candidate(index)) for index in ranked}
    document: Document = [Heading("Choosing a test", 3)]
    if grown.conditions(origin) != growth.tree.conditions(node):
        place = " and ".join(map(shortened, grown.conditions(origin)))
        remark = f"Pruning moved this node up. While the tree grew it was at {place}, and had these rows:"
        document += [Paragraph(remark), entropy_equation(grown.class_weights[origin])]
    document.append(_ranking(partitions, winner))
    if len(partitions) < len(rows.predictors):
        document.append(Paragraph(f"These {len(partitions)} of {len(rows.predictors)} have the highest gains.", True))
    document += _gain_remarks([each for each in partitions.values() if each.is_scored])
    document += _why(rows, choice, partitions, winner)

    scored = [index for index, each in partitions.items() if each.is_scored]
    worked = scored if len(scored) <= _MOST_WORKED and not brief else [winner] if winner is not None else []
    if attribute is not None:
        worked = scored if attribute == EVERY_CANDIDATE else [attribute]
    for index in sorted(worked, key=lambda each: each != winner):
        threshold = grown.splits.cut[origin] if index == winner else math.nan
        document += candidate_working(partitions.get(index) or Partition(rows, choice.candidate(index)), threshold)
    return document


def _ranked(rows: Dataset, choice: SplitChoice, winner: int | None, most: int) -> list[int]:
    if len(rows.predictors) <= most:
        return rows.predictors
    return sorted(rows.predictors, key=lambda index: (index != winner, -choice.gains[index]))[:most]


def _ranking(partitions: dict[int, Partition], winner: int | None) -> Table:
    rows = []
    for index, each in partitions.items():
        figures = [""] * 4
        if each.is_scored:
            figures = [*map(figure, (each.remainder, each.candidate.gain, entropy_of(each.parts), each.gain_ratio))]
        rows.append([each.title, *figures, "chosen" if index == winner else each.candidate.eligibility.value])
    headings = ["Attribute", "Remainder", "Gain", "Split info", "Gain ratio", ""]
    return Table(headings, rows, {} if winner is None else row_marks(list(partitions).index(winner), len(headings)))


def _gain_remarks(scored: list[Partition]) -> Document:
    """Why a gain in the table may not be the entropy less the remainder."""
    remarks = []
    if any(each.candidate.cuts and each.candidate.cuts.charge for each in scored):
        remarks.append("A cut's gain is less a charge for the number of cuts on offer.")
    if any(each.unknown > EPSILON for each in scored):
        remarks.append("Where values are missing, the gain is that of the other rows, scaled down.")
    return [Paragraph(" ".join([*remarks, "The sums are below."]), aside=True)] if remarks else []


def _why(rows: Dataset, choice: SplitChoice, partitions: dict[int, Partition], winner: int | None) -> Document:
    if winner is None:
        return [Paragraph("No test is both allowed and useful, so this is a leaf.")]
    best = partitions[winner]
    by_ratio = choice.average_gain is not None
    name = shortened(best.attribute.name)
    document: Document = []

    def score(partition: Partition) -> float:
        return partition.gain_ratio if by_ratio else partition.candidate.gain

    if choice.average_gain is None:
        verdict = f"{name} has the highest gain, {figure(score(best))}, so it is tested."
    else:
        document += _average(rows, choice, choice.average_gain)
        verdict = f"Of those, {name} has the highest gain ratio, {figure(score(best))}, so it is tested."
    others = [each for each in partitions.values() if each is not best and each.is_scored]
    eligible = [each for each in others if each.candidate.eligibility is Eligibility.ELIGIBLE]
    if ties := [each.attribute.name for each in eligible if score(each) > score(best) - EPSILON]:
        verdict += f" It ties with {listed(ties)}, and the first in the file wins."
    below_average = [each for each in others if each.candidate.eligibility is Eligibility.BELOW_AVERAGE]
    if higher := [each.attribute.name for each in below_average if score(each) > score(best)]:
        verdict += f" The ratio of {listed(higher)} is higher, but not with an average gain."
    return [*document, Paragraph(verdict)]


def _average(rows: Dataset, choice: SplitChoice, average: float) -> Document:
    numbers = Fraction(joined(" + ", map(figure, choice.averaged_gains)), str(len(choice.averaged_gains)))
    document: Document = [
        Paragraph(
            "Gain favours an attribute with many values, so J48 goes by gain ratio. But a lopsided test can have a "
            "high ratio with hardly any gain. So only attributes of at least average gain take part."
        ),
        Equation("Average gain", "", numbers, figure(average)),
    ]
    if names := [rows.attributes[index].name for index in choice.not_in_average]:
        document.append(Paragraph(f"The average leaves out {listed(names)}, for having very many labels.", aside=True))
    return document
