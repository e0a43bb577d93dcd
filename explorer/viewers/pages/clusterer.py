"""The page of a clusterer's result."""

from core.results.cluster import ClustererResult
from core.support.errors import shortened
from explorer.viewers.pages.base import DocumentPage


class ClusteringPage(DocumentPage[ClustererResult]):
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
