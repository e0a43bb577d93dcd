"""What the working of the discretizing filters shares: the histogram and the ranges."""

import math
from collections.abc import Callable
from functools import partial

from core.algorithms.filters.bins import Discretizer
from core.dataset.attribute import Attribute
from core.dataset.summary import histogram, known_values
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure, Heading, Paragraph, Table
from core.documents.maths import amount
from core.explain.hooks import StepWorking
from core.figures.pictures import HistogramPicture
from core.support.arrays import Floats, tally
from core.support.errors import counted, shortened

_BARS = 40  # finer than in Preprocess, to show what lies on either side of a cut
MOST_LINES = 40


def cuts_working(scheme: Discretizer, data: Dataset, method: Callable[..., Document]) -> StepWorking:
    """`method` explains where the cuts are, given the scheme, the data, an attribute and its cuts."""
    return StepWorking(scheme.chosen(data), partial(_attribute, scheme, data, method), "cuts", "cut")


def _attribute(scheme: Discretizer, data: Dataset, method: Callable[..., Document], index: int) -> Document:
    attribute, cuts = data.attributes[index], scheme.cuts(data, index)
    document: Document = [Heading(f"{shortened(attribute.name)}: {counted(len(cuts), 'cut')}")]
    if (bars := histogram(data, index, _BARS)) is None:
        return [*document, Paragraph("It has no values to cut.")]
    caption = "The values before the filter" + (", with the cuts as dashed lines." if len(cuts) else ".")
    document.append(Figure(HistogramPicture(bars, cuts), caption))
    return document + method(scheme, data, index, cuts) + _ranges(data, index, cuts)


def interval_text(attribute: Attribute, low: float, high: float) -> str:
    if math.isinf(low):
        return "all values" if math.isinf(high) else f"up to {attribute.text(high)}"
    return f"above {attribute.text(low)}" + (f", up to {attribute.text(high)}" if math.isfinite(high) else "")


def _ranges(data: Dataset, index: int, cuts: Floats) -> Document:
    values, weights = known_values(data, index)
    sizes = tally(cuts.searchsorted(values), weights, len(cuts) + 1)
    edges = [-math.inf, *cuts[:MOST_LINES].tolist(), math.inf]
    rows = [
        [str(line + 1), interval_text(data.attributes[index], *edges[line : line + 2]), amount(weight)]
        for line, weight in enumerate(sizes[:MOST_LINES])
    ]
    more = [Paragraph(f"These are the first {len(rows)}.", aside=True)] if len(rows) < len(sizes) else []
    return [Heading("The ranges", 3), Table(["No.", "Range", "Rows"], rows), *more]
