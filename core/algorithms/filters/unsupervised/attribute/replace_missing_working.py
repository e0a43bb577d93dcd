"""Which cells are filled in, and with what."""

from functools import partial

import numpy as np

from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.algorithms.filters.working_parts import MOST_ATTRIBUTES, first_lines, mean_working, number
from core.dataset.summary import known_values, summarize
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.explain.hooks import StepWorking, step_working
from core.support.errors import counted, shortened


@step_working.register
def _working(scheme: ReplaceMissingValues, data: Dataset) -> StepWorking:
    with_gaps = [index for index in scheme.chosen(data) if data.has_missing[index]]
    return StepWorking(with_gaps, partial(_attribute, scheme, data), "replacements", "filled in", MOST_ATTRIBUTES)


def _attribute(scheme: ReplaceMissingValues, data: Dataset, index: int) -> Document:
    attribute = data.attributes[index]
    gaps = np.flatnonzero(np.isnan(data.column(index)))
    [(_, (typical,))] = scheme.converted(data, index, np.array([np.nan]))
    shown = shortened(attribute.text(typical))
    values, weights = known_values(data, index)
    document: Document = [Heading(f"{shortened(attribute.name)}: {counted(len(gaps), 'missing value')}")]
    if not weights.any():
        stand_in = "its first label" if attribute.is_nominal else "0"
        document.append(Paragraph(f"No known value counts, so the filter takes {stand_in}."))
    elif attribute.is_nominal:
        document += _mode(data, index, shown)
    else:
        document.append(Paragraph(f"Each becomes the mean of the {counted(len(values), 'known value')}."))
        document.append(mean_working(values, weights, typical))
    cells = first_lines(["Row", "Before", "After"], len(gaps), lambda line: [data.row_name(gaps[line]), "?", shown])
    return [*document, Heading("The cells", 3), *cells]


def _mode(data: Dataset, index: int, mode: str) -> Document:
    labels = data.attributes[index].labels
    counts = summarize(data, index).label_weights
    order = np.argsort(-counts, kind="stable")
    tie = " Of those that tie, the one declared first is taken." if (counts == counts.max()).sum() > 1 else ""
    return [
        Paragraph(f"Each becomes the mode, which is the most frequent label.{tie}"),
        *first_lines(
            ["Label", "Rows"], len(order), lambda line: [shortened(labels[order[line]]), number(counts[order[line]])]
        ),
        Equation("Mode", "", "", mode),
    ]
