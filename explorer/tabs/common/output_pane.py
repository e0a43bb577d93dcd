"""The right half of a tab: a run's text, other pages about it, and any note about its score."""

from collections.abc import Callable

from PySide6.QtWidgets import QGroupBox, QTabWidget, QWidget

from core.results.base import Caveat, Run
from explorer.widgets.basics import MARGIN, column
from explorer.widgets.notice import Notice, Offer
from explorer.widgets.report_view import ReportView


class Page(QWidget):
    """A view of a finished run, beside its text."""

    def suits(self, run: Run) -> bool:
        raise NotImplementedError

    def show_run(self, run: Run) -> None:
        """Called only once the page is looked at."""
        raise NotImplementedError

    def remark(self, run: Run) -> tuple[str, bool]:
        """Something to say above the pages, and whether this page should then come forward."""
        return "", False


class OutputPane(QGroupBox):
    def __init__(self, title: str, offer: Callable[[Caveat], Offer | None]) -> None:
        super().__init__(title)
        self._offer = offer
        self._run: Run | None = None
        self._pages: dict[Page, Run | None] = {}  # with the run that each one shows
        self._text, self._note = ReportView(title), Notice()
        self._text.setPlaceholderText("Choose a scheme and press Start.")
        self._chosen: QWidget = self._text
        self._tabs = QTabWidget(tabBarAutoHide=True)
        self._tabs.setObjectName("pages")
        self._tabs.addTab(self._text, "Text")
        self._tabs.tabBarClicked.connect(self._note_choice)
        self._tabs.currentChanged.connect(self._fill_page)
        layout = column(self._note, self._tabs, grow=self._tabs)
        layout.setContentsMargins(MARGIN, 4, MARGIN, MARGIN)
        self.setLayout(layout)

    def add_page(self, title: str, page: Page) -> None:
        self._pages[page] = None
        self._tabs.setTabEnabled(self._tabs.addTab(page, title), False)

    def show_run(self, run: Run | None) -> None:
        self._run = None  # until the pages are settled
        suited = [page for page in self._pages if run and run.output and page.suits(run)]
        front = self._chosen if self._chosen in suited else self._text
        self._note.hide()
        if run and run.output and (caveat := run.request.caveat(run.source)):
            self._note.tell(caveat.message, "warning", self._offer(caveat))
        for page in suited:
            assert run is not None
            remark, is_urgent = page.remark(run)
            if is_urgent or (remark and self._note.isHidden()):
                self._note.tell(remark)
            front = page if is_urgent else front
        for page in self._pages:
            self._tabs.setTabEnabled(self._tabs.indexOf(page), page in suited)
        self._tabs.setCurrentWidget(front)
        self._text.show_text(run.text if run else "", at_end=True)
        self._run = run
        self._fill_page()

    def _note_choice(self, position: int) -> None:
        if self._tabs.isTabEnabled(position) and (page := self._tabs.widget(position)):
            self._chosen = page

    def _fill_page(self) -> None:
        page = self._tabs.currentWidget()
        if self._run and isinstance(page, Page) and self._pages[page] is not self._run:
            self._pages[page] = self._run
            page.show_run(self._run)
