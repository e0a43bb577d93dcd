"""The working behind a subset: how the search came to it, and its merit."""

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from core.arrays import Ints
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, Var, figure, joined
from core.errors import listed, shortened
from core.selection.base import SubsetScorer, positions
from core.selection.cfs import CfsScorer
from core.selection.selecting import Selection
from core.selection.wrapper import MOST_RUNS, Measure, WrapperScorer

_MOST_LINES = 40
_MOST_COLUMNS = 8


def subset_working(scorer: SubsetScorer, selection: Selection) -> Document:
    names, found = [shortened(each.name, 30) for each in selection.header.attributes], selection.found
    rows = [
        [str(step or "start"), _named(names, move.added), _named(names, move.removed), figure(move.merit)]
        for step, move in enumerate(found.trail[:_MOST_LINES])
    ]
    document: Document = [Heading("How the search went"), Table(["Step", "Added", "Removed", "Merit"], rows)]
    if len(rows) < len(found.trail):
        document.append(Paragraph(f"These are the first {len(rows)} steps.", aside=True))
    members: set[int] = set()
    best = int(np.argmax([move.merit for move in found.trail])) if found.ranking else len(found.trail) - 1
    for move in found.trail[: best + 1]:
        members = members.union(move.added).difference(move.removed)
    subset = positions(sorted(members))
    document.append(Heading(f"The merit of the best subset: {_named(names, sorted(members)) or 'no attribute'}"))
    if isinstance(scorer, WrapperScorer):
        document += _by_wrapper(scorer, subset)
    elif isinstance(scorer, CfsScorer):
        document += _by_cfs(scorer, subset, names) + ([] if found.ranking else _candidates(scorer, subset, names))
    return document


def _named(names: list[str], attributes: Sequence[int]) -> str:
    return listed([names[index] for index in attributes], 6)


def _by_wrapper(scorer: WrapperScorer, subset: Ints) -> Document:
    scores, evaluator = scorer.scores(subset), scorer.evaluator
    score = "error rate" if scorer.measure is Measure.ACCURACY else scorer.measure_name.strip()
    sign = {Measure.ACCURACY: "1 − ", Measure.RMSE: "− ", Measure.MAE: "− "}.get(scorer.measure, "")
    remark = f"{evaluator.classifier} is given just these attributes, and cross-validated with {evaluator.folds} folds."
    if evaluator.threshold >= 0:
        remark += (
            f" That is done again with other folds, up to {MOST_RUNS} times in all, while the deviation of the scores "
            f"is above {evaluator.threshold:g} of their mean."
        )
    if sign == "− ":
        remark += " The report leaves out the minus sign."
    mean = Fraction(joined(" + ", map(figure, scores)), str(len(scores)))
    return [
        Paragraph(remark),
        Table(["Run", score], [[str(run), figure(each)] for run, each in enumerate(scores, 1)]),
        Equation("Merit", f"{sign}mean {score}", (sign, mean), figure(scorer.merit(subset))),
    ]


def _by_cfs(scorer: CfsScorer, subset: Ints, names: list[str]) -> Document:
    if not len(subset):
        return [Paragraph("An empty subset has merit 0.")]
    members, is_scaled = subset.tolist(), not scorer.data.class_attribute.is_nominal
    columns = members * (len(members) <= _MOST_COLUMNS)
    rows = [
        [
            f"{index + 1} {names[index]}",
            *([figure(scorer.scales[index])] if is_scaled else []),
            figure(scorer.with_class[index]),
        ]
        + [figure(scorer.with_attribute(index)[other]) if other < index else "" for other in columns[:-1]]
        for index in members[:_MOST_LINES]
    ]
    headings = [
        "Attribute",
        *(["s"] if is_scaled else []),
        "r with the class",
        *(f"with {each + 1}" for each in columns[:-1]),
    ]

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
    rows = [
        [
            names[each.attribute],
            figure(each.with_class),
            *(("", "") if each.rival is None else (names[each.rival], figure(each.with_rival))),
            "added" if each.is_added else "left out",
        ]
        for each in shown
    ]
    marks = {(line, 4): Mark.GOOD for line, each in enumerate(shown) if each.is_added}
    return [
        Heading("Locally predictive attributes"),
        Paragraph(
            "After the search, the others are tried, best first. One is added unless it goes with a selected attribute "
            "more than with the class. The merit in the report is that from before these additions."
        ),
        Table(["Attribute", "r with the class", "Closest selected", "r with that", "Verdict"], rows, marks),
    ]
