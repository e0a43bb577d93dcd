"""A document on A4 pages. This runs in a worker, the only thing there that needs Qt."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
)

from core.documents.illustrated import Illustrated, illustrated
from core.documents.markup import Palette
from core.results.lab_report import lab_report
from core.results.run import Run
from core.results.saved import Cover
from core.support import progress
from core.support.writing import FilePath, write_bytes
from explorer.report.page_breaks import page_edges, repeated_heading
from explorer.viewers.typeset import Typeset

_PAPER = QSizeF(840, 1188)  # in pixels of the layout
_MARGIN = 66
_BODY = _PAPER.shrunkBy(QMarginsF(_MARGIN, _MARGIN, _MARGIN, _MARGIN))
_INK = QColor("#1d2130")
_STYLE = """
    h1 { font-size: xx-large; }
    h2 { font-size: x-large; color: #3b4acb; margin-top: 26px; }
    h3 { font-size: large; }
    pre { font-size: 10px; white-space: pre-wrap; }
"""


def save_pdf(report: tuple[Sequence[Run], Cover], path: FilePath) -> None:
    with progress.stage(0, 0.8):
        content = illustrated(lab_report, *report)
    with progress.stage(0.8, 1, "Laying out the pages"):
        write_pdf(content, path)


def write_pdf(content: Illustrated, path: FilePath) -> None:
    application = QGuiApplication(["pukeko"])  # fonts need one
    try:
        font = QFont(application.font())
        font.setPixelSize(13)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        write_bytes(path, [_printed(Typeset(content, font, _INK, Palette(), style=_STYLE), content.title)])
    finally:
        application.shutdown()


def _printed(text: Typeset, title: str) -> bytes:
    text.setUseDesignMetrics(True)
    text.setTextWidth(_BODY.width())
    spans = list(pairwise(page_edges(text, _BODY.height())))
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(title)
    writer.setCreator("Pukeko")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(scale := writer.width() / _PAPER.width(), scale)
        for page, (top, bottom) in enumerate(spans):
            if page:
                writer.newPage()
            _draw_page(painter, text, QRectF(0, top, _BODY.width(), bottom - top), f"{page + 1} / {len(spans)}")
            progress.report(page / len(spans))
    return bytes(content.data().data())


def _draw_page(painter: QPainter, text: Typeset, part: QRectF, number: str) -> None:
    painter.setFont(text.defaultFont())
    painter.setPen(QColor(Palette().muted))
    foot = QRectF(0, _PAPER.height() - _MARGIN, _PAPER.width(), _MARGIN)
    painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, number)
    if not (heading := repeated_heading(text, part.top())).isEmpty():
        _draw_part(painter, text, heading, _MARGIN)
    _draw_part(painter, text, part, _MARGIN + heading.height())


def _draw_part(painter: QPainter, text: Typeset, part: QRectF, top: float) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = part.adjusted(0, 1, 0, -1)  # or the lines just outside would be in the file, unseen
    context.palette = QPalette(_INK, _INK, _INK, _INK, _INK, _INK, QColor("white"))
    painter.save()
    painter.translate(_MARGIN, top - part.top())
    painter.setClipRect(part)
    text.documentLayout().draw(painter, context)
    painter.restore()
