"""Which viewer shows which shape, and under what name. No tab names a viewer: each asks here."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.evaluation.clustering import Assignments
from core.evaluation.curves import threshold_curve
from core.evaluation.predictions import Predictions
from core.evaluation.selection import Selection
from core.explain.cost_curve import cost_curve_document
from core.explain.reachability import reachability_working
from core.explain.trials import trials_document
from core.figures.boundary_survey import possible_axes
from core.figures.cluster_plots import assignments_picture
from core.figures.dendrogram import Dendrogram
from core.figures.network import why_not_drawn
from core.figures.result_plots import errors_picture, margins_picture
from core.figures.scatter import ScatterPicture
from core.results.associate import AssociatorResult
from core.results.classify import ClassifierResult
from core.results.cluster import ClustererResult
from core.results.run import Run
from core.results.select import SelectionResult
from core.scheme.base import Family
from core.scheme.kinds.classifier import Ensemble
from core.scheme.kinds.filter import FittedFilter
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.reachability import Reachability
from core.scheme.shapes.rule_list import RuleList
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from core.support.errors import shortened
from explorer import viewers
from explorer.state.context import Context
from explorer.viewers.case import MOST_FIELDS, CaseWindow
from explorer.viewers.pages import associator, classifier, clusterer, members, selection
from explorer.viewers.pages.base import Page
from explorer.viewers.tree.window import TreeWindow
from explorer.widgets.basics import add_item, literal, run_deferred

_NOT_KEPT = "That needs a finished run, and predictions kept under More options..."
_NO_CURVE = "That needs a nominal class, and predictions kept under More options..."
_NOT_STORED = "That needs some rows to have been clustered, with Store clusters for visualization ticked."
_NOT_NOMINAL = "That needs a nominal class."
_NO_MODEL = "This run made no model."
NO_SELECTION = "That needs a finished run on the full training set."


class _Origin(NamedTuple):
    """Where a window is opened from."""

    parent: QWidget
    context: Context
    run: Run

    def titled(self, kind: str) -> tuple[QWidget, Context, str]:
        return self.parent, self.context, f"{kind}: {self.run.full_title}"


def _plotter(kind: str, picture_of: Callable[[Any], ScatterPicture]) -> Callable[[_Origin, Any], None]:
    return lambda origin, shape: _plot(origin, kind, picture_of(shape))


_errors = _plotter("Classifier errors", errors_picture)
_margins = _plotter("Margin curve", margins_picture)
_assignments = _plotter("Cluster assignments", assignments_picture)


def _reduced(origin: _Origin, found: Selection) -> None:
    _plot_table(origin, "Reduced data", found.reduction(origin.run.request.data))


def _transformed(origin: _Origin, transformation: FittedFilter) -> None:
    _plot_table(origin, "Transformed data", transformation.apply(origin.run.request.data))


def _plot_table(origin: _Origin, kind: str, data: Dataset) -> None:
    last = len(data.attributes) - 1
    _plot(origin, kind, ScatterPicture(data, 0, min(1, last), last))


def _plot(origin: _Origin, kind: str, picture: ScatterPicture) -> None:
    run_deferred(origin.parent, lambda: viewers.PlotWindow(*origin.titled(kind), picture).show())


def _tree(origin: _Origin, tree: Tree) -> None:
    result = origin.run.result_as(ClassifierResult)
    TreeWindow(*origin.titled("Tree View"), tree, result.evaluation if result else None).show()


def _dendrogram(origin: _Origin, dendrogram: Dendrogram) -> None:
    viewers.DendrogramWindow(*origin.titled("Tree View"), dendrogram).show()


def _new_case(origin: _Origin, result: ClassifierResult) -> None:
    CaseWindow(*origin, result).show()


def _boundary(origin: _Origin, result: ClassifierResult) -> None:
    viewers.BoundaryWindow(*origin.titled("Decision boundary"), result).show()


def _curve(origin: _Origin, predictions: Predictions, label: str) -> None:
    curve = threshold_curve(predictions, label)
    viewers.CurveWindow(*origin.titled(f"Threshold curve (Class value {label})"), curve).show()


def _cost_benefit(origin: _Origin, predictions: Predictions, label: str) -> None:
    curve = threshold_curve(predictions, label)
    viewers.CostBenefitWindow(*origin.titled(f"Cost/Benefit Analysis (Class value {label})"), curve).show()


def _cost_curve(origin: _Origin, predictions: Predictions, label: str) -> None:
    _document(origin, f"Cost curve (Class value {label})", cost_curve_document, threshold_curve(predictions, label))


def _trials(origin: _Origin, trials: Trials) -> None:
    _document(origin, "Settings tried", trials_document, trials)


def _reachability(origin: _Origin, order: Reachability) -> None:
    _document(origin, "Reachability plot", reachability_working, order)


def _document(origin: _Origin, kind: str, write: Callable[[Any], Document], shape: object) -> None:
    window = viewers.DocumentWindow(*origin.titled(kind))
    window.content.view.work_out(write, shape)
    window.show()


def _graph(origin: _Origin, network: Network) -> None:
    viewers.NetworkWindow(*origin.titled("Graph"), network).show()


def _why_no_case(result: ClassifierResult) -> str:
    too_many = f"A case of over {MOST_FIELDS} attributes is too long to type. Put it in a test file instead."
    return too_many if len(result.model.header.predictors) > MOST_FIELDS else ""


def _why_no_boundary(result: ClassifierResult) -> str:
    if len(possible_axes(result.model.header)) < 2:
        return "That needs two numeric or nominal attributes besides the class."
    return "" if result.evaluation else "A loaded model has no rows to draw. Re-evaluate it on a test set first."


def _unless_nominal(reason: str) -> Callable[[Predictions], str]:
    return lambda predictions: "" if predictions.is_nominal else reason


class _Item(NamedTuple):
    """An item of a result's menu."""

    shape: type
    text: str
    show: Callable[..., None]
    family: Family | None = None
    """The results that list it even if they lack the shape."""
    lacking: str = ""
    """Why it is then grey."""
    unfit: Callable[[Any], str] = lambda _: ""
    """Why it is grey for this particular shape, if it is."""
    by_class: bool = False
    """Whether it is a submenu of the class labels."""


_CLASSIFY, _CLUSTER, _SELECT = Family.CLASSIFIER, Family.CLUSTERER, Family.ATTRIBUTE_EVALUATOR
_ITEMS = [
    _Item(Predictions, "Visualize classifier errors", _errors, _CLASSIFY, _NOT_KEPT),
    _Item(Assignments, "Visualize cluster assignments", _assignments, _CLUSTER, _NOT_STORED),
    _Item(Selection, "Visualize reduced data", _reduced, _SELECT, NO_SELECTION),
    _Item(FittedFilter, "Visualize transformed data", _transformed),
    _Item(Tree, "Visualize tree", _tree, _CLASSIFY, "This run made no tree."),
    _Item(Network, "Visualize graph", _graph, unfit=why_not_drawn),
    _Item(Trials, "Visualize settings tried", _trials),
    _Item(Reachability, "Visualize reachability plot", _reachability),
    _Item(Dendrogram, "Visualize tree", _dendrogram, _CLUSTER, "Only Cobweb and HierarchicalClusterer make a tree."),
    _Item(ClassifierResult, "Predict a new case...", _new_case, _CLASSIFY, _NO_MODEL, _why_no_case),
    _Item(ClassifierResult, "Visualize decision boundary", _boundary, _CLASSIFY, _NO_MODEL, _why_no_boundary),
    _Item(Predictions, "Visualize margin curve", _margins, _CLASSIFY, _NOT_KEPT, _unless_nominal(_NOT_NOMINAL)),
    _Item(Predictions, "Visualize threshold curve", _curve, _CLASSIFY, _NO_CURVE, _unless_nominal(_NO_CURVE), True),
    _Item(Predictions, "Cost/Benefit analysis", _cost_benefit, _CLASSIFY, _NO_CURVE, _unless_nominal(_NO_CURVE), True),
    _Item(Predictions, "Visualize cost curve", _cost_curve, _CLASSIFY, _NO_CURVE, _unless_nominal(_NO_CURVE), True),
]


class PageKind(NamedTuple):
    shapes: tuple[type, ...]
    """It shows the first of these that a result offers."""
    title: str
    page: type[Page[Any]]
    family: Family

    @property
    def has_sums(self) -> bool:
        """Whether it can be set as an exercise."""
        return self.title in ("Working", "Item sets")


PAGES = [
    PageKind((ClassifierResult,), "Predictions", classifier.PredictionsPage, _CLASSIFY),
    PageKind((Predictions,), "Plot", classifier.PlotPage, _CLASSIFY),
    PageKind((Tree, RuleList), "Rules", classifier.RulesPage, _CLASSIFY),
    PageKind((Ensemble,), "Members", members.MembersPage, _CLASSIFY),
    PageKind((ClassifierResult,), "Working", classifier.SummaryPage, _CLASSIFY),
    PageKind((ClustererResult,), "Working", clusterer.ClusteringPage, _CLUSTER),
    PageKind((AssociatorResult,), "Rules", associator.RuleTablePage, Family.ASSOCIATOR),
    PageKind((AssociatorResult,), "Item sets", associator.ItemSetsPage, Family.ASSOCIATOR),
    PageKind((AssociatorResult,), "Working", associator.LevelsPage, Family.ASSOCIATOR),
    PageKind((SelectionResult,), "Chart", selection.ChartPage, _SELECT),
    PageKind((SelectionResult,), "Working", selection.MeritPage, _SELECT),
]


def offered(run: Run, *kinds: type) -> Any:
    """The first of these shapes that the run's result offers, or None. A result counts as one of its own shapes."""
    if run.result is None or isinstance(run.result, kinds):
        return run.result
    return next((shape for kind in kinds if (shape := shape_of(run.result, kind)) is not None), None)


def add_viewers(menu: QMenu, parent: QWidget, context: Context, run: Run) -> None:
    shapes = {item: offered(run, item.shape) for item in _ITEMS}
    usable = {item.text for item, shape in shapes.items() if shape is not None}
    for item, shape in shapes.items():
        if shape is None and (item.family is not run.family or item.text in usable):
            continue
        show = partial(item.show, _Origin(parent, context, run), shape)
        why_not = _why_lacking(item, run) if shape is None else item.unfit(shape)
        if not item.by_class:
            add_item(menu, item.text, show, why_not)
            continue
        labels = menu.addMenu(item.text)
        labels.setEnabled(not why_not)
        labels.menuAction().setToolTip(why_not)
        for label in () if why_not else shape.data.class_attribute.labels:
            labels.addAction(literal(shortened(label)), partial(show, label))


def _why_lacking(item: _Item, run: Run) -> str:
    ensemble = offered(run, Ensemble) if item.shape is Tree else None
    if ensemble and any(shape_of(member.model, Tree) is not None for member in ensemble.members):
        return "This model's trees are its members. Step through them on the Members page."
    return item.lacking
