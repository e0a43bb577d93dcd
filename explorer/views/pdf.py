"""A document on A4 pages. This runs in a worker, the only thing there that needs Qt."""

from collections.abc import Iterator, Sequence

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
    QTextBlock,
    QTextCursor,
    QTextFormat,
    QTextFrame,
)

from core.documents.illustrated import illustrated
from core.documents.markup import Inks
from core.formats.files import FilePath, write_bytes
from core.runs.base import Run
from core.runs.lab_report import lab_report
from core.runs.saved import Cover
from explorer.views.typeset import Typeset

_PAPER = QSizeF(840, 1188)  # in pixels of the layout
_MARGIN = 66
_BODY = _PAPER.shrunkBy(QMarginsF(_MARGIN, _MARGIN, _MARGIN, _MARGIN))
_LEAST_BELOW_HEADING = 130
_INK = QColor("#1d2130")
_STYLE = """
    h1 { font-size: xx-large; }
    h2 { font-size: x-large; color: #3b4acb; margin-top: 26px; }
    h3 { font-size: large; }
    pre { font-size: 10px; white-space: pre-wrap; }
"""


def save_pdf(report: tuple[Sequence[Run], Cover], path: FilePath) -> None:
    content, cover = illustrated(lab_report, *report), report[1]
    application = QGuiApplication(["pukeko"])  # fonts need one
    try:
        font = QFont(application.font())
        font.setPixelSize(13)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        write_bytes(path, [_printed(Typeset(content, font, _INK, Inks(), style=_STYLE), cover.title)])
    finally:
        application.shutdown()


def _printed(text: Typeset, title: str) -> bytes:
    text.setUseDesignMetrics(True)
    text.setPageSize(_BODY)
    _keep_together(text)
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(title)
    writer.setCreator("Pukeko")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(scale := writer.width() / _PAPER.width(), scale)
        for page in range(text.pageCount()):
            if page:
                writer.newPage()
            _draw_page(painter, text, page)
    return bytes(content.data().data())


def _draw_page(painter: QPainter, text: Typeset, page: int) -> None:
    painter.setFont(text.defaultFont())
    painter.setPen(QColor(Inks().muted))
    foot = QRectF(0, _PAPER.height() - _MARGIN, _PAPER.width(), _MARGIN)
    painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, f"{page + 1} / {text.pageCount()}")
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = QRectF(0, page * _BODY.height(), _BODY.width(), _BODY.height())
    context.palette = QPalette(_INK, _INK, _INK, _INK, _INK, _INK, QColor("white"))
    painter.save()
    painter.translate(_MARGIN, _MARGIN - context.clip.top())
    painter.setClipRect(context.clip)
    text.documentLayout().draw(painter, context)
    painter.restore()


def _keep_together(text: Typeset) -> None:
    """Qt would leave a heading at the foot of a page, or break an equation or a small table in two."""
    before, layout = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore, text.documentLayout()
    heading: QTextBlock | None = None
    for part in list(_parts(text)):
        space = layout.frameBoundingRect(part) if isinstance(part, QTextFrame) else layout.blockBoundingRect(part)
        if isinstance(part, QTextBlock) and part.blockFormat().headingLevel():
            heading = heading or part
            continue
        is_short = heading and space.bottom() - layout.blockBoundingRect(heading).top() < _LEAST_BELOW_HEADING
        if isinstance(part, QTextBlock) and (is_short or not part.text()):
            continue
        first = heading or part
        top = layout.blockBoundingRect(heading).top() if heading else space.top()
        is_broken = top // _BODY.height() != space.bottom() // _BODY.height()
        is_low = _BODY.height() - top % _BODY.height() < _BODY.height() / 3
        is_pushed_on = isinstance(part, QTextBlock) and part.layout().lineAt(0).y() > 0  # a figure that did not fit
        if is_broken and (is_low or is_pushed_on) and (heading or isinstance(part, QTextFrame)):
            if isinstance(first, QTextFrame):
                (frame_form := first.frameFormat()).setPageBreakPolicy(before)
                first.setFrameFormat(frame_form)
            else:
                (block_form := first.blockFormat()).setPageBreakPolicy(before)
                QTextCursor(first).setBlockFormat(block_form)
            text.markContentsDirty(0, text.characterCount())  # laying out only what changed loses paragraphs
        heading = None


def _parts(text: Typeset) -> Iterator[QTextBlock | QTextFrame]:
    """Paragraphs and tables, in order."""
    block = text.begin()
    while block.isValid():
        table = QTextCursor(block).currentTable()
        yield table or block
        block = text.findBlock(table.lastPosition() + 1) if table else block.next()
