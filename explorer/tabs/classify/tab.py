"""The Classify tab."""

from pathlib import Path

from PySide6.QtWidgets import QMenu

from core.evaluation.modes import SuppliedTestSet
from core.results.base import Request
from core.results.classify import ClassifierResult, TrainingRequest
from core.results.loaded import ReevaluationRequest
from core.results.run import Run
from core.results.saved import SavedModel
from core.scheme.base import Family
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.registry import built_in
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.classify.comparing import CompareControls
from explorer.tabs.classify.modes import ModePanel
from explorer.tabs.common.class_list import class_list
from explorer.tabs.common.model_items import ModelItems
from explorer.tabs.common.run_tab import RunTab
from explorer.widgets.notice import Offer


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
        problems = request.problems()
        if problems and problems == request.mode.problems(request.data):
            caveat = request.unfiltered_test_set(self._workspace.source)
            if offer := caveat and self._offer(caveat):
                return [Problem(f"{problems[0].message} It did fit before the data was filtered.")], offer
        return problems, None

    def _reevaluation(self, saved: SavedModel, file: Path | None, test: SuppliedTestSet) -> Request:
        more = self._modes.more
        model = saved.model
        return ReevaluationRequest(saved.scheme, model.header, model, file, test, more.report, more.keep_predictions)

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        self.models.add_to(menu, run)

    def _add_views(self, menu: QMenu, run: Run) -> None:
        self.comparing.add_to(menu)
        super()._add_views(menu, run)


def _saved(run: Run) -> SavedModel | None:
    result = run.result_as(ClassifierResult)
    return SavedModel(result.request.scheme, result.model) if result and result.request else None
