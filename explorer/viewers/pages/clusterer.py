"""The page of a clusterer's result."""

from core.results.cluster import ClustererResult
from core.support.errors import shortened
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.viewers.pages.base import Page
from explorer.widgets.basics import column


class ClusteringPage(Page[ClustererResult]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = DocumentView(context)
        self.setLayout(column(self._view))

    def suits(self, result: ClustererResult) -> bool:
        return result.evaluation is not None

    def show_shape(self, result: ClustererResult, title: str) -> None:
        self._view.work_out(result.working)

    def remark(self, result: ClustererResult) -> tuple[str, bool]:
        data = result.request.data
        if data.class_index in (None, *result.saved.ignored) or not data.class_attribute.is_nominal:
            return "", False
        name = shortened(data.class_attribute.name, 30)
        return f"'{name}' helped to form these clusters. To leave it out, use Classes to clusters evaluation.", False
