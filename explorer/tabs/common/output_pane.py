"""The right half of a tab: a run's text, other pages about it, and any note about its score."""

from collections.abc import Callable

from PySide6.QtWidgets import QGroupBox, QTabWidget, QWidget

from core.results.base import Caveat
from core.results.run import Run
from core.scheme.base import Family
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.viewers.pages.base import Page
from explorer.viewers.shapes import PAGES, offered
from explorer.widgets.basics import MARGIN, column
from explorer.widgets.notice import Notice, Offer
from explorer.widgets.report_view import ReportView


class OutputPane(QGroupBox):
    def __init__(self, context: Context, family: Family, title: str, offer: Callable[[Caveat], Offer | None]) -> None:
        super().__init__(title)
        self._offer = offer
        self._run: Run | None = None
        self._pages = {kind.page(context): kind for kind in PAGES if kind.family is family}
        self._filled: dict[QWidget, Run] = {}  # the run that each page shows
        self._text, self._note = ReportView(title), Notice()
        self._text.setPlaceholderText("Choose a scheme and press Start.")
        self._chosen: QWidget = self._text
        self._tabs = QTabWidget(tabBarAutoHide=True)
        self._tabs.setObjectName("pages")
        self._tabs.addTab(self._text, "Text")
        for page, kind in self._pages.items():
            self._tabs.setTabEnabled(self._tabs.addTab(page, kind.title), False)
        self._tabs.tabBarClicked.connect(self._note_choice)
        self._tabs.currentChanged.connect(self._fill_page)
        layout = column(self._note, self._tabs, grow=self._tabs)
        layout.setContentsMargins(MARGIN, 4, MARGIN, MARGIN)
        self.setLayout(layout)

    def show_run(self, run: Run | None) -> None:
        self._run = None  # so that no page is filled until the front one is chosen
        shapes = {page: offered(run, *kind.shapes) for page, kind in self._pages.items() if run}
        suited = {page: shape for page, shape in shapes.items() if shape is not None and page.suits(shape)}
        front = self._chosen if self._chosen in suited else self._text
        caveat = run.request.caveat(run.source) if run and run.result else None
        notes = [caveat.message] if caveat else []
        notes += run.result.remarks if run and run.result else ()
        for page, shape in suited.items():
            remark, is_urgent = page.remark(shape)
            notes += [remark] if remark else []
            front = page if is_urgent else front
        role = "warning" if caveat and caveat.is_warning else ""
        self._note.tell(" ".join(notes), role, caveat and self._offer(caveat))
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
        if self._run and isinstance(page, Page) and self._filled.get(page) is not self._run:
            self._filled[page] = self._run
            page.show_shape(offered(self._run, *self._pages[page].shapes), self._run.full_title)
            if self._pages[page].has_sums:
                request = self._run.request
                for view in page.findChildren(DocumentView):
                    view.offer_exercise(request.data, f"Apply {request.scheme.short_name()} to this data by hand.")
