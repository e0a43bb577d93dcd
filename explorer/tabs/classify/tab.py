"""The Classify tab: its controls, and the views of its results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from core.evaluation.curves import threshold_curve
from core.evaluation.predictions import Predictions
from core.results.base import Request, Run
from core.results.classify import ClassifyOutput, ClassifyRequest
from core.scheme.base import Family
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.registry import built_in
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support.errors import shortened
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.classify.comparing import CompareEntrances
from explorer.tabs.classify.members_page import MembersPage
from explorer.tabs.classify.pages import PlotPage, PredictionsPage, RulesPage, SummaryPage
from explorer.tabs.common.class_list import class_list
from explorer.tabs.common.mode_panel import ModePanel
from explorer.tabs.common.model_items import ClassifierItems
from explorer.tabs.common.run_tab import RunTab
from explorer.viewers.case import MOST_FIELDS, CaseWindow
from explorer.viewers.scatter.opening import add_boundary_item, add_errors_item, add_margins_item
from explorer.viewers.tree.window import TreeWindow
from explorer.widgets.basics import add_item, literal
from explorer.widgets.notice import Offer


def _why_no_case(output: ClassifyOutput | None) -> str:
    if output is None:
        return "This run made no model."
    too_many = f"A case of over {MOST_FIELDS} attributes is too long to type. Put it in a test file instead."
    return too_many if len(output.model.header.predictors) > MOST_FIELDS else ""


def _why_no_tree(output: ClassifyOutput | None) -> str:
    if output is not None and shape_of(output.model, Tree) is not None:
        return ""
    if output is not None and any(shape_of(member.model, Tree) is not None for member in output.model.members()):
        return "This model's trees are its members. Step through them on the Members page."
    return "This run made no tree."


def _add_class_menu(
    menu: QMenu, title: str, predictions: Predictions | None, show: Callable[[Predictions, str], None]
) -> None:
    labels = menu.addMenu(title)
    if predictions is None or not predictions.is_nominal:
        labels.setEnabled(False)
        labels.menuAction().setToolTip("That needs a nominal class, and predictions kept under More options...")
        return
    for label in predictions.data.class_attribute.labels:
        labels.addAction(literal(shortened(label)), partial(show, predictions, label))


class ClassifyTab(RunTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.CLASSIFIER, "Classifier output")
        self._scheme = SchemeBox(context, Family.CLASSIFIER, built_in("ZeroR", Classifier))
        self._modes = ModePanel(context)
        self.models = ClassifierItems(self, context, self._modes, self._scheme.set_scheme)
        classes = class_list(self._workspace, lambda each: f"({each.kind.short}) {each.name}", offer_none=False)
        self._lay_out({"Classifier": self._scheme}, self._modes, classes)
        self._refresh_on(self._modes.changed)
        self.comparing = CompareEntrances(context, self.results)
        self._output.add_page("Predictions", PredictionsPage(context))
        self._output.add_page("Plot", PlotPage(context))
        self._output.add_page("Rules", RulesPage(context))
        self._output.add_page("Members", MembersPage(context))
        self._output.add_page("Working", SummaryPage(context))

    def _request(self) -> ClassifyRequest:
        classifier, more = self._scheme.scheme, self._modes.more
        assert isinstance(classifier, Classifier)
        data, mode = self._workspace.source.data, self._modes.mode()
        return ClassifyRequest(classifier, data, mode, more.report, more.fold_models, more.keep_predictions)

    def _obstacles(self, request: Request) -> tuple[list[Problem], Offer | None]:
        assert isinstance(request, ClassifyRequest)
        problems = request.problems()
        if problems and problems == request.mode.problems(request.data):
            caveat = request.unfiltered_test_set(self._workspace.source)
            if offer := caveat and self._offer(caveat):
                return [Problem(f"{problems[0].message} It did fit before the data was filtered.")], offer
        return problems, None

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        self.models.add_to(menu, run)

    def _add_views(self, menu: QMenu, run: Run) -> None:
        self.comparing.add_to(menu)
        output = run.output if isinstance(run.output, ClassifyOutput) else None
        predictions, name = output.predictions if output else None, run.full_title
        add_errors_item(menu, self, self._context, name, predictions)
        add_item(menu, "Visualize tree", partial(self._show_tree, name, output), _why_no_tree(output))
        add_item(
            menu, "Predict a new case...", lambda: CaseWindow(self, self._context, run).show(), _why_no_case(output)
        )
        add_boundary_item(menu, self, self._context, name, output)
        add_margins_item(menu, self, self._context, name, predictions)
        _add_class_menu(menu, "Visualize threshold curve", predictions, partial(self._show_curve, name))
        _add_class_menu(menu, "Cost/Benefit analysis", predictions, partial(self._show_costs, name))

    def _show_tree(self, name: str, output: ClassifyOutput | None) -> None:
        assert output is not None
        TreeWindow(self, self._context, f"Tree View: {name}", output.model, output.trial).show()

    def _show_curve(self, name: str, predictions: Predictions, label: str) -> None:
        from explorer.viewers.curve.window import CurveWindow  # pyqtgraph is slow to import

        title = f"Threshold curve (Class value {label}): {name}"
        CurveWindow(self, self._context, title, threshold_curve(predictions, label)).show()

    def _show_costs(self, name: str, predictions: Predictions, label: str) -> None:
        from explorer.viewers.curve.cost_benefit import CostBenefitWindow

        title = f"Cost/Benefit Analysis (Class value {label}): {name}"
        CostBenefitWindow(self, self._context, title, threshold_curve(predictions, label)).show()
