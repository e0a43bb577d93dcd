"""The pages of a selection of attributes."""

from core.results.select import SelectionResult
from core.support.errors import shortened
from explorer.viewers.pages.base import ChoicePage, DocumentPage


class ChartPage(DocumentPage[SelectionResult]):
    name = "Chart"

    def show_shape(self, result: SelectionResult, title: str) -> None:
        self._view.work_out(result.figures)


class MeritPage(ChoicePage[SelectionResult]):
    prompt = "The merit of"

    def show_shape(self, result: SelectionResult, title: str) -> None:
        choices = {index: shortened(result.outcome.header.attributes[index].name) for index in result.explained}
        self._content.offer(choices, result.working_of)
