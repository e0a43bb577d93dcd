"""What the test options of Classify and Cluster share: the supplied test set."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGroupBox

from core.dataset.headers import matching_note, misfit
from core.evaluation.modes import SuppliedTestSet
from core.support.errors import OptionError, counted, shortened
from explorer.state.context import Context
from explorer.tabs.common.supplied_set import SuppliedSetDialog
from explorer.widgets.basics import button, label, set_role


class SuppliedSetPanel(QGroupBox):
    """Ways to test, of which one is a supplied test set. A subclass lays out `_set` and `_test_set_name`."""

    changed = Signal()

    def __init__(self, title: str, context: Context) -> None:
        super().__init__(title)
        self._context = context
        self._test_set: SuppliedTestSet | None = None
        self._set = button("Set...", self._choose_test_set)
        self._test_set_name = label(role="muted", wrap=True)
        self._test_set_name.setAccessibleName("Test set")
        context.workspace.data_changed.connect(self._describe_test_set)

    @property
    def test_set(self) -> SuppliedTestSet | None:
        """The one that was chosen with Set..., whichever way of testing is selected now."""
        return self._test_set

    def _needed_test_set(self) -> SuppliedTestSet:
        if self._test_set is None:
            raise OptionError("There is no test set yet. Choose one with Set...")
        return self._test_set

    def _refresh(self) -> None:
        raise NotImplementedError

    def _show_test_set(self, is_chosen: bool) -> None:
        self._set.setEnabled(is_chosen)
        self._test_set_name.setVisible(is_chosen and self._test_set is not None)
        self.changed.emit()

    def _choose_test_set(self) -> None:
        dialog = SuppliedSetDialog(self, self._context, self._test_set)
        dialog.opened.connect(self._use_test_set)
        dialog.open()

    def _use_test_set(self, test_set: SuppliedTestSet) -> None:
        self._test_set = test_set
        self._describe_test_set()
        self._refresh()

    def _describe_test_set(self) -> None:
        training = self._context.workspace.data
        if self._test_set is None:
            return
        assert self._test_set.file is not None
        path, data = self._test_set.file.path, self._test_set.data
        fault = verdict = ""
        if training is not None:  # a loaded model can be tested with no data open
            fault = misfit(training, data)
            verdict = "It does not fit." if fault else matching_note(training, data) or "It fits."
        self._test_set_name.setText(f"{shortened(path.name, 36)}, {counted(len(data), 'instance')}. {verdict}")
        set_role(self._test_set_name, "error" if fault else "muted")
