"""The tree as it has been drawn so far. A click chooses the node to work on."""

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.scheme.shapes.tree import Tree
from explorer.state.theme import Theme
from explorer.viewers.tree.canvas import ZOOM_STEP, NodeItem, TreeCanvas
from explorer.widgets.basics import MARGIN, button, column, discard, label, row
from explorer.widgets.image_buttons import zoom_buttons
from explorer.widgets.legend import Legend


class TreePage(QWidget):
    node_chosen = Signal(int)

    def __init__(self, theme: Theme, tree: Tree, on_node: list[QAction], on_tree: list[QAction]) -> None:
        """The actions are for a node's menu, and for that of the background."""
        super().__init__()
        self._theme = theme
        self._on_node = on_node
        self._on_tree = on_tree
        self.canvas = self._canvas_for(tree)
        self._legend = Legend()
        zooms = zoom_buttons(lambda factor: self.canvas.zoom_by(factor), ZOOM_STEP)
        tools = row(*map(_button_for, on_node), None, *zooms, button("Fit to Screen", self._fit))
        hint = label("Click a node, then split it on the Data Visualizer tab.", "muted")
        key = row(self._legend, hint, grow=self._legend)
        self._layout = column(tools, self.canvas, key, grow=self.canvas, margin=MARGIN)
        self.setLayout(self._layout)

    def show_tree(self, tree: Tree, node: int) -> None:
        if tree is not self.canvas.picture.tree:
            old = self.canvas
            self.canvas = self._canvas_for(tree)
            self._layout.replaceWidget(old, self.canvas)
            discard(old)
            QTimer.singleShot(0, self, self._fit)  # once the canvas has its size
        self._legend.show_key(self.canvas.picture.key)
        with QSignalBlocker(self.canvas):
            self.canvas.choose(node)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        self.canvas.fit()

    def _canvas_for(self, tree: Tree) -> TreeCanvas:
        canvas = TreeCanvas(self._theme, tree)
        canvas.node_chosen.connect(self.node_chosen)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._show_menu)
        return canvas

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(item := self.canvas.itemAt(position), NodeItem):
            self.canvas.choose(item.box.node)
            menu.addActions(self._on_node)
            menu.addSeparator()
        menu.addActions(self._on_tree)
        menu.addSeparator()
        menu.addAction("Center on Top Node", self.canvas.centre_on_top)
        menu.addAction("Fit to Screen", self._fit)
        menu.addAction("Auto Scale", self.canvas.natural_size)
        menu.popup(self.canvas.viewport().mapToGlobal(position))


def _button_for(action: QAction) -> QWidget:
    widget = button(action.text(), action.trigger)
    action.enabledChanged.connect(widget.setEnabled)
    return widget
