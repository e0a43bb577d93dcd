"""The page of a clusterer's result."""

from PySide6.QtCore import QSignalBlocker

from core.results.cluster import ClustererResult
from core.support.errors import shortened
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.viewers.pages.base import Page
from explorer.widgets.basics import button, column, drop_down, holder, label, row


class ClusteringPage(Page[ClustererResult]):
    """The whole working, or one iteration or merge at a time."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = DocumentView(context)
        self._list = drop_down("Step", letters=18)
        self._previous = button("Previous", lambda: self._move(-1))
        self._next = button("Next", lambda: self._move(1), tip="Go through the working one step at a time")
        self._line = holder(row(label("Step"), self._list, self._previous, self._next, None))
        self._list.currentIndexChanged.connect(self._show_chosen)
        self.setLayout(column(self._line, self._view, grow=self._view))

    def suits(self, result: ClustererResult) -> bool:
        return result.evaluation is not None

    def show_shape(self, result: ClustererResult, title: str) -> None:
        self._result = result
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems(["All the working", *result.steps])
        self._line.setVisible(self._list.count() > 1)
        self._show_chosen()

    def _move(self, by: int) -> None:
        self._list.setCurrentIndex(self._list.currentIndex() + by)

    def _show_chosen(self) -> None:
        place = self._list.currentIndex()
        self._previous.setEnabled(place > 0)
        self._next.setEnabled(place < self._list.count() - 1)
        if place:
            self._view.work_out(self._result.working_of, place - 1)
        else:
            self._view.work_out(self._result.working)

    def remark(self, result: ClustererResult) -> tuple[str, bool]:
        data = result.request.data
        if data.class_index in (None, *result.saved.ignored) or not data.class_attribute.is_nominal:
            return "", False
        name = shortened(data.class_attribute.name, 30)
        return f"'{name}' helped to form these clusters. To leave it out, use Classes to clusters evaluation.", False
