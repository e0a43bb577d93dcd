"""The cuts that the MDL method tried, and why it made or refused each."""

import numpy as np

from core.algorithms.filters.bins_working import MOST_LINES, cuts_working, interval_text
from core.algorithms.filters.supervised.attribute.discretize import Attempt, Discretize
from core.compat.information import entropy_of
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import LOG2, Fraction, Rich, Sub, Sup, Var, amount, figure, share
from core.explain.hooks import StepWorking, step_working
from core.support.arrays import Floats

_MOST_WORKED = 6
_N, _K, _E = Var("N"), Var("k"), Var("E")
_KEY: Rich = (_E, " is the entropy, ", _N, " the rows and ", _K, " the classes present; 1 and 2 are the two sides.")


@step_working.register
def _working(scheme: Discretize, data: Dataset) -> StepWorking:
    return cuts_working(scheme, data, _attempts)


def _attempts(scheme: Discretize, data: Dataset, index: int, cuts: Floats) -> Document:
    attribute = data.attributes[index]
    if not (attempts := list(scheme.attempts(data, index))):
        return [Paragraph("All its values are the same, so there is nowhere to cut.")]
    test = ["Bits without it", "Bits with it"] if scheme.use_kononenko else ["Gain needed"]
    rows = [
        [
            interval_text(attribute, each.low, each.high),
            amount(each.whole.sum()),
            attribute.text(each.cut),
            figure(each.gain),
            *map(figure, [each.merit, each.price][-len(test) :]),
            "cut" if each.is_made else "stop",
        ]
        for each in attempts[:MOST_LINES]
    ]
    marks = {(line, len(test) + 4): Mark.GOOD if row[-1] == "cut" else Mark.BAD for line, row in enumerate(rows)}
    document: Document = [
        Heading("The cuts that were tried", 3),
        Paragraph(
            "In each range, the cut with the highest gain is tried. It is made only if it saves more bits than it "
            "takes to describe: the minimum description length (MDL) test. Then each side is treated alike."
        ),
        Table(["Range", "Rows", "Best cut", "Gain", *test, "Verdict"], rows, marks),
        Paragraph(_KEY, aside=True),
    ]
    for each in [each for each in attempts if entropy_of(each.whole) > 1e-9][:_MOST_WORKED]:
        document += _attempt(scheme, attribute, each)
    return document


def _attempt(scheme: Discretize, attribute: Attribute, attempt: Attempt) -> Document:
    parts = (attempt.whole, attempt.left, attempt.right)
    rows = attempt.whole.sum()
    whole, left, right = (figure(entropy_of(each)) for each in parts)
    (e1, n1, k1), (e2, n2, k2) = (((_E, Sub(side)), (_N, Sub(side)), (_K, Sub(side))) for side in "12")
    left_share, right_share = (share(side.sum(), rows) for side in parts[1:])
    gain = (_E, " − ", Fraction(n1, _N), " × ", e1, " − ", Fraction(n2, _N), " × ", e2)
    gain_numbers = (f"{whole} − ", left_share, f" × {left} − ", right_share, f" × {right}")
    document: Document = [
        Heading(f"The cut at {attribute.text(attempt.cut)} ({interval_text(attribute, attempt.low, attempt.high)})", 3),
        Equation("Gain", gain, gain_numbers, figure(attempt.gain)),
    ]
    merit, price = figure(attempt.merit), figure(attempt.price)
    if scheme.use_kononenko:
        sign = ">" if attempt.is_made else "≤"
        verdict = f"Bits to give the classes without the cut, {merit} {sign} {price} with it"
    else:
        present, on_left, on_right = (np.count_nonzero(each) for each in parts)
        formula = (LOG2, "places + ", LOG2, "(3", Sup("k"), " − 2) − ", _K, _E, " + ", k1, e1, " + ", k2, e2)
        saved = f" − 2) − {present} × {whole} + {on_left} × {left} + {on_right} × {right}"
        numbers = (LOG2, f"{attempt.choices} + ", LOG2, "(3", Sup(str(present)), saved)
        document.append(Equation("Gain needed", Fraction(formula, _N), Fraction(numbers, amount(rows)), price))
        verdict = f"{figure(attempt.gain)} is {'' if attempt.is_made else 'not '}more than {price}"
    ending = "the cut is made" if attempt.is_made else "this range is not cut"
    return [*document, Paragraph(f"{verdict}, so {ending}.")]
