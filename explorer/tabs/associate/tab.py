"""The Associate tab."""

from functools import partial

from PySide6.QtWidgets import QMenu

from core.results.associate import AssociatorRequest
from core.results.run import Run
from core.scheme.base import Family
from core.scheme.capabilities import Problem, Remedy
from core.scheme.kinds.associator import Associator, remedy_filter
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.common.run_tab import RunTab
from explorer.widgets.notice import Offer


class AssociateTab(RunTab[AssociatorRequest]):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.ASSOCIATOR, "Associator output")
        self._scheme = SchemeBox(context, Family.ASSOCIATOR, built_in("Apriori", Associator))
        self._lay_out({"Associator": self._scheme})

    def _request(self) -> AssociatorRequest:
        return AssociatorRequest(self._scheme.chosen, self._workspace.source.data)

    def _check(self, request: AssociatorRequest) -> tuple[list[Problem], Offer | None]:
        problems = request.problems()
        has_remedies = problems and all(problem.remedy for problem in problems)
        if has_remedies and (remedy := remedy_filter(problems[0], request.data, request.scheme.most_labels)):
            return problems, (f"Apply {remedy.short_name()}", partial(self._apply_remedy, problems[0], remedy))
        return problems, None

    def _apply_remedy(self, problem: Problem, remedy: Filter) -> None:
        if problem.remedy is Remedy.SPLIT_LABELS and self._workspace.source.data.class_index in problem.attributes:
            self._workspace.set_class(None)  # NominalToBinary would leave a class as it is
        self.filter_wanted.emit(remedy)

    def _add_views(self, menu: QMenu, run: Run) -> None:
        menu.addAction("Re-apply this model's configuration", lambda: self._scheme.set_scheme(run.request.scheme))
