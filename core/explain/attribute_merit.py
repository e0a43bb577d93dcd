"""The working behind the merit of one attribute."""

from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.compat.arithmetic import EPSILON
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure, joined, share
from core.errors import listed, shortened
from core.explain.impurity import entropy_equation, entropy_of
from core.selection.base import Scorer
from core.selection.correlation import CorrelationScorer
from core.selection.counting import Counts
from core.selection.entropy import (
    EntropyScorer,
    GainRatioAttributeEval,
    SymmetricalUncertAttributeEval,
    information_gain,
)
from core.selection.pearson import lines_of

_MOST_LINES = 30
_MOST_CLASSES = 8
_MOST_ENTROPIES = 5


def merit_working(scorer: Scorer, index: int, merit: float) -> Document:
    match scorer:
        case EntropyScorer():
            return _by_entropy(scorer, index, merit)
        case CorrelationScorer():
            return _by_correlation(scorer, index, merit)
    return [Equation("Merit", "", "", figure(merit))]


def _values(counts: Counts, index: int) -> tuple[list[str], str]:
    """What to call each row of the attribute's table, and how they came about."""
    attribute = counts.data.attributes[index]
    if attribute.is_nominal:
        return [shortened(label, 30) for label in attribute.labels], ""
    if counts.binarize:
        return ["0", "not 0"], "Its numbers count as just 0 or not 0."
    if not (cuts := [attribute.text(cut) for cut in counts.cuts(index)]):
        return ["all values"], "Supervised discretization finds no cut worth making, so it says nothing of the class."
    ranges = [f"up to {cuts[0]}", *(f"{low} to {high}" for low, high in pairwise(cuts))]
    return [*ranges, f"above {cuts[-1]}"], f"Supervised discretization cuts it at {listed(cuts, 12)}."


def _by_entropy(scorer: EntropyScorer, index: int, merit: float) -> Document:
    counts, evaluator = scorer.counts, scorer.evaluator
    assert counts.data.class_index is not None
    raw = counts.table(index, counts.data.class_index)
    table, (values, remark) = evaluator.settled(raw[np.newaxis])[0], _values(counts, index)
    if missing := raw.sum() - raw[:-1, :-1].sum() > EPSILON:
        fate = "are shared among the others, by their totals" if evaluator.missing_merge else "count as a value, ?"
        remark += f" Missing values {fate}."
    document: Document = [Paragraph(remark.strip())] if remark or missing else []
    if table.sum() < EPSILON:
        return [
            *document,
            Paragraph("No row has both this value and a class."),
            Equation("Merit", "", "", figure(merit)),
        ]
    values, classes = [*values, "?"], [*_values(counts, counts.data.class_index)[0], "?"]
    sizes, by_class = table.sum(axis=1), table.sum(axis=0)
    lines, columns = np.flatnonzero(sizes > EPSILON), np.flatnonzero(by_class > EPSILON)
    columns = columns[: len(columns) * (len(columns) <= _MOST_CLASSES)]
    parts = [*((values[line], table[line]) for line in lines[:_MOST_LINES]), ("All", by_class)]
    rows = [[name, *map(amount, part[columns]), amount(part.sum()), figure(entropy_of(part))] for name, part in parts]
    before, gain = entropy_of(by_class), float(information_gain(table[np.newaxis])[0])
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


def _by_correlation(scorer: CorrelationScorer, index: int, merit: float) -> Document:
    data, target = scorer.data, scorer.target
    attribute, (lines,) = data.attributes[index], lines_of(data, [index])
    found, scores = scorer.correlations(lines), scorer.scores(lines)
    own, classes = (
        [f"{shortened(each.name, 24)} = {shortened(label, 24)}" for label in each.labels] or [shortened(each.name, 30)]
        for each in (attribute, data.class_attribute)
    )
    remarks = [
        "A label is taken as 1 in the rows that have it, and 0 elsewhere."
        if attribute.labels or len(classes) > 1
        else "",
        "Missing values count as the mean or the commonest label." if data.has_missing[index] else "",
        ""
        if lines.squares.all() and target.squares.all()
        else "Something constant has r = 0; but a constant class has 1.",
    ]
    rows = [
        [own[line], classes[column], *map(figure, (product, lines.squares[line], target.squares[column], r))]
        for line in range(min(len(own), _MOST_LINES))
        for column, (product, r) in enumerate(zip(target.products(lines.offsets[line]), found[line], strict=True))
    ]
    x, y = (Var("dx"), Sup("2")), (Var("dy"), Sup("2"))
    headings: list[Rich] = [Var("x"), Var("y"), ("Σ ", Var("dx dy")), ("Σ ", x), ("Σ ", y), Var("r")]
    first, formula = rows[0], Fraction(headings[2], ("√(Σ ", x, " × Σ ", y, ")"))
    numbers = Fraction(first[2], f"√({first[3]} × {first[4]})") if lines.squares[0] and target.squares[0] else ""
    document: Document = [
        Paragraph(" ".join(filter(None, ["dx and dy are the distances of x and y from their means.", *remarks]))),
        Table(headings, rows[:_MOST_LINES]),
        Equation((Var("r"), " in the first line" if len(rows) > 1 else ""), formula, numbers, first[5]),
    ]
    if data.class_attribute.is_nominal:
        for line in range(min(len(own), _MOST_ENTROPIES)):
            name = f"Score of {own[line]}" if attribute.is_nominal else "Merit"
            document.append(_weighted(name, "Σ share of the class × |r|", target.counts, found[line], scores[line]))
    if attribute.is_nominal:
        each = "score" if data.class_attribute.is_nominal else "|r|"
        document.append(_weighted("Merit", f"Σ share of the label × {each}", lines.counts, scores, merit))
    return document


def _weighted(name: str, formula: str, counts: Floats, values: Floats, result: float) -> Equation:
    terms = (
        (share(count, counts.sum()), f" × {figure(abs(value))}") for count, value in zip(counts, values, strict=True)
    )
    return Equation(name, formula, joined(" + ", terms), figure(result))
