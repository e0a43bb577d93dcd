"""A comparison as a part of a report."""

from collections.abc import Container, Sequence
from dataclasses import replace

from core.documents.blocks import Document, Figure, Heading, Paragraph, Table
from core.documents.maths import Strong, plain
from core.results.comparison.curves import first_overlay
from core.results.comparison.rows import BEST, POOREST, Group
from core.results.comparison.table import DATA, SIZE, TEST, TIME, VERDICT, Comparison
from core.results.run import Run
from core.scheme.base import Family
from core.support.errors import listed


def comparison_document(runs: Sequence[Run], label: str = "", has_curves: bool = True) -> Document:
    """For each data set: its table, the best and the poorest, and the rates and ROC curves of one class.

    That is the class with this `label`, if the data has it, and otherwise the first.
    Results that are not a classifier's are passed over. The document is empty if fewer than two remain.
    """
    classified = [run for run in runs if run.family is Family.CLASSIFIER]
    if len(classified) < 2:
        return []
    comparison = Comparison.of(classified)
    document: Document = [Heading("Comparison"), Paragraph(comparison.key, aside=True)]
    document += comparison.warning_paragraphs()
    for group in comparison.groups:
        document += _section(group, label, has_curves)
    return document


def _section(group: Group, label: str, has_curves: bool) -> Document:
    """A page is narrow, so what all the rows have in common goes in the heading, not in columns."""
    own = Comparison([group])
    tests = {row.test for row in group.rows}
    common = {DATA: group.name} | ({TEST: tests.pop()} if len(tests) == 1 else {})
    document: Document = [Heading(", ".join(common.values()), 3), _without(own.table(), common)]
    document += own.reason_paragraphs()
    if len(group.ranked) > 1:
        document += [_verdicts(group), *map(Paragraph, own.significance)]
    label = label if group.target and label in group.target.labels else ""
    if len(group.scored) > 1 and (picture := first_overlay(group, label)):
        rates = Comparison.of([row.run for row in group.rows], picture.label)
        others = [DATA, TEST, SIZE, TIME, VERDICT, *(measure.heading for measure in group.measures)]
        document += [Paragraph(f"For the class {picture.label}:"), replace(_without(rates.table(), others), marks={})]
        caption = f"ROC curves on {group.name}. These, and their areas, are for the class {picture.label} alone."
        document += [Figure(picture, caption)] if has_curves else []
    return document


def _without(table: Table, headings: Container[str]) -> Table:
    kept = [column for column, heading in enumerate(table.headings) if plain(heading) not in headings]
    head, *rows = ([line[column] for column in kept] for line in (table.headings, *table.rows))
    marks = {(row, kept.index(column)): mark for (row, column), mark in table.marks.items() if column in kept}
    return Table(head, rows, marks)


def _verdicts(group: Group) -> Paragraph:
    best, poorest = listed(group.judged(BEST)), listed(group.judged(POOREST))
    if not best:
        return Paragraph("The results tie.")
    return Paragraph(("Best: ", Strong(best), ". Poorest: ", Strong(poorest), "."))
