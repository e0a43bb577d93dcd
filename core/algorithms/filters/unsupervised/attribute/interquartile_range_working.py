"""The quartiles, the fences, and the rows that lie beyond them."""

from functools import partial

import numpy as np

from core.algorithms.filters.unsupervised.attribute.interquartile_range import (
    InterquartileRange,
    quartile_places,
    quartiles_of,
)
from core.algorithms.filters.working_parts import MOST_ATTRIBUTES, MOST_LINES, first_lines, number, operand
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, figure
from core.explain.hooks import StepWorking, step_working
from core.support.arrays import Floats
from core.support.errors import counted, shortened


@step_working.register
def _working(scheme: InterquartileRange, data: Dataset) -> StepWorking:
    chosen = list(dict.fromkeys(scheme.chosen(data)))
    return StepWorking(chosen, partial(_attribute, scheme, data), "fences", "fenced", MOST_ATTRIBUTES)


def _attribute(scheme: InterquartileRange, data: Dataset, index: int) -> Document:
    column = data.column(index)
    known = np.flatnonzero(~np.isnan(column))
    limits = quartiles_of(column)
    outlier, extreme = scheme.flags(limits, column)
    found = f"{counted(int(outlier.sum()), 'outlier')}, {counted(int(extreme.sum()), 'extreme value')}"
    document: Document = [Heading(f"{shortened(data.attributes[index].name)}: {found}")]
    if not len(known):
        return [*document, Paragraph("It has no values, and so no quartiles.")]
    document += _quartiles(np.sort(column[known]), limits)
    lower, upper, width = number(limits.lower), number(limits.upper), number(limits.range)
    document += [Equation("IQR", "Q3 − Q1", f"{upper} − {operand(limits.lower)}", width), Heading("The fences", 3)]
    for name, factor in (("Outlier", scheme.outlier_factor), ("Extreme", scheme.extreme_values_factor)):
        low, high = map(number, limits.fences(factor))
        times = number(factor)
        document.append(Equation(f"{name} below", f"Q1 − {times} × IQR", f"{lower} − {times} × {width}", low))
        document.append(Equation(f"{name} above", f"Q3 + {times} × IQR", f"{upper} + {times} × {width}", high))
    if scheme.outlier_factor != 1.5:
        document.append(Paragraph("For the fences of a box plot, set outlierFactor (-O) to 1.5.", aside=True))
    if scheme.output_offset_multiplier:
        first = column[known[:1]]
        numbers = Fraction(f"{number(first[0])} − {operand(limits.median)}", width)
        with np.errstate(all="ignore"):  # the range may be 0
            offset = figure(limits.offsets(first)[0])
        name = f"Offset of row {data.row_name(known[0])}"
        document.append(Equation(name, Fraction("value − median", "IQR"), numbers, offset))
    if not len(rows := np.flatnonzero(outlier | extreme)):
        return [*document, Paragraph("No value lies beyond a fence.")]

    def line(place: int) -> list[str]:
        row = rows[place]
        return [data.row_name(row), number(column[row]), *("yes" if each[row] else "no" for each in (outlier, extreme))]

    table = first_lines(["Row", "Value", "Outlier", "Extreme value"], len(rows), line)
    return [*document, Heading("The rows beyond them", 3), *table]


def _quartiles(values: Floats, quartiles: tuple[float, ...]) -> Document:
    """`values` are sorted."""
    listed = f": {', '.join(map(number, values))}" if len(values) <= 2 * MOST_LINES else ""
    document: Document = [Paragraph(f"The quartiles are read from the {counted(len(values), 'sorted value')}{listed}.")]
    for name, places, quartile in zip(("Q1", "Median", "Q3"), quartile_places(len(values)), quartiles, strict=True):
        formula = " + ".join(f"value no. {place + 1}" for place in places)
        if len(places) == 1:
            document.append(Equation(name, formula, "", number(quartile)))
        else:
            numbers = Fraction(" + ".join(map(operand, values[places])), "2")
            document.append(Equation(name, Fraction(formula, "2"), numbers, number(quartile)))
    remark = "These places are Weka's. Books have several rules for quartiles, and may take a neighbouring value."
    return [*document, Paragraph(remark, aside=True)]
