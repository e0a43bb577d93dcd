"""A document laid out by Qt's text engine, for the screen or for paper."""

import re
from functools import cache
from html import escape

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPalette,
    QPyTextObject,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from core.documents.blocks import Block, Document, Figure, Suggestion
from core.documents.illustrated import DOTS_PER_PIXEL, Illustrated, png_size
from core.documents.markup import Markup, Palette
from core.documents.maths import Fraction, Rich, plain
from core.support.direction import MARK
from explorer.state.text_size import text_scale
from explorer.state.theme import FIXED_FAMILIES

_BAR_OVERHANG = 2
_TALLEST_FIGURE = 880  # so that one fits on a page with its heading
_LONGEST_UNBROKEN = 30  # characters in a cell
_DIGIT = re.compile(r"\d")
_LINKS = {"copy": "Copy image", "save": "Save image", "report": "To report"}
_OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"


class Typeset(QTextDocument):
    """With `links`, it is for the screen: figures follow the size of text, and a table too wide for it scrolls.

    Each figure is then followed by the links `copy:N`, `save:N` and `report:N`.

    A suggestion is followed by `change:N`, with its position in the document.
    """

    def __init__(
        self, content: Illustrated, font: QFont, ink: QColor, inks: Palette, links: bool = False, style: str = ""
    ) -> None:
        super().__init__()
        self.setDefaultFont(font)
        self.setUndoRedoEnabled(False)
        families = ", ".join(f"'{family}'" for family in FIXED_FAMILIES)
        self.setDefaultStyleSheet(f"{inks.style_sheet()} pre {{ font-family: {families}; }} {style}")
        self._insets = _InlineImages(content, font, ink, text_scale() if links else 1)
        self.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject.value, self._insets)
        self.setHtml(_InlineMarkup(self._insets, links, content.document).document(content.document))


def selected_text(selection: QTextCursor) -> str:
    """The selection as plain text, in which a fraction is `9/14`."""
    copy = QTextDocument()
    QTextCursor(copy).insertFragment(selection.selection())
    while not (inset := copy.find(_OBJECT)).isNull():
        inset.insertText(inset.charFormat().stringProperty(QTextFormat.Property.ImageAltText), QTextCharFormat())
    return copy.toPlainText().replace(MARK, "")


class _InlineMarkup(Markup):
    """Qt cannot stack a fraction within a line. So fractions, like figures, are images that `_InlineImages` paints."""

    def __init__(self, insets: "_InlineImages", links: bool, document: Document) -> None:
        self._insets, self._links, self._figure_count = insets, links, 0
        self._document = document

    def _block(self, block: Block) -> str:
        if not (self._links and isinstance(block, Suggestion)):
            return super()._block(block)
        link = f'<a href="change:{self._document.index(block)}">{escape(block.action)}</a>'
        return f'<p class="aside">{self.rich(block.content)} {link}</p>'

    def cell_style(self, content: Rich) -> str:
        """To make a table fit, Qt would break a number or a word at any character."""
        text = plain(content)
        stays_whole = len(text) <= _LONGEST_UNBROKEN and (" " not in text or _DIGIT.search(text))
        return ' style="white-space: nowrap"' if self._links and stays_whole else ""

    def fraction(self, fraction: Fraction) -> str:
        self._insets.fractions.append((self.rich(fraction.top), self.rich(fraction.bottom)))
        source = f"fraction:{len(self._insets.fractions) - 1}"
        return f'<img src="{source}" alt="{escape(plain(fraction))}" style="vertical-align: middle">'

    def figure(self, figure: Figure) -> str:
        number, self._figure_count = self._figure_count, self._figure_count + 1
        links = " ·".join(f' <a href="{kind}:{number}">{text}</a>' for kind, text in _LINKS.items()) * self._links
        return f'<p><img src="figure:{number}"><br><span class="aside">{escape(figure.caption)}</span>{links}</p>'


class _InlineImages(QPyTextObject):
    def __init__(self, content: Illustrated, font: QFont, ink: QColor, scale: float) -> None:
        super().__init__()
        self._font, self._ink = font, ink
        self._scale = scale
        self._pngs = content.images
        self._decoded = cache(QImage.fromData)  # each only when it comes into view
        self.fractions: list[tuple[str, str]] = []
        self._parts: dict[str, QTextDocument] = {}

    def intrinsicSize(self, document: QTextDocument, position: int, form: QTextFormat) -> QSizeF:
        kind, _, number = form.toImageFormat().name().partition(":")
        if kind == "fraction":
            top, bottom = (self._part(html).size() for html in self.fractions[int(number)])
            return QSizeF(max(top.width(), bottom.width()) + 4 * _BAR_OVERHANG, top.height() + bottom.height() + 1)
        size = QSizeF(*png_size(self._pngs[int(number)])) / DOTS_PER_PIXEL
        tallest = _TALLEST_FIGURE * self._scale
        fits = [(document.textWidth() - 4 * document.documentMargin()) / size.width(), tallest / size.height()]
        return size * min([self._scale, *(factor for factor in fits if factor > 0)])

    def drawObject(
        self, painter: QPainter, place: QRectF | QRect, document: QTextDocument, position: int, form: QTextFormat
    ) -> None:
        kind, _, number = form.toImageFormat().name().partition(":")
        space = QRectF(place)
        painter.save()
        if kind == "fraction":
            self._draw_fraction(painter, space, *map(self._part, self.fractions[int(number)]))
        else:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(space, self._decoded(self._pngs[int(number)]))
        painter.restore()

    def _draw_fraction(self, painter: QPainter, space: QRectF, top: QTextDocument, bottom: QTextDocument) -> None:
        bar = round(space.top() + top.size().height())
        painter.fillRect(QRectF(space.left() + _BAR_OVERHANG, bar, space.width() - 2 * _BAR_OVERHANG, 1), self._ink)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette()
        context.palette.setColor(QPalette.ColorRole.Text, self._ink)
        for part, y in ((top, space.top()), (bottom, bar + 1)):
            painter.translate(corner := QPointF(space.center().x() - part.size().width() / 2, y))
            part.documentLayout().draw(painter, context)
            painter.translate(-corner)

    def _part(self, html: str) -> QTextDocument:
        """The top or the bottom of a fraction, which may have fractions of its own."""
        if html not in self._parts:
            self._parts[html] = part = QTextDocument(documentMargin=0, defaultFont=self._font)
            part.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject.value, self)
            part.setHtml(html)
        return self._parts[html]
