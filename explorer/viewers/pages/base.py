"""A view of a finished run, beside its text."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from explorer.state.context import Context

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
