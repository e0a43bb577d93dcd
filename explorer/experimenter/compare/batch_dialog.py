"""The dialog that asks which schemes to run over which data sets."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, TrainingSet
from core.experiments.batch import Batch, Discretizing
from core.results.run import Run
from core.scheme.option_types import Integer
from core.support.errors import OptionError, counted
from explorer.experimenter.compare.batch_lists import DataList, SchemeList
from explorer.jobs.queue import Job
from explorer.scheme_editor.number_field import FOLDS, PERCENT, NumberField
from explorer.state.context import Context
from explorer.widgets.basics import Dialog, button, column, drop_down, fit_on_screen, holder, label, panel, row
from explorer.widgets.notice import Notice

_TESTS: dict[type[Mode], str] = {
    CrossValidation: "Cross-validation",
    PercentageSplit: "Percentage split",
    TrainingSet: "Use training set",
}
_NUMBERS = "If a scheme such as Id3 cannot take numbers"
_DISCRETIZING = {
    Discretizing.FIRST: "Discretize first, as in Preprocess",
    Discretizing.IN_FOLDS: "Discretize inside each fold (honest)",
    Discretizing.NEVER: "Leave that data set out",
}


class BatchDialog(Dialog):
    planned = Signal(object, object)
    """What was asked for, and its runs, which have not started."""

    def __init__(self, parent: QWidget, context: Context, batch: Batch, tick_open_data: bool) -> None:
        super().__init__(parent, "Compare schemes")
        self._context = context
        self._job: Job | None = None
        self._schemes, self._data = SchemeList(context), DataList(context, tick_open_data)
        for classifier in batch.classifiers:
            self._schemes.add(classifier)
        self._notice, self._count = Notice(), label(role="muted")
        self._start = button("Start", self._plan, "primary")
        lists = row(panel("Classifiers", column(self._schemes)), panel("Data sets", column(self._data)))
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        buttons = row(self._count, None, self._start, button("Cancel", self.reject))
        self.setLayout(column(lists, self._test_options(batch), self._notice, buttons, grow=lists, margin=14))
        for signal in (self._schemes.changed, self._data.changed, self._test.currentIndexChanged):
            signal.connect(self._refresh)
        fit_on_screen(self, QSize(940, 620))
        self._refresh()

    def _test_options(self, batch: Batch) -> QWidget:
        mode = batch.mode
        self._test = drop_down("Test", _TESTS.values(), letters=16)
        self._test.setCurrentText(_TESTS.get(type(mode), ""))
        self._discretizing = drop_down(_NUMBERS, _DISCRETIZING.values(), letters=30)
        self._discretizing.setCurrentText(_DISCRETIZING[batch.discretizing])
        folded = mode if isinstance(mode, CrossValidation) else CrossValidation()
        self._split = mode if isinstance(mode, PercentageSplit) else PercentageSplit(seed=folded.seed)
        self._folds = NumberField(FOLDS, str(folded.folds))
        self._percent = NumberField(PERCENT, f"{self._split.percent:g}")
        self._seed = NumberField(Integer(label="Seed"), str(self._split.seed))
        fields = (self._folds, self._percent, self._seed)
        self._fields = [holder(row(label(field.accessibleName(), "muted"), field)) for field in fields]
        for field in fields:
            field.textChanged.connect(self._refresh)
        lines = row(self._test, *self._fields, None), row(label(_NUMBERS), self._discretizing, None)
        return panel("Test options", column(*lines))

    @property
    def _mode_type(self) -> type[Mode]:
        return list(_TESTS)[self._test.currentIndex()]

    def _batch(self) -> Batch:
        mode: Mode = TrainingSet()
        if self._mode_type is CrossValidation:
            mode = CrossValidation(self._folds.value(), self._seed.value())
        elif self._mode_type is PercentageSplit:
            mode = PercentageSplit(self._percent.value(), self._seed.value())
        batch = Batch(self._schemes.classifiers, mode, list(_DISCRETIZING)[self._discretizing.currentIndex()])
        batch.check(len(self._data.chosen))
        for classifier in batch.classifiers:
            if lacking := self._context.registry.package_needed_by(classifier):
                raise lacking
        return batch

    def _refresh(self) -> None:
        kind = self._mode_type
        schemes = len(self._schemes.classifiers)
        data = len(self._data.chosen)
        applies = (kind is CrossValidation, kind is PercentageSplit, kind is not TrainingSet)
        for field, shown in zip(self._fields, applies, strict=True):
            field.setVisible(shown)
        self._count.setText(
            f"{counted(schemes, 'scheme')} × {counted(data, 'data set')} = {counted(schemes * data, 'run')}. "
            "The class of a sample or a file is its last attribute."
        )
        try:
            self._batch()
            self._notice.tell("")
        except OptionError as error:
            self._notice.tell(str(error), "warning")
        self._start.setEnabled(self._notice.isHidden() and not (self._job and self._job.is_running))

    def _plan(self) -> None:
        batch = self._batch()

        def ready(plan: tuple[list[Run], list[str]]) -> None:
            for note in plan[1]:
                self._context.workspace.log(note)
            self.accept()
            self.planned.emit(batch, plan[0])

        self._job = self._context.jobs.start(
            batch.planned_from, self._data.chosen, on_success=ready, on_failure=self._refuse, owner=self
        )
        self._refresh()
        self._count.setText("Reading the data...")

    def _refuse(self, message: str) -> None:
        self._refresh()
        self._notice.tell(message, "error")

    def reject(self) -> None:
        if self._job:
            self._job.stop()
        super().reject()
