"""The window behind Visualize tree."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.evaluation.classification import Evaluation
from core.scheme.shapes.tree import Tree
from core.support.errors import counted
from explorer.state.context import Context
from explorer.viewers.tree.canvas import MOST_EXPANDED, ZOOM_STEP, TreeCanvas
from explorer.viewers.tree.node_pane import NodePane
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, panel, row
from explorer.widgets.image_buttons import ImageButtons, zoom_buttons
from explorer.widgets.legend import Legend
from explorer.widgets.panes import splitter

_SMALL_TREE = 20  # nodes
_WORKING_WIDTH = 660


class TreeWindow(SideWindow):
    def __init__(
        self, parent: QWidget, context: Context, title: str, tree: Tree, evaluation: Evaluation | None
    ) -> None:
        super().__init__(parent, title, QSize(1300, 860) if len(tree) > _SMALL_TREE else QSize(1180, 680))
        self.canvas = canvas = TreeCanvas(context.theme, tree)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        canvas.addAction("Center on Top Node", canvas.centre_on_top)
        canvas.addAction("Fit to Screen", QKeySequence("0"), canvas.fit)
        canvas.addAction("Auto Scale", canvas.natural_size)
        canvas.addAction("Expand all", canvas.expand_all)
        zooms = zoom_buttons(canvas.zoom_by, ZOOM_STEP)
        self._hint, legend = label("Click a node for its working.", "muted"), Legend()
        self._hint.setToolTip("Scroll to zoom, and drag to move. The arrow keys go from node to node.")
        self._pane = NodePane(context, tree, evaluation)
        self._working = panel("Working", column(self._pane))
        self._toggle = button(
            "Show working", lambda: self._hide_working() if self._working.isVisible() else canvas.choose(0)
        )
        images = ImageButtons(context, canvas.viewport(), lambda: (canvas.picture, "tree"))
        fit = button("Fit to Screen", canvas.fit)
        expand = button(
            "Expand all", canvas.expand_all, tip=f"Up to {MOST_EXPANDED:,} nodes. Each has a knob of its own."
        )
        tools = row(*zooms, fit, expand, self._toggle, None, images)
        size = f"{counted(len(tree), 'node')}, {counted(tree.leaf_count, 'leaf', 'leaves')}"
        drawing = panel(f"Tree View ({size})", column(canvas, row(legend, self._hint, grow=legend), grow=canvas))
        self._halves = splitter(drawing, self._working)
        self._working.hide()
        canvas.node_chosen.connect(self._show_working)
        self.setLayout(column(tools, self._halves, grow=self._halves, margin=MARGIN))
        legend.show_key(canvas.picture.key)
        canvas.setFocus()
        QTimer.singleShot(0, self, canvas.first_view)  # once the canvas has its size
        self._pane.show_node(0)  # unseen, so that the root's working is ready for the first click

    def _show_working(self, node: int) -> None:
        if self._working.isHidden():
            self._working.show()
            self._toggle.setText("Hide working")
            self._halves.setSizes([self._halves.width() - _WORKING_WIDTH, _WORKING_WIDTH])
            self._hint.hide()
            QTimer.singleShot(0, self, lambda: self.canvas.close_in_on(node))  # once the canvas has its new size
        self._pane.show_node(node)
        self.canvas.setFocus()

    def _hide_working(self) -> None:
        self._working.hide()
        self._hint.show()
        self._toggle.setText("Show working")
        self.canvas.choose(None)
        QTimer.singleShot(0, self, self.canvas.first_view)
