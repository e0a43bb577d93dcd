"""The Test options panel of Classify, and the part of it that Cluster shares."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QGroupBox, QRadioButton

from core.dataset.headers import matching_note, misfit
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.scheme.option_types import Integer, Real
from core.support.errors import OptionError, counted, shortened
from explorer.scheme_editor.number_field import NumberField
from explorer.state.context import Context
from explorer.tabs.common.more_options import MoreOptions, MoreOptionsDialog
from explorer.tabs.common.supplied_set import SuppliedSetDialog
from explorer.widgets.basics import MARGIN, button, label, set_role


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


class ModePanel(SuppliedSetPanel):
    def __init__(self, context: Context) -> None:
        super().__init__("Test options", context)
        self.more = MoreOptions()
        names = ("Use training set", "Supplied test set", "Cross-validation", "Percentage split")
        self._training, self._supplied, self._folded, self._split = choices = [QRadioButton(name) for name in names]
        self._folds = NumberField(Integer(label="Folds", least=2), str(CrossValidation.folds))
        self._percent = NumberField(Real(label="%", above=0, below=100), str(PercentageSplit.percent))

        grid = QGridLayout(self)
        grid.setContentsMargins(MARGIN, 6, MARGIN, MARGIN)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for line, choice in zip((0, 1, 3, 4), choices, strict=True):
            grid.addWidget(choice, line, 0)
            choice.toggled.connect(self._refresh)
        grid.addWidget(self._set, 1, 1, 1, 2)
        grid.addWidget(self._test_set_name, 2, 0, 1, 3)
        for line, field in ((3, self._folds), (4, self._percent)):
            grid.addWidget(label(field.accessibleName(), "muted"), line, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, line, 2)
            field.textChanged.connect(self.changed)
        grid.addWidget(button("More options...", self._show_more), 5, 0, 1, 3)
        self._folded.setChecked(True)

    def mode(self) -> Mode:
        """Raises OptionError if something that the chosen mode needs is missing or not valid."""
        if self._folded.isChecked():
            return CrossValidation(self._folds.value(), self.more.seed)
        if self._split.isChecked():
            return PercentageSplit(self._percent.value(), self.more.seed, self.more.preserve_order)
        if self._training.isChecked():
            return TrainingSet()
        return self._needed_test_set()

    def _refresh(self) -> None:
        for choice, control in ((self._folded, self._folds), (self._split, self._percent)):
            control.setEnabled(choice.isChecked())
        self._show_test_set(self._supplied.isChecked())

    def _show_more(self) -> None:
        dialog = MoreOptionsDialog(self, self._context, self.more)
        dialog.chosen.connect(self._use_more)
        dialog.open()

    def _use_more(self, more: MoreOptions) -> None:
        self.more = more
        self.changed.emit()
