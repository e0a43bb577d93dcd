"""The Test options of the Classify tab."""

from dataclasses import replace

from PySide6.QtWidgets import QRadioButton

from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, TrainingSet
from core.results.saved import MoreOptions, TabSettings
from explorer.scheme_editor.number_field import FOLDS, PERCENT, NumberField
from explorer.state.context import Context
from explorer.tabs.classify.more_options import MoreOptionsDialog
from explorer.tabs.common.mode_panel import SuppliedSetPanel
from explorer.widgets.basics import button


class ModePanel(SuppliedSetPanel):
    def __init__(self, context: Context) -> None:
        super().__init__("Test options", context)
        self.more = MoreOptions()
        names = ("Use training set", "Supplied test set", "Cross-validation", "Percentage split")
        self._training, self._supplied, self._folded, self._split = choices = [QRadioButton(name) for name in names]
        self._folds = NumberField(FOLDS, str(CrossValidation.folds))
        self._percent = NumberField(PERCENT, str(PercentageSplit.percent))

        grid = self._grid
        for line, choice in zip((0, 1, 3, 4), choices, strict=True):
            grid.addWidget(choice, line, 0)
            choice.toggled.connect(self._refresh)
        grid.addWidget(self._set, 1, 1, 1, 2)
        grid.addWidget(self._test_set_name, 2, 0, 1, 3)
        self._add_field(3, self._folds)
        self._add_field(4, self._percent)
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

    def noted(self, settings: TabSettings) -> TabSettings:
        return replace(super().noted(settings), more=self.more)

    def restore(self, settings: TabSettings) -> None:
        self.more = settings.more or MoreOptions()
        super().restore(settings)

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
