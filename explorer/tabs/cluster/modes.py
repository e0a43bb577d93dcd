"""The Cluster mode panel, and the button Ignore attributes."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from core.evaluation.modes import ClassesToClusters, Mode, PercentageSplit, TrainingSet
from core.support.errors import listed
from explorer.scheme_editor.number_field import PERCENT, NumberField
from explorer.state.context import Context
from explorer.state.workspace import Workspace
from explorer.tabs.common.class_list import class_list
from explorer.tabs.common.mode_panel import SuppliedSetPanel
from explorer.widgets.attribute_picker import AttributePicker
from explorer.widgets.basics import ElidedLabel, button, named, row, tick_box


class ClusterModePanel(SuppliedSetPanel):
    def __init__(self, context: Context) -> None:
        super().__init__("Cluster mode", context)
        names = ("Use training set", "Supplied test set", "Percentage split", "Classes to clusters evaluation")
        self._training, self._supplied, self._split, self._by_class = choices = [QRadioButton(name) for name in names]
        self._percent = NumberField(PERCENT, str(PercentageSplit.percent))
        self._classes = class_list(context.workspace)
        self.store = tick_box("Store clusters for visualization", True)

        grid = self._grid
        grid.addWidget(self._training, 0, 0)
        grid.addWidget(self._supplied, 1, 0)
        grid.addWidget(self._set, 1, 1, 1, 2)
        grid.addWidget(self._split, 3, 0)
        self._add_field(3, self._percent)
        for line, widget in {2: self._test_set_name, 4: self._by_class, 5: self._classes, 6: self.store}.items():
            grid.addWidget(widget, line, 0, 1, 3)
        for choice in choices:
            choice.toggled.connect(self._refresh)
        self._training.setChecked(True)

    def mode(self) -> Mode:
        """Raises OptionError if something that the chosen mode needs is missing or not valid."""
        if self._split.isChecked():
            return PercentageSplit(self._percent.value())
        if self._supplied.isChecked():
            return self._needed_test_set()
        return ClassesToClusters() if self._by_class.isChecked() else TrainingSet()

    def _refresh(self) -> None:
        self._percent.setEnabled(self._split.isChecked())
        self._classes.setEnabled(self._by_class.isChecked())
        self._show_test_set(self._supplied.isChecked())


class IgnoredAttributes(QWidget):
    """Ignored attributes are followed by name through filters, and forgotten when another file is opened."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._path, self.names = workspace, workspace.path, set[str]()
        self._button = button("Ignore attributes", self._ask, tip="Leave some attributes out of the clustering")
        self._summary = named("Ignored attributes", ElidedLabel("muted"))
        self.setLayout(row(self._button, self._summary, grow=self._summary))
        workspace.data_changed.connect(self._refresh)
        self._refresh()

    @property
    def indices(self) -> tuple[int, ...]:
        attributes = () if self._workspace.data is None else self._workspace.data.attributes
        return tuple(index for index, each in enumerate(attributes) if each.name in self.names)

    def ignore(self, indices: list[int]) -> None:
        self.ignore_named(self._workspace.source.data.attributes[index].name for index in indices)

    def ignore_named(self, names: Iterable[str]) -> None:
        self.names = set(names)
        self._refresh()
        self.changed.emit()

    def _ask(self) -> None:
        attributes = self._workspace.source.data.attributes
        picker = AttributePicker(self, attributes, self.indices, "Ignore attributes", "Attributes to ignore", least=0)
        picker.accepted.connect(lambda: self.ignore(picker.ticked))
        picker.open()

    def _refresh(self) -> None:
        if self._workspace.path != self._path:
            self._path, self.names = self._workspace.path, set()
        self._button.setEnabled(self._workspace.data is not None)
        names = [self._workspace.source.data.attributes[index].name for index in self.indices]
        self._summary.setText(listed(names) or "None is ignored")
