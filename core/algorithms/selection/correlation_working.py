"""The working of an attribute's correlation with the class."""

from core.algorithms.selection.correlation import CorrelationScorer
from core.algorithms.selection.pearson import lines_of
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, figure, joined, share
from core.explain.hooks import merit_working
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_LINES = 30
_MOST_WORKED = 5


@merit_working.register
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
        for line in range(min(len(own), _MOST_WORKED)):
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
