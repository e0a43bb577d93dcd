"""The Classify tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from core.evaluation.modes import SuppliedTestSet
from core.explain.tree.growth import Growth
from core.results.base import THROUGH_THE_STEPS, Request, Result
from core.results.classify import ClassifierResult, TrainingRequest
from core.results.loaded import ReevaluationRequest
from core.results.run import Run
from core.results.saved import SavedModel
from core.scheme.base import Family
from core.scheme.capabilities import Problem
from core.scheme.drawing import Drawing
from core.scheme.drawing_option import drawn_option, with_drawing
from core.scheme.kinds.classifier import Classifier
from core.scheme.registry import built_in
from explorer import viewers
from explorer.jobs.queue import Job
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.classify.comparing import CompareControls
from explorer.tabs.classify.modes import ModePanel
from explorer.tabs.common.class_list import class_list
from explorer.tabs.common.model_items import ModelItems
from explorer.tabs.common.run_tab import RunTab
from explorer.viewers import drawing
from explorer.widgets.basics import add_item
from explorer.widgets.file_dialogs import DATA_FILES, ask_to_open_beside
from explorer.widgets.notice import Offer

_SEEN = "You draw with all the rows in view, so this test's score will be too good. A supplied test set is fair."


class ClassifyTab(RunTab[TrainingRequest]):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.CLASSIFIER, "Classifier output")
        self._scheme = SchemeBox(context, Family.CLASSIFIER, built_in("ZeroR", Classifier))
        self._modes = ModePanel(context)
        self.models = ModelItems(self, context, self._modes, self._scheme.set_scheme, _saved, self._reevaluation)
        self._lay_out({"Classifier": self._scheme}, self._modes, class_list(self._workspace))
        self._refresh_on(self._modes.changed)
        self.comparing = CompareControls(context, self.results, self._results_panel)

    def _request(self) -> TrainingRequest:
        more = self._modes.more
        data, mode = self._workspace.source.data, self._modes.mode()
        return TrainingRequest(self._scheme.chosen, data, mode, more.report, more.fold_models, more.keep_predictions)

    def _check(self, request: TrainingRequest) -> tuple[list[Problem], Offer | None]:
        if drawn_option(request.scheme):  # a tree that does not fit the data is drawn anew
            request = replace(request, scheme=with_drawing(request.scheme, Drawing()))
        problems = request.problems()
        if problems and problems == request.mode.problems(request.data):
            if better := request.with_filters_inside(self._workspace.source):
                fitting = Problem(f"{problems[0].message} It did fit before the data was filtered.")
                return [fitting], ("Run as a FilteredClassifier", partial(self.run, *better))
            test = request.test_set
            if test and request.data.history and not replace(test, is_raw=True).problems(request.data):
                raw = Problem("The test set fits only after the steps that the training data went through.")
                return [raw], (THROUGH_THE_STEPS, partial(self._modes.set_raw, True))
        return problems, None

    def _start_run(self) -> None:
        """A scheme whose tree is drawn by hand gets that first."""
        request = self._request()
        scheme = request.scheme
        start = super()._start_run
        if not (option := drawn_option(scheme)):
            start()
            return
        old: Drawing = scheme.value_of(option)
        notes = [] if request.test_set else [_SEEN]
        if problems := old.problems(request.data):
            notes.insert(0, f"{problems[0].message} So this is a new tree.")
            old = Drawing()
        window = drawing.DrawingWindow(self, self._context, scheme.short_name(), request.data, old, " ".join(notes))

        def test() -> None:
            self._scheme.set_scheme(with_drawing(scheme, window.drawing))
            start()

        window.accepted.connect(test)
        window.open()

    def _start_job(self, request: Request, finished: Callable[[Result], None], failed: Callable[[str], None]) -> Job:
        if not isinstance(request, TrainingRequest):
            return super()._start_job(request, finished, failed)

        def keep(outcome: tuple[ClassifierResult, Growth | None]) -> None:
            result, growth = outcome
            self._workspace.growths.keep(result.tested, growth)
            finished(result)

        return self._context.jobs.start(request.run_keeping_growth, on_success=keep, on_failure=failed)

    def _reevaluation(self, saved: SavedModel, file: Path | None, test: SuppliedTestSet) -> Request:
        more = self._modes.more
        model = saved.model
        return ReevaluationRequest(saved.scheme, model.header, model, file, test, more.report, more.keep_predictions)

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        self.models.add_to(menu, run)
        result = run.result_as(ClassifierResult) if run else None
        why_not = "" if result else "This run made no model." if run else "Right-click a result for this."
        add_item(menu, "Predict a file...", partial(self._predict_file, run, result), why_not)

    def _predict_file(self, run: Run | None, result: ClassifierResult | None) -> None:
        assert run is not None
        assert result is not None
        if path := ask_to_open_beside(self, self._context, "Predict a file", DATA_FILES, run.source.path):
            viewers.PredictedFileWindow(self, self._context, run.full_title, result.model, path).show()

    def _add_views(self, menu: QMenu, run: Run) -> None:
        self.comparing.add_to(menu)
        super()._add_views(menu, run)


def _saved(run: Run) -> SavedModel | None:
    result = run.result_as(ClassifierResult)
    return SavedModel(result.request.scheme, result.model) if result and result.request else None
