"""The Cluster tab: its controls, and the views of its results."""

from functools import partial

from PySide6.QtWidgets import QMenu

from core.evaluation.cluster_modes import ClassesToClusters
from core.evaluation.modes import SuppliedTestSet
from core.figures.cluster_plots import assignments_picture, dendrogram_of
from core.results.base import Request, Run
from core.results.cluster import ClusterOutput, ClusterRequest, SavedClustering
from core.scheme.base import Family
from core.scheme.capabilities import Problem, Remedy
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.registry import built_in
from core.support.errors import shortened
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.cluster.modes import ClusterModePanel, IgnoredAttributes
from explorer.tabs.common.model_items import ModelItems
from explorer.tabs.common.output_pane import Page
from explorer.tabs.common.run_tab import RunTab
from explorer.viewers.document import DocumentView
from explorer.viewers.scatter.opening import open_plot
from explorer.widgets.basics import add_item, column
from explorer.widgets.notice import Offer

_NOT_STORED = "That needs some rows to have been clustered, with Store clusters for visualization ticked."
_NO_TREE = "Only HierarchicalClusterer makes a tree."


class ClusterTab(RunTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.CLUSTERER, "Clusterer output")
        self._scheme = SchemeBox(context, Family.CLUSTERER, built_in("EM", Clusterer))
        self._modes, self._ignored = ClusterModePanel(context), IgnoredAttributes(self._workspace)
        self._models = _ClusteringItems(self, context, self._modes, self._scheme.set_scheme)
        self._lay_out({"Clusterer": self._scheme}, self._modes, self._ignored)
        self._refresh_on(self._modes.changed, self._ignored.changed)
        self._output.add_page("Working", _WorkingPage(context))

    def _request(self) -> ClusterRequest:
        clusterer, data = self._scheme.scheme, self._workspace.source.data
        assert isinstance(clusterer, Clusterer)
        return ClusterRequest(clusterer, data, self._modes.mode(), self._ignored.indices, self._modes.store.isChecked())

    def _obstacles(self, request: Request) -> tuple[list[Problem], Offer | None]:
        """Here an attribute can be left out without changing the data."""
        problems = request.problems()
        if problems and all(each.attributes and each.remedy is not Remedy.PICK_CLASS for each in problems):
            indices = [*self._ignored.indices, *problems[0].attributes]
            if len(indices) < len(request.data.attributes) - 1 or problems[0].remedy is not Remedy.COUNT_WORDS:
                return problems, ("Ignore them", partial(self._ignored.ignore, indices))
        return problems, None

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        self._models.add_to(menu, run)

    def _add_views(self, menu: QMenu, run: Run) -> None:
        output = run.output if isinstance(run.output, ClusterOutput) else None
        assignments = output.assignments if output else None
        tree = dendrogram_of(output.saved.model, output.trial.data if output.trial else None) if output else None

        def show_assignments() -> None:
            assert assignments is not None
            open_plot(self, self._context, f"Cluster assignments: {run.full_title}", assignments_picture(assignments))

        def show_tree() -> None:
            from explorer.viewers.dendrogram import DendrogramWindow  # the window starts without it

            assert tree is not None
            DendrogramWindow(self, self._context, f"Tree View: {run.full_title}", tree).show()

        add_item(menu, "Visualize cluster assignments", show_assignments, _NOT_STORED if assignments is None else "")
        add_item(menu, "Visualize tree", show_tree, _NO_TREE if tree is None else "")


class _ClusteringItems(ModelItems):
    def _saved(self, run: Run) -> SavedClustering | None:
        return run.output.saved if isinstance(run.output, ClusterOutput) else None

    def _reevaluation(self, run: Run, test: SuppliedTestSet) -> Request:
        assert isinstance(run.output, ClusterOutput)
        return run.output.saved.request(run.request.model_file, test)


class _WorkingPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._view = DocumentView(context)
        self.setLayout(column(self._view))

    def suits(self, run: Run) -> bool:
        return isinstance(run.output, ClusterOutput) and run.output.trial is not None

    def show_run(self, run: Run) -> None:
        self._view.work_out(run.request.working, run.output)

    def remark(self, run: Run) -> tuple[str, bool]:
        request, data = run.request, run.request.data
        assert isinstance(request, ClusterRequest)
        is_used = data.class_index not in (None, *request.ignored) and not isinstance(request.mode, ClassesToClusters)
        if not (is_used and data.class_attribute.is_nominal):
            return "", False
        name = shortened(data.class_attribute.name, 30)
        return f"'{name}' helped to form these clusters. To leave it out, use Classes to clusters evaluation.", False
