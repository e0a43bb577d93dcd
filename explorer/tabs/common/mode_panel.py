"""What the tabs' panels of test modes share: their grid, and the supplied test set."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QGroupBox

from core.dataset.headers import matching_note, misfit
from core.evaluation.modes import SuppliedTestSet
from core.support.errors import OptionError, counted, shortened
from explorer.scheme_editor.number_field import NumberField
from explorer.state.context import Context
from explorer.tabs.common.supplied_set import SuppliedSetDialog
from explorer.widgets.basics import MARGIN, button, label, named, set_role


class ModeGrid(QGroupBox):
    """A panel of test modes, which a subclass lays out in `_grid`."""

    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(MARGIN, 6, MARGIN, MARGIN)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)

    def _add_field(
        self, line: int, field: NumberField, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignRight
    ) -> None:
        self._grid.addWidget(label(field.accessibleName(), "muted"), line, 1, alignment)
        self._grid.addWidget(field, line, 2)
        field.textChanged.connect(self.changed)


class SuppliedSetPanel(ModeGrid):
    """Test modes, of which one is a supplied test set. A subclass lays out `_set` and `_test_set_name`."""

    def __init__(self, title: str, context: Context) -> None:
        super().__init__(title)
        self._context = context
        self.test_set: SuppliedTestSet | None = None
        """The one that was chosen with Set..., whichever mode is selected now."""
        self._set = button("Set...", self._choose_test_set)
        self._test_set_name = named("Test set", label(role="muted", wrap=True))
        context.workspace.data_changed.connect(self._describe_test_set)

    def _needed_test_set(self) -> SuppliedTestSet:
        if self.test_set is None:
            raise OptionError("There is no test set yet. Choose one with Set...")
        return self.test_set

    def _refresh(self) -> None:
        raise NotImplementedError

    def _show_test_set(self, is_chosen: bool) -> None:
        self._set.setEnabled(is_chosen)
        self._test_set_name.setVisible(is_chosen and self.test_set is not None)
        self.changed.emit()

    def _choose_test_set(self) -> None:
        dialog = SuppliedSetDialog(self, self._context, self.test_set)
        dialog.opened.connect(self._use_test_set)
        dialog.open()

    def _use_test_set(self, test_set: SuppliedTestSet) -> None:
        self.test_set = test_set
        self._describe_test_set()
        self._refresh()

    def _describe_test_set(self) -> None:
        training = self._context.workspace.data
        if self.test_set is None or self.test_set.file is None:
            return
        path, data = self.test_set.file.path, self.test_set.data
        fault = verdict = ""
        if training is not None:  # a loaded model can be tested with no data open
            fault = misfit(training, data)
            verdict = "It does not fit." if fault else matching_note(training, data) or "It fits."
        self._test_set_name.setText(f"{shortened(path.name, 36)}, {counted(len(data), 'instance')}. {verdict}")
        set_role(self._test_set_name, "error" if fault else "muted")
