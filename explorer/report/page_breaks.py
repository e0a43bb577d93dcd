"""Where to cut a laid-out document into pages. Qt would strand a heading, or cut through a table's row."""

from bisect import bisect
from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextTable

_LEAST_BELOW_HEADING = 130
_TALLEST_UNBROKEN = 330  # table
_KEPT = 4  # lines
_ABOVE_CELL = 3  # its padding


def page_edges(text: QTextDocument, height: float) -> list[float]:
    """The top of each page, and the bottom of the last. Failing a good place on a page, any gap will do."""
    gaps = []
    good = []
    kept_until = 0.0
    was_heading = False
    for top, is_heading in _gaps(text):
        gaps.append(top)
        if top >= kept_until or (is_heading and not was_heading):
            good.append(top)
        if is_heading:
            kept_until = top + _LEAST_BELOW_HEADING
        was_heading = is_heading
    edges, end = [0.0], text.size().height()
    while (limit := edges[-1] + height - repeated_heading(text, edges[-1]).height()) < end:
        lowest = (places[bisect(places, limit) - 1] for places in (good, gaps) if places[0] <= limit)
        edges.append(next((place for place in lowest if place > edges[-1] + height / 8), limit))
    return [*edges, end]


def repeated_heading(text: QTextDocument, top: float) -> QRectF:
    """The place of the headings of the table that a page starts inside. Empty if it starts inside none."""
    for frame in text.rootFrame().childFrames():
        if isinstance(frame, QTextTable) and frame.format().headerRowCount() and frame.rows() > 1:
            first, second, last = (_top_of(text, frame, row) for row in (0, 1, frame.rows() - 1))
            if second <= top <= last:
                return QRectF(0, first, text.textWidth(), second - first)
    return QRectF()


def _gaps(text: QTextDocument) -> Iterator[tuple[float, bool]]:
    """Each place, from the top down, at which nothing would be cut through, and whether a heading follows."""
    layout, block = text.documentLayout(), text.begin()
    while block.isValid():
        if table := QTextCursor(block).currentTable():
            yield from ((top, False) for top in _table_gaps(text, table))
            block = text.findBlock(table.lastPosition() + 1)
            continue
        if block.text() and not _is_near_an_end(block):
            top = layout.blockBoundingRect(block).top()
            yield top, bool(block.blockFormat().headingLevel())
            yield from ((top + below, False) for below in _line_gaps(block))
        block = block.next()


def _is_near_an_end(block: QTextBlock) -> bool:
    """Whether this line of a listing is one of the first few or the last few of those between two blank lines."""

    def is_listed(line: QTextBlock) -> bool:
        return line.isValid() and bool(line.text().strip()) and line.begin().fragment().charFormat().fontFixedPitch()

    around = (block.document().findBlockByNumber(block.blockNumber() + step) for step in range(-_KEPT, _KEPT))
    return is_listed(block) and is_listed(block.previous()) and not all(map(is_listed, around))


def _line_gaps(block: QTextBlock) -> list[float]:
    """No line is left on its own."""
    lines = block.layout()
    return [lines.lineAt(line).y() for line in range(2, lines.lineCount() - 1)]


def _table_gaps(text: QTextDocument, table: QTextTable) -> Iterator[float]:
    is_long = text.documentLayout().frameBoundingRect(table).height() > _TALLEST_UNBROKEN
    return (_top_of(text, table, row) for row in [0, *(range(3, table.rows() - 1) if is_long else ())])


def _top_of(text: QTextDocument, table: QTextTable, row: int) -> float:
    cells = (table.cellAt(row, column).firstCursorPosition().block() for column in range(table.columns()))
    return min(text.documentLayout().blockBoundingRect(cell).top() for cell in cells) - _ABOVE_CELL
