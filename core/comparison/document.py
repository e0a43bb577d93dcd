"""A comparison as a part of a report."""

from collections.abc import Sequence

from core.comparison.curves import first_overlay
from core.comparison.rows import BEST, POOREST, Group
from core.comparison.table import Comparison
from core.documents.blocks import Document, Figure, Heading, Paragraph
from core.documents.maths import Strong
from core.errors import listed
from core.runs.base import Run
from core.scheme.base import Family


def comparison_document(runs: Sequence[Run]) -> Document:
    """The table, and for each data set the best, the poorest and the ROC curves of its first class.

    Results that are not a classifier's are passed over. The document is empty if fewer than two remain.
    """
    classified = [run for run in runs if run.family is Family.CLASSIFIER]
    if len(classified) < 2:
        return []
    comparison = Comparison.of(classified)
    document: Document = [Heading("Comparison"), *comparison.blocks()]
    for group in comparison.groups:
        if len(group.scored) > 1:
            document += [Heading(group.name, 3), _verdicts(group)]
            if picture := first_overlay(group):
                document.append(Figure(picture, f"ROC curves on {group.name}, for the class {picture.label}"))
    return document


def _verdicts(group: Group) -> Paragraph:
    best, poorest = listed(group.judged(BEST)), listed(group.judged(POOREST))
    if not best:
        return Paragraph("The results tie.")
    return Paragraph(("Best: ", Strong(best), ". Poorest: ", Strong(poorest), "."))
