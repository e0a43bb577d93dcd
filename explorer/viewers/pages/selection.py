"""The pages of a selection of attributes."""

from core.results.select import SelectionResult
from core.support.errors import shortened
from explorer.state.context import Context
from explorer.viewers.document import ChosenDocument, DocumentView
from explorer.viewers.pages.base import Page
from explorer.widgets.basics import column


class ChartPage(Page[SelectionResult]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = DocumentView(context, "Chart")
        self.setLayout(column(self._view))

    def show_shape(self, result: SelectionResult, title: str) -> None:
        self._view.work_out(result.figures)


class MeritPage(Page[SelectionResult]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._content = ChosenDocument(context, "The merit of")
        self.setLayout(column(self._content))

    def show_shape(self, result: SelectionResult, title: str) -> None:
        choices = {index: shortened(result.data.attributes[index].name) for index in result.explained}
        self._content.offer(choices, result.working_of)
