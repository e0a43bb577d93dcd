"""The working of an attribute's correlation with the class."""

from core.algorithms.selection.correlation import CorrelationScorer
from core.algorithms.selection.pearson import centred_columns
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, figure, joined, share
from core.explain.hooks import merit_working
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_LINES = 30
_MOST_WORKED = 5


@merit_working.register
def _by_correlation(scorer: CorrelationScorer, index: int, merit: float) -> Document:
    data = scorer.data
    target = scorer.target
    attribute = data.attributes[index]
    (centred,) = centred_columns(data, [index])
    found = scorer.correlations(centred)
    scores = scorer.scores(centred)
    own, classes = (
        [f"{shortened(each.name, 24)} = {shortened(label, 24)}" for label in each.labels] or [shortened(each.name, 30)]
        for each in (attribute, data.class_attribute)
    )
    remarks = "dx and dy are the distances of x and y from their means."
    if attribute.labels or len(classes) > 1:
        remarks += " A label is taken as 1 in the rows that have it, and 0 elsewhere."
    if data.has_missing[index]:
        remarks += " Missing values count as the mean or the commonest label."
    if not (centred.squares.all() and target.squares.all()):
        remarks += " Something constant has r = 0; but a constant class has 1."
    rows = [
        [own[line], classes[column], *map(figure, (product, centred.squares[line], target.squares[column], r))]
        for line in range(min(len(own), _MOST_LINES))
        for column, (product, r) in enumerate(zip(target.products(centred.offsets[line]), found[line], strict=True))
    ]
    x, y = (Var("dx"), Sup("2")), (Var("dy"), Sup("2"))
    headings: list[Rich] = [Var("x"), Var("y"), ("Σ ", Var("dx dy")), ("Σ ", x), ("Σ ", y), Var("r")]
    first = rows[0]
    formula = Fraction(headings[2], ("√(Σ ", x, " × Σ ", y, ")"))
    numbers = Fraction(first[2], f"√({first[3]} × {first[4]})") if centred.squares[0] and target.squares[0] else ""
    document: Document = [
        Paragraph(remarks),
        Table(headings, rows[:_MOST_LINES]),
        Equation((Var("r"), " in the first line" if len(rows) > 1 else ""), formula, numbers, first[5]),
    ]
    if data.class_attribute.is_nominal:
        for line in range(min(len(own), _MOST_WORKED)):
            name = f"Score of {own[line]}" if attribute.is_nominal else "Merit"
            document.append(_weighted(name, "Σ share of the class × |r|", target.counts, found[line], scores[line]))
    if attribute.is_nominal:
        each = "score" if data.class_attribute.is_nominal else "|r|"
        document.append(_weighted("Merit", f"Σ share of the label × {each}", centred.counts, scores, merit))
    return document


def _weighted(name: str, formula: str, counts: Floats, values: Floats, result: float) -> Equation:
    terms = ((share(n, counts.sum()), f" × {figure(abs(r))}") for n, r in zip(counts, values, strict=True))
    return Equation(name, formula, joined(" + ", terms), figure(result))
