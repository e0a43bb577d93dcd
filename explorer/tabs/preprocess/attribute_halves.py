"""What Preprocess shows once data is open: the list of attributes, beside the one that is selected."""

from collections.abc import Callable

from PySide6.QtWidgets import QSplitter

from core.scheme.kinds.filter import Filter
from explorer.state.context import Context
from explorer.tabs.preprocess.attribute_list import AttributeList
from explorer.tabs.preprocess.selected_attribute import SelectedAttribute
from explorer.widgets.basics import SPACING


class AttributeHalves(QSplitter):
    def __init__(self, context: Context, apply: Callable[[Filter], None]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=SPACING)
        attributes, self.selected = AttributeList(context.workspace), SelectedAttribute(context)
        attributes.selected.connect(self.selected.show_attribute)
        attributes.step_wanted.connect(apply)
        self.addWidget(attributes)
        self.addWidget(self.selected)
        self.setSizes([4400, 5600])
        attributes.refresh()
