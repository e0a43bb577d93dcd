"""The working of a subset's merit by CFS, and of the locally predictive attributes."""

from itertools import combinations, islice

from core.algorithms.selection.cfs import CfsScorer
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, figure, joined
from core.evaluation.selection import Selection
from core.explain.hooks import subset_working
from core.support.arrays import Ints
from core.support.errors import shortened

_MOST_LINES = 40
_MOST_COLUMNS = 8


@subset_working.register
def _working(scorer: CfsScorer, subset: Ints, selection: Selection) -> Document:
    names = [shortened(each.name, 30) for each in selection.header.attributes]
    return _merit(scorer, subset, names) + ([] if selection.found.ranking else _candidates(scorer, subset, names))


def _merit(scorer: CfsScorer, subset: Ints, names: list[str]) -> Document:
    if not len(subset):
        return [Paragraph("An empty subset has merit 0.")]
    members = subset.tolist()
    is_scaled = not scorer.data.class_attribute.is_nominal
    columns = members * (len(members) <= _MOST_COLUMNS)
    headings = ["Attribute", *["s"] * is_scaled, "r with the class", *(f"with {each + 1}" for each in columns[:-1])]
    rows = []
    for index in members[:_MOST_LINES]:
        scale = [figure(scorer.scales[index])] if is_scaled else []
        others = [figure(scorer.with_attribute(index)[other]) if other < index else "" for other in columns[:-1]]
        rows.append([f"{index + 1} {names[index]}", *scale, figure(scorer.with_class[index]), *others])

    def term(r: float, *attributes: int) -> str:
        return " × ".join([*(figure(scorer.scales[each]) for each in attributes if is_scaled), figure(r)])

    top, under_root, _ = scorer.sums(subset)
    own = float((scorer.scales[subset] ** 2).sum())
    with_class = joined(" + ", (term(scorer.with_class[index], index) for index in members))
    pairs = [term(scorer.with_attribute(i)[j], i, j) for i, j in islice(combinations(members, 2), _MOST_LINES)]
    pairs[-1:] = [term(scorer.with_attribute(members[-2])[members[-1]], *members[-2:])] if pairs else ["0"]
    between = figure((under_root - own) / 2)
    size: Rich = ("Σ ", Var("s"), Sup("2")) if is_scaled else "attributes"
    meaning = (
        "r is the size of the correlation, and s an attribute's standard deviation."
        if is_scaled
        else "r is the symmetrical uncertainty, from 0 to 1, after cutting numbers into ranges. As in Weka, two "
        "attributes whose r is 0 are given 1."
    )
    return [
        Paragraph(meaning),
        Table(headings, rows),
        Equation("Relevance", f"Σ {'s × ' * is_scaled}r with the class", with_class, figure(top)),
        Equation("Redundancy", f"Σ {'s × s × ' * is_scaled}r of each pair", joined(" + ", pairs), between),
        Equation(
            "Merit",
            Fraction("relevance", ("√(", size, " + 2 × redundancy)")),
            Fraction(figure(top), f"√({figure(own) if is_scaled else len(members)} + 2 × {between})"),
            figure(scorer.merit(subset)),
        ),
    ]


def _candidates(scorer: CfsScorer, subset: Ints, names: list[str]) -> Document:
    tried = enumerate(scorer.candidates(subset))
    if not (shown := [each for place, each in tried if each.is_added or place < _MOST_LINES]):
        return []
    rows = []
    for each in shown:
        rival = ("", "") if each.rival is None else (names[each.rival], figure(each.with_rival))
        rows.append([names[each.attribute], figure(each.with_class), *rival, "added" if each.is_added else "left out"])
    marks = {(line, 4): Mark.GOOD for line, each in enumerate(shown) if each.is_added}
    return [
        Heading("Locally predictive attributes"),
        Paragraph(
            "After the search, the others are tried, best first. One is added unless it goes with a selected attribute "
            "more than with the class. The merit in the report is that from before these additions."
        ),
        Table(["Attribute", "r with the class", "Closest selected", "r with that", "Verdict"], rows, marks),
    ]
