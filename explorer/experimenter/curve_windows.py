"""Learning curves, and sweeps of one option, on the data that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QLineEdit, QProgressBar, QWidget

from core.dataset.table import Dataset
from core.experiments import curves
from core.experiments.design import MOST_RUNS, Design
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import Integer
from core.scheme.registry import built_in
from core.support.errors import OptionError, PukekoError
from explorer.jobs.queue import Job
from explorer.scheme_editor.number_field import FOLDS, NumberField
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.widgets.basics import MARGIN, SideWindow, button, column, drop_down, label, named, panel, row
from explorer.widgets.notice import Notice

_STEPS = 1000
_Work = Callable[[Design], curves.Curve]


class _CurveWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, usual: str, about: str) -> None:
        """It starts on the Classify tab's scheme or, while that has no number to set, on the `usual` one."""
        super().__init__(parent, title, QSize(940, 720))
        self._context = context
        self._job: Job | None = None
        self._curve: curves.Curve | None = None
        tab = context.workspace.tabs.get(Family.CLASSIFIER)
        chosen = (each for each in (tab.schemes if tab else ()) if curves.numeric_options(each))
        scheme = next((each for each in chosen if isinstance(each, Classifier)), None) or built_in(usual, Classifier)
        self.box = SchemeBox(context, Family.CLASSIFIER, scheme)
        self.values = named("Values", QLineEdit())
        self.values.setMinimumWidth(200)
        self._folds = NumberField(FOLDS, "10")
        self._runs = NumberField(Integer(label="Repetitions", least=1, most=MOST_RUNS), "1")
        self._start = button("Start", self._begin, "primary")
        self._stop = button("Stop", lambda: self._job.stop() if self._job else None)
        self._report = button("Table to report", self._add_table, tip="Add the figures to the lab report")
        self._bar = named("Progress", QProgressBar(maximum=_STEPS, textVisible=False))
        self._notice, self._view = Notice(), DocumentView(context, title)
        self._view.say(about)
        self.values.returnPressed.connect(self._start.click)

    def lay_out(self, points: QLayout) -> None:
        design = label("Folds"), self._folds, label("Repetitions"), self._runs
        settings = panel("Classifier", column(self.box, row(points, *design, grow=points)))
        shown = panel("", column(self._view), "untitled")
        buttons = row(self._start, self._stop, self._bar, None, self._report)
        self.setLayout(column(settings, buttons, self._notice, shown, grow=shown, margin=MARGIN))
        self._refresh()

    def work(self, data: Dataset, values: list[float]) -> _Work:
        raise NotImplementedError

    def _begin(self) -> None:
        try:
            design = Design(self._folds.value(), repetitions=self._runs.value())
            work = self.work(self._context.workspace.source.data, curves.typed_values(self.values.text()))
        except PukekoError as error:
            self._notice.tell(str(error), "error")
            return
        self._notice.tell("")
        failed = partial(self._notice.tell, role="error")
        self._job = self._context.jobs.start(work, design, on_success=self._show, on_failure=failed, owner=self)
        self._job.progressed.connect(self._refresh)
        self._job.ended.connect(self._refresh)
        self._refresh()

    def _show(self, curve: curves.Curve) -> None:
        self._curve = curve
        self._view.work_out(curve.document)
        self._refresh()

    def _add_table(self) -> None:
        assert self._curve
        self._context.workspace.add_table(self._curve.caption, self._curve.figures)
        self._notice.announce("The table is in the lab report: in the Explorer, see File, Lab report...")

    def _refresh(self) -> None:
        job = self._job if self._job and self._job.is_running else None
        self._start.setEnabled(job is None)
        self._stop.setEnabled(job is not None)
        self._report.setEnabled(self._curve is not None)
        self._bar.setVisible(job is not None)
        self._bar.setValue(round(job.fraction * _STEPS) if job else 0)


class LearningCurveWindow(_CurveWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        about = "Would more data help? Each fold learns from a growing share of its training rows. Press Start."
        super().__init__(parent, context, "Learning curve", "trees.J48", about)
        self.values.setText(", ".join(map(str, curves.USUAL_PERCENTAGES)))
        self.lay_out(row(label("Percentages of the training rows"), self.values, grow=self.values))

    def work(self, data: Dataset, values: list[float]) -> _Work:
        return partial(curves.learning_curve, self.box.chosen, data, values)


class SweepWindow(_CurveWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        about = "Choose an option and its values, such as 1 to 20, or 0.1 to 0.5 by 0.1, or 1, 10, 100. Press Start."
        super().__init__(parent, context, "Sweep an option", "lazy.IBk", about)
        self._option = drop_down("Option", letters=20)
        self._option.currentTextChanged.connect(self._suggest_values)
        self.box.changed.connect(self._list_options)
        self._list_options()
        self.lay_out(row(label("Option"), self._option, label("Values"), self.values, grow=self.values))

    def work(self, data: Dataset, values: list[float]) -> _Work:
        if not self._option.count():
            raise OptionError(f"{self.box.chosen.short_name()} has no option that is a number. Choose another scheme.")
        return partial(curves.sweep, self.box.chosen, data, self._option.currentText(), values)

    def _list_options(self) -> None:
        names = list(curves.numeric_options(self.box.chosen))
        if names != [self._option.itemText(at) for at in range(self._option.count())]:
            self._option.clear()
            self._option.addItems(names)

    def _suggest_values(self, name: str) -> None:
        self.values.setText(curves.usual_values(self.box.chosen, name) if name else "")
