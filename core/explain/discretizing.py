"""The working behind the cuts of the discretizing filters."""

import math

import numpy as np

from core.arrays import Floats, tally
from core.dataset.attribute import Attribute
from core.dataset.summary import histogram
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Mark, Paragraph, Table
from core.documents.maths import LOG2, Fraction, Rich, Sub, Sup, Var, amount, figure, share
from core.errors import counted, shortened
from core.explain.impurity import entropy_of
from core.figures.pictures import HistogramPicture
from core.filters.bins import Discretizer
from core.filters.supervised import discretize as supervised
from core.filters.unsupervised import discretize as unsupervised

_BARS = 40  # finer than in Preprocess, to show what lies on either side of a cut
_MOST_LINES = 40
_MOST_WORKED = 6
_N, _K, _E = Var("N"), Var("k"), Var("E")
_KEY: Rich = (_E, " is the entropy, ", _N, " the rows and ", _K, " the classes present; 1 and 2 are the two sides.")


def discretize_working(scheme: Discretizer, data: Dataset, index: int | None = None) -> Document:
    """For one attribute of the data that the filter is applied to; or for all that it converts."""
    scheme.check(data)
    indices = scheme.converted(data) if index is None else [index]
    document = [block for each in indices for block in _attribute(scheme, data, each)]
    return document or [Paragraph("The filter converts no attribute of this data, so it makes no cuts.")]


def _attribute(scheme: Discretizer, data: Dataset, index: int) -> Document:
    attribute, cuts = data.attributes[index], scheme.cuts(data, index)
    document: Document = [Heading(f"{shortened(attribute.name)}: {counted(len(cuts), 'cut')}")]
    if (bars := histogram(data, index, _BARS)) is None:
        return [*document, Paragraph("It has no values to cut.")]
    caption = "The values before the filter" + (", with the cuts as dashed lines." if len(cuts) else ".")
    document.append(Figure(HistogramPicture(bars, cuts), caption))
    if isinstance(scheme, supervised.Discretize):
        document += _attempts(scheme, attribute, list(scheme.attempts(data, index)))
    elif isinstance(scheme, unsupervised.Discretize):
        document += _rule(scheme, data, index, cuts)
    return document + _ranges(data, index, cuts)


def _range_text(attribute: Attribute, low: float, high: float) -> str:
    if math.isinf(low):
        return "all values" if math.isinf(high) else f"up to {attribute.text(high)}"
    return f"above {attribute.text(low)}" + (f", up to {attribute.text(high)}" if math.isfinite(high) else "")


def _ranges(data: Dataset, index: int, cuts: Floats) -> Document:
    known = ~np.isnan(data.column(index))
    weights = tally(cuts.searchsorted(data.column(index)[known]), data.weights[known], len(cuts) + 1)
    edges = [-math.inf, *cuts[:_MOST_LINES].tolist(), math.inf]
    rows = [
        [str(line + 1), _range_text(data.attributes[index], *edges[line : line + 2]), amount(weight)]
        for line, weight in enumerate(weights[:_MOST_LINES])
    ]
    more = [Paragraph(f"These are the first {len(rows)}.", aside=True)] if len(rows) < len(weights) else []
    return [Heading("The ranges", 3), Table(["No.", "Range", "Rows"], rows), *more]


def _rule(scheme: unsupervised.Discretize, data: Dataset, index: int, cuts: Floats) -> Document:
    known = ~np.isnan(data.column(index))
    values, weight = data.column(index)[known], float(data.weights[known].sum())
    if values.min() == values.max():
        return [Paragraph("All its values are the same, so there is nowhere to cut.")]
    if not scheme.use_equal_frequency:
        least = amount(values.min()) if values.min() >= 0 else f"({amount(values.min())})"
        span = Fraction(f"{amount(values.max())} − {least}", str(scheme.bins))
        width = Equation("Width", Fraction("largest − smallest", "bins"), span, figure(np.ptp(values) / scheme.bins))
        fewer = (
            f" findNumBins chose {len(cuts) + 1} ranges, and the last takes the rest." if scheme.find_num_bins else ""
        )
        return [width, Paragraph(f"The cuts are one width apart, starting from the smallest value.{fewer}")]
    document: Document = []
    bins = scheme.bin_count(weight)
    if scheme.desired_weight_of_instances_per_interval > 0:
        document.append(
            Equation("Rows for each range", "", "", amount(scheme.desired_weight_of_instances_per_interval))
        )
    else:
        if isinstance(scheme, unsupervised.PKIDiscretize):
            document.append(Equation("Bins", "√rows, rounded down", f"⌊√{amount(weight)}⌋", str(bins)))
        aim = figure(weight / max(bins, 1))
        document.append(Equation("Rows for each range", Fraction("rows", "bins"), share(weight, bins), aim))
    remark = (
        "Each cut goes midway between two neighbouring values, where the range comes closest to its share of the rows "
        "that are left. Equal values are never parted, so the ranges can be uneven, or fewer than were asked for."
    )
    return [*document, Paragraph(remark)]


def _attempts(scheme: supervised.Discretize, attribute: Attribute, attempts: list[supervised.Attempt]) -> Document:
    if not attempts:
        return [Paragraph("All its values are the same, so there is nowhere to cut.")]
    test = ["Bits without it", "Bits with it"] if scheme.use_kononenko else ["Gain needed"]
    rows = [
        [
            _range_text(attribute, each.low, each.high),
            amount(each.whole.sum()),
            attribute.text(each.cut),
            figure(each.gain),
            *map(figure, [each.merit, each.price][-len(test) :]),
            "cut" if each.is_made else "stop",
        ]
        for each in attempts[:_MOST_LINES]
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


def _attempt(scheme: supervised.Discretize, attribute: Attribute, attempt: supervised.Attempt) -> Document:
    parts, rows = (attempt.whole, attempt.left, attempt.right), attempt.whole.sum()
    whole, left, right = (figure(entropy_of(each)) for each in parts)
    (e1, n1, k1), (e2, n2, k2) = (((_E, Sub(side)), (_N, Sub(side)), (_K, Sub(side))) for side in "12")
    document: Document = [
        Heading(f"The cut at {attribute.text(attempt.cut)} ({_range_text(attribute, attempt.low, attempt.high)})", 3),
        Equation(
            "Gain",
            (_E, " − ", Fraction(n1, _N), " × ", e1, " − ", Fraction(n2, _N), " × ", e2),
            (
                f"{whole} − ",
                share(attempt.left.sum(), rows),
                f" × {left} − ",
                share(attempt.right.sum(), rows),
                f" × {right}",
            ),
            figure(attempt.gain),
        ),
    ]
    if scheme.use_kononenko:
        sign = ">" if attempt.is_made else "≤"
        verdict = (
            f"Bits to give the classes without the cut, {figure(attempt.merit)} {sign} {figure(attempt.price)} with it"
        )
    else:
        present, on_left, on_right = (np.count_nonzero(each) for each in parts)
        formula = (LOG2, "places + ", LOG2, "(3", Sup("k"), " − 2) − ", _K, _E, " + ", k1, e1, " + ", k2, e2)
        saved = f" − 2) − {present} × {whole} + {on_left} × {left} + {on_right} × {right}"
        numbers = (LOG2, f"{attempt.choices} + ", LOG2, "(3", Sup(str(present)), saved)
        document.append(
            Equation("Gain needed", Fraction(formula, _N), Fraction(numbers, amount(rows)), figure(attempt.price))
        )
        verdict = f"{figure(attempt.gain)} is {'' if attempt.is_made else 'not '}more than {figure(attempt.price)}"
    ending = "the cut is made" if attempt.is_made else "this range is not cut"
    return [*document, Paragraph(f"{verdict}, so {ending}.")]
