"""The working of what an attribute adds to a classifier's score."""

import numpy as np

from core.algorithms.selection.classifier_attribute import GainScorer
from core.algorithms.selection.wrapper_working import how_tested, runs_working
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import figure
from core.explain.hooks import merit_working


@merit_working.register
def _by_gain(scorer: GainScorer, index: int, merit: float) -> Document:
    subsets = scorer.subsets
    larger = np.union1d(scorer.start, [index])
    smaller = np.setdiff1d(scorer.start, [index])
    titles = ("all attributes", "all but this one") if scorer.leaves_one_out else ("this attribute alone", "none")
    first, second = (figure(subsets.merit(each)) for each in (larger, smaller))
    difference = f"{first} − {f'({second})' if subsets.merit(smaller) < 0 else second}"
    given = f"{subsets.evaluator.classifier} is given {titles[0]}, and then {titles[1]}"
    return [
        Paragraph(f"{given}. Each time it is {how_tested(subsets)}"),
        Heading(f"With {titles[0]}", 3),
        *runs_working(subsets, larger, "Score with it"),
        Heading(f"With {titles[1]}", 3),
        *runs_working(subsets, smaller, "Score without it"),
        Equation("Merit", "score with it − score without it", difference, figure(merit)),
    ]
