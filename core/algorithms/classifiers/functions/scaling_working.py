"""The working of the step from a row's values to the scaled ones that a model computes with."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.inputs import Coding
from core.compat.arithmetic import ratio
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, amount, figure
from core.support.arrays import Floats
from core.support.errors import shortened

_FAR = 2.0**60


def coding_working(coding: Coding, case: Dataset, tag: str, remark: str = sums.CODED) -> Document:
    """`tag` is how the model's text marks scaled columns. If there is one, the coding's last filter scales them."""
    document: Document = [Paragraph(remark, aside=True)]
    if not tag:
        return document
    unscaled = replace(coding, filters=coding.filters[:-1]).apply(case)
    # Scaling is a straight line, so two points give it.
    probes = unscaled.header().with_appended(np.tile([0, _FAR], (len(unscaled.attributes), 1)))
    at_zero, at_far = coding.filters[-1].apply(probes).block(unscaled.predictors).T
    units = ratio(_FAR, at_far - at_zero, 0)
    words = ("mean", "deviation") if "standardized" in tag else ("least", "range")
    values = unscaled.block(unscaled.predictors)[:, 0]
    return document + scaling_table(coding.names, values, -at_zero * units, units, coding.columns(case)[:, 0], words)


def scaling_table(
    names: Sequence[str], values: Floats, origins: Floats, units: Floats, scaled: Floats, words: tuple[str, str]
) -> Document:
    """`words` name the origin and the unit. Columns that scaling leaves as they are, or blank, are not listed."""
    changed = np.flatnonzero((values != scaled) & ~np.isnan(values))
    if not len(changed):
        return []
    rows: list[list[Rich]] = [
        [shortened(names[at]), amount(values[at]), amount(origins[at]), amount(units[at]), figure(scaled[at])]
        for at in changed[: sums.MOST_LINES]
    ]
    origin, unit = words
    return [
        Heading("Scaling", 3),
        Paragraph(("By the training rows, each value becomes ", Fraction(f"value − {origin}", unit), ".")),
        Table(["Column", "Value", origin.capitalize(), unit.capitalize(), "Scaled"], rows),
        *sums.omitted(len(changed), "columns that change"),
    ]
