"""The tests by which labels were merged."""

import math
from functools import partial

from core.algorithms.filters.bins_working import MOST_LINES
from core.algorithms.filters.supervised.attribute.merge_nominal_values import (
    MergeNominalValues,
    Merging,
    class_table,
    group_name,
    merging,
)
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table
from core.documents.maths import amount, figure
from core.explain.hooks import StepWorking, step_working
from core.support.errors import counted, shortened


@step_working.register
def _working(scheme: MergeNominalValues, data: Dataset) -> StepWorking:
    return StepWorking(scheme.chosen(data), partial(_attribute, scheme, data), "merges", "merged")


def _attribute(scheme: MergeNominalValues, data: Dataset, index: int) -> Document:
    attribute = data.attributes[index]
    level = scheme.significance_level
    table = class_table(data, index)
    found = merging(table, level)
    counts = [[shortened(label), *map(amount, line)] for label, line in zip(attribute.labels, table, strict=True)]
    tests = [
        [
            *(shortened(group_name(attribute, group)) for group in (test.first, test.second)),
            figure(test.chi_squared),
            f"{test.p:.3g}",
            "merge" if test.p > level else "stop",
        ]
        for test in found.tests
    ]
    sizes = f"{counted(len(attribute.labels), 'label')} in {counted(len(found.groups), 'group')}"
    yates = " With two classes, Yates's correction takes 0.5 off each difference." if data.class_count == 2 else ""
    return [
        Heading(f"{shortened(attribute.name)}: {sizes}"),
        Table(["Label", *map(shortened, data.class_attribute.labels)], counts[:MOST_LINES]),
        *_more(len(counts), "These are the first"),
        Heading("The pairs that were tested", 3),
        Paragraph(f"Each time, the pair with the least χ² is tested. It is merged if p is above {level:g}.{yates}"),
        Table(["Group", "Group", "χ²", "p", "Verdict"], tests[-MOST_LINES:]),
        *_more(len(tests), "These are the last"),
        Paragraph(_outcome(found, len(attribute.labels), level)),
    ]


def _more(count: int, start: str) -> Document:
    return [Paragraph(f"{start} {MOST_LINES} of {count}.", aside=True)] if count > MOST_LINES else []


def _outcome(found: Merging, label_count: int, level: float) -> str:
    if math.isnan(found.corrected_p):
        return "No pair differed significantly, so all the labels have become one."
    left = label_count - len(found.tests) + 1
    test = (
        f"The {left} groups that are left are tested together. Their p, times the number of ways to put "
        f"{label_count} labels into {left} groups, is {found.corrected_p:.3g}{' or more' * (found.corrected_p == 1)}."
    )
    if found.corrected_p <= level:
        return f"{test} That is significant, so they stay."
    return f"{test} That is above {level:g}, so the groups may be chance, and all the labels become one."
