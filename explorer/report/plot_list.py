"""The plots and tables that were added to the lab report, with captions to edit."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.results.saved import KeptPlot, KeptTable
from explorer.state.workspace import Workspace
from explorer.widgets.basics import button, column, label, named, row

_THUMBNAIL = QSize(64, 40)


class PlotList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._list = named("Added plots", QListWidget())
        self._list.setIconSize(_THUMBNAIL)
        self._list.itemChanged.connect(self._keep_caption)
        self._hint = label(role="muted", wrap=True)
        self._remove = button("Remove", self._remove_current, "quiet")
        self.setLayout(column(self._list, row(self._hint, self._remove, grow=self._hint), grow=self._list))
        workspace.cover_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        plots = self._workspace.cover.plots
        with QSignalBlocker(self._list):
            self._list.clear()
            for plot in plots:
                image = QPixmap()
                if isinstance(plot, KeptPlot):
                    image.loadFromData(plot.picture.png.tobytes())
                item = QListWidgetItem(image, plot.caption, self._list)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self._list.setCurrentRow(len(plots) - 1)
        self._hint.setText(
            "Double-click a caption to change it." if plots else "Press To report beside a plot or a table."
        )
        self._remove.setVisible(bool(plots))

    def _put(self, place: int, *new: KeptPlot | KeptTable) -> None:
        cover = self._workspace.cover
        self._workspace.cover = replace(cover, plots=(*cover.plots[:place], *new, *cover.plots[place + 1 :]))

    def _keep_caption(self, item: QListWidgetItem) -> None:
        place = self._list.row(item)
        self._put(place, replace(self._workspace.cover.plots[place], caption=item.text()))

    def _remove_current(self) -> None:
        self._put(self._list.currentRow())
        self._refresh()
