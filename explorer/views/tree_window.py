"""The window behind Visualize tree."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.errors import counted
from core.runs.classify import ClassifyOutput
from explorer.context import Context
from explorer.views.tree_canvas import ZOOM_STEP, TreeCanvas
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, panel, row
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.legend import Legend

_LEAST_RECOGNISABLE_ZOOM = 0.15


class TreeWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, output: ClassifyOutput) -> None:
        tree = output.model.drawable_tree()
        assert tree is not None
        super().__init__(parent, title, QSize(1300, 860) if len(tree) > 20 else QSize(940, 620))
        self.canvas = canvas = TreeCanvas(context.theme, tree)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        canvas.addAction("Center on Top Node", canvas.centre_on_top)
        canvas.addAction("Fit to Screen", QKeySequence("Ctrl+0"), canvas.fit)
        canvas.addAction("Auto Scale", self._natural_size)
        canvas.addAction("Expand all", canvas.expand_all)
        zoom_in = button("Zoom in", lambda: canvas.zoom_by(ZOOM_STEP))
        zoom_out = button("Zoom out", lambda: canvas.zoom_by(1 / ZOOM_STEP))
        zoom_in.setShortcut(QKeySequence.StandardKey.ZoomIn)
        zoom_out.setShortcut(QKeySequence.StandardKey.ZoomOut)
        hint, legend = label("Scroll to zoom. Drag to move.", "muted"), Legend()
        images = ImageButtons(context, canvas.viewport(), lambda: (canvas.picture, "tree"))
        tools = row(
            zoom_in,
            zoom_out,
            button("Fit to Screen", canvas.fit),
            button("Expand all", canvas.expand_all),
            None,
            images,
        )
        size = f"{counted(len(tree), 'node')}, {counted(tree.leaf_count, 'leaf', 'leaves')}"
        self.setLayout(
            column(
                tools,
                panel(f"Tree View ({size})", column(canvas, row(legend, hint, grow=legend), grow=canvas)),
                margin=MARGIN,
            )
        )
        legend.show_key(canvas.picture.key)
        canvas.setFocus()
        QTimer.singleShot(0, self, self._first_view)  # once the canvas has its size

    def _first_view(self) -> None:
        self.canvas.fit()
        if self.canvas.zoom < _LEAST_RECOGNISABLE_ZOOM:
            self._natural_size()

    def _natural_size(self) -> None:
        self.canvas.zoom_by(1 / self.canvas.zoom)
        self.canvas.centre_on_top()
