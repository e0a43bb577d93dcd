"""The working of information gain, gain ratio and symmetrical uncertainty."""

import numpy as np

from core.algorithms.selection.information_gain import (
    EntropyScorer,
    GainRatioAttributeEval,
    SymmetricalUncertAttributeEval,
    information_gain,
)
from core.compat.arithmetic import EPSILON
from core.compat.information import entropy_of
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, amount, figure, joined, share
from core.explain.hooks import merit_working
from core.explain.impurity import entropy_equation

_MOST_LINES = 30
_MOST_CLASSES = 8
_MOST_ENTROPIES = 5


@merit_working.register
def _by_entropy(scorer: EntropyScorer, index: int, merit: float) -> Document:
    evaluator = scorer.evaluator
    values, classes, table, remark = scorer.table(index)
    document: Document = [Paragraph(remark)] if remark else []
    if table.sum() < EPSILON:
        document.append(Paragraph("No row has both this value and a class."))
        return [*document, Equation("Merit", "", "", figure(merit))]
    sizes, by_class = table.sum(axis=1), table.sum(axis=0)
    lines, columns = np.flatnonzero(sizes > EPSILON), np.flatnonzero(by_class > EPSILON)
    columns = columns[: len(columns) * (len(columns) <= _MOST_CLASSES)]
    parts = [*((values[line], table[line]) for line in lines[:_MOST_LINES]), ("All", by_class)]
    rows = [[name, *map(amount, part[columns]), amount(part.sum()), figure(entropy_of(part))] for name, part in parts]
    before = entropy_of(by_class)
    gain = float(information_gain(table[np.newaxis])[0])
    terms = ((share(sizes[line], sizes.sum()), f" × {figure(entropy_of(table[line]))}") for line in lines)
    document += [
        Table(["Value", *(classes[column] for column in columns), "Rows", "Entropy"], rows),
        entropy_equation(by_class, "Entropy of the class"),
        *(entropy_equation(table[line], f"Entropy for {values[line]}") for line in lines[:_MOST_ENTROPIES]),
        Equation("Remainder", "Σ share of the rows × entropy", joined(" + ", terms), figure(before - gain)),
        Equation("Gain", "entropy − remainder", f"{figure(before)} − {figure(before - gain)}", figure(gain)),
    ]
    if isinstance(evaluator, GainRatioAttributeEval):
        name, formula = "Gain ratio", Fraction("gain", "split information")
        numbers = Fraction(figure(gain), figure(entropy_of(sizes)))
    elif isinstance(evaluator, SymmetricalUncertAttributeEval):
        name, formula = "Symmetrical uncertainty", Fraction("2 × gain", "entropy + split information")
        numbers = Fraction(f"2 × {figure(gain)}", f"{figure(before)} + {figure(entropy_of(sizes))}")
    else:
        return document
    last = Equation(name, formula, numbers if len(lines) > 1 else "", figure(merit))
    return [*document, entropy_equation(sizes, "Split information"), last]
