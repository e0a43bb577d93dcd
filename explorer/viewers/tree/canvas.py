"""A tree on a canvas that can be zoomed and panned, and whose nodes open and close."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QStyleOptionGraphicsItem, QWidget

from core.figures import tree_layout as layout
from core.figures.colours import class_colour
from core.figures.pictures import TreePicture
from core.scheme.shapes.tree import Tree
from explorer.state.text_size import text_scale
from explorer.state.theme import Colours, Theme
from explorer.widgets.basics import tooltip

ZOOM_STEP = 1.25
MOST_EXPANDED, _MOST_AT_FIRST = 1000, 400  # nodes; more would hold up the window
_LEAST_ZOOM, _MOST_ZOOM, _MOST_FITTED_ZOOM = 0.01, 4.0, 1.4
_LEAST_RECOGNISABLE_ZOOM, _LEAST_READABLE_ZOOM = 0.15, 0.7
_KNOB = 7  # radius
_MARGIN = 20
_LEAST_DRAG = 6
_PAN_MARGIN = 3000  # empty canvas around the tree, so that any node can be dragged to the middle
_Anchor = QGraphicsView.ViewportAnchor


class TreeCanvas(QGraphicsView):
    node_chosen = Signal(int)

    def __init__(self, theme: Theme, tree: Tree) -> None:
        super().__init__()
        self._theme = theme
        self.picture = TreePicture(tree, layout.collapsed_to_top(tree) if len(tree) > _MOST_AT_FIRST else frozenset())
        self.nodes: dict[int, NodeItem] = {}
        self.chosen: int | None = None
        self._pressed_at = QPointF()
        self._scene = QGraphicsScene(self)
        self._font = QFont(self.font())
        self._font.setPixelSize(layout.FONT_SIZE)
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that widths hold at any zoom
        self.setScene(self._scene)
        self.setAccessibleName("Tree")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme.changed.connect(self._draw)
        theme.rescaled.connect(self.zoom_by)
        self._draw()

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_by(self, factor: float, anchor: _Anchor = _Anchor.AnchorViewCenter) -> None:
        self.setTransformationAnchor(anchor)
        factor = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM) / self.zoom
        self.scale(factor, factor)
        self._make_room()

    def fit(self) -> None:
        size = self.viewport().size()
        fitting = min(size.width() / self._bounds.width(), size.height() / self._bounds.height())
        self.zoom_by(min(fitting, _MOST_FITTED_ZOOM * text_scale()) / self.zoom)
        self.centerOn(self._bounds.center())

    def first_view(self) -> None:
        self.fit()
        if self.zoom < _LEAST_RECOGNISABLE_ZOOM:
            self.close_in_on(0)

    def close_in_on(self, node: int) -> None:
        """The whole tree if its labels can then be read, or else the part around this node."""
        self.fit()
        readable = _LEAST_READABLE_ZOOM * text_scale()
        if self.zoom < readable:
            self.zoom_by(readable / self.zoom)
            box, half = self.nodes[node].box, self.viewport().height() / 2 / self.zoom
            self.centerOn(box.x, max(box.top, half - _MARGIN))

    def natural_size(self) -> None:
        self.zoom_by(text_scale() / self.zoom)
        self.centre_on_top()

    def centre_on_top(self) -> None:
        self.centerOn(0, self.viewport().height() / 2 / self.zoom - _MARGIN)

    def expand_all(self) -> None:
        self._collapse(layout.collapsed_past(self.picture.tree, MOST_EXPANDED), keep_still=0)

    def choose(self, node: int | None) -> None:
        if node is not None and node not in self.nodes:
            self._collapse(self.picture.collapsed - set(self.picture.tree.path(node)[:-1]), keep_still=0)
        self.chosen = node
        self._mark_chosen()
        if node is not None:
            self.node_chosen.emit(node)
            self.ensureVisible(self.nodes[node], _MARGIN, _MARGIN)

    def _mark_chosen(self) -> None:
        for node, item in self.nodes.items():
            item.is_chosen = node == self.chosen
        self._scene.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter chooses the root. From then on, the arrow keys walk the tree."""
        tree, node = self.picture.tree, self.chosen
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return self.choose(node or 0)
        if node is None:
            return super().keyPressEvent(event)
        parent = max(0, int(tree.parents[node]))
        siblings = tree.children(parent) if node else range(1)
        moves: dict[int, int] = {
            Qt.Key.Key_Up: parent,
            Qt.Key.Key_Down: next(iter(tree.children(node)), node),
            Qt.Key.Key_Left: max(node - 1, siblings[0]),
            Qt.Key.Key_Right: min(node + 1, siblings[-1]),
        }
        return self.choose(moves[event.key()]) if event.key() in moves else super().keyPressEvent(event)

    def toggle(self, node: int) -> None:
        self._collapse(self.picture.collapsed ^ {node}, keep_still=node)

    def _collapse(self, collapsed: frozenset[int], keep_still: int) -> None:
        middle = self.mapToScene(self.viewport().rect().center())
        old_x = self.nodes[keep_still].box.x
        self.picture = TreePicture(self.picture.tree, collapsed)
        self._draw()
        self.centerOn(middle + QPointF(self.nodes[keep_still].box.x - old_x, 0))

    def _draw(self) -> None:
        tree, colours = self.picture.tree, self._theme.colours
        boxes = layout.lay_out(tree, QFontMetricsF(self._font).horizontalAdvance, self.picture.collapsed)
        self._scene.clear()
        lines = QPainterPath()
        for box in boxes[1:]:
            lines.addPolygon(QPolygonF([QPointF(*corner) for corner in box.connector()]))
        self._scene.addPath(lines, QPen(QColor(colours.faint), 1.2))
        self.nodes = {box.node: NodeItem(tree, box, self._font, colours) for box in boxes}
        for item in self.nodes.values():
            self._scene.addItem(item)
        self._mark_chosen()
        left, right, bottom = layout.extent(boxes)
        self._bounds = QRectF(left, 0, right - left, bottom).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        self._make_room()

    def _make_room(self) -> None:
        room = _PAN_MARGIN / self.zoom
        self.setSceneRect(self._bounds.adjusted(-room, -room, room, room))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and isinstance(item := self.itemAt(event.pos()), NodeItem):
            item.setToolTip(tooltip(self.picture.node_text(item.box.node)))  # too slow to write for all beforehand
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), _Anchor.AnchorUnderMouse)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item, point = self._inner_node_at(event), self.mapToScene(event.position().toPoint())
        if item and item.knob.adjusted(-4, -4, 4, 4).contains(point):
            self.toggle(item.box.node)
        else:
            self._pressed_at = event.position()
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        item, travel = self.itemAt(event.position().toPoint()), event.position() - self._pressed_at
        self._pressed_at = QPointF()
        is_click = event.button() == Qt.MouseButton.LeftButton and travel.manhattanLength() < _LEAST_DRAG
        if is_click and isinstance(item, NodeItem):
            self.choose(item.box.node)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if item := self._inner_node_at(event):
            self.toggle(item.box.node)

    def _inner_node_at(self, event: QMouseEvent) -> "NodeItem | None":
        item = self.itemAt(event.position().toPoint())
        is_left = event.button() == Qt.MouseButton.LeftButton
        return item if is_left and isinstance(item, NodeItem) and not item.box.is_leaf else None


class NodeItem(QGraphicsItem):
    """An oval for a test, a box for a leaf; above it, the condition that leads there."""

    def __init__(self, tree: Tree, box: layout.Box, font: QFont, colours: Colours) -> None:
        super().__init__()
        self._tree = tree
        self.box = box
        self._font = font
        self._colours = colours
        self.is_chosen = False
        self.body = QRectF(box.left, box.top, box.width, box.height)
        self.knob = QRectF(box.x - _KNOB, self.body.bottom() - _KNOB + 2, 2 * _KNOB, 2 * _KNOB)
        left = box.x - box.condition_width / 2
        self.condition = QRectF(left, box.condition_top, box.condition_width, layout.CONDITION_HEIGHT)
        self._bounds = self.body.united(self.knob).united(self.condition).adjusted(-2, -2, 2, 2)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        box = self.box
        colours = self._colours
        centre = Qt.AlignmentFlag.AlignCenter
        if box.condition:
            painter.fillRect(self.condition, QColor(colours.card))
        outline = colours.faint if box.is_leaf and not self.is_chosen else colours.link
        painter.setPen(QPen(QColor(outline), 3.5 if self.is_chosen else 1.2))
        painter.setBrush(QColor(colours.card if box.is_leaf else colours.selection))
        radius = 4 if box.is_leaf else layout.NODE_HEIGHT / 2
        painter.drawRoundedRect(self.body, radius, radius)
        for code, left, width in box.bar(self._tree):
            segment = QRectF(left, box.top + layout.BAR_TOP, width, layout.BAR_HEIGHT)
            painter.fillRect(segment, QColor(class_colour(code)))
        if not box.is_leaf:
            painter.setPen(QPen(QColor(outline), 1.2))
            painter.setBrush(QColor(colours.card))
            painter.drawEllipse(self.knob)
            middle = self.knob.center()
            for arm in [QPointF(3.5, 0)] + ([QPointF(0, 3.5)] if box.is_collapsed else []):
                painter.drawLine(middle - arm, middle + arm)
        painter.setFont(self._font)
        painter.setPen(QColor(colours.text))
        painter.drawText(QRectF(box.left, box.top, box.width, 2 * layout.CAPTION_MIDDLE), centre, box.caption)
        painter.drawText(self.condition, centre, box.condition)
        for x, y, line in box.placed_lines():
            place = QRectF(x, y - layout.LINE_HEIGHT / 2, box.width, layout.LINE_HEIGHT)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, line)
