"""Splitters and scroll areas, in the window's own style."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

from explorer.widgets.basics import SPACING, holder


def splitter(first: QWidget, second: QWidget, sizes: list[int] | None = None, vertical: bool = False) -> QSplitter:
    orientation = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    widget = QSplitter(orientation, childrenCollapsible=False, handleWidth=SPACING)
    widget.addWidget(first)
    widget.addWidget(second)
    if sizes:
        widget.setSizes(sizes)
    return widget


def scroll_area(layout: QLayout, takes_focus: bool = True) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    if not takes_focus:
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page := holder(layout))
    page.setObjectName("page")
    return area
