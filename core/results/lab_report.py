"""The lab report: some results with their data, steps, output, figures and working, and the student's own words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from core.documents.blocks import Document, Heading, Listing, Paragraph, Table
from core.documents.illustrated import illustrated
from core.documents.maths import Strong, amount
from core.documents.text import document_text
from core.documents.web_page import web_page
from core.explain.hooks import step_working
from core.explain.prediction import case_working
from core.formats.opening import plain_name
from core.results.classify import ClassifierResult
from core.results.comparison.document import comparison_document
from core.results.comparison.names import run_name
from core.results.run import Run
from core.results.saved import Cover
from core.results.source import Source
from core.support import progress
from core.support.arrays import tally
from core.support.errors import counted, listed, shortened
from core.support.version import VERSION
from core.support.writing import FilePath, write_text

_MOST_LINES = 400
_MOST_LABELS = 12
_FEW = 3  # results, which need no table of contents
_MOST_WORKED = 3  # attributes of a step


def lab_report(runs: Sequence[Run], cover: Cover) -> Document:
    """The runs must have finished."""
    today = date.today()
    byline = filter(None, [cover.author, f"{today.day} {today:%B %Y}", f"made with Pukeko {VERSION}"])
    document: Document = [Heading(cover.title, 1), Paragraph(" · ".join(byline), aside=True)]
    document += _words(cover.introduction)
    comparison = comparison_document(runs)
    written = [run for run in runs if not (comparison and run.is_brief)]
    document += _contents(written) + comparison
    described: list[Source] = []
    worked: dict[str, int] = {}
    for number, run in enumerate(written, 1):
        with progress.stage((number - 1) / len(written), number / len(written), f"Writing up {run.title}"):
            # A model from a file comes without rows.
            if len(run.source.data) and not any(run.source.is_like(each) for each in described):
                described.append(run.source)
                document += _data(run.source, cover)
            document += _result(run, number, cover)
            if cover.has_working:
                document += _below(_new_working(run, number, worked))
    return document


def save_web_page(report: tuple[Sequence[Run], Cover], path: FilePath) -> None:
    write_text(path, [web_page(illustrated(lab_report, *report))])


def _words(text: str) -> Document:
    return [Paragraph(paragraph.strip("\n")) for paragraph in text.split("\n\n") if paragraph.strip()]


def _contents(runs: Sequence[Run]) -> Document:
    rows = [[str(number), _title(run), run.request.test, run.outcome] for number, run in enumerate(runs, 1)]
    return [Heading("Contents"), Table(["No.", "Result", "Test", "Outcome"], rows)] if len(runs) > _FEW else []


def _title(run: Run) -> str:
    return f"{run_name(run)} on {plain_name(run.source.path.name)}"


def _data(source: Source, cover: Cover) -> Document:
    data = source.data
    kinds = np.unique_counts([attribute.kind.value for attribute in data.attributes])
    types = ", ".join(f"{count} {kind}" for kind, count in zip(*kinds, strict=True))
    size = f"{counted(len(data), 'instance')} of {counted(len(data.attributes), 'attribute')} ({types})"
    summary = f"From {source.path.name}: {size}.{_classes(source)}"
    document: Document = [Heading(f"Data: {source.name}"), Paragraph(summary)]
    if source.steps:
        steps = [
            [str(number), str(step.filter or "An edit by hand"), step.change or "changed nothing"]
            for number, step in enumerate(source.steps, 1)
        ]
        document.append(Table(["Step", "Filter", "What it did"], steps))
    for step in source.steps if cover.has_working else ():
        if step.filter and (working := step_working(step.filter, step.before)):
            for index in working.attributes[:_MOST_WORKED]:
                document += _below(working.write(index))
            if (others := len(working.attributes) - _MOST_WORKED) > 0:
                document.append(Paragraph(f"The other {others} are {working.verb} alike.", aside=True))
    return document


def _classes(source: Source) -> str:
    data = source.data
    if data.class_index is None:
        return ""
    attribute = data.class_attribute
    known = data.labelled()
    if not attribute.is_nominal or len(attribute.labels) > _MOST_LABELS:
        return f" The class is {attribute.name}."
    weights = tally(known.classes, known.weights, data.class_count)
    counts = (f"{amount(size)} {shortened(label, 32)}" for label, size in zip(attribute.labels, weights, strict=True))
    return f" The class is {attribute.name}: {', '.join(counts)}."


def _result(run: Run, number: int, cover: Cover) -> Document:
    request = run.request
    result = run.result
    assert result is not None
    test = f" ({request.test})" if request.test else ""
    document: Document = [
        Heading(f"{number}. {_title(run)}"),
        Paragraph((f"{request.scheme}{test}: ", Strong(result.headline))),
        *_words(run.note),
    ]
    if caveat := request.caveat(run.source):
        document.append(Paragraph(caveat.message, aside=True))
    if cover.has_figures:
        document += result.figures()
    if cover.has_output:
        document += [Heading("Output", 3), Listing(_abridged(result.text))]
    return document


def _new_working(run: Run, number: int, worked: dict[str, int]) -> Document:
    """Without the sections that an earlier result has too. `worked` has the number of that result, by their text."""
    assert run.result is not None
    blocks = run.result.working(brief=True)
    if result := run.result_as(ClassifierResult):
        blocks += [block for case in run.cases for block in case_working(result.model, result.evaluation, case)]
    sections: list[Document] = []
    for block in blocks:
        if not sections or (isinstance(block, Heading) and block.level == 2):
            sections.append([])
        sections[-1].append(block)
    owners = [worked.setdefault(document_text(section), number) for section in sections]
    document = [block for section, owner in zip(sections, owners, strict=True) if owner == number for block in section]
    if earlier := [str(owner) for owner in sorted(set(owners) - {number})]:
        remark = f"Working that is the same as for result {listed(earlier)} is not repeated."
        document.append(Paragraph(remark, aside=True))
    return document


def _below(document: Document) -> Document:
    """With every heading one level lower."""
    return [replace(block, level=block.level + 1) if isinstance(block, Heading) else block for block in document]


def _abridged(text: str) -> str:
    lines = text.splitlines()
    half = _MOST_LINES // 2
    if len(lines) > _MOST_LINES:
        lines[half:-half] = ["", f"[{len(lines) - _MOST_LINES} lines are left out here]", ""]
    return "\n".join(lines)
