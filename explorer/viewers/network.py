"""The window behind Visualize graph: a network, and the table of the node that is clicked."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPainterPath, QPen, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from core.compat.numbers import rounded
from core.figures.network import FONT_SIZE, NODE_HEIGHT, NetworkPicture
from core.scheme.shapes.network import Network
from core.support.arrays import Floats
from explorer.state.context import Context
from explorer.state.text_size import text_scale
from explorer.state.theme import Theme
from explorer.widgets.basics import MARGIN, SideWindow, button, column, drop_down, label, panel, row
from explorer.widgets.image_buttons import ImageButtons, zoom_buttons
from explorer.widgets.legend import Legend
from explorer.widgets.panes import splitter
from explorer.widgets.tables import TextRows, fit_columns, plain_table

_ZOOM_STEP = 1.25
_LEAST_ZOOM, _MOST_ZOOM, _MOST_FITTED_ZOOM = 0.05, 4.0, 1.4


class NetworkWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, network: Network) -> None:
        super().__init__(parent, title, QSize(1240, 700))
        self._network, picture = network, NetworkPicture.of(network)
        self.canvas = canvas = NetworkCanvas(context.theme, picture)
        self._node, self._title = drop_down("Node", picture.names, letters=20), label(role="strong", wrap=True)
        self._rows = TextRows()
        self._table = plain_table("Node table", self._rows)
        self._table.horizontalHeader().setStretchLastSection(False)
        self._node.currentIndexChanged.connect(self._show_node)
        canvas.node_chosen.connect(self._node.setCurrentIndex)
        legend, hint = Legend(), label("Click a node for its table.", "muted")
        images = ImageButtons(context, canvas.viewport(), lambda: (picture, "network"))
        tools = row(*zoom_buttons(canvas.zoom_by, _ZOOM_STEP), button("Fit to Screen", canvas.fit), None, images)
        drawing = panel("Graph", column(canvas, row(legend, hint, grow=legend), grow=canvas))
        details = column(row(label("Node"), self._node, None), self._title, self._table, grow=self._table)
        halves = splitter(drawing, panel("", details, "untitled"), [760, 460])
        self.setLayout(column(tools, halves, grow=halves, margin=MARGIN))
        legend.show_key(picture.key)
        self._node.setCurrentIndex(len(picture.names) - 1)
        self._show_node(self._node.currentIndex())
        QTimer.singleShot(0, self, canvas.fit)  # once the canvas has its size

    def _show_node(self, node: int) -> None:
        def cells(at: int) -> list[str]:
            assert table is not None
            return [*table.row_names[at], *(rounded(each, 4) for each in table.figures[at])]

        table = self._network.table(node)
        self.canvas.mark(node)
        self._title.setText(table.title if table else "This node only passes its value on.")
        self._rows.show_rows(table.headings if table else (), len(table.figures) if table else 0, cells)
        fit_columns(self._table)


class NetworkCanvas(QGraphicsView):
    node_chosen = Signal(int)

    def __init__(self, theme: Theme, picture: NetworkPicture) -> None:
        super().__init__()
        self._theme, self._picture, self._marked = theme, picture, 0
        self._scene = QGraphicsScene(self)
        self.bodies = [
            QRectF(x - width / 2, y - NODE_HEIGHT / 2, width, NODE_HEIGHT)
            for (x, y), width in zip(picture.centres.tolist(), picture.widths.tolist(), strict=True)
        ]
        self.setScene(self._scene)
        self.setSceneRect(_polygon(np.array(picture.bounds)).boundingRect())
        self.setAccessibleName("Graph")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        for corners, (colour, thickness) in zip(picture.arrows, picture.pens, strict=True):
            (path := QPainterPath()).addPolygon(_polygon(corners))
            self._scene.addPath(path, QPen(QColor(colour), thickness))
        for corners, (colour, _) in zip(picture.heads, picture.pens, strict=False):
            self._scene.addPolygon(_polygon(corners), Qt.PenStyle.NoPen, QColor(colour))
        theme.changed.connect(self._scene.update)
        theme.rescaled.connect(self.zoom_by)

    def mark(self, node: int) -> None:
        self._marked = node
        self._scene.update()
        self.ensureVisible(self.bodies[node], 0, 0)

    def zoom_by(self, factor: float) -> None:
        zoom = self.transform().m11()
        factor = min(max(zoom * factor, _LEAST_ZOOM), _MOST_ZOOM) / zoom
        self.scale(factor, factor)

    def fit(self) -> None:
        room, whole = self.maximumViewportSize() - QSize(4, 4), self.sceneRect()
        fitting = min(room.width() / whole.width(), room.height() / whole.height(), _MOST_FITTED_ZOOM * text_scale())
        self.zoom_by(fitting / self.transform().m11())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        colours, font = self._theme.colours, QFont(self.font())
        font.setPixelSize(FONT_SIZE)
        painter.setFont(font)
        for node, (body, name) in enumerate(zip(self.bodies, self._picture.names, strict=True)):
            painter.setPen(QPen(QColor(colours.link), 3.5 if node == self._marked else 1.2))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(body, NODE_HEIGHT / 2, NODE_HEIGHT / 2)
            painter.setPen(QColor(colours.text))
            painter.drawText(body, Qt.AlignmentFlag.AlignCenter, name)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(_ZOOM_STEP ** (event.angleDelta().y() / 120))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        for node, body in enumerate(self.bodies):
            if body.contains(point):
                self.node_chosen.emit(node)
        super().mousePressEvent(event)


def _polygon(corners: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in corners.tolist()])
