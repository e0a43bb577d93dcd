"""The filters applied so far, in a row. Those that were undone stay, grey, until another is applied."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QMenu

from core.support.errors import shortened
from explorer.state.context import Context
from explorer.tabs.preprocess.step_working import show_working, working_of
from explorer.viewers.copy_as import add_copy_items
from explorer.widgets.basics import tooltip


class StepList(QListWidget):
    change_wanted = Signal(int)
    move_wanted = Signal(int)
    """Undo or redo until this many steps are applied."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("steps")
        self.setAccessibleName("Applied steps")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setSpacing(2)
        self.setFixedHeight(self.fontMetrics().height() + 16)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._show_menu)
        self.customContextMenuRequested.connect(lambda point: self._show_menu(self.itemAt(point) or self.currentItem()))
        context.workspace.data_changed.connect(self._refresh)
        context.theme.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        workspace, colours = self._context.workspace, self._context.theme.colours
        self.clear()
        for position, step in enumerate(workspace.steps + workspace.undone):
            text = shortened(f"{position + 1}. {step.title}", 40)
            item = QListWidgetItem(text, self)
            item.setSizeHint(QSize(self.fontMetrics().horizontalAdvance(text) + 30, self.height() - 4))
            item.setForeground(QColor(colours.text if position < len(workspace.steps) else colours.faint))
            tip = f"{step.filter}\n\n{step} Click to change this step." if step.filter else str(step)
            item.setToolTip(tooltip(tip))
        self.setVisible(self.count() > 0)
        if workspace.steps:
            self.scrollToItem(self.item(len(workspace.steps) - 1))

    def _show_menu(self, item: QListWidgetItem | None) -> None:
        if item is None:
            return
        position, applied = self.row(item), len(self._context.workspace.steps)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if position < applied:
            if self._context.workspace.steps[position].filter:
                menu.addAction("Change this step...", partial(self.change_wanted.emit, position))
            if working_of(step := self._context.workspace.steps[position]):
                menu.addAction("Show working", partial(show_working, self, self._context, step))
            menu.addAction("Undo from this step on", partial(self.move_wanted.emit, position))
            menu.addSeparator()
            source = self._context.workspace.source.before_last(applied - position - 1, step.after)
            add_copy_items(menu, self, self._context, source, None)
        else:
            menu.addAction("Redo up to this step", partial(self.move_wanted.emit, position + 1))
        menu.popup(self.viewport().mapToGlobal(self.visualItemRect(item).bottomLeft() + QPoint(0, 2)))
