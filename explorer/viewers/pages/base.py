"""A view of a finished run, beside its text."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from explorer.state.context import Context
from explorer.viewers.document import ChosenDocument, DocumentView
from explorer.widgets.basics import column

_Shape = TypeVar("_Shape")


class Page(QWidget, Generic[_Shape]):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context

    def suits(self, shape: _Shape) -> bool:
        return True

    def show_shape(self, shape: _Shape, title: str) -> None:
        """Called only once the page is looked at. `title` is the run's."""
        raise NotImplementedError

    def remark(self, shape: _Shape) -> tuple[str, bool]:
        """Something to say above the pages, and whether this page should then come forward."""
        return "", False


class DocumentPage(Page[_Shape]):
    """A page with one document."""

    name = "Working"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = DocumentView(context, self.name)
        self.setLayout(column(self._view))


class ChoicePage(Page[_Shape]):
    """A page with a list of documents to choose from, labelled `prompt`."""

    name = "Working"
    prompt: str

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._content = ChosenDocument(context, self.prompt, self.name)
        self.setLayout(column(self._content))
