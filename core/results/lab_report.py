"""The lab report: some results with their data, steps, output, figures and working, and the student's own words."""

from collections.abc import Sequence
from datetime import date

from core import documents
from core.documents.blocks import Document, Figure, Heading, Listing, Paragraph, Table, below
from core.documents.illustrated import illustrated
from core.documents.maths import Strong
from core.documents.text import document_text
from core.documents.web_page import web_page
from core.evaluation.curves import threshold_curve
from core.evaluation.predictions import Predictions
from core.explain.prediction import case_working
from core.figures.charts import Chart
from core.figures.pictures import CurvePicture
from core.formats.opening import plain_name
from core.results.base import Result
from core.results.classify import ClassifierResult
from core.results.comparison.document import comparison_document
from core.results.comparison.names import run_names
from core.results.data_section import data_sections
from core.results.run import Run
from core.results.saved import Cover, KeptPlot, KeptTable
from core.scheme.base import Family
from core.scheme.shapes.offering import shape_of
from core.support import progress
from core.support.errors import listed, shortened
from core.support.version import VERSION
from core.support.writing import FilePath, write_bytes, write_text

_MOST_LINES = 400
_WIDEST_LINE = 360  # characters
_FEW_WIDE = 30  # lines
_FEW = 3  # results, which need no table of contents
_SUMMARY = "=== Summary ==="


def lab_report(runs: Sequence[Run], cover: Cover) -> Document:
    """The runs must have finished."""
    today = date.today()
    byline = filter(None, [cover.author, f"{today.day} {today:%B %Y}", f"made with Pukeko {VERSION}"])
    document: Document = [Heading(cover.title, 1), Paragraph(" · ".join(byline), aside=True)]
    document += _words(cover.introduction)
    comparison = comparison_document(runs, cover.label, cover.has_figures) if cover.has_comparison else []
    written = [run for run in runs if not (comparison and run.is_brief)]
    titles = {run: f"{name} on {plain_name(run.source.path.name)}" for run, name in run_names(runs).items()}
    if not comparison or any(run.family is not Family.CLASSIFIER for run in written):
        document += _contents(written, titles)
    with progress.stage(0, 0.1):
        document += data_sections([run.source for run in runs], cover) if cover.has_data else []
    document += _added(cover.plots)
    document += comparison
    worked: dict[str, int] = {}
    for number, run in enumerate(written, 1):
        with progress.stage((number - 1) / len(written), number / len(written), f"Writing up {run.title}"):
            document += [Heading(f"{number}. {titles[run]}"), *_result(run, cover, is_compared=bool(comparison))]
            document += below(_new_working(run, number, worked, cover))
    if conclusion := _words(cover.conclusion):
        document += [Heading("Conclusion"), *conclusion]
    return document


def _added(kept: Sequence[KeptPlot | KeptTable]) -> Document:
    document: Document = []
    for each in kept:
        if isinstance(each, KeptPlot):
            document.append(Figure(each.picture, each.caption))
        else:
            document += [Paragraph(each.caption), Table(each.headings, each.rows)]
    title = "Plots" if len(document) == len(kept) else "Tables and plots"
    return [Heading(title), *document] if kept else []


def save_web_page(report: tuple[Sequence[Run], Cover], path: FilePath) -> None:
    write_text(path, [web_page(illustrated(lab_report, *report))])


def save_word_document(report: tuple[Sequence[Run], Cover], path: FilePath) -> None:
    write_bytes(path, [documents.word_document(illustrated(lab_report, *report))])


def _words(text: str) -> Document:
    return [Paragraph(paragraph.strip("\n")) for paragraph in text.split("\n\n") if paragraph.strip()]


def _contents(runs: Sequence[Run], titles: dict[Run, str]) -> Document:
    rows = [[str(number), titles[run], run.request.test, run.outcome] for number, run in enumerate(runs, 1)]
    return [Heading("Contents"), Table(["No.", "Result", "Test", "Outcome"], rows)] if len(runs) > _FEW else []


def _result(run: Run, cover: Cover, is_compared: bool) -> Document:
    request = run.request
    result = run.result
    assert result is not None
    test = f" ({request.test})" if request.test else ""
    document: Document = [Paragraph((f"{request.scheme}{test}: ", Strong(result.headline))), *_words(run.note)]
    caveat = request.caveat(run.source)
    document += [Paragraph(each, aside=True) for each in [*([caveat.message] if caveat else []), *result.remarks]]
    if cover.has_figures:
        document += _figures(result, cover.label, is_compared)
    text = result.text
    if isinstance(result, ClassifierResult) and _SUMMARY in text and cover.has_model != cover.has_output:
        model, _, scores = text.rpartition(_SUMMARY)
        text = model[: model.rfind("\n===")] if cover.has_model else _SUMMARY + scores
    if cover.has_output or cover.has_model:
        document.append(Listing(_abridged(text)))
    return document


def _figures(result: Result, label: str, is_compared: bool) -> Document:
    """The comparison has every classifier's ROC curve, so a result need not have its own too."""
    figures = result.figures()
    predictions = shape_of(result, Predictions)
    if predictions is None or not predictions.is_nominal:
        return figures
    others: Document = [each for each in figures if not (isinstance(each, Figure) and isinstance(each.picture, Chart))]
    if is_compared or len(others) == len(figures):
        return others
    if label not in predictions.data.class_attribute.labels:
        return figures
    return [*others, Figure(CurvePicture(threshold_curve(predictions, label)), f"The ROC curve of the class {label}.")]


def _new_working(run: Run, number: int, worked: dict[str, int], cover: Cover) -> Document:
    """Without the sections that an earlier result has too. `worked` has the number of that result, by their text."""
    assert run.result is not None
    blocks = run.result.working(brief=True) if cover.has_working else []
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


def _abridged(text: str) -> str:
    """A wide line wraps, so fewer of those are kept."""
    lines = [shortened(line, _WIDEST_LINE) for line in text.splitlines()]
    half = _MOST_LINES // (2 if sum(len(line) == _WIDEST_LINE for line in lines) < _FEW_WIDE else 8)
    if len(lines) > 2 * half:
        lines[half:-half] = ["", f"[{len(lines) - 2 * half} lines are left out here]", ""]
    return "\n".join(lines)
