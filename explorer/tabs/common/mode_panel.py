"""What the tabs' panels of test modes share: their grid, and the supplied test set."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QGroupBox

from core.dataset.headers import matching_note
from core.dataset.table import Dataset
from core.evaluation.modes import SuppliedTestSet
from core.results.base import THROUGH_THE_STEPS
from core.results.saved import TabSettings
from core.scheme.kinds.supplied import unseen_steps
from core.support.errors import OptionError, counted, listed, shortened
from explorer.scheme_editor.number_field import NumberField
from explorer.state.context import Context
from explorer.tabs.common.supplied_set import SuppliedSetDialog
from explorer.widgets.basics import MARGIN, button, column, holder, label, named, set_role, tick_box, tooltip

_RAW_TIP = (
    "Tick this for a raw file: it then goes through the filters as they were fitted on the training data. "
    "Without it, the file is used as it is, as in Weka."
)
_OWN = Qt.FindChildOption.FindDirectChildrenOnly  # not those of a dialog


class ModeGrid(QGroupBox):
    """A panel of test modes, which a subclass lays out in `_grid`."""

    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(MARGIN, 6, MARGIN, MARGIN)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)

    def noted(self, settings: TabSettings) -> TabSettings:
        """The settings, with this panel's added."""
        buttons = self.findChildren(QAbstractButton, options=_OWN)
        ticks = {each.text(): each.isChecked() for each in buttons if each.isCheckable()}
        fields = {each.accessibleName(): each.text() for each in self.findChildren(NumberField, options=_OWN)}
        return replace(settings, controls={**ticks, **fields})

    def restore(self, settings: TabSettings) -> None:
        for control in self.findChildren(QAbstractButton):
            if isinstance(is_checked := settings.controls.get(control.text()), bool):
                control.setChecked(is_checked)
        for field in self.findChildren(NumberField):
            field.setText(str(settings.controls.get(field.accessibleName(), field.text())))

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
        self._verdict = named("Test set", label(role="muted", wrap=True))
        self._is_raw = tick_box(THROUGH_THE_STEPS, ticked=False)
        self._is_raw.setToolTip(tooltip(_RAW_TIP))
        self._is_raw.clicked.connect(self.set_raw)
        self._test_set_name = holder(column(self._verdict, self._is_raw))
        context.workspace.data_changed.connect(self._describe_test_set)

    def noted(self, settings: TabSettings) -> TabSettings:
        return replace(super().noted(settings), test_set=self.test_set)

    def restore(self, settings: TabSettings) -> None:
        super().restore(settings)
        self._use_test_set(settings.test_set)

    def set_raw(self, is_raw: bool) -> None:
        self._use_test_set(replace(self._needed_test_set(), is_raw=is_raw))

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

    def _use_test_set(self, test_set: SuppliedTestSet | None) -> None:
        self.test_set = test_set
        self._describe_test_set()
        self._refresh()

    def _describe_test_set(self) -> None:
        training = self._context.workspace.data
        if self.test_set is None or self.test_set.file is None:
            return
        test = self.test_set
        verdict, role = ("", "muted") if training is None else _verdict(training, test)  # a loaded model needs no data
        size = counted(len(test.data), "instance")
        self._verdict.setText(f"{shortened(self.test_set.file.path.name, 36)}, {size}. {verdict}")
        set_role(self._verdict, role)
        self._is_raw.setChecked(test.is_raw)
        self._is_raw.setVisible(test.is_raw or (training is not None and bool(training.history)))


def _verdict(training: Dataset, test: SuppliedTestSet) -> tuple[str, str]:
    """Whether the test set fits and what is assumed of it, and the role of that text."""
    if test.problems(training):
        return "It does not fit.", "error"
    if test.is_raw:
        return "It fits after the steps.", "muted"
    if lacking := unseen_steps(training, test.data):
        return f"It is used as it is, without {listed(lacking)}.", "error"
    return matching_note(training, test.data) or ("It fits as it is." if training.history else "It fits."), "muted"
