"""What Preprocess shows once data is open: the list of attributes, beside the one that is selected."""

from collections.abc import Callable

from PySide6.QtWidgets import QSplitter

from explorer.state.context import Context
from explorer.tabs.preprocess.attribute_list import AttributeList
from explorer.tabs.preprocess.selected_attribute import SelectedAttribute
from explorer.widgets.basics import SPACING


class AttributeHalves(QSplitter):
    def __init__(self, context: Context, remove: Callable[[list[int]], None]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=SPACING)
        attributes, self.selected = AttributeList(context.workspace), SelectedAttribute(context)
        attributes.selected.connect(self.selected.show_attribute)
        attributes.removal_wanted.connect(remove)
        self.addWidget(attributes)
        self.addWidget(self.selected)
        self.setSizes([4000, 6000])
        attributes.refresh()
