"""Which 0/1 attributes take the place of a nominal one, and what each label becomes."""

from functools import partial

import numpy as np

from core.algorithms.filters.indicators import Binarizer
from core.algorithms.filters.supervised.attribute.nominal_to_binary import ranked_labels
from core.algorithms.filters.working_parts import MOST_ATTRIBUTES, MOST_LINES, first_lines, mean_working, number
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph
from core.explain.hooks import StepWorking, step_working
from core.support.errors import counted, shortened

_MOST_COLUMNS = 6


@step_working.register
def _working(scheme: Binarizer, data: Dataset) -> StepWorking:
    write = partial(_attribute, scheme, data)
    return StepWorking(scheme.chosen(data), write, "0/1 attributes", "converted", MOST_ATTRIBUTES)


def _attribute(scheme: Binarizer, data: Dataset, index: int) -> Document:
    labels = data.attributes[index].labels
    is_ranked = scheme.is_supervised and not data.class_attribute.is_nominal
    codes = ranked_labels(data, index)[0] if is_ranked else list(range(len(labels)))
    columns = scheme.converted(data, index, np.array(codes[:MOST_LINES], dtype=np.float64))
    sizes = f"{counted(len(labels), 'label')}, {counted(len(columns), 'new attribute')}"
    document: Document = [Heading(f"{shortened(data.attributes[index].name)}: {sizes}")]
    if is_ranked:
        document += _ranking(data, index)
    elif len(columns) < len(labels):
        rule = "Two labels need only one attribute, which is 1 for the second. transformAllValues (-A) gives one each."
        document.append(Paragraph(rule))
    else:
        document.append(Paragraph("Each label gets an attribute, which is 1 in the rows that have it, and else 0."))
    shown = columns[:_MOST_COLUMNS]

    def line(place: int) -> list[str]:
        return [shortened(labels[codes[place]], 30), *(new.text(values[place]) for new, values in shown)]

    document += first_lines(["Label", *(shortened(new.name, 30) for new, _ in shown)], len(codes), line)
    if len(shown) < len(columns):
        document.append(Paragraph(f"The table has the first {len(shown)} of the new attributes.", aside=True))
    if scheme.binary_attributes_nominal:
        document.append(Paragraph("With binaryAttributesNominal (-N), 0 and 1 are the labels f and t.", aside=True))
    if data.has_missing[index]:
        document.append(Paragraph("A missing value is missing in every new attribute.", aside=True))
    return document


def _ranking(data: Dataset, index: int) -> Document:
    labels = data.attributes[index].labels
    codes, means = ranked_labels(data, index)
    target = shortened(data.class_attribute.name)
    document: Document = [
        Paragraph(
            f"The class is numeric, so the labels are ranked by their rows' mean {target}. A label that no row has "
            "counts as average. Each new attribute is 1 for the labels from one place of the ranking onwards."
        ),
        *first_lines(
            ["Label", f"Mean {target}"],
            len(codes),
            lambda place: [shortened(labels[codes[place]], 30), number(means[codes[place]])],
        ),
    ]
    for code in codes[:1]:
        rows = (data.column(index) == code) & ~np.isnan(data.class_values)
        if data.weights[rows].any():
            document.append(Paragraph(f"For {shortened(labels[code])}:"))
            document.append(mean_working(data.class_values[rows], data.weights[rows], means[code]))
    return document
