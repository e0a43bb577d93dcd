"""One page of help at a time, with links between pages and a way back."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from core.support.errors import OptionError
from explorer.help.manual import MANUAL_FOLDER, Page, manual_pages, page_html
from explorer.help.reference import INDEX, index_page, scheme_page
from explorer.state.context import Context
from explorer.state.theme import FIXED_FAMILIES, Colours

_MARGIN, _MOST_MARKS = 18, 300


class PageView(QTextBrowser):
    """Qt follows the links and keeps the history, and asks `loadResource` for each page."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setAccessibleName("Help page")
        self.document().setDocumentMargin(_MARGIN)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or fitting pictures could toggle it
        self.textChanged.connect(lambda: self.setExtraSelections([]))
        context.theme.changed.connect(self._restyle)
        self._restyle()

    def go_to(self, link: str) -> None:
        self.setSource(QUrl(f"help:/{link}"), QTextDocument.ResourceType.HtmlResource)

    def doSetSource(self, name: QUrl | str, _kind: QTextDocument.ResourceType | None = None) -> None:
        super().doSetSource(name, QTextDocument.ResourceType.HtmlResource)  # Qt would take `.md` for Markdown

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return self._picture(QUrl(name).path().lstrip("/"))
        return f"<html><body>{page_html(self._page(QUrl(name).fileName()))}</body></html>"

    def mark(self, words: list[str]) -> None:
        """Highlight the words, and scroll to the first place that has the first."""
        marks: list[QTextEdit.ExtraSelection] = []
        for word in words:
            found = QTextCursor(self.document())
            while len(marks) < _MOST_MARKS and not (found := self.document().find(word, found)).isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = found
                mark.format.setBackground(QColor("#ffe27a"))
                mark.format.setForeground(QColor("black"))
        self.setExtraSelections(marks)
        if marks:
            start = QTextCursor(marks[0].cursor)
            start.clearSelection()
            self.setTextCursor(start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _page(self, name: str) -> Page:
        registry = self._context.registry
        if name == INDEX:
            return index_page(registry)
        try:
            return manual_pages().get(name) or scheme_page(registry.find(name), registry)
        except OptionError:
            return Page(name, "# There is no such page")

    def _picture(self, name: str) -> QImage:
        """No wider than the page. Qt would scale it roughly, or not at all."""
        whole, ratio = QImage(str(MANUAL_FOLDER / name)), self.devicePixelRatioF()
        width = max(1, min(whole.width(), self.viewport().width() - 2 * _MARGIN - 2))
        if whole.isNull():
            return whole
        fitted = whole.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def _fit_pictures(self) -> None:
        document, image = self.document(), QTextDocument.ResourceType.ImageResource
        names = {each.toImageFormat().name() for each in document.allFormats() if each.isImageFormat()}
        for name in names:
            document.addResource(image, document.baseUrl().resolved(QUrl(name)), self._picture(name))
        if names:
            document.markContentsDirty(0, document.characterCount())

    def _restyle(self) -> None:
        self.document().setDefaultStyleSheet(_style(self._context.theme.colours))
        if not self.source().isEmpty():
            position = self.verticalScrollBar().value()
            self.reload()
            self.verticalScrollBar().setValue(position)


def _style(colours: Colours) -> str:
    fixed = ", ".join(f"'{family}'" for family in FIXED_FAMILIES)
    return f"""
        h1 {{ font-size: x-large; }}
        h2 {{ font-size: large; margin-top: 22px; }}
        h3 {{ font-size: medium; margin-top: 16px; }}
        p, li {{ line-height: 125%; }}
        p.picture {{ line-height: 100%; }}
        a {{ color: {colours.link}; }}
        code, pre {{ font-family: {fixed}; }}
        pre {{ white-space: pre-wrap; margin: 0; }}
        table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }}
        th, td {{ border-bottom: 1px solid {colours.line}; }}
        th {{ color: {colours.muted}; text-align: left; }}
        td.code {{ background-color: {colours.window}; border: none; }}
    """
