"""The Help window: the contents and a search on the left, a page on the right."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from core.scheme.base import Family
from explorer.help.manual import manual_pages
from explorer.help.page_view import PageView
from explorer.help.reference import INDEX, INDEX_TITLE
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, named, panel, row

_LINK = Qt.ItemDataRole.UserRole


class HelpWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Pukeko Help", QSize(1120, 760))
        self._registry, self.view = context.registry, PageView(context)
        self._search = named("Search the help", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self._contents = named("Contents", QListWidget())
        self._contents.setObjectName("contents")
        self._contents.setWordWrap(True)
        self._contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._nothing = label("No page or scheme has all of those words.", "muted", wrap=True)
        back, forward = button("Back", self.view.backward), button("Forward", self.view.forward)
        for control, key, available in (
            (back, QKeySequence.StandardKey.Back, self.view.backwardAvailable),
            (forward, QKeySequence.StandardKey.Forward, self.view.forwardAvailable),
        ):
            control.setShortcut(QKeySequence(key))
            control.setEnabled(False)
            available.connect(control.setEnabled)
        side = panel("", column(self._search, self._nothing, self._contents, row(back, forward), grow=self._contents))
        side.setFixedWidth(scaled(270))
        page = panel("", column(self.view))
        self.setLayout(row(side, page, grow=page, margin=MARGIN))
        self.addAction("Search", QKeySequence.StandardKey.Find, self._search.setFocus)
        self._search.textChanged.connect(self._list_pages)
        self._search.returnPressed.connect(lambda: self._open(self._contents.item(0)))
        self._contents.currentItemChanged.connect(self._open)
        self.view.sourceChanged.connect(self._follow_page)
        self._list_pages()
        self._search.setFocus()

    def _list_pages(self) -> None:
        query = self._search.text().strip()
        entries = (entry for family in Family if query for entry in self._registry.search(query, family))
        found = {entry.full_name: entry.path for entry in entries}
        words = query.casefold().split()
        pages = [page for page in manual_pages().values() if all(word in page.markdown.casefold() for word in words)]
        pages.sort(key=lambda page: not all(word in page.title.casefold() for word in words))
        found |= {page.name: page.title for page in pages} | ({} if query else {INDEX: INDEX_TITLE})
        with QSignalBlocker(self._contents):
            self._contents.clear()
            for link, title in found.items():
                QListWidgetItem(title, self._contents).setData(_LINK, link)
        self._nothing.setVisible(not found)
        self._follow_page(self.view.source())

    def _open(self, item: QListWidgetItem | None) -> None:
        if item:
            self.view.go_to(item.data(_LINK))
            self._follow_page(self.view.source())  # if it was that page already, the words are still to be marked

    def _follow_page(self, page: QUrl) -> None:
        links = [self._contents.item(line).data(_LINK) for line in range(self._contents.count())]
        shown = page.fileName()
        with QSignalBlocker(self._contents):
            self._contents.setCurrentRow(links.index(shown) if shown in links else -1)
        self.view.mark(self._search.text().split())


def open_help(parent: QWidget, context: Context, link: str) -> None:
    """There is only one such window."""
    shown = [each for each in parent.findChildren(HelpWindow) if each.isVisible()]
    window = shown[0] if shown else HelpWindow(parent, context)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.view.go_to(link)
    window.raise_()
    window.activateWindow()
