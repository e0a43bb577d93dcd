"""A list for choosing the class. Every tab has one, and they all show the one class of the workspace."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from core.dataset.attribute import Attribute
from explorer.state.workspace import Workspace
from explorer.widgets.basics import drop_down


def class_list(workspace: Workspace, caption: str = "({kind}) {name}", offer_none: bool = False) -> QComboBox:
    widget = drop_down("Class")
    widget.setPlaceholderText("No class")
    extra = ["No class"] if offer_none else []
    listed: tuple[Attribute, ...] = ()

    def refresh() -> None:
        nonlocal listed
        if (data := workspace.data) is None:
            return
        with QSignalBlocker(widget):
            if data.attributes is not listed:
                listed = data.attributes
                widget.clear()
                widget.addItems(extra + [caption.format(kind=each.kind.short, name=each.name) for each in listed])
            widget.setCurrentIndex(len(extra) + (-1 if data.class_index is None else data.class_index))

    widget.currentIndexChanged.connect(lambda at: workspace.set_class(at - len(extra) if at >= len(extra) else None))
    workspace.data_changed.connect(refresh)
    refresh()
    return widget
