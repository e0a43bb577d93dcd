"""The Visualize tab. It costs nothing while it is out of sight."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.dataset.table import Dataset
from explorer import tabs
from explorer.state.context import Context
from explorer.widgets.basics import column


class VisualizeTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._page: tabs.MatrixPage | None = None
        self._shown: Dataset | None = None
        context.workspace.data_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        data = self._context.workspace.data
        if data is None or data is self._shown or not self.isVisible():
            return
        if self._page is None:
            self._page = tabs.MatrixPage(self._context)
            self.setLayout(column(self._page))
        self._shown = data
        self._page.show_data(data)
