"""A place in the window whose content is built only when it is first needed, so that the window starts quickly."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from explorer.widgets.basics import column

_Content = TypeVar("_Content", bound=QWidget)


class OnDemand(QWidget, Generic[_Content]):
    def __init__(self, build: Callable[[], _Content]) -> None:
        super().__init__()
        self._build = build

    @cached_property
    def content(self) -> _Content:
        self.setLayout(column(content := self._build()))
        return content

    def setVisible(self, visible: bool) -> None:
        if visible:
            _ = self.content
        super().setVisible(visible)
