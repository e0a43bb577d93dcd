"""Learning curves, sweeps of one option, and the choice of k: each plots a score over some values."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from core.dataset.table import Dataset
from core.experiments import curves
from core.experiments.choosing_k import ChoiceOfK, choose_k
from core.experiments.design import MOST_RUNS, Design
from core.experiments.scripts import curve_line, narrowing
from core.results.recipes import Language, Recipe
from core.scheme.base import Family, Scheme
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.option_types import Integer
from core.scheme.registry import built_in
from core.support.errors import OptionError, PukekoError
from explorer.jobs.queue import Job
from explorer.scheme_editor.number_field import FOLDS, NumberField
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.viewers.copy_as import COPIED, COPY_AS_PYTHON, copy_recipe
from explorer.viewers.document import DocumentView
from explorer.widgets.basics import MARGIN, Part, SideWindow, button, column, drop_down, label, named, panel, row
from explorer.widgets.notice import Notice

_Scheme = TypeVar("_Scheme", bound=Scheme)
_Curve = curves.Curve | ChoiceOfK
_STEPS = 1000


class _CurveWindow(SideWindow, Generic[_Scheme]):
    def __init__(self, parent: QWidget, context: Context, title: str, scheme: _Scheme, about: str) -> None:
        super().__init__(parent, title, QSize(940, 720))
        self._context, self._family = context, Family.of(scheme.full_name)
        self._job: Job | None = None
        self._curve: _Curve | None = None
        self.box = SchemeBox(context, self._family, scheme)
        self.values = named("Values", QLineEdit())
        self.values.setMinimumWidth(200)
        self._start = button("Start", self._begin, "primary")
        self._stop = button("Stop", lambda: self._job.stop() if self._job else None)
        self._report = button("Table to report", self._add_table, tip="Add the figures to the lab report")
        self._bar = named("Progress", QProgressBar(maximum=_STEPS, textVisible=False))
        self._notice, self._view = Notice(), DocumentView(context, title)
        self._view.say(about)
        self.values.returnPressed.connect(self._start.click)

    def lay_out(self, *controls: Part) -> None:
        settings = panel(self._family.noun.capitalize(), column(self.box, row(*controls, grow=self.values)))
        shown = panel("", column(self._view), "untitled")
        buttons = row(self._start, self._stop, self._bar, None, button(COPY_AS_PYTHON, self._copy), self._report)
        self.setLayout(column(settings, buttons, self._notice, shown, grow=shown, margin=MARGIN))
        self._refresh()

    def work(self, values: list[float]) -> Callable[[], _Curve]:
        raise NotImplementedError

    def python(self, values: list[float]) -> list[str]:
        """Lines that do the same work, given `data`."""
        raise NotImplementedError

    def _copy(self) -> None:
        try:
            values = [int(each) if each % 1 == 0 else each for each in curves.typed_values(self.values.text())]
            recipe = Recipe(Language.PYTHON, self._context.workspace.source, ending=tuple(self.python(values)))
        except PukekoError as error:
            self._notice.tell(str(error), "error")
            return
        copy_recipe(self, self._context, recipe, partial(self._notice.announce, COPIED))

    def _begin(self) -> None:
        try:
            work = self.work(curves.typed_values(self.values.text()))
        except PukekoError as error:
            self._notice.tell(str(error), "error")
            return
        self._notice.tell("")
        failed = partial(self._notice.tell, role="error")
        self._job = self._context.jobs.start(work, on_success=self._show, on_failure=failed, owner=self)
        self._job.progressed.connect(self._refresh)
        self._job.ended.connect(self._refresh)
        self._refresh()

    def _show(self, curve: _Curve) -> None:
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


class _ClassifierCurveWindow(_CurveWindow[Classifier]):
    def __init__(self, parent: QWidget, context: Context, title: str, usual: str, about: str) -> None:
        """It starts on the Classify tab's scheme or, while that has no number to set, on the `usual` one."""
        tab = context.workspace.tabs.get(Family.CLASSIFIER)
        chosen = (each for each in (tab.schemes if tab else ()) if curves.numeric_options(each))
        scheme = next((each for each in chosen if isinstance(each, Classifier)), None) or built_in(usual, Classifier)
        super().__init__(parent, context, title, scheme, about)
        self._folds = NumberField(FOLDS, "10")
        self._runs = NumberField(Integer(label="Repetitions", least=1, most=MOST_RUNS), "1")

    def lay_out(self, *controls: Part) -> None:
        super().lay_out(*controls, label("Folds"), self._folds, label("Repetitions"), self._runs)

    @property
    def design(self) -> Design:
        return Design(self._folds.value(), repetitions=self._runs.value())


class LearningCurveWindow(_ClassifierCurveWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        about = "Would more data help? Each fold learns from a growing share of its training rows. Press Start."
        super().__init__(parent, context, "Learning curve", "trees.J48", about)
        self.values.setText(", ".join(map(str, curves.USUAL_PERCENTAGES)))
        self.lay_out(label("Percentages of the training rows"), self.values)

    def work(self, values: list[float]) -> Callable[[], _Curve]:
        return partial(curves.learning_curve, self.box.chosen, self._context.workspace.source.data, values, self.design)

    def python(self, values: list[float]) -> list[str]:
        return [curve_line("learning_curve", self.box.chosen, values, design=self.design)]


class SweepWindow(_ClassifierCurveWindow):
    def __init__(self, parent: QWidget, context: Context) -> None:
        about = "Choose an option and its values, such as 1 to 20, or 0.1 to 0.5 by 0.1, or 1, 10, 100. Press Start."
        super().__init__(parent, context, "Sweep an option", "lazy.IBk", about)
        self._option = drop_down("Option", letters=20)
        self._option.currentTextChanged.connect(self._suggest_values)
        self.box.changed.connect(self._list_options)
        self._list_options()
        self.lay_out(label("Option"), self._option, label("Values"), self.values)

    def work(self, values: list[float]) -> Callable[[], _Curve]:
        if not self._option.count():
            raise OptionError(f"{self.box.chosen.short_name()} has no option that is a number. Choose another scheme.")
        data = self._context.workspace.source.data
        return partial(curves.sweep, self.box.chosen, data, self._option.currentText(), values, self.design)

    def python(self, values: list[float]) -> list[str]:
        return [curve_line("sweep", self.box.chosen, self._option.currentText(), values, design=self.design)]

    def _list_options(self) -> None:
        names = list(curves.numeric_options(self.box.chosen))
        if names != [self._option.itemText(at) for at in range(self._option.count())]:
            self._option.clear()
            self._option.addItems(names)

    def _suggest_values(self, name: str) -> None:
        self.values.setText(curves.usual_values(self.box.chosen, name) if name else "")


class ChooseKWindow(_CurveWindow[Clusterer]):
    def __init__(self, parent: QWidget, context: Context, scheme: Clusterer, data: Callable[[], Dataset]) -> None:
        """It starts on k-means unless the scheme has been given a number of clusters."""
        about = "It clusters once for each k, without the attributes that the Cluster tab leaves out. Press Start."
        has_k = any(option.label == "numClusters" and scheme.value_of(option) > 0 for option in scheme.options())
        super().__init__(parent, context, "Choose k", scheme if has_k else built_in("SimpleKMeans", Clusterer), about)
        self._data = data
        self.values.setText(f"1 to {min(max(len(context.workspace.source.data), 2), 10)}")
        self.lay_out(label("Numbers of clusters"), self.values)

    def work(self, values: list[float]) -> Callable[[], _Curve]:
        return partial(choose_k, self.box.chosen, self._data(), values)

    def python(self, values: list[float]) -> list[str]:
        narrowed = narrowing(self._context.workspace.source.data, self._data())
        return [*narrowed, curve_line("choose_k", self.box.chosen, values)]
