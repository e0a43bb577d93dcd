"""What a notebook shows for each object of the API. It is a document, so users' text stays text."""

from functools import singledispatch

import numpy as np

from core.api.images import Plot
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure, Listing, Paragraph, Table
from core.documents.illustrated import illustrated
from core.documents.maths import Strong
from core.documents.text import Working
from core.documents.web_page import embedded
from core.evaluation.curves import ThresholdCurve
from core.evaluation.predictions import Predictions
from core.experiments.choosing_k import ChoiceOfK
from core.experiments.curves import Curve
from core.experiments.layouts.grid import Style
from core.experiments.output import analysis_caption, analysis_table
from core.experiments.tested import Tested
from core.figures.overlay import CurveKind
from core.figures.pictures import CurvePicture
from core.results.base import Result
from core.results.classify import model_figures
from core.results.comparison.table import Comparison
from core.scheme.kinds.classifier import Model
from core.support.errors import counted, shortened

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 15, 20, 50
_MOST_LINES = 300
_GAP = "…"


def html_of(shown: object) -> str:
    return embedded(illustrated(document_of, shown))


@singledispatch
def document_of(shown: object) -> Document:
    return _listing(str(shown))


def _listing(text: str) -> Document:
    """The two ends of a long text, which for a report are the set-up and the scores."""
    lines = text.split("\n")
    if len(lines) <= _MOST_LINES:
        return [Listing(text)]
    gap = Paragraph(f"{len(lines) - _MOST_LINES:,} lines are left out here. Print it to see all.", aside=True)
    return [Listing("\n".join(lines[: _MOST_LINES // 3])), gap, Listing("\n".join(lines[-2 * _MOST_LINES // 3 :]))]


def _ends(count: int, most: int) -> list[int | None]:
    """Positions, with None for those that are left out."""
    return [*range(count)] if count <= most else [*range(most // 3), None, *range(count - most // 3, count)]


@document_of.register
def _table(data: Dataset) -> Document:
    rows, columns = _ends(len(data), _MOST_ROWS), _ends(len(data.attributes), _MOST_COLUMNS)
    few = data.take(np.array([row or 0 for row in rows], dtype=np.intp))
    headings, cells = [""], [[_GAP if row is None else data.row_name(row) for row in rows]]
    for index in columns:
        attribute = data.attributes[index or 0]
        texts = (shortened(attribute.text(value), _LONGEST_CELL) for value in few.column(index or 0).tolist())
        headings.append(_GAP if index is None else shortened(attribute.name, _LONGEST_CELL))
        cells.append([_GAP if None in (row, index) else text for row, text in zip(rows, texts, strict=True)])
    size = f": {counted(len(data), 'row')}, {counted(len(data.attributes), 'attribute')}."
    target = "" if data.class_index is None else f" The class is {data.class_attribute.name}."
    return [
        Paragraph((Strong(shortened(data.relation, 100)), size, target)),
        Table(headings, [*zip(*cells, strict=True)]),
    ]


@document_of.register
def _predictions(predictions: Predictions) -> Document:
    return _table(predictions.table())


@document_of.register
def _model(model: Model) -> Document:
    return [*model_figures(model), *_listing(str(model))]


@document_of.register
def _result(result: Result) -> Document:
    return [*_listing(result.text), *(Paragraph(each, aside=True) for each in result.remarks), *result.figures()]


@document_of.register
def _threshold_curve(curve: ThresholdCurve) -> Document:
    return [Figure(CurvePicture(curve, CurveKind.ROC.x, CurveKind.ROC.y))]


@document_of.register
def _curve(curve: Curve | ChoiceOfK) -> Document:
    return curve.document()


@document_of.register
def _comparison(comparison: Comparison) -> Document:
    return [*comparison.blocks()]


@document_of.register
def _analysis(tested: Tested) -> Document:
    analysis = tested.analysis
    remarks = (Paragraph(each, aside=True) for each in [analysis_caption(analysis), *analysis.remarks])
    return [analysis_table(analysis, Style("text", has_deviations=False)), *remarks]


@document_of.register
def _working(working: Working) -> Document:
    return working.document


@document_of.register
def _plot(plot: Plot) -> Document:
    return [Figure(plot.picture)]
