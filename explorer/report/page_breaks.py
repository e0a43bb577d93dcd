"""Where to cut a laid-out document into pages. Qt would strand a heading, or cut through a table's row."""

from bisect import bisect
from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextTable

_LEAST_BELOW_HEADING = 130
_TALLEST_UNBROKEN = 330  # table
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
    while (limit := edges[-1] + height) < end:
        lowest = (places[bisect(places, limit) - 1] for places in (good, gaps) if places[0] <= limit)
        edges.append(next((place for place in lowest if place > edges[-1] + height / 8), limit))
    return [*edges, end]


def _gaps(text: QTextDocument) -> Iterator[tuple[float, bool]]:
    """Each place, from the top down, at which nothing would be cut through, and whether a heading follows."""
    layout, block = text.documentLayout(), text.begin()
    while block.isValid():
        if table := QTextCursor(block).currentTable():
            yield from ((top, False) for top in _table_gaps(text, table))
            block = text.findBlock(table.lastPosition() + 1)
            continue
        if block.text():
            top = layout.blockBoundingRect(block).top()
            yield top, bool(block.blockFormat().headingLevel())
            yield from ((top + below, False) for below in _line_gaps(block))
        block = block.next()


def _line_gaps(block: QTextBlock) -> list[float]:
    """No line is left on its own."""
    lines = block.layout()
    return [lines.lineAt(line).y() for line in range(2, lines.lineCount() - 1)]


def _table_gaps(text: QTextDocument, table: QTextTable) -> Iterator[float]:
    layout = text.documentLayout()

    def top_of(row: int) -> float:
        cells = (table.cellAt(row, column).firstCursorPosition().block() for column in range(table.columns()))
        return min(layout.blockBoundingRect(cell).top() for cell in cells) - _ABOVE_CELL

    yield top_of(0)
    if layout.frameBoundingRect(table).height() > _TALLEST_UNBROKEN:
        yield from map(top_of, range(3, table.rows() - 1))
